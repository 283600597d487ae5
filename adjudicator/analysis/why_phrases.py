"""The phrases of a question. A game gives its own in its module `why`, as lists with commas between.

- `STATES`: a statement about the piece `{it}`, and `BOARD`: one about no piece. Of several with `|` between,
  the one that holds is meant.
- `DEEDS`: the fields of each `Deed`.
- `TOPICS`: what may have had a part, with its phrases and the beginnings of the ids of its rules.
- `TRAITS`: what tells a piece apart, as its function `traits` gives it. `terrains` names larger places.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from adjudicator.analysis.explanation import Link
from adjudicator.engine.notation.spelling import QUOTED, fold, tokenise
from adjudicator.engine.referee import Referee
from domain.core.facts import Fact


class Part(Enum):
    """What a phrase does in a question."""

    FILLER = auto()
    NOT = auto()
    PASSIVE = auto()
    ABLE = auto()
    OUGHT = auto()
    BY = auto()
    DESPITE = auto()
    TURN = auto()
    STEP = auto()
    NUMBER = auto()
    VERDICT = auto()
    STATE = auto()
    BOARD = auto()
    DEED = auto()
    UNDONE = auto()
    TOPIC = auto()
    TRAIT = auto()
    PIECE = auto()
    PLACE = auto()
    TERRAIN = auto()


_COMMON = {
    Part.FILLER: "why, how, how come, what, reason, explain, tell me, please, and, so, then, that, this, do, "
    "does, did, has, have, had, will, would, to, at, on, onto, into, here, there, now, yet, still, just, "
    "even, ever, again, already, all, any, actually, really, become, became, remain, turned, turns, happen, "
    "we, us, our, i, they, it, he, him, she, game, end up, ended up, this turn, tile, area, when, where, "
    "who, which",
    Part.NOT: "not, no, never, fail to, nobody",
    Part.PASSIVE: "is, was, are, were, be, been, being, get, got, gotten",
    Part.ABLE: "can, could, may, able to, allowed to",
    Part.OUGHT: "should, ought, must",
    Part.BY: "by, from, of, in, because of, through, thanks to, due to",
    Part.DESPITE: "despite, in spite of, although, though, even though, with, without, after, while, wear, "
    "if, but",
    Part.TURN: "turn, round",
    Part.STEP: "step",
    Part.VERDICT: "illegal, doubtful, unchecked, flagged, legal, wrong, mistake",
}
_SPELT_OUT = (
    (re.compile(r"\b(?:can['’]?t|cannot)\b", re.I), "can not"),
    (re.compile(r"\bwon['’]t\b", re.I), "will not"),
    (
        re.compile(r"\b(did|do|does|is|was|are|were|has|have|had|could|should|would)n['’]?t\b", re.I),
        r"\1 not",
    ),
    (re.compile(r"['’]ve\b|['’]s\b|[?!:;()]", re.I), " "),
)
# These may stand anywhere, even inside a phrase.
ARTICLES = frozenset({"a", "an", "the", "his", "her", "its", "their"})
# As in "the alarm did not sound".
_WITHIN = ARTICLES | {"not", "did", "do"}


@dataclass(frozen=True)
class Deed:
    """Something that happens at a step. A piece `suffered` it, or else did it."""

    name: str
    words: str
    done: str
    # The kinds of fact that tell of it, and the families of their subjects.
    facts: tuple[type[Fact], ...]
    subjects: tuple[str, ...]
    rule: str
    opposite: str = ""
    # The families of the subjects that it depends on.
    needs: tuple[str, ...] = ()
    # How to write it as a step, with `{it}`, `{place}` and `{other}`.
    line: str = ""
    suffered: bool = False
    # For a piece with such a trait, the statement that is meant instead.
    instead: tuple[tuple[str, str], ...] = ()


class Topic(NamedTuple):
    name: str
    rules: tuple[str, ...]

    def covers(self, told: Fact | Link) -> bool:
        return any(name.startswith(self.rules) for name in (told.rule, *told.options))


# A phrase may do several things: gas is a cause, and something on the board.
Senses = dict[Part, Any]


class Phrasebook:
    def __init__(self, game: str) -> None:
        name = f"adjudicator.titles.{game}.why"
        self._title: Any = import_module(name) if find_spec(name) else None
        self.phrases: dict[tuple[str, ...], Senses] = {}
        self.words: set[str] = set()
        for part, meaning, phrases in self._entries():
            for phrase in filter(None, phrases.split(", ")):
                self.words.update(phrase.split())
                self.phrases.setdefault(tuple(map(stem, phrase.split())), {})[part] = meaning or phrase
        self.longest = max(map(len, self.phrases))

    def traits(self, position: Any, piece: str) -> set[str]:
        return set(self._title.traits(position, piece)) if self._title else set()

    def topic_of(self, trait: str | None) -> Topic | None:
        """To call a man masked is to speak of his mask."""
        return self.phrases.get((trait.removesuffix("ed"),), {}).get(Part.TOPIC) if trait else None

    def terrains(self, position: Any) -> Sequence[str]:
        return self._title.terrains(position) if hasattr(self._title, "terrains") else ()

    def _entries(self) -> Iterator[tuple[Part, Any, str]]:
        yield from ((part, None, phrases) for part, phrases in _COMMON.items())
        for part, table in ((Part.STATE, "STATES"), (Part.BOARD, "BOARD"), (Part.TRAIT, "TRAITS")):
            yield from ((part, *entry) for entry in self._table(table).items())
        for name, fields in self._table("DEEDS").items():
            deed = Deed(name, **fields)
            yield from ((Part.DEED, deed, deed.words), (Part.UNDONE, deed, deed.opposite))
        for name, (phrases, rules) in self._table("TOPICS").items():
            yield Part.TOPIC, Topic(name, tuple(rules.split())), phrases

    def _table(self, name: str) -> Mapping[str, Any]:
        return getattr(self._title, name, {})


phrasebook = cache(Phrasebook)


def stem(word: str) -> str:
    """The same for `move`, `moves`, `moved` and `moving`, and for `spot` and `spotted`."""
    if len(word) <= 3 or word in ("turns", "turned", "masked", "shooting", "used", "died", "dies"):
        return {"died": "die", "dies": "die"}.get(word, word)
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=..)(ing|ed|es|e|(?<!s)s)$", "", word))


class Phrase(NamedTuple):
    typed: str
    senses: Senses


def spelt_out(text: str) -> str:
    for pattern, spelt in _SPELT_OUT:
        text = pattern.sub(spelt, text)
    return text


def phrases_in(referee: Referee, text: str) -> Iterator[Phrase]:
    """Longest first. A word that is not known has no senses."""
    book, position = phrasebook(referee.ruleset.catalogue.game), referee.position
    raw, keys, _ = tokenise(spelt_out(text))
    lists = {
        Part.TERRAIN: book.terrains(position),
        Part.PLACE: referee.ruleset.places(position),
        Part.PIECE: referee.ruleset.pieces(position),
    }
    names = {fold(name): {part: name} for part, among in lists.items() for name in among}
    at = 0
    while at < len(keys):
        key, stop, senses = keys[at].removeprefix(QUOTED).rstrip("."), at + 1, None
        for end in range(min(at + book.longest + 1, len(keys)), at, -1):
            stems = [stem(each.rstrip(".")) for each in keys[at:end]]
            bare = stems[:1] + [each for each in stems[1:-1] if each not in _WITHIN] + stems[1:][-1:]
            if senses := book.phrases.get(tuple(stems)) or book.phrases.get(tuple(bare)):
                stop = end
                if "not" in stems[1:-1] and tuple(stems) not in book.phrases:
                    yield Phrase("not", {Part.NOT: "not"})
                break
        if key in names and (stop == at + 1 or any(each in names for each in keys[at + 1 : stop])):
            stop, senses = at + 1, names[key]
        elif key.isdecimal() and len(key) < 10:
            senses = {Part.NUMBER: int(key)}
        if senses or key not in ARTICLES:
            yield Phrase(" ".join(raw[at:stop]), senses or {})
        at = stop
