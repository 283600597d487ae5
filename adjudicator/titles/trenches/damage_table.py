"""The damage table as an owner gives it: `d10 0 dead 1-3 out 4-9 wounded; grenade d6 1-2 none 3-6 out`."""

import re
from functools import lru_cache
from typing import NamedTuple

from adjudicator.engine.errors import Unreadable
from domain.core.judgement import faces_of
from domain.titles.trenches.position import FIREARMS

EXAMPLE = "d10 0 dead 1-3 out 4-7 wounded 8-9 none"
RESULTS = ("none", "wounded", "out", "dead")
WEAPONS = (*FIREARMS, "spread", "grenade", "bag")

_COLUMN = re.compile(r"((?:[a-z]\w* )*?)d(6|10)((?: \d\d?(?:-\d\d?)? [a-z]+)+)", re.ASCII)


class Column(NamedTuple):
    sides: int
    results: dict[int, str]


def canonical(text: str) -> str:
    text = re.sub(r" ?- ?", "-", " ".join(re.sub(r"[,:]", " ", text).split()))
    text = "; ".join(part.strip() for part in text.split(";") if part.strip())
    _columns(text)
    return text


def column_for(table: str, weapon: str) -> Column | None:
    """None if no table is given, or it leaves this weapon out."""
    columns = _columns(table) if table else {}
    return columns.get(weapon) or columns.get("")


@lru_cache(maxsize=64)
def _columns(table: str) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    for part in table.split("; "):
        if not (match := _COLUMN.fullmatch(part)):
            raise Unreadable(f"damage.table gives a die, then each face's result, as in “{EXAMPLE}”.")
        column = _column(int(match[2]), match[3].split())
        for weapon in match[1].split() or [""]:
            if weapon and weapon not in WEAPONS:
                raise Unreadable(f"“{weapon}” is no weapon in damage.table. Use {', '.join(WEAPONS)}.")
            if weapon in columns:
                raise Unreadable(f"damage.table has two parts for {weapon or 'all weapons'}. Keep one.")
            columns[weapon] = column
    return columns


def _column(sides: int, words: list[str]) -> Column:
    cells: list[tuple[int, str]] = []
    for span, result in zip(words[::2], words[1::2], strict=True):
        if result not in RESULTS:
            raise Unreadable(f"“{result}” is no result in damage.table. Use {', '.join(RESULTS)}.")
        low, _, high = span.partition("-")
        faces = range(int(low), int(high or low) + 1)
        cells += [(0 if face == sides == 10 else face, result) for face in faces]
    if sorted(face for face, _ in cells) != list(faces_of(sides)):
        raise Unreadable(f"damage.table needs one result for each face of its D{sides}, and no others.")
    return Column(sides, dict(cells))
