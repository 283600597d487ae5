"""What if: another course of a game from one step on. The game as played is never touched."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from adjudicator.analysis.divergence import Differences, differences
from adjudicator.analysis.unanswered import Unanswered, unanswered
from adjudicator.engine.errors import Refused
from adjudicator.services.games.locating import number_of
from adjudicator.services.games.origins import veil
from adjudicator.services.games.revising import Amendment, Edit, Insert, Replace, Retract, amended, course_of
from adjudicator.services.games.revision_events import Revised
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.core.facts import Fact
from domain.game.aggregate import Game, Origin
from domain.game.branch_events import StepIdsReserved
from domain.game.events import ActionLogged, DiceRolled, GameStarted, StepJudged
from domain.game.revision import Occasion
from domain.game.step import LoggedStep, Source
from domain.game.timeline import Timeline

TITLE_CHARACTERS = 200
CHANGES = 30

_TITLE = "What if: "
_RULED = 'because "A judge ruled so"'


class Departure(StrEnum):
    """How a branch leaves the game at its step."""

    REPLACE = "replace"
    # A new step after it.
    INSERT = "insert"
    REMOVE = "remove"
    # The branch ends with it, so that play can go on from there.
    STOP = "stop"


class Supposition(NamedTuple):
    """One change, at the step of the game as played that has this id."""

    step: str
    departure: Departure = Departure.REPLACE
    line: str = ""


@dataclass(frozen=True)
class WhatIf:
    """`number` is the step of `played` at which the two part. Nothing of it is stored."""

    played: Game
    number: int
    revised: Revised
    # The ids of the steps by which rulings set the result. Those belong to the game as played.
    ruled: Sequence[str] = ()

    @property
    def timeline(self) -> Timeline:
        return self.revised.game.timeline

    @cached_property
    def differences(self) -> Differences:
        return differences(self.played.timeline, self.timeline)

    @cached_property
    def unanswered(self) -> list[Unanswered]:
        return unanswered(course_of(self.played), course_of(self.revised.game), self.differences)


def ruled_result_line(result: str) -> str:
    return f"set result {result} {_RULED}"


def what_if(
    game: Game, step: str, departure: Departure, line: str = "", also: Sequence[Supposition] = ()
) -> WhatIf:
    """Later lines are judged again, and flagged or made `void` where they no longer fit."""
    changes = [*also, Supposition(step, departure, line)]
    if len(changes) > CHANGES:
        raise Refused(f"A what-if has at most {CHANGES} changes. Keep it as a branch, and go on from there.")
    numbers = [number_of(game, change.step) for change in changes]
    stops = [at for at, change in zip(numbers, changes, strict=True) if change.departure is Departure.STOP]
    last = min(stops, default=game.timeline.last)
    if max(numbers) > last:
        raise Refused(f"The branch stops at step {last}, so it cannot change step {max(numbers)}.")
    edits = [edit for change in changes if (edit := _edit(change))]
    timeline = game.timeline.copy(through=last)
    by_hand = {edit.step for edit in edits if not isinstance(edit, Insert)}
    ruled = [
        each.id
        for each in timeline.outline
        if each.text.startswith("set result ") and each.text.endswith(_RULED) and each.id not in by_hand
    ]
    revised = Revised(replace(game, timeline=timeline))
    if edits or ruled:
        revised = amended(revised, Amendment(Occasion.CORRECTION, "", [*edits, *map(Retract, ruled)]))
    return WhatIf(game, min(numbers), revised, ruled)


def _edit(change: Supposition) -> Edit | None:
    edits: dict[Departure, Edit] = {
        Departure.REPLACE: Replace(change.step, change.line),
        Departure.INSERT: Insert(change.step, change.line),
        Departure.REMOVE: Retract(change.step),
    }
    return edits.get(change.departure)


def keep_branch(store: Store, course: WhatIf, title: str, stamp: Stamp, *, public: bool = False) -> Game:
    """A new game. The steps before the change keep their stored judgements, whatever today's rules say.

    Its events name the game as played only if that is `public`.
    """
    title = " ".join(title.split())[:TITLE_CHARACTERS].strip()
    game, branch_id = course.played, stamp.draw("branch", 12)
    origin = Origin(game.id, game.revision, game.timeline.outline[course.number].id, course.number)
    if not public:
        origin = replace(origin, game="", veiled=veil(store, game.id, branch_id))

    def decide(branch: Game) -> Iterable[Event]:
        return () if branch.origin else _branch_events(course, title, origin)

    return store.games.change(branch_id, decide, stamp, create=True)


def branch_title(game: Game) -> str:
    return (_TITLE + game.title.removeprefix(_TITLE))[:TITLE_CHARACTERS].strip()


def _branch_events(course: WhatIf, title: str, origin: Origin) -> Iterator[Event]:
    game = course.played
    yield GameStarted(
        replace(game.heading, title=title or branch_title(game)), game.given, game.defaults, origin
    )
    for number, step in enumerate(course.timeline):
        # An `expect` spoke of the game as played.
        margin = tuple(line for line in step.margin if not line.startswith("expect "))
        yield ActionLogged(step.id, number, step.line, margin)
        for place, roll in enumerate(step.judgement.rolls):
            yield DiceRolled(step.id, roll.sides, roll.faces, roll.purpose, _source(course, step, place))
        yield StepJudged(step.id, number, step.judgement, step.rules_version)
    yield StepIdsReserved(course.revised.game.minted)


def _source(course: WhatIf, step: LoggedStep[Fact], place: int) -> Source:
    """A roll of a changed line is made up, unless it is the one that fell there."""
    if step.id in course.revised.typed:
        number, faces = course.played.timeline.number_of(step.id), step.judgement.rolls[place].faces
        if number is None:
            return Source.SUPPOSED
        step = course.played.timeline.step(number)
        if [roll.faces for roll in step.judgement.rolls[place : place + 1]] != [faces]:
            return Source.SUPPOSED
    return step.sources[place] if place < len(step.sources) else Source.PHYSICAL
