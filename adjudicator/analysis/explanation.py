"""The answer to a "why?", and its JSON form."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from adjudicator.engine.report import step_json
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Authority


class Role(StrEnum):
    """How a link bears on the one above it or, at depth 0, on the statement."""

    CAUSE = "cause"
    # It happened after the statement became so, and left it so.
    SINCE = "since"
    # Nothing happened: the link names the rule that could have made it so.
    ABSENCE = "absence"


@dataclass(frozen=True)
class Link:
    """One fact of the chain. Its causes are the links that follow it, one deeper."""

    depth: int
    role: Role
    step: int
    step_id: str
    rule: str
    # None where the record says so outright.
    authority: Authority | None
    text: str
    options: tuple[str, ...] = ()
    # The step's line, dice and verdict. None for the set-up, which has none of them.
    judgement: Judgement[Fact] | None = None

    def as_json(self) -> dict[str, Any]:
        step = step_json(self.step, None, self.judgement) if self.judgement else {}
        return {
            "step": self.step,
            "step_id": self.step_id,
            "depth": self.depth,
            "role": self.role.value,
            "rule": self.rule,
            "authority": self.authority and self.authority.value,
            "text": self.text,
            "options": list(self.options),
            "line": step.get("text"),
            "verdict": step.get("verdict"),
            "rolls": step.get("rolls", []),
        }


class Weakness(StrEnum):
    """What keeps a chain from being the rules' word alone."""

    SET = "set"
    CARD = "card"
    FORGOTTEN = "forgotten"
    UNKNOWN = "unknown"
    UNCHECKED = "unchecked"
    ILLEGAL = "illegal"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Doubt:
    kind: Weakness
    step: int
    # Two findings in the same words are one doubt.
    rule: str = field(compare=False)
    text: str


@dataclass(frozen=True)
class Explanation:
    """`authority`, `options` and `doubts` cover the causes that `because` leaves out, too."""

    # In canonical spelling, with its `not`; or in our own words, where the notation has none for it.
    statement: str
    step: int
    # None where the record leaves it open.
    holds: bool | None
    # In reading order: each link, then its causes.
    because: tuple[Link, ...]
    # The weakest that it rests on: `none` after a `set`, a card, a forgotten die or a missing rule.
    authority: Authority
    # No rule had a part: the set-up and the lines say so outright.
    from_record_alone: bool
    options: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    # Remoter causes were left out.
    shortened: bool
    # The question as it was typed, unless that was the notation; and a sentence on whatever else it mentions.
    asked: str = ""
    remarks: tuple[str, ...] = ()

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(link.rule for link in self.because if link.rule))

    def sentences(self) -> Iterator[tuple[str, str, Link]]:
        """For each link, the words that join it to those above, and its text as it follows them."""
        above = 0
        for link in self.because:
            if link.depth:
                opening = "because" if link.depth > above else "and because"
            else:
                opening = "Since then," if link.role is Role.SINCE else ""
            # Any other first word may be a name, and keeps its capital.
            common = opening and link.text.startswith(("The ", "No ", "Nobody ", "Nothing "))
            yield opening, link.text[0].lower() + link.text[1:] if common else link.text, link
            above = link.depth

    def as_json(self) -> dict[str, Any]:
        return {
            "statement": self.statement,
            "step": self.step,
            "holds": self.holds,
            "because": [link.as_json() for link in self.because],
            "authority": self.authority.value,
            "options": list(self.options),
            "doubts": [vars(doubt) | {"kind": doubt.kind.value} for doubt in self.doubts],
            "shortened": self.shortened,
            "asked": self.asked,
            "remarks": list(self.remarks),
        }
