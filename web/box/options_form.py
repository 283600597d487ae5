"""Reading the form that `box/_options.html` draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.engine.catalogue import Catalogue, Kind, Option, Rule
from adjudicator.engine.errors import Unreadable
from domain.core.verdict import Authority

PREFIX = "option:"

_UNCONFIRMED = {Authority.REPORTED, Authority.ASSUMED}


@dataclass(frozen=True)
class Answers:
    """A question left blank is not given, so an assumed number stays assumed."""

    given: dict[str, str] = field(default_factory=dict)
    # For each answer that cannot be read: what was typed, and what is wrong with it.
    typed: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)


class Check(NamedTuple):
    """A line of the checklist: a rule that may be confirmed or switched off, and the numbers to correct."""

    rule: Rule | None
    numbers: list[Option]

    @property
    def names(self) -> list[str]:
        return [*([self.rule.id] if self.rule else []), *(option.name for option in self.numbers)]


def read_answers(catalogue: Catalogue, form: Mapping[str, str], *, shared: bool = False) -> Answers:
    """Answers that are `shared` by many games say nothing of what kind of record one of them is."""
    answers = Answers()
    options = (
        name for name, option in catalogue.options.items() if not shared or option.kind is not Kind.RECORD
    )
    for name in dict.fromkeys((*options, *catalogue.rules)):
        if typed := form.get(PREFIX + name, "").strip():
            try:
                answers.given[name] = catalogue.read_option(f"{name} = {typed}")[1]
            except Unreadable as error:
                answers.typed[name], answers.errors[name] = typed, str(error)
    return answers


def checklist(catalogue: Catalogue, answers: Answers) -> tuple[list[Check], list[Check]]:
    """What is in some part assumed; then what is only reported, or was switched by a record or a file."""
    numbers = [option for option in catalogue.options.values() if option.kind is Kind.ASSUMED]
    assumed: list[Check] = []
    others: list[Check] = []
    for rule in (rule for rule in catalogue.rules.values() if rule.id not in catalogue.options):
        authorities = {rule.authority, *(clause.authority for clause in rule.clauses)}
        if _UNCONFIRMED & authorities or rule.id in answers.given or rule.id in answers.errors:
            check = Check(rule, [option for option in numbers if option.rules[0] == rule.id])
            numbers = [option for option in numbers if option not in check.numbers]
            (assumed if check.numbers or Authority.ASSUMED in authorities else others).append(check)
    return [*assumed, *(Check(None, [option]) for option in numbers)], others
