"""Finding the first break in a hash chain, and telling what was done there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

import msgspec

from domain.core.seal import Sealed, seal_of
from domain.game.events import ActionLogged, DiceRolled, StepJudged, StepRestored
from domain.game.step import step_name

# After these a step is still open: its judgement is stored in the same transaction.
STEP_OPENERS = (ActionLogged.topic, DiceRolled.topic, StepRestored.topic)

_STEP_TOPICS = (*STEP_OPENERS, StepJudged.topic)
# A longer run that was removed, with the rest renumbered, is still found, but is called a change.
_LONGEST_CUT = 500


class Alteration(StrEnum):
    CHANGED = "changed"
    REMOVED = "removed"
    INSERTED = "inserted"
    REORDERED = "reordered"


_TOLD = {
    Alteration.CHANGED: "was changed: its seal does not match",
    Alteration.REMOVED: "is missing: it was removed",
    Alteration.INSERTED: "was inserted: it is no part of the sealed history",
    Alteration.REORDERED: "is out of place: the events were reordered",
}


@dataclass(frozen=True)
class Break:
    version: int
    alteration: Alteration

    @property
    def told(self) -> str:
        return _TOLD[self.alteration]


class _Numbered(msgspec.Struct):
    number: int


def first_break(events: Sequence[Sealed]) -> Break | None:
    previous = ""
    for version, event in enumerate(events, 1):
        if event.originator_version != version or not event.follows(previous):
            return _diagnose(events, version, previous)
        previous = event.seal
    return None


def event_name(events: Sequence[Sealed], version: int) -> str:
    """Such as "Event 12 (step 5)". Only the events before it are trusted."""
    step = _step_at(events, version - 1)
    return f"Event {version} ({step})" if step else f"Event {version}"


def _fits(event: Sealed, previous: str, version: int) -> bool:
    """Whether the event was sealed for this place, whatever number it bears now."""
    return event.seal == seal_of(previous, event.topic, event.originator_id, version, event.payload)


def _diagnose(events: Sequence[Sealed], version: int, previous: str) -> Break:
    suspect, later = events[version - 1], events[version:]
    copied = sum(event.seal == suspect.seal for event in events) > 1
    if _fits(suspect, previous, version):
        return Break(version, Alteration.CHANGED)
    if any(_fits(event, previous, version) for event in later):
        moved = not copied and _belongs_later(suspect, later, version)
        return Break(version, Alteration.REORDERED if moved else Alteration.INSERTED)
    if copied and not later:
        return Break(version, Alteration.INSERTED)
    if version > 1 and _fits(suspect, events[version - 3].seal if version > 2 else "", version - 1):
        # The newcomer was given a good seal, and the event that it pushed along gives it away.
        return Break(version - 1, Alteration.INSERTED)
    places = range(version + 2, version + 2 + _LONGEST_CUT)
    renumbered = any(_fits(event, suspect.seal, place) for event in later[:1] for place in places)
    removed = renumbered or suspect.originator_version > version
    return Break(version, Alteration.REMOVED if removed else Alteration.CHANGED)


def _belongs_later(suspect: Sealed, later: Sequence[Sealed], version: int) -> bool:
    return any(
        _fits(suspect, event.seal, place)
        for at, event in enumerate(later, version + 1)
        for place in (version + 1, at, at + 1)
    )


def _step_at(events: Sequence[Sealed], index: int) -> str:
    last = next((n for event in reversed(events[:index]) if (n := _number_in(event)) is not None), None)
    if last is not None and events[index - 1].topic in STEP_OPENERS:
        return step_name(last)
    if index and index < len(events) and events[index].topic in _STEP_TOPICS:
        judged = (_number_in(event) for event in events[index:] if event.topic == StepJudged.topic)
        if (number := next(judged, None)) is not None:
            in_place = events[index].originator_version == index + 1
            return step_name(number if in_place or last is None else min(number, last + 1))
    return "" if last is None else f"after {step_name(last)}"


def _number_in(event: Sealed) -> int | None:
    if event.topic in (ActionLogged.topic, StepRestored.topic, StepJudged.topic):
        with suppress(msgspec.MsgspecError, UnicodeError, RecursionError):
            return msgspec.json.decode(event.payload, type=_Numbered).number
    return None
