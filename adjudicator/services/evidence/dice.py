"""Counting the dice of games: in all, by side, and by a tournament's player."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from adjudicator.services.tournaments.loading import sides_at
from adjudicator.store import Store
from adjudicator.titles import ruleset_of
from domain.core.judgement import Roll, faces_of
from domain.game.aggregate import Game
from domain.game.step import Source
from domain.tournament.aggregate import Tournament


class Die(NamedTuple):
    source: Source
    sides: int
    needed: int | None
    face: int


@dataclass
class DiceCount:
    dice: Counter[Die] = field(default_factory=Counter)
    # Dice whose faces nobody remembers.
    forgotten: int = 0
    # Rolls of the server's that stand in no step: taken back, or never logged.
    set_aside: int = 0

    def add(self, roll: Roll, source: Source) -> None:
        if roll.sides_assumed or source is Source.SUPPOSED:
            # Fair D6 would look like loaded D10, and a what-if's dice were never rolled.
            return
        known = (face for face in roll.faces if face is not None and face in faces_of(roll.sides))
        self.dice.update(Die(source, roll.sides, roll.needed, face) for face in known)
        self.forgotten += roll.faces.count(None)

    def merge(self, other: "DiceCount") -> None:
        self.dice.update(other.dice)
        self.forgotten += other.forgotten
        self.set_aside += other.set_aside


def dice_by_side(game: Game) -> dict[str, DiceCount]:
    """The latest revision's. Rolls that are no side's, such as the drift of gas, are under ""."""
    counts: defaultdict[str, DiceCount] = defaultdict(DiceCount)
    for step in game.timeline:
        rolls = step.judgement.rolls
        for roll, source in zip_longest(rolls, step.sources[: len(rolls)]):
            counts[roll.side].add(roll, source or Source.PHYSICAL)
    for roll in _set_aside(game):
        counts[roll.side].set_aside += 1
    return counts


def dice_of_game(game: Game) -> DiceCount:
    whole = DiceCount()
    for count in dice_by_side(game).values():
        whole.merge(count)
    return whole


def dice_of_sides(game: Game) -> dict[str, DiceCount]:
    counts = dice_by_side(game)
    return {side: counts.get(side, DiceCount()) for side in ruleset_of(game.heading.game).catalogue.sides}


def dice_of_tournament(store: Store, tournament: Tournament) -> DiceCount:
    whole = DiceCount()
    for game in filter(None, map(store.games.find, tournament.games)):
        whole.merge(dice_of_game(game))
    return whole


def dice_of_entrants(store: Store, tournament: Tournament) -> dict[str, DiceCount]:
    """By name. A player has the dice of the side that they played; a team rolls all of its game's."""
    counts = {entrant.name: DiceCount() for entrant in tournament.entrants.values()}
    for table in tournament.tables.values():
        if not table.game or (game := store.games.find(table.game)) is None:
            continue
        names = tournament.names_at(table)
        if len(names) == 1:
            counts[names[0]].merge(dice_of_game(game))
            continue
        by_side = dice_by_side(game)
        for name, side in zip(names, sides_at(tournament, table), strict=True):
            if side and side in by_side:
                counts[name].merge(by_side[side])
    return counts


def _set_aside(game: Game) -> Iterator[Roll]:
    yield from (cast.roll for cast in game.casts)
    for change in (change for revision in game.revisions for change in revision.changes):
        number = game.timeline.number_of(change.step) if change.after and change.rolls else None
        # A correction of the words alone keeps the dice.
        kept = [] if number is None else [roll.faces for roll in game.timeline.step(number).judgement.rolls]
        for roll, source in zip(change.rolls, change.sources, strict=False):
            if source is Source.SERVER and roll.faces not in kept:
                yield roll
