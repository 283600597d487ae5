"""What a game tells its review: which facts are worth telling, and in what words. No rule runs here."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.notation.spelling import counted, listing
from domain.core.facts import Fact, ResultReached
from domain.core.judgement import Judgement, Roll
from domain.core.verdict import Authority

RESULT = "result"
_MOST_NAMED = 4
_CAVEAT = re.compile(r" \((?:assumed|reading|this table's)[: ][^()]*\)$")


class Side(NamedTuple):
    """`key` is its name in JSON, and `name` its name in a sentence, such as "the enemy"."""

    key: str
    name: str


class Measure(NamedTuple):
    """A line of the chart. Those of one `panel` share a scale; one with none is a band, on or off."""

    label: str
    panel: str = ""
    side: str = ""
    # Values to rule a line at, each with its meaning.
    goals: tuple[tuple[int, str], ...] = ()


@dataclass(eq=False, slots=True)
class Happening:
    """`weight` runs from 0.1, for a plain move, to 10, for the result. With 0, only the chart shows it."""

    kind: str
    weight: float
    text: str
    piece: str = ""
    # The story tells those of one turn, kind and `group` in one sentence.
    group: str = ""
    # The side that it is good for, as rolls name it.
    favours: str = ""
    # How to name it as a consequence, such as "the loss of Scout".
    outcome: str = ""
    points: int = 0
    place: str = ""
    # The step that decided it, if that is not the one that recorded it.
    step: int = 0
    # It says what was done, and so opens the account of its step.
    deed: bool = False
    # The table took it back.
    undone: bool = False


@dataclass(eq=False, slots=True)
class Career:
    """One piece, from its entry to its fate."""

    name: str
    kind: str
    side: str
    entered: int
    # How often it did each thing, and whom it took out of play.
    deeds: Counter[str] = field(default_factory=Counter)
    victims: list[str] = field(default_factory=list)
    # "" while it is in play.
    fate: str = ""
    left: int | None = None
    leaving: Happening | None = None

    def leave(self, number: int, fate: str, happening: Happening | None) -> None:
        self.fate, self.left, self.leaving = fate, number, happening


class Chronicler:
    """Hears the facts of one game, in order. As it stands it suits any game, and tells only its deeds."""

    # Facts that say what did not happen, and so are the cause of nothing.
    inert: tuple[type[Fact], ...] = ()

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        # By the name that rolls give each.
        self.sides: Mapping[str, Side] = {side: Side(side, f"the {side}") for side in catalogue.sides}
        self.careers: list[Career] = []
        # A name may be used again, so this holds its latest bearer.
        self.named: dict[str, Career] = {}
        self._result: Happening | None = None

    def enter(self, career: Career) -> None:
        self.careers.append(career)
        self.named[career.name] = career

    def hear(self, fact: Fact, number: int, step: Judgement[Fact], position: Any) -> Happening | None:
        """`position` is the one after the whole step."""
        if isinstance(fact, ResultReached):
            if self._result:
                self._result.undone = True
            stated = f"The result is given as “{self.catalogue.results.get(fact.result, fact.result)}”."
            self._result = Happening(RESULT, 10, sentence(fact, stated, wary=True)) if fact.result else None
            return self._result
        return Happening("deed", 1, sentence(fact)) if fact.text and not step.aside else None

    def merge(self, alike: Sequence[Happening]) -> str:
        """One sentence for a turn's happenings of one kind and group."""
        return alike[-1].text

    def measures(self, position: Any) -> Iterator[tuple[Measure, int]]:
        """Asked after each step that had a happening."""
        return iter(())

    def deeds(self, career: Career) -> Iterator[str]:
        """What a piece did, as phrases such as "fired twice"."""
        return (f"{deed} {times(count)}" for deed, count in career.deeds.items())

    def state(self, career: Career, position: Any) -> str:
        """Of a piece that is still in play at the end."""
        return "in play"

    def is_to_hit(self, roll: Roll) -> bool:
        return roll.needed is not None

    def gainer(self, rule: str, piece: str, step: Judgement[Fact], *, omission: bool) -> str | None:
        """The side that a mistake served; "" if nobody can tell; None to go by what the step brought."""
        career = self.named.get(piece)
        return career.side if career and not step.aside else None

    def winner(self, result: str) -> str:
        return result if result in self.sides else ""

    def decides(self, following: Sequence[Happening]) -> bool:
        """Whether the result needs what followed from some step. Asked once the whole game is heard."""
        return any(each.kind == RESULT for each in following)

    def result_without(self, points: int, position: Any) -> str | None:
        """The result with so many points fewer. None where points do not decide."""
        return None

    def opponent(self, side: str) -> str:
        return next((other for other in self.sides if other != side), "") if side else ""


def sentence(fact: Fact, otherwise: str = "", *, wary: bool = False) -> str:
    """A fact's own words, or `otherwise` where it only quotes a line. `wary` owns up to an assumed rule."""
    if otherwise and (not fact.text or fact.rule.startswith("step.") or fact.rule == "setup"):
        return otherwise
    text = _CAVEAT.sub("", fact.text)
    return f"{text[:-1]} (by an assumed rule)." if wary and fact.authority is Authority.ASSUMED else text


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{count:,} times"


def named(names: Sequence[str], one: str, many: str = "") -> str:
    """A few by name, and more by their number."""
    return listing(names) if len(names) <= _MOST_NAMED else counted(len(names), one, many)


def pieces_of(alike: Sequence[Happening]) -> list[str]:
    return list(dict.fromkeys(happening.piece for happening in alike))


def agree(names: Sequence[str], one: str, many: str) -> str:
    return one if len(names) == 1 else many
