"""How far a man moves, and what each area costs him."""

from collections.abc import Iterable

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches.tables.table import TRAITS, Grid, read_trait

BLOCKED = "blocked"


class Allowance(Grid):
    option = "move.allowance"
    title = "Movement allowance"
    question = "How many areas may a man move in a turn, and how many when he is wounded?"
    example = "3, wounded 1"
    rules = ("move.allowance",)

    @classmethod
    def read(cls, text: str) -> "Allowance":
        allowance = super().read(text.replace("+", ""))
        if "unhurt" not in allowance.cells:
            raise Unreadable("Begin with the number for a man who is unhurt.")
        return allowance

    @classmethod
    def read_entry(cls, words: Words) -> Iterable[tuple[str, str]]:
        state = "unhurt" if words.at_number() else words.keyword(("unhurt", "wounded"), "a number of areas")
        yield state, str(words.number("an allowance", 1 if state == "unhurt" else 0, 99))

    def layout(self) -> Iterable[tuple[str, str, tuple[str, ...]]]:
        yield "unhurt", "A man", ("1", "2", "3", "4", "5", "6")
        yield "wounded", "A wounded man", ("", "0", "1", "2", "3", "4", "5")

    def __str__(self) -> str:
        return super().__str__().removeprefix("unhurt ")

    def areas(self, *, wounded: bool) -> int:
        return int((wounded and self.cells.get("wounded")) or self.cells["unhurt"])


class Costs(Grid):
    option = "move.cost"
    title = "Movement costs"
    question = "What does it cost to enter an area, where that is not 1?"
    example = "wire 2, trunk blocked"
    rules = ("map.obstacles", "move.allowance")

    @classmethod
    def read_entry(cls, words: Words) -> Iterable[tuple[str, str]]:
        traits = [read_trait(words)]
        while words.peek() in TRAITS:
            traits.append(read_trait(words))
        what = f"the cost of {traits[0]}"
        cost = str(words.number(what, 1, 99)) if words.at_number() else words.keyword((BLOCKED,), what)
        return [(trait, cost) for trait in traits]

    def layout(self) -> Iterable[tuple[str, str, tuple[str, ...]]]:
        return ((trait, f"Entering {name}", ("", "2", "3", "4", BLOCKED)) for trait, name in _ENTERED.items())


_ENTERED = TRAITS | {"man": "another man's area"}
