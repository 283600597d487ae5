"""An owner's box: the options, equipment and cards that they have entered, and how it joins a set-up."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from adjudicator.engine import cards, limits
from adjudicator.engine.catalogue import Catalogue, Kind
from adjudicator.engine.errors import LineError, Unreadable, UnreadableRecord
from adjudicator.engine.grids import Contents
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.record import Line
from adjudicator.engine.notation.spelling import QUOTED, fold, listing
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from domain.box.aggregate import Profile
from domain.core.cards import Card

CARD = "card"
# They must leave room for a game's own set-up.
_MOST_LINES = limits.SETUP_LINES // 2
# A whole record given by mistake would otherwise list every line.
_ERRORS_SHOWN = 10


class Entry(NamedTuple):
    """What a line defines: its first word, and the name or title as names are compared."""

    word: str
    name: str


@cache
def contents_of(game: str) -> Contents:
    module = f"adjudicator.titles.{game}.box_contents"
    contents: Contents = import_module(module).CONTENTS if find_spec(module) else Contents()
    return contents


@dataclass(frozen=True)
class Box:
    """`lines` are canonical set-up lines: the equipment, and then the cards."""

    game: str
    name: str = ""
    given: Mapping[str, str] = field(default_factory=dict)
    lines: tuple[str, ...] = ()

    @classmethod
    def of(cls, profile: Profile) -> "Box":
        return cls(profile.game, profile.name, profile.given, tuple(profile.lines))

    @property
    def catalogue(self) -> Catalogue:
        return ruleset_of(self.game).catalogue

    @cached_property
    def entries(self) -> dict[Entry, list[str]]:
        return _by_entry(self.lines)

    @cached_property
    def cards(self) -> list[Card]:
        return _read(self.game, numbered(self.lines))[1]

    @property
    def equipment(self) -> dict[Entry, str]:
        return {entry: lines[0] for entry, lines in self.entries.items() if entry.word != CARD}

    def with_options(self, changes: Mapping[str, str | None]) -> "Box":
        """None takes an answer out. Raises `Unreadable`."""
        kept = {name: value for name, value in self.given.items() if changes.get(name, value) is not None}
        settings = (f"{name} = {value}" for name, value in changes.items() if value is not None)
        return replace(self, given=kept | dict(read_setting(self.catalogue, each) for each in settings))

    def answered(self, given: Mapping[str, str]) -> "Box":
        """With these answers in place of its own. It keeps the tables that they leave out."""
        tables = {table.name for table in contents_of(self.game).tables}
        return self.with_options({**dict.fromkeys(self.given.keys() - tables), **given})

    def with_lines(self, lines: Sequence[Line]) -> "Box":
        """What they define replaces what has the same name. Raises `UnreadableRecord`."""
        kept = self.without(*(entry_of(line.text) for line in lines)).lines
        equipment, defined = _read(self.game, [*(Line(0, line) for line in kept), *lines])
        defined.sort(key=lambda card: (fold(card.owner), fold(card.title)))
        written = (*equipment, *(line for card in defined for line in cards.lines_of(self.catalogue, card)))
        if len(written) > _MOST_LINES:
            raise UnreadableRecord([LineError(0, f"A box has at most {_MOST_LINES:,} lines.")])
        return replace(self, lines=written)

    def without(self, *entries: Entry) -> "Box":
        kept = (lines for entry, lines in self.entries.items() if entry not in entries)
        return replace(self, lines=tuple(line for lines in kept for line in lines))

    def unowned(self, pieces: Collection[str]) -> list[Card]:
        """The cards of others than these pieces, which a game of theirs leaves out."""
        owners = {"", *map(fold, pieces)}
        return [card for card in self.cards if fold(card.owner) not in owners]

    def laid_over(self, setup: str, pieces: Collection[str]) -> str:
        """A set-up with this box's lines in place of its own. One that has them all is left as it is."""
        own = list(filter(None, setup.split("\n")))
        laid = _by_entry(map(fold, own))
        fitting = self.without(*map(entry_for, self.unowned(pieces))).entries
        new = {entry: lines for entry, lines in fitting.items() if laid.get(entry) != list(map(fold, lines))}
        # Equipment comes before the lines that use it, and cards after the pieces that own them.
        before = (line for entry, lines in new.items() if entry.word != CARD for line in lines)
        after = (line for entry, lines in new.items() if entry.word == CARD for line in lines)
        return "\n".join((*before, *(line for line in own if entry_of(line) not in new), *after))

    def taken_out_of(self, lines: Iterable[str], typed: str) -> list[str]:
        """Of a set-up that was read with this box, the lines that did not come from the box."""
        if not self.lines:
            return list(lines)
        lent = self.entries.keys() - _by_entry(typed.splitlines()).keys()
        return [
            line
            for line in lines
            if (entry := entry_of(line)) not in lent or (entry.word != CARD and line not in self.lines)
        ]


