"""The event of each face, and what it does if that is one of the common things."""

from functools import cached_property
from typing import NamedTuple

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import fold, quote
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches.tables.table import DieGrid, at_face

QUIET, SHELL = "nothing", "shell"
# A shell on an area, or a counter put there.
EFFECTS = (SHELL, "gas", "surprise", "wire", "trunk")


class Event(NamedTuple):
    title: str
    # `QUIET`, one of `EFFECTS`, or "" where the table gives only the title.
    effect: str

    @property
    def likely_effect(self) -> str:
        """A title such as “Shell” says what it does, though not that the record must show it."""
        return self.effect or (fold(self.title) if fold(self.title) in (QUIET, *EFFECTS) else "")


class EventTable(DieGrid):
    """A cell is a title in quotes, which an effect may follow."""

    option = "event.table"
    title = "Event table"
    question = "Which event does each face bring? After its title, say if it is a shell or places a counter."
    example = '0-6 "Nothing", 7 "Barrage" shell, 8 "Gas attack" gas, 9 "Rain"'
    rules = ("event.table",)
    faces = range(10)
    values = (*(f'"{effect.title()}" {effect}' for effect in (QUIET, *EFFECTS)), '"Something else"')

    @classmethod
    def read_value(cls, words: Words) -> str:
        title, effect = _read_event(words)
        return f"{quote(title)} {effect}".strip()

    @cached_property
    def events(self) -> dict[int, Event]:
        return {int(face): _read_event(Words(cell)) for face, cell in self.cells.items()}

    def event(self, face: int) -> Event:
        return self.events[face]

    @cached_property
    def effects(self) -> set[str]:
        """What its events may bring. One with only a title may be the one that brings gas."""
        return {event.likely_effect or "gas" for event in self.events.values()}


def _read_event(words: Words) -> Event:
    quoted, title = words.quoted, words.text("the event's title")
    while not (quoted or words.done or at_face(words)):
        title += " " + words.text("the event's title")
    if not title or not title.isprintable():
        raise Unreadable("An event needs a title of printable characters.")
    if words.done or at_face(words):
        return Event(title, "")
    words.accept("places")
    return Event(title, words.keyword((QUIET, *EFFECTS), f"an effect for “{title}”"))
