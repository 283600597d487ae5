"""What blocks a line of fire, and what is added to the die."""

from collections.abc import Iterable

from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches.tables.table import NOTHING, TRAITS, Grid, read_trait

_BLOCKS = "blocks"
_PARTIES = {"target": "The target", "firer": "The firer"}
_CONDITIONS = {"wounded": "is wounded", "moved": "has moved in this turn"}
_WHERE = {"trunk": "at", "surprise": "at", "man": "with"}


class Blockers(Grid):
    option = "fire.blocked-by"
    title = "What blocks fire"
    question = "What stops a shot, when it lies between the firer and his target?"
    example = "man trunk"
    rules = ("map.obstacles",)

    @classmethod
    def read_entry(cls, words: Words) -> Iterable[tuple[str, str]]:
        words.accept("and")
        yield read_trait(words), _BLOCKS

    def layout(self) -> Iterable[tuple[str, str, tuple[str, ...]]]:
        return (
            (trait, name[0].upper() + name[1:], ("", _BLOCKS))
            for trait, name in ({"man": ""} | TRAITS).items()
        )

    def __str__(self) -> str:
        return " ".join(row.key for row in self.rows() if row.value) or NOTHING


class Modifiers(Grid):
    option = "fire.modifier"
    title = "Fire modifiers"
    question = "What is added to the die, for the target, the firer, and what the shot goes past?"
    example = "target trench -1, firer wounded -1"
    rules = ("fire.modifier", "fire.table")

    @classmethod
    def read_entry(cls, words: Words) -> Iterable[tuple[str, str]]:
        party = words.keyword((*_PARTIES, "past"), "whom a modifier is about")
        words.accept("in")
        key = f"{party} {read_trait(words, *(_CONDITIONS if party in _PARTIES else ()))}"
        yield key, f"{words.number(f'the modifier for {key}', -9, 9):+}"

    def layout(self) -> Iterable[tuple[str, str, tuple[str, ...]]]:
        values = ("-3", "-2", "-1", "", "+1", "+2")
        for party, who in _PARTIES.items():
            for trait, name in TRAITS.items():
                yield f"{party} {trait}", f"{who} is {_WHERE.get(trait, 'in')} {name}", values
            for condition, so in _CONDITIONS.items():
                yield f"{party} {condition}", f"{who} {so}", values
        for trait, name in TRAITS.items():
            yield f"past {trait}", f"The shot goes past {name}", values
