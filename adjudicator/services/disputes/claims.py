"""A claim in the notation: about the step, or about the position after it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from adjudicator.analysis.course import Course
from adjudicator.analysis.fact_index import truth_in
from adjudicator.analysis.why_grammar import Asked
from adjudicator.analysis.why_questions import read_question
from adjudicator.engine.errors import NotFound, Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Statement
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Finding, Verdict

_VERDICTS = tuple(verdict.value for verdict in Verdict)


@dataclass(frozen=True)
class VerdictClaim:
    """`[not] VERDICT [RULE]`. To say `illegal` is to say that a rule is broken, however sure that rule is."""

    text: str
    true: bool
    verdict: Verdict
    rule: str = ""

    def breaches(self, judgement: Judgement[Fact]) -> list[Finding]:
        """The broken rules that the claim is about, surest first."""
        found = [f for f in judgement.findings if f.verdict.flagged and self.rule in ("", f.rule)]
        return sorted(found, key=lambda finding: -finding.authority.strength)

    def holds(self, judgement: Judgement[Fact]) -> bool:
        if self.verdict in (Verdict.ILLEGAL, Verdict.LEGAL):
            return self.true == (bool(self.breaches(judgement)) == (self.verdict is Verdict.ILLEGAL))
        ruled = not self.rule or any(finding.rule == self.rule for finding in judgement.findings)
        return self.true == (judgement.verdict is self.verdict and ruled)


WRONG = VerdictClaim("illegal", True, Verdict.ILLEGAL)


@dataclass(frozen=True)
class PositionClaim:
    """`[not] STATEMENT`, about the position after the step."""

    text: str
    true: bool
    statement: Statement[Any]

    def holds(self, position: Any) -> bool | None:
        """None where the record leaves it open."""
        truth = truth_in(self.statement, position)
        return None if truth is None else truth == self.true


def read_claim(referee: Referee, text: str) -> VerdictClaim | PositionClaim:
    """`referee` stands just after the step. Raises `Unreadable`."""
    if "\n" in text:
        raise Unreadable("Give one statement, on one line.")
    words = Words(text)
    if words.peek(words.peek() == "not") not in _VERDICTS:
        statement, true = referee.claim(words)
        return PositionClaim(words.canonical, true, statement)
    true = not words.accept("not")
    verdict = Verdict(words.keyword(_VERDICTS, "a verdict"))
    rule = "" if words.done else words.keyword(referee.ruleset.catalogue.rules, "a rule")
    words.end()
    return VerdictClaim(words.canonical, true, verdict, rule)


def claimed_in(course: Course, number: int, words: str) -> Asked | None:
    """The one sentence that says what should be so after the step, if every word of it is understood."""
    found = []
    for sentence in re.split(r"[.!?;\n]+(?:\s|$)", words):
        if re.search(r"\b(should|ought|must)", sentence, re.I):
            with suppress(Unreadable, NotFound):
                found.append(read_question(course, sentence, number))
    return found[0] if len(found) == 1 and found[0].statement and found[0].number == number else None
