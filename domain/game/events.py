"""The events of a game's steps and revisions. An action, its rolls and its judgement are saved together."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.core.events import Event
from domain.core.judgement import F, Judgement
from domain.game.aggregate import Game, Origin
from domain.game.heading import Heading
from domain.game.revision import Change, Occasion, Revision
from domain.game.step import SETUP_ID, LoggedStep, Source
from domain.game.timeline import Timeline

T = TypeVar("T", covariant=True)


class Placing(StrEnum):
    """Play appends. Only a revision inserts or replaces."""

    APPENDED = "appended"
    INSERTED = "inserted"
    REPLACING = "replacing"


class GameStarted(Event, frozen=True):
    topic = "game.started"

    heading: Heading
    given: dict[str, str]
    defaults: dict[str, str]
    origin: Origin | None = None

    def apply(self, game: Game) -> None:
        game.heading, game.origin = self.heading, self.origin
        game.given, game.defaults = dict(self.given), dict(self.defaults)
        game.timeline = Timeline(self.heading.game)
        game.revisions.append(Revision(1, Occasion.ORIGINAL, "", self.author, self.time, game.version))


class ActionLogged(Event, frozen=True):
    """A line that becomes step `number`."""

    topic = "game.action-logged"

    step: str
    number: int
    line: str
    margin: tuple[str, ...] = ()
    source_line: int = 0
    placing: Placing = Placing.APPENDED

    def apply(self, game: Game) -> None:
        game.pending = (self,)
        replaces = self.placing is Placing.REPLACING
        if self.placing is not Placing.APPENDED:
            _note_change(game, self.step, self.number, after=self.line, displaces=replaces)
        if not replaces and self.step != SETUP_ID:
            game.minted += 1


class DiceRolled(Event, frozen=True):
    topic = "game.dice-rolled"

    step: str
    sides: int
    faces: tuple[int | None, ...]
    purpose: str
    source: Source

    def apply(self, game: Game) -> None:
        game.pending += (self.source,)


class StepJudged(Event, Generic[F], frozen=True):
    """Follows a step's action and rolls; or stands alone, where a revision changed the judgement."""

    topic = "game.step-judged"

    step: str
    number: int
    judgement: Judgement[F]
    rules_version: int

    def apply(self, game: Game) -> None:
        timeline = game.timeline
        game.updated = self.time
        if not game.pending:
            step = replace(timeline.step(self.number), judgement=self.judgement)
            timeline.replace(self.number, replace(step, rules_version=self.rules_version))
            return
        action, sources = game.pending[0], game.pending[1:]
        game.pending = ()
        step = LoggedStep(
            self.step,
            action.line,
            self.judgement,
            action.margin,
            sources,
            action.author,
            action.time,
            action.source_line,
            self.rules_version,
        )
        place = timeline.replace if action.placing is Placing.REPLACING else timeline.insert
        place(self.number, step)


class RevisionOpened(Event, frozen=True):
    topic = "game.revision-opened"

    occasion: Occasion
    reason: str

    def apply(self, game: Game) -> None:
        number = game.revision + 1
        game.revisions.append(
            Revision(number, self.occasion, self.reason, self.author, self.time, game.version)
        )
        game.updated = self.time


class StepRetracted(Event, frozen=True):
    topic = "game.step-retracted"

    step: str
    number: int
    # It only recorded what followed from another step that this revision changes.
    consequence: bool = False

    def apply(self, game: Game) -> None:
        _note_change(game, self.step, self.number, after="", displaces=True, consequence=self.consequence)
        game.timeline.remove(self.number)


class StepRestored(Event, frozen=True):
    """A step has again the line, author and dice that it had before `revision`. Its judgement follows."""

    topic = "game.step-restored"

    step: str
    number: int
    revision: int
    placing: Placing

    def apply(self, game: Game) -> None:
        was = _change_in(game, self.revision, self.step)
        action = ActionLogged(
            self.step,
            self.number,
            was.before,
            was.margin,
            was.source_line,
            self.placing,
            author=was.author,
            time=was.time,
        )
        game.pending = (action, *was.sources)
        replaces = self.placing is Placing.REPLACING
        _note_change(game, self.step, self.number, after=was.before, displaces=replaces, restored=True)


class Splice(Struct, Generic[T], frozen=True):
    """`items` take the place of those from `start` up to `stop`."""

    start: int
    stop: int
    items: tuple[T, ...]


class SetupAmended(Event, Generic[F], frozen=True):
    """Only the lines and facts that differ, since a whole set-up is large. With no lines, a rejudgement."""

    topic = "game.setup-amended"

    lines: tuple[Splice[str], ...]
    facts: tuple[Splice[F], ...]
    rules_version: int
    # The revision whose change to the set-up this takes back.
    restores: int = 0

    def apply(self, game: Game) -> None:
        step = game.timeline.step(0)
        text = "\n".join(_spliced(step.line.split("\n"), self.lines))
        judgement = replace(step.judgement, text=text, facts=_spliced(step.judgement.facts, self.facts))
        step = replace(step, line=text, judgement=judgement, rules_version=self.rules_version)
        if self.lines:
            writer = _change_in(game, self.restores, SETUP_ID) if self.restores else self
            step = replace(step, author=writer.author, time=writer.time)
            _note_change(game, SETUP_ID, 0, after=text, displaces=True, restored=bool(self.restores))
        game.timeline.replace(0, step)


class OptionsChanged(Event, frozen=True):
    topic = "game.options-changed"

    given: dict[str, str]
    defaults: dict[str, str]

    def apply(self, game: Game) -> None:
        changed = tuple(item for item in self.given.items() if game.given.get(item[0]) != item[1])
        unset = tuple(name for name in game.given if name not in self.given)
        game.revisions[-1] = replace(game.revisions[-1], options=changed, unset=unset)
        game.given, game.defaults = dict(self.given), dict(self.defaults)


def _change_in(game: Game, revision: int, step: str) -> Change:
    return {change.step: change for change in reversed(game.revisions[revision - 1].changes)}[step]


def _spliced(items: Sequence[T], splices: Sequence[Splice[T]]) -> tuple[T, ...]:
    changed = list(items)
    for splice in reversed(splices):
        changed[splice.start : splice.stop] = splice.items
    return tuple(changed)


def _note_change(game: Game, step: str, number: int, *, after: str, displaces: bool, **how: bool) -> None:
    follows = game.timeline.outline[number - 1].id if number else ""
    change = replace(Change(step, number, follows, after=after), **how)
    if displaces:
        gone = game.timeline.step(number)
        change = replace(change, before=gone.line, author=gone.author, time=gone.time, margin=gone.margin)
        change = replace(
            change, rolls=gone.judgement.rolls, sources=gone.sources, source_line=gone.source_line
        )
    revision = game.revisions[-1]
    game.revisions[-1] = replace(revision, changes=(*revision.changes, change))
