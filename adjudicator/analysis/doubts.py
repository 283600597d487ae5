"""What makes one fact of a chain less than certain, beyond its rule's authority."""

from collections.abc import Iterator

from adjudicator.analysis.explanation import Doubt, Weakness
from adjudicator.engine.common_rules import CARD, FORGOTTEN, SET, UNKNOWN_STEP
from domain.core.facts import Blurred, Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Authority

# An illegal step is not among them: it is flagged, but there is no doubt that it was played.
BEYOND_THE_RULES = (Weakness.SET, Weakness.CARD, Weakness.FORGOTTEN, Weakness.UNKNOWN, Weakness.UNCHECKED)


def doubts_about(fact: Fact, number: int, step: Judgement[Fact]) -> Iterator[Doubt]:
    if fact.rule == SET.id:
        yield Doubt(Weakness.SET, number, SET.id, f"The table made it so at step {number}: “{step.text}”.")
    if isinstance(fact, Blurred):
        yield Doubt(
            Weakness.UNKNOWN, number, UNKNOWN_STEP.id, f"The record leaves something open at step {number}."
        )
    for finding in step.findings:
        if finding.authority is not Authority.NONE:
            kind, opening = Weakness(finding.verdict), f"Step {number} is {finding.verdict}."
        elif finding.rule == CARD.id:
            kind, opening = Weakness.CARD, f"A card had a part in step {number}."
        elif finding.rule == FORGOTTEN.id:
            kind, opening = Weakness.FORGOTTEN, f"Not all of step {number} is remembered."
        elif finding.rule == UNKNOWN_STEP.id:
            kind, opening = Weakness.UNKNOWN, f"The record cannot confirm step {number}."
        elif finding.rule == fact.rule != SET.id:
            kind, opening = Weakness.UNCHECKED, f"Step {number} is unchecked."
        else:
            continue
        yield Doubt(kind, number, finding.rule, f"{opening} {finding.message}")
