"""The events that take a stored game to another course: one for each thing that differs."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from adjudicator.engine.options import Options
from adjudicator.services.games.recording import options_of, step_events
from domain.core.events import Event
from domain.core.facts import Fact
from domain.game.aggregate import Game
from domain.game.events import (
    ActionLogged,
    OptionsChanged,
    Placing,
    SetupAmended,
    Splice,
    StepJudged,
    StepRestored,
    StepRetracted,
)
from domain.game.step import SETUP_ID, LoggedStep

T = TypeVar("T")


@dataclass(frozen=True)
class Revised:
    """A game with other steps or options, of which nothing is stored yet. Steps are named by id."""

    game: Game
    # Those whose lines were given anew.
    typed: Collection[str] = ()
    # Those that are again as they were before a revision, with its number.
    restored: Mapping[str, int] = field(default_factory=dict)
    # Those that went with a changed step, whose consequence they recorded.
    consequences: Collection[str] = ()


def events_between(game: Game, revised: Revised) -> Iterator[Event]:
    old, new = game.timeline, revised.game.timeline
    if revised.game.given != game.given:
        yield OptionsChanged(
            revised.game.given, Options(options_of(game).catalogue, {}, game.defaults).values
        )
    yield from _setup_events(old.step(0), new.step(0), revised)
    staying = {outline.id for outline in new.outline}
    at, old_last, new_last = 1, old.last, new.last
    for number, step in enumerate([*new.steps[1:], None], 1):
        if at <= old_last and step is old.steps[at]:
            at += 1
            continue
        while at <= old_last and (step_id := old.outline[at].id) not in staying:
            yield StepRetracted(step_id, number, step_id in revised.consequences)
            at += 1
        if number > new_last:
            return
        there = at <= old_last and old.outline[at].id == new.outline[number].id
        if not (there and old.steps[at] is step):
            yield from _step_events(old.step(at) if there else None, new.step(number), number, revised)
        at += there


def _step_events(
    old: LoggedStep[Fact] | None, new: LoggedStep[Fact], number: int, revised: Revised
) -> Iterator[Event]:
    placing = Placing.REPLACING if old else Placing.INSERTED
    judged = StepJudged(new.id, number, new.judgement, new.rules_version)
    if new.id in revised.typed:
        action = ActionLogged(new.id, number, new.line, new.margin, placing=placing)
        yield from step_events(action, new.judgement, new.rules_version)
    elif new.id in revised.restored:
        yield from (StepRestored(new.id, number, revised.restored[new.id], placing), judged)
    elif old is None or old.judgement != new.judgement:
        yield judged


def _setup_events(old: LoggedStep[Fact], new: LoggedStep[Fact], revised: Revised) -> Iterator[Event]:
    was, now = old.judgement, new.judgement
    if (old.line, was) == (new.line, now):
        return
    if replace(was, text=new.line, facts=now.facts) == now:
        lines = _splices(old.line.split("\n"), new.line.split("\n"), str)
        facts = _splices(was.facts, now.facts, msgspec.msgpack.encode)
        restores = 0 if SETUP_ID in revised.typed else revised.restored.get(SETUP_ID, 0)
        yield SetupAmended(lines, facts, new.rules_version, restores)
    else:
        yield from _step_events(old, new, 0, revised)


def _splices(old: Sequence[T], new: Sequence[T], key: Callable[[T], Hashable]) -> tuple[Splice[T], ...]:
    matcher = SequenceMatcher(None, list(map(key, old)), list(map(key, new)))
    return tuple(
        Splice(start, stop, tuple(new[first:last]))
        for tag, start, stop, first, last in matcher.get_opcodes()
        if tag != "equal"
    )
