"""Revisions: changing steps or options, and judging all that follows again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from adjudicator.analysis.course import Course
from adjudicator.analysis.replaying import Replay, with_order_allowed
from adjudicator.engine.errors import NotFound, Refused
from adjudicator.engine.options import Options
from adjudicator.services.games.recording import Seen, judge_typed, options_of
from adjudicator.services.games.revision_events import Revised, events_between
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.events import RevisionOpened
from domain.game.revision import Occasion
from domain.game.step import SETUP_ID, LoggedStep, step_id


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
    """All that one revision does. An option whose value is None is unset.

    A correction or a ruling takes along the lines that only recorded what followed from a changed step.
    Only a rejudgement replaces an older version's verdict on a step that the amendment leaves alone.
    """

    occasion: Occasion
    reason: str
    edits: Sequence[Edit] = ()
    options: Mapping[str, str | None] | None = None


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


def course_of(game: Game) -> Course:
    return Course(game.timeline, options_of(game))


def revision_events(game: Game, amendment: Amendment) -> list[Event]:
    opened = RevisionOpened(amendment.occasion, amendment.reason)
    return [opened, *events_between(game, amended(Revised(game), amendment))]


def amended(so_far: Revised, amendment: Amendment) -> Revised:
    game, timeline = so_far.game, so_far.game.timeline
    given = _given(game, amendment.options or {})
    edits = _Edits(game, amendment.edits)
    start = 0 if amendment.options or not amendment.edits else edits.first
    played = course_of(game)
    follow = amendment.occasion in (Occasion.CORRECTION, Occasion.RULING)
    typed: set[str] = set()
    edited = set(edits.instead)
    replay = Replay(
        played,
        Options(played.options.catalogue, given, game.defaults),
        start,
        edited=edited if follow else None,
        stored=() if amendment.occasion is Occasion.REJUDGEMENT else (played,),
    )
    minted = game.minted

    def log(step: str, line: str) -> None:
        judgement, margin = judge_typed(replay.referee, line, first=replay.timeline.last == 0)
        number = timeline.number_of(step)
        quotes = timeline.step(number).quotes if number else ()
        replay.add(LoggedStep(step, judgement.text, judgement, (*quotes, *margin)))
        typed.add(step)
        edited.add(step)

    untouched = min(edits.last + 2, timeline.last + 1)
    for number in range(max(start - 1, 0), untouched):
        step = timeline.step(number)
        edit = edits.instead.get(step.id)
        if start == number == 0:
            replay.set_up(
                replace(step, line=edit.line) if isinstance(edit, Replace) else step, game.heading.scenario
            )
            if edit:
                setup = replay.timeline.step(0)
                replay.timeline.replace(0, replace(setup, line=setup.judgement.text))
                typed.add(SETUP_ID)
        elif isinstance(edit, Replace):
            log(step.id, edit.line)
        elif number >= start and not edit:
            if replay.timeline.last == 0 and not step.line.startswith("turn "):
                raise Refused("A game's first step is a `turn` line. Replace it, or rewind to the set-up.")
            replay.carry(step, number)
        for line in edits.after.get(step.id, ()):
            minted += 1
            log(step_id(minted), line)
    replay.carry_on(untouched, may_rejoin=follow and not amendment.options)
    revised = with_order_allowed(replay.course, edits.first) if amendment.edits else replay.timeline
    after = replace(game, timeline=revised, given=given, minted=minted)
    return Revised(after, typed, so_far.restored, replay.gone)


def _given(game: Game, changes: Mapping[str, str | None]) -> dict[str, str]:
    read = options_of(game).catalogue.read_option
    kept = {name: value for name, value in game.given.items() if changes.get(name, value) is not None}
    return kept | dict(read(f"{name} = {value}") for name, value in changes.items() if value is not None)


class _Edits:
    """By the id of the step that each names. `first` and `last` are the numbers of steps that they touch."""

    def __init__(self, game: Game, edits: Sequence[Edit]) -> None:
        self.instead: dict[str, Replace | Retract] = {}
        self.after: dict[str, list[str]] = {}
        numbers = {outline.id: number for number, outline in enumerate(game.timeline.outline)}
        for edit in edits:
            if edit.step not in numbers:
                raise NotFound("That step is no longer in the game.")
            if isinstance(edit, Insert):
                self.after.setdefault(edit.step, []).append(edit.line)
            elif edit == Retract(SETUP_ID):
                raise Refused("The set-up can be replaced, but not retracted.")
            elif self.instead.setdefault(edit.step, edit) != edit:
                raise Refused(f"Step {numbers[edit.step]} is changed in two ways. Keep one.")
        touched = [numbers[step] for step in self.instead] + [numbers[step] + 1 for step in self.after]
        self.first, self.last = min(touched, default=0), max(touched, default=0)
