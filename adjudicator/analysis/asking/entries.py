"""A rule with all that is told along with it."""

from dataclasses import dataclass

from adjudicator.analysis.asking.guide import Table, guide_of
from adjudicator.analysis.questions import Question
from adjudicator.engine.catalogue import Catalogue, Option, Rule
from domain.core.verdict import Authority


@dataclass(frozen=True)
class Entry:
    catalogue: Catalogue
    rule: Rule

    @property
    def options(self) -> list[Option]:
        return self.catalogue.options_of(self.rule.id)

    @property
    def authorities(self) -> list[Authority]:
        return [self.rule.authority, *(clause.authority for clause in self.rule.clauses)]

    @property
    def table(self) -> Table | None:
        return guide_of(self.catalogue.game).tables.get(self.rule.id)

    @property
    def look_up(self) -> str:
        """What an owner should open, where no text that we hold gives the rule."""
        if where := guide_of(self.catalogue.game).look_up.get(self.rule.id):
            return where
        return (
            f"{self.rule.topic.lower()}, in the base rules."
            if self.rule.authority is Authority.ASSUMED
            else ""
        )

    @property
    def case(self) -> Question | None:
        """A small constructed position whose last step shows the rule at work."""
        guide = guide_of(self.catalogue.game)
        if self.rule.id not in guide.cases:
            return None
        lines = guide.cases[self.rule.id].split("; ")
        headers = [f"Game: {self.catalogue.game}", *(line for line in lines if ": " in line)]
        return Question(
            "\n".join((*headers, "", guide.board, *(each for each in lines if each not in headers)))
        )


def by_topic(catalogue: Catalogue) -> dict[str, list[Entry]]:
    topics: dict[str, list[Entry]] = {}
    for rule in catalogue.rules.values():
        topics.setdefault(rule.topic, []).append(Entry(catalogue, rule))
    return topics


def aid_of(catalogue: Catalogue) -> dict[str, list[Entry]]:
    """What fits on one printed page. A game that has chosen nothing gets all its rules."""
    chosen = guide_of(catalogue.game).aid
    aid = {
        name: [Entry(catalogue, catalogue.rules[rule]) for rule in rules] for name, rules in chosen.items()
    }
    return aid or by_topic(catalogue)
