"""What if: another course of a game from one step on. The game as played is never touched."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from msgspec.structs import replace

from adjudicator.analysis.divergence import Differences, differences
from adjudicator.services.games.locating import number_of
from adjudicator.services.games.revising import Amendment, Edit, Insert, Replace, Retract, preview
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import new_id
from domain.core.events import Event
from domain.core.facts import Fact
from domain.game.aggregate import Game, Origin
from domain.game.branch_events import StepIdsReserved
from domain.game.events import ActionLogged, DiceRolled, GameStarted, StepJudged
from domain.game.revision import Occasion
from domain.game.step import LoggedStep, Source
from domain.game.timeline import Timeline

TITLE_CHARACTERS = 200

_TITLE = "What if: "


class Departure(StrEnum):
    """How a branch leaves the game at its step."""

    REPLACE = "replace"
    # A new step after it.
    INSERT = "insert"
    REMOVE = "remove"
    # The branch ends with it, so that play can go on from there.
    STOP = "stop"


@dataclass(frozen=True)
class WhatIf:
    """`number` is the step of `played` at which the two part. Nothing of it is stored."""

    played: Game
    number: int
    timeline: Timeline
    # How many step ids the two have given out between them.
    minted: int

    @cached_property
    def differences(self) -> Differences:
        return differences(self.played.timeline, self.timeline)


def what_if(game: Game, step: str, departure: Departure, line: str = "") -> WhatIf:
    """Later lines are judged again, and flagged or made `void` where they no longer fit."""
    number = number_of(game, step)
    if departure is Departure.STOP:
        return WhatIf(game, number, game.timeline.copy(through=number), game.minted)
    edits: dict[Departure, Edit] = {
        Departure.REPLACE: Replace(step, line),
        Departure.INSERT: Insert(step, line),
        Departure.REMOVE: Retract(step),
    }
    changed = preview(game, Amendment(Occasion.CORRECTION, "", [edits[departure]]))
    return WhatIf(game, number, changed.timeline, changed.minted)


def keep_branch(store: Store, course: WhatIf, title: str, stamp: Stamp, branch_id: str = "") -> Game:
    """A new game. The steps before the change keep their stored judgements, whatever today's rules say.

    A branch that already has the id is given back as it is.
    """
    title = " ".join(title.split())[:TITLE_CHARACTERS].strip()

    def decide(branch: Game) -> Iterable[Event]:
        return () if branch.origin else _branch_events(course, title)

    return store.games.change(branch_id or new_id(), decide, stamp, create=True)


def branch_title(game: Game) -> str:
    return (_TITLE + game.title.removeprefix(_TITLE))[:TITLE_CHARACTERS].strip()


def _branch_events(course: WhatIf, title: str) -> Iterator[Event]:
    game = course.played
    origin = Origin(game.id, game.revision, game.timeline.outline[course.number].id, course.number)
    yield GameStarted(
        replace(game.heading, title=title or branch_title(game)), game.given, game.defaults, origin
    )
    for number, step in enumerate(course.timeline):
        yield from _copy(step, number)
    yield StepIdsReserved(course.minted)


def _copy(step: LoggedStep[Fact], number: int) -> Iterator[Event]:
    # An `expect` spoke of the game as played.
    margin = tuple(line for line in step.margin if not line.startswith("expect "))
    yield ActionLogged(step.id, number, step.line, margin)
    for place, roll in enumerate(step.judgement.rolls):
        source = step.sources[place] if place < len(step.sources) else Source.PHYSICAL
        yield DiceRolled(step.id, roll.sides, roll.faces, roll.purpose, source)
    yield StepJudged(step.id, number, step.judgement, step.rules_version)
