"""Random lawful play that goes on for ever.

A commando waits off the board, so the game is never decided. Equipment comes from loot; only fallen
commandos, burst barrels and the nest's operator, which no rule brings back, return by a `set`.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from adjudicator.engine import cards
from adjudicator.engine.choices import Duty
from adjudicator.engine.notation.spelling import quote
from adjudicator.engine.options import Options
from adjudicator.engine.verbs import Trial
from adjudicator.titles.sabotage import box
from adjudicator.titles.sabotage.actions import spendable
from adjudicator.titles.sabotage.names import FIRSTAID, GRENADE, PANZERFAUST, SMOKE, TNT, UNIFORM
from adjudicator.titles.sabotage.tiles import distances
from adjudicator.titles.sabotage.turn import under_way
from adjudicator.titles.sabotage.verbs import COMMANDO_VERBS
from adjudicator.titles.sabotage.verbs.action import Action
from adjudicator.titles.sabotage.verbs.attack import Attack
from adjudicator.titles.sabotage.verbs.detonate import Detonate
from adjudicator.titles.sabotage.verbs.knife import Knife
from adjudicator.titles.sabotage.verbs.move import Move, Sneak
from adjudicator.titles.sabotage.verbs.throw import ThrowSmoke
from domain.titles.sabotage.position import (
    BARREL,
    COMMANDOS,
    ENEMY_STEPS,
    EVENT,
    GOLIATH,
    MAUSER,
    MP40,
    OPPOSITE,
    PARATROOPER,
    REINFORCEMENTS,
    SMALL,
    Piece,
    SabotagePosition,
    Tile,
)

_MAP = (
    ("Gate", "Lane", "Yard", "Road"),
    ("Shed", "Garden", "Square", "Ramp"),
    ("Cellar", "Hall", "Dock", "Bunker"),
)
_INDOOR = ("Shed", "Cellar", "Hall", "Bunker")
_BARRIERS = {
    ("Cellar", "Hall"): " door locked",
    ("Ramp", "Bunker"): " door open",
    ("Shed", "Garden"): " wall",
    ("Garden", "Square"): " wall",
    ("Garden", "Hall"): " wall",
    ("Dock", "Bunker"): " wall",
    ("Road", "Ramp"): " wall",
}
# A second terrain, out of the commandos' reach, whose patrols keep the board busy after any blast.
_BARRACKS = ("Mess", "Dormitory", "Armoury")
_GARRISON = 14
_RESERVE = "Signaller"
_SQUAD = (
    "commando Scout at Gate with colt smoke uniform",
    "commando Sapper at Gate masked with sten tnt crowbar",
    "commando Gunner at Lane with bar mortar",
    "commando Medic at Shed with sten firstaid panzerfaust",
    "commando Butcher at Lane with bar grenade",
    "commando Sniper at Shed with rifle",
    f"commando {_RESERVE}",
)
_FIREARMS = ("colt", "sten", "bar", "rifle")
_REGULARS = (MAUSER, MAUSER, MP40)
_LOOT = (FIRSTAID, FIRSTAID, FIRSTAID, GRENADE, SMOKE, TNT, PANZERFAUST, UNIFORM)
# The commandos fight harder the further the enemy's number is above this, and hold back below it.
_USUAL_ENEMIES = 14
_TOO_MANY_ENEMIES = 40
_MOST_LOOSE_ITEMS = 6
_MOST_HELD_ITEMS = 6
_MOST_SMOKE = 3
_PLAYED = tuple(
    verb for verb in COMMANDO_VERBS if verb.word not in ("drop", "barricade", "exit", "give", "check")
)


def opening(chance: Random) -> Iterator[str]:
    yield "terrain Works"
    for row, names in enumerate(_MAP):
        for column, name in enumerate(names):
            size = "small" if column == 0 else chance.choice(("small", "medium", "medium", "large"))
            yield f"tile {name} {size} {'indoor' if name in _INDOOR else 'outdoor'} at {column} {row}"
    for row, names in enumerate(_MAP):
        for column, name in enumerate(names):
            for direction, others in (
                ("east", names[column + 1 :]),
                ("south", [r[column] for r in _MAP[row + 1 :]]),
            ):
                if others:
                    yield f"link {name} {direction} {others[0]}{_BARRIERS.get((name, others[0]), '')}"
    yield from (
        "weapon colt dice 1 silent range 2",
        "weapon sten dice 1 range 2",
        "weapon bar dice 2 range 2",
    )
    yield from ("weapon mortar dice 3", "weapon grenade dice 3", "weapon rifle dice 1 silent range 3")
    yield from (
        "trapdoor at Gate",
        "entrance at Road",
        "entrance at Dock",
        "entrance at Square",
        "switch at Hall",
        "nest at Bunker",
    )
    yield from (*_SQUAD, "objective Sluice-Wheel at Hall use", "enemy mauser at Bunker")
    far = [name for names in _MAP for name in names[2:]]
    for _ in range(10):
        yield f"enemy {chance.choice((*_REGULARS, PARATROOPER))} at {chance.choice(far)}"
    for kind in (GOLIATH, GOLIATH, *[BARREL] * 8):
        yield f"{kind} at {chance.choice(far)}"
    yield from _barracks(chance)


def _barracks(chance: Random) -> Iterator[str]:
    yield "terrain Barracks"
    yield from (f"tile {name} medium indoor" for name in _BARRACKS)
    yield from (f"link {name} east {other}" for name, other in pairwise(_BARRACKS))
    for _ in range(_GARRISON):
        yield f"enemy {chance.choice(_REGULARS)} at {chance.choice(_BARRACKS)}"


def improvise(position: SabotagePosition, options: Options, duty: Duty | None, chance: Random) -> list[str]:
    if duty:
        return [_discharge(position, duty, chance)]
    if not under_way(position):
        return [f"turn {position.turn + 1}"]
    if position.phase == EVENT and not position.events:
        events = [card.title for card in cards.playable(position, "") if not card.owner and card.effects]
        title = f" {quote(chance.choice(events))}" if events else ""
        return [f"event {chance.choice(list(OPPOSITE))}{title}", *_replacements(position, chance)]
    enemies = sum(piece.is_enemy for piece in position.pieces.values()) - _GARRISON
    if position.phase in (EVENT, COMMANDOS):
        if line := _loot(position, chance) or _commando_line(position, options, enemies, chance):
            return [line]
        if enemies > _TOO_MANY_ENEMIES:
            return ["movement"]
    passed = max(map(ENEMY_STEPS.index, position.markers), default=-1)
    return [(*ENEMY_STEPS, "end")[passed + 1]]


def _discharge(position: SabotagePosition, duty: Duty, chance: Random) -> str:
    # Soldiers shoot one by one more often than together, so that dice are a good part of the record.
    choice = duty.choices[-1] if chance.random() < 0.95 else chance.choice(duty.choices)
    if position.phase != REINFORCEMENTS or choice.actor:
        return choice.at_random(chance)
    draw = chance.random()
    if draw < 0.25 and box.left_in_box(position, box.SPECIALS) > 0:
        return f"{choice.line} as {chance.choice((GOLIATH, PARATROOPER))}"
    masked = draw > 0.75 and box.left_in_box(position, box.MASKED) > 0
    return f"{choice.line} as {chance.choice(_REGULARS)}{' masked' * masked}"


def _replacements(position: SabotagePosition, chance: Random) -> Iterator[str]:
    for nest, manned in position.nests.items():
        if not manned and chance.random() < 0.2:
            yield f'set mauser at {nest} because "a new operator takes over"'
    for piece in position.gone.values():
        if piece.is_commando:
            if piece.wounds:
                yield f'set {piece.name} wounds 0 because "a replacement takes his place"'
            yield f'set {piece.name} at Gate because "a replacement takes his place"'
        elif piece.is_barrel and chance.random() < 0.25:
            yield f'set {piece.name} at {chance.choice(chance.choice(_MAP))} because "a delivery of gas"'


def _loot(position: SabotagePosition, chance: Random) -> str:
    if not position.loot_due or chance.random() > 0.15:
        return ""
    if sum(len(tile.items) for tile in position.tiles.values()) >= _MOST_LOOSE_ITEMS:
        return ""
    return f"loot {chance.choice(_LOOT)} at {chance.choice([tile for tile in position.killers if tile])}"


def _commando_line(position: SabotagePosition, options: Options, enemies: int, chance: Random) -> str:
    """A line for the commando whose go it is, or "" when all have had theirs."""
    ready = [c for c in position.commandos() if c.tile and not c.critical and spendable(position, c)]
    ready.sort(key=lambda commando: commando.name != position.acting)
    for commando in ready:
        if position.actions_of(commando) or chance.random() < 0.5:
            own = [card for card in cards.playable(position, commando.name) if card.owner == commando.name]
            card = chance.choice(own) if own and chance.random() < 0.2 else None
            trial, tactics = (
                Trial(position, options, commando.name, card),
                _Tactics(position, commando, enemies),
            )
            deeds = list(trial.deeds(_PLAYED, commando))
            if deed := trial.draw(deeds, list(map(tactics.appeal, deeds)), chance):
                return deed.offer(trial).at_random(chance) + (f" card {quote(card.title)}" if card else "")
    return ""


class _Tactics:
    """How much a commando likes each thing that he might do: enough sense to keep the fight going."""

    def __init__(self, position: SabotagePosition, commando: Piece, enemies: int) -> None:
        self.position = position
        self.commando = commando
        self.zeal = 6 * 1.5 ** min(enemies - _USUAL_ENEMIES, 5)
        self.scent = distances(position, {p.tile: None for p in position.pieces.values() if p.is_enemy})

    def appeal(self, deed: Action) -> float:
        if isinstance(deed, ThrowSmoke):
            return 2.0 * (sum(tile.smoke for tile in self.position.tiles.values()) < _MOST_SMOKE)
        if isinstance(deed, Attack):
            return self._attack(deed.target, harmless_to_friends=deed.weapon.name in _FIREARMS) * int(
                deed.price
            )
        if isinstance(deed, Detonate):
            return self._attack(deed.tile, harmless_to_friends=False)
        if isinstance(deed, Move):
            return self._move(deed.destination, sneaking=isinstance(deed, Sneak))
        if isinstance(deed, Knife):
            return self.zeal * deed.other.is_soldier
        if deed.word == "take":
            return 20 * (len(self.commando.items) < _MOST_HELD_ITEMS)
        return {"heal": 30, "cut": 30, "save": 0.3, "drive": 1}.get(deed.word, 2)

    def _move(self, tile: Tile, *, sneaking: bool) -> float:
        position, commando = self.position, self.commando
        watched = any(
            p.is_enemy for name in (commando.tile, tile.name) for p in position.on(position.tiles[name])
        )
        if tile.gas is not None or (commando.visible and watched):
            return 0
        hidden = tile.size == SMALL or tile.smoke or (sneaking and not commando.visible)
        if commando.visible and hidden:
            return 6 if position.actions_of(commando) == 1 else 1
        nearer = self.scent.get(tile.name, 0) < self.scent.get(commando.tile, 0)
        return (3 if nearer or tile.items else 1) * (
            1 if hidden or position.actions_of(commando) > 1 else 0.1
        )

    def _attack(self, tile: Tile, *, harmless_to_friends: bool) -> float:
        present = self.position.on(tile)
        if any(p.is_friend for p in present) and (
            not harmless_to_friends or any(p.is_barrel for p in present)
        ):
            return 0
        return (self.zeal + 4) * min(2, sum(piece.is_soldier for piece in present))