def numbered(lines: Iterable[str]) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def entry_of(line: str) -> Entry:
    try:
        word, name, *_ = (*Words(line).keys, "", "")
    except Unreadable:
        return Entry("", "")
    return Entry(word, name.removeprefix(QUOTED))


def entry_for(card: Card) -> Entry:
    return Entry(CARD, fold(card.title))


def read_setting(catalogue: Catalogue, setting: str) -> tuple[str, str]:
    name, value = catalogue.read_option(setting)
    if name in catalogue.options and catalogue.options[name].kind is Kind.RECORD:
        raise Unreadable(f"“{name}” is about one game's record, so it has no place in a box.")
    if "#" in value:
        raise Unreadable(f"{name}: A “#” would start a comment in the box's file. Write it without one.")
    return name, value


def _by_entry(lines: Iterable[str]) -> dict[Entry, list[str]]:
    found = defaultdict(list)
    for line in lines:
        found[entry_of(line)].append(line)
    return dict(found)


def _read(game: str, lines: Iterable[Line]) -> tuple[list[str], list[Card]]:
    """As a game would read them, but that a card's owner need not be on any table."""
    ruleset = ruleset_of(game)
    referee = Referee(ruleset, Options(ruleset.catalogue))
    kinds = [grid.name for grid in contents_of(game).equipment]
    equipment: dict[Entry, str] = {}
    errors: list[LineError] = []
    for line in lines:
        try:
            words = Words(line.text)
            if words.peek() == CARD:
                _define(referee, words)
            elif words.peek() in kinds:
                text = referee.set_up(words).text
                if (earlier := equipment.setdefault(entry_of(text), text)) != text:
                    raise Unreadable(f"The box already has “{earlier}”. Keep one of the two.")
            elif not words.done:
                raise Unreadable(f"A box holds only its headers, and {listing([*kinds, CARD])} lines.")
        except Unreadable as error:
            errors.append(LineError(line.number, str(error)))
            if len(errors) == _ERRORS_SHOWN:
                break
    if errors:
        raise UnreadableRecord(errors)
    return list(equipment.values()), list(referee.position.cards.values())


def _define(referee: Referee, words: Words) -> None:
    position, entry = referee.position, Entry(CARD, words.peek(1).removeprefix(QUOTED))
    owners = {fold(card.owner): card.owner for card in position.cards.values() if card.owner}
    if words.peek(2) == "of" and words.peek(3):
        if not (words.raw[3].strip() and words.raw[3].isprintable()):
            raise Unreadable("A card's owner needs a name of printable characters.")
        owners.setdefault(fold(words.raw[3]), words.raw[3])
    words.take(CARD)
    cards.define(Judging(position, referee.options), words, list(owners.values()))
    card = cards.card_named(position, entry.name)
    if card and max(map(len, cards.lines_of(referee.ruleset.catalogue, card))) > limits.LINE_CHARACTERS:
        raise Unreadable(f"The wording of “{card.title}” is too long for one line. Shorten it.")
