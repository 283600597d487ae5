"""What a hit does: a column for all weapons, and others for those that differ."""

import re
from collections.abc import Mapping

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import fold
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches.tables.table import DieGrid, Table, words_of
from domain.core.judgement import faces_of
from domain.titles.trenches.position import FIREARMS

WEAPONS = (*FIREARMS, "spread", "grenade", "bag", "shell")
_DICE = {"d6": 6, "d10": 10}


class DamageColumn(DieGrid):
    values = ("none", "wounded", "out", "dead")

    def __init__(self, cells: Mapping[str, str] | None = None, sides: int = 10) -> None:
        super().__init__(cells)
        self.sides, self.faces = sides, faces_of(sides)

    @classmethod
    def read_value(cls, words: Words) -> str:
        return words.keyword(cls.values, "a result")

    def __str__(self) -> str:
        return " ".join((f"d{self.sides}", *self.runs()))


class DamageTable(Table):
    """`columns` is by weapon, and that of "" serves for the rest."""

    option = "damage.table"
    title = "Damage table"
    question = "What does each face of the damage die do? Give the die, then faces and their results."
    example = "d10 0 dead, 1-3 out, 4-7 wounded, 8-9 none"
    rules = ("damage.table",)

    def __init__(self, columns: Mapping[str, DamageColumn]) -> None:
        self.columns = dict(columns)

    @classmethod
    def read(cls, text: str) -> "DamageTable":
        columns: dict[str, DamageColumn] = {}
        for part in _tidied(text).split("; "):
            words, weapons = words_of(part), []
            while (word := words.keyword((*_DICE, *WEAPONS), "the die, d6 or d10, or a weapon")) in WEAPONS:
                weapons.append(word)
            column = DamageColumn(DamageColumn.read_cells(words), _DICE[word]).complete()
            for weapon in weapons or [""]:
                if weapon in columns:
                    raise Unreadable(f"There are two parts for {weapon or 'all weapons'}. Keep one.")
                columns[weapon] = column
        return cls(columns)

    @classmethod
    def canonical(cls, text: str) -> str:
        """In the order typed, as stored games hold it."""
        cls.parse(text)
        return _tidied(text)

    def __str__(self) -> str:
        return "; ".join(f"{weapon} {column}".strip() for weapon, column in self.columns.items())

    def column(self, weapon: str) -> DamageColumn | None:
        """None if the table leaves this weapon out."""
        return self.columns.get(weapon) or self.columns.get("")


def _tidied(text: str) -> str:
    text = re.sub(r" ?- ?", "-", " ".join(re.sub(r'[,:"“”]', " ", fold(text)).split()))
    return "; ".join(part.strip() for part in text.split(";") if part.strip())
