"""The events of a game's steps and revisions. An action, its rolls and its judgement are saved together."""

from enum import StrEnum
from typing import Generic

from msgspec.structs import replace

from domain.core.events import Event
from domain.core.judgement import F, Judgement
from domain.game.aggregate import Game, Origin
from domain.game.heading import Heading
from domain.game.revision import Change, Occasion, Revision
from domain.game.step import SETUP_ID, LoggedStep, Source
from domain.game.timeline import Timeline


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

    def apply(self, game: Game) -> None:
        _note_change(game, self.step, self.number, after="", displaces=True)
        game.timeline.remove(self.number)


class OptionsChanged(Event, frozen=True):
    topic = "game.options-changed"

    given: dict[str, str]
    defaults: dict[str, str]

    def apply(self, game: Game) -> None:
        before = game.defaults | game.given
        changed = tuple(item for item in self.given.items() if before.get(item[0]) != item[1])
        game.revisions[-1] = replace(game.revisions[-1], options=changed)
        game.given, game.defaults = dict(self.given), dict(self.defaults)


def _note_change(game: Game, step: str, number: int, *, after: str, displaces: bool) -> None:
    follows = game.timeline.outline[number - 1].id if number else ""
    change = Change(step, number, follows, after=after)
    if displaces:
        gone = game.timeline.step(number)
        rolls = gone.judgement.rolls
        change = Change(step, number, follows, gone.line, after, gone.author, gone.time, rolls, gone.sources)
    revision = game.revisions[-1]
    game.revisions[-1] = replace(revision, changes=(*revision.changes, change))
