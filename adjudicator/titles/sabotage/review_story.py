"""One sentence of a turn's story for several happenings of one kind."""

from collections.abc import Sequence

from adjudicator.engine.chronicle import Happening, agree, named, pieces_of, times
from adjudicator.engine.notation.spelling import counted, listing

# The sides as rolls name them, and the killer that is no piece.
COMMANDOS, ENEMY = "commandos", "enemies"
GAS = "the gas"


def merge(alike: Sequence[Happening]) -> str:
    first, names = alike[0], pieces_of(alike)
    who = named(names, "enemy", "enemies")
    match first.kind:
        case "kill" if first.weight > 2 and not alike[1:]:
            return first.text
        case "kill" if first.group:
            by = "The gas" if first.group == GAS else first.group
            return f"{by} eliminates {who}."
        case "kill":
            return f"{who} {agree(names, 'is', 'are')} eliminated."
        case "exit":
            return f"{listing(names)} {agree(names, 'gets', 'get')} out."
        case "seen":
            return f"{listing(names)} {agree(names, 'is', 'are')} seen."
        case "gas":
            return f"Gas fills {listing(names)}."
        case "wound" if alike[1:]:
            return f"{first.piece} is wounded {times(len(alike))}."
        case "arrival":
            return f"{counted(len(names), 'enemy arrives', 'enemies arrive')}."
        case "advance":
            return f"{counted(len(names), 'enemy moves', 'enemies move')}."
        case "move":
            return _moves(alike)
        case "miss" if first.group == ENEMY:
            return f"Fire from {who} misses."
        case "miss":
            return f"{first.piece} misses {times(len(alike))}."
    return alike[-1].text


def _moves(moves: Sequence[Happening]) -> str:
    ends: dict[str, list[str]] = {}
    for name, tile in {move.piece: move.place for move in moves}.items():
        ends.setdefault(tile, []).append(name)
    (tile, names), *others = ends.items()
    first = f"{listing(names)} {agree(names, 'moves', 'move')} to {tile}"
    return ", ".join([first, *(f"{listing(names)} to {tile}" for tile, names in others)]) + "."
