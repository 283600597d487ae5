"""Revisions: changing steps or options, and judging all that follows again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.errors import NotFound, Refused, UnreadableRecord
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.services.games.recording import Seen, judge_typed, options_of, referee_at, step_events
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from adjudicator.titles import ruleset_of
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.events import (
    ActionLogged,
    OptionsChanged,
    Placing,
    RevisionOpened,
    StepJudged,
    StepRetracted,
)
from domain.game.revision import Occasion
from domain.game.step import SETUP_ID, step_id


@dataclass(frozen=True)
class Replace:
    """The set-up can be replaced too: its id is `SETUP_ID`, and `line` then holds all its lines."""

    step: str
    line: str


@dataclass(frozen=True)
class Insert:
    """Goes after `step`. Several after one step keep their order."""

    step: str
    line: str


@dataclass(frozen=True)
class Retract:
    step: str


Edit = Replace | Insert | Retract


@dataclass(frozen=True)
class Amendment:
    """All that one revision does. With neither edits nor options, it judges again under today's rules."""

    occasion: Occasion
    reason: str
    edits: Sequence[Edit] = ()
    options: Mapping[str, str] | None = None


def revise(store: Store, game_id: str, amendment: Amendment, seen: Seen | None, stamp: Stamp) -> Game:
    """All or nothing: an unreadable line raises `Unreadable`, and changes nothing."""

    def decide(game: Game) -> list[Event]:
        if seen:
            seen.require(game)
        return revision_events(game, amendment)

    return store.games.change(game_id, decide, stamp)


def preview(game: Game, amendment: Amendment, stamp: Stamp | None = None) -> Game:
    """The game as `revise` would leave it. Nothing is stored."""
    return draft(game, revision_events(game, amendment), stamp or Stamp()).aggregate


def at_revision(store: Store, game: Game, revision: int) -> Game:
    """The game as it stood just before the next revision was opened."""
    if not 1 <= revision <= game.revision:
        raise NotFound(f"There is no revision {revision}: this game has {game.revision}.")
    if revision == game.revision:
        return game
    return store.games.rebuild(game.id, game.revisions[revision].version - 1)


def revision_events(game: Game, amendment: Amendment) -> list[Event]:
    events: list[Event] = [RevisionOpened(amendment.occasion, amendment.reason)]
    options = options_of(game)
    if amendment.options:
        settings = (f"{name} = {value}" for name, value in amendment.options.items())
        options = options.changed(dict(map(options.catalogue.read_option, settings)))
        events.append(OptionsChanged(options.given, Options(options.catalogue, {}, game.defaults).values))
    rewrite = _Rewrite(game, options, amendment.edits)
    events += rewrite.events(0 if amendment.options or not amendment.edits else rewrite.first_edited)
    return events


class _Rewrite:
    """Walks the steps from the first that is touched, giving an event for each thing that differs."""

    def __init__(self, game: Game, options: Options, edits: Sequence[Edit]) -> None:
        self._game = game
        self._options = options
        self._version = options.catalogue.version
        self._minted = game.minted
        self._instead: dict[str, Replace | Retract] = {}
        self._after: dict[str, list[str]] = {}
        numbers = {outline.id: number for number, outline in enumerate(game.timeline.outline)}
        for edit in edits:
            if edit.step not in numbers:
                raise NotFound("That step is no longer in the game.")
            if isinstance(edit, Insert):
                self._after.setdefault(edit.step, []).append(edit.line)
            elif edit == Retract(SETUP_ID):
                raise Refused("The set-up can be replaced, but not retracted.")
            elif self._instead.setdefault(edit.step, edit) != edit:
                raise Refused(f"Step {numbers[edit.step]} is changed in two ways. Keep one.")
        touched = [numbers[step] for step in self._instead] + [numbers[step] + 1 for step in self._after]
        self.first_edited = min(touched, default=0)

    def events(self, start: int) -> Iterator[Event]:
        timeline = self._game.timeline
        if start == 0:
            self._referee = Referee(ruleset_of(timeline.game), self._options)
            yield from self._set_up()
        else:
            self._referee = referee_at(self._game, start - 1)
        start = self._number = max(start, 1)
        yield from self._insert_after(timeline.outline[start - 1].id)
        for old in range(start, timeline.last + 1):
            step = timeline.step(old)
            edit = self._instead.get(step.id)
            if isinstance(edit, Retract):
                yield StepRetracted(step.id, self._number)
            elif edit:
                yield from self._log(step.id, edit.line, Placing.REPLACING)
            else:
                if self._number == 1 and not step.line.startswith("turn "):
                    raise Refused(
                        "A game's first step is a `turn` line. Replace it, or rewind to the set-up."
                    )
                judgement = self._referee.judge_or_void(step.line)
                if judgement != step.judgement:
                    yield StepJudged(step.id, self._number, judgement, self._version)
                self._number += 1
            if step.id in self._after:
                yield from self._insert_after(step.id)

    def _set_up(self) -> Iterator[Event]:
        step = self._game.timeline.step(0)
        edit = self._instead.get(SETUP_ID)
        text = edit.line if isinstance(edit, Replace) else step.line
        judgement, errors = judge_setup(self._referee, text, self._game.heading.scenario)
        if errors:
            raise UnreadableRecord(errors)
        if edit:
            yield ActionLogged(SETUP_ID, 0, judgement.text, placing=Placing.REPLACING)
        if edit or judgement != step.judgement:
            yield StepJudged(SETUP_ID, 0, judgement, self._version)

    def _insert_after(self, step: str) -> Iterator[Event]:
        for line in self._after.get(step, ()):
            self._minted += 1
            yield from self._log(step_id(self._minted), line, Placing.INSERTED)

    def _log(self, step: str, line: str, placing: Placing) -> Iterator[Event]:
        judgement, margin = judge_typed(self._referee, line, first=self._number == 1)
        action = ActionLogged(step, self._number, judgement.text, margin, placing=placing)
        self._number += 1
        return step_events(action, judgement, self._version)
