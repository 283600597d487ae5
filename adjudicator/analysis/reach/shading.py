"""Where a piece can move and what it can hit, as a board shades it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from adjudicator.analysis.reach.prospects import moments
from adjudicator.engine.choices import Choice
from adjudicator.engine.errors import NotFound
from adjudicator.engine.referee import Referee

MOVE, HIT = "move", "hit"


@dataclass(frozen=True)
class Mark:
    # A place or a piece.
    target: str
    kind: str
    # A move's cost, or the number needed.
    label: str
    words: str


@dataclass(frozen=True)
class Shading:
    marks: list[Mark]
    summary: str


def shading_of(referee: Referee, piece: str) -> Shading:
    """As things stand or, if the piece can do neither now, when its time comes."""
    if piece not in referee.ruleset.pieces(referee.position):
        raise NotFound(f"There is no piece called “{piece[:60]}” here.")
    marks, when = _marks(referee, piece), "now"
    if not marks:
        marks = [mark for _, then in moments(referee) for mark in _marks(then, piece)]
        when = "at the next chance to act"
    best: dict[tuple[str, str], Mark] = {}
    for mark in marks:
        best.setdefault((mark.kind, mark.target), mark)
    return Shading(list(best.values()), _summary(piece, when, list(best.values())))


def _marks(referee: Referee, piece: str) -> list[Mark]:
    """Of several for one target, the best comes first."""
    ruleset, position, options = referee.ruleset, referee.position, referee.options
    if position.result or not position.turn:
        return []
    choices = list(ruleset.choices(position, options, piece))
    moves = {each.route[0]: None for each in choices if len(each.route) == 1}
    reach = ruleset.reach(position, options, piece) if moves else None
    return [*_moves(reach or moves), *_hits(choices)]


def _moves(costs: Mapping[str, int | None]) -> Iterator[Mark]:
    for place, cost in costs.items():
        yield Mark(place, MOVE, str(cost or ""), f"Move to {place}" + (f", for {cost}" if cost else ""))


def _hits(choices: list[Choice]) -> Iterator[Mark]:
    aimed = [each for each in choices if each.target and (each.needed or each.odds)]
    for choice in sorted(aimed, key=lambda each: (not each.needed, -(each.odds or 0))):
        odds = f"{choice.odds:.0%}" if choice.odds else ""
        label = f"{choice.needed}+" if choice.needed else odds
        yield Mark(choice.target, HIT, label, f"{choice.label} {odds}".rstrip())


def _summary(piece: str, when: str, marks: list[Mark]) -> str:
    kinds = {mark.kind for mark in marks}
    if not kinds:
        return f"{piece} has nowhere to move and nothing to hit."
    costed = any(mark.label for mark in marks if mark.kind == MOVE)
    parts = {
        MOVE: "Blue is a move, with its cost." if costed else "Blue is one step.",
        HIT: "Red is a target, with the roll needed.",
    }
    return " ".join([f"{piece}, {when}.", *(words for kind, words in parts.items() if kind in kinds)])
