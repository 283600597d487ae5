"""Reading the form that `box/_options.html` draws."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from adjudicator.engine.catalogue import Catalogue, Rule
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


def read_answers(catalogue: Catalogue, form: Mapping[str, str]) -> Answers:
    answers = Answers()
    for name in dict.fromkeys((*catalogue.options, *catalogue.rules)):
        if typed := form.get(PREFIX + name, "").strip():
            try:
                answers.given[name] = catalogue.read_option(f"{name} = {typed}")[1]
            except Unreadable as error:
                answers.typed[name], answers.errors[name] = typed, str(error)
    return answers


def switchable_rules(catalogue: Catalogue, answers: Answers) -> list[Rule]:
    """Those that are in some part unconfirmed, and any other that a record or a file has switched."""

    def offered(rule: Rule) -> bool:
        unconfirmed = _UNCONFIRMED & {rule.authority, *(clause.authority for clause in rule.clauses)}
        return bool(unconfirmed) or rule.id in answers.given or rule.id in answers.errors

    return [rule for rule in catalogue.rules.values() if rule.id not in catalogue.options and offered(rule)]
