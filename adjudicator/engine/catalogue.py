"""A game's rules and options as data. The rules pages, the tests and every citation come from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import counted, fold, listing, suggestion
from domain.core.cards import COSTS, WAIVES, Effect
from domain.core.verdict import Authority


@dataclass(frozen=True)
class Clause:
    """A part of a rule whose authority differs from the rest."""

    authority: Authority
    says: str


@dataclass(frozen=True)
class Rule:
    """With the authority `none`, an entry names something that cannot be checked. Ids are never reused."""

    id: str
    authority: Authority
    topic: str
    says: str
    source: str
    clauses: tuple[Clause, ...] = ()
    # False where the rule only derives consequences, so that no line but a `set` can break it.
    breakable: bool = True


class Kind(StrEnum):
    READING = "reading"
    ASSUMED = "assumed"
    MISSING = "missing"
    # What kind of record it is, which is no matter of opinion.
    RECORD = "record"


@dataclass(frozen=True)
class Option:
    """A reading of an ambiguous rule, an assumed value, or a missing one (whose default is "")."""

    name: str
    kind: Kind
    question: str
    default: str
    rules: tuple[str, ...]
    # Each value and what it means in plain words. Empty for a number.
    answers: Mapping[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = 99
    # For a value that is neither: gives its canonical form or raises `Unreadable`.
    parse: Callable[[str], str] | None = None
    example: str = ""

    def read(self, value: str) -> str:
        value = fold(value).strip('"“” ')
        if self.parse:
            return self.parse(value)
        if self.answers:
            if value not in self.answers:
                raise Unreadable(f"{self.name} is {listing(self.answers, 'or')}, not “{value}”.")
            return value
        digits = value.removesuffix("+")
        if not (digits.isdecimal() and len(digits) < 10 and self.low <= int(digits) <= self.high):
            raise Unreadable(f"{self.name} is a number from {self.low} to {self.high}, not “{value}”.")
        return str(int(digits))


@dataclass(frozen=True)
class Quantity:
    """A number that a card may change. `says` tells an amount of it as a clause."""

    says: Callable[[int], str]
    # The rules whose findings it can change.
    rules: tuple[str, ...]
    # A card that is played on one line changes it for the rest of the turn.
    lasting: bool = False
    # A card gives the number itself, not a change to it.
    absolute: bool = False
    # Which way a change of it usually excuses a finding: 1 for more, -1 for less.
    eases: int = 1


@dataclass(frozen=True)
class Catalogue:
    game: str
    title: str
    short_title: str
    # Raise it with every change that could alter a judgement.
    version: int
    rules: Mapping[str, Rule]
    options: Mapping[str, Option]
    # Each result, best first for the first side, and how a page says it.
    results: Mapping[str, str]
    # Each phase as the position names it, and how a page says it.
    phases: Mapping[str, str]
    # The sides as rolls name them; in a game that is not cooperative, the results name them too.
    sides: tuple[str, ...]
    cooperative: bool = False
    scenarios: Mapping[str, str] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    # What cards may do beside waiving rules: change these numbers, and set these verbs' costs.
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    costed_verbs: tuple[str, ...] = ()
    cost_rules: tuple[str, ...] = ()
    # They say only whether a piece may still act, so their breach changes nothing in what the deed does.
    pace_rules: tuple[str, ...] = ()
    # No action costs more by the rules, so a card that asks as much makes nothing cheaper.
    dearest_cost: int = 0

    def tell(self, effect: Effect) -> str:
        """A card's effect as a clause, such as "a shot rolls 1 die fewer"."""
        if effect.kind == WAIVES:
            rules = [
                f"“{self.rules[name].says.split('. ')[0].rstrip('.')}” ({name})" for name in effect.names
            ]
            told = f"there is an exception to {listing(rules)}"
        elif effect.kind == COSTS:
            told = f"“{effect.names[0]}” costs {counted(effect.amount, 'action')}"
        else:
            told = self.quantities[effect.kind].says(effect.amount)
        return f"for the enemy, {told}" if effect.for_enemies else told

    def read_option(self, setting: str) -> tuple[str, str]:
        """`NAME = VALUE` to its canonical name and value."""
        name, equals, value = setting.partition("=")
        name = fold(name.strip())
        if not equals:
            raise Unreadable(f"An option is written NAME = VALUE, not “{setting}”.")
        if name in self.options:
            return name, self.options[name].read(value.strip())
        if name not in self.rules:
            hint = suggestion(name, [*self.options, *self.rules])
            raise Unreadable(f"“{name}” is no option or rule of {self.short_title}. {hint}")
        if (switch := fold(value.strip())) not in ("on", "off"):
            raise Unreadable(f"The rule {name} is on or off, not “{value.strip()}”.")
        return name, switch

    def read_scenario(self, name: str) -> str:
        """A game with no scenario rules takes any name as a mere label."""
        if not name or not self.scenarios:
            return ""
        for scenario, title in self.scenarios.items():
            if letters(name) in (letters(scenario), letters(title)):
                return scenario
        raise Unreadable(f"“{name}” is not a scenario. {suggestion(name, self.scenarios)}")

    def options_of(self, rule: str) -> list[Option]:
        return [option for option in self.options.values() if rule in option.rules]


def letters(title: str) -> str:
    return "".join(filter(str.isalnum, fold(title)))


def by_id(rules: Iterable[Rule]) -> dict[str, Rule]:
    return {rule.id: rule for rule in rules}


def by_name(options: Iterable[Option]) -> dict[str, Option]:
    return {option.name: option for option in options}
