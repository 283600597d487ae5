"""Where a grenade falls when it misses its aim."""

import re

from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches.tables.table import DieGrid, at_face
from domain.titles.trenches.position import DIRECTIONS

_STAYS = "stays"
_WAY = re.compile("|".join(DIRECTIONS))


class Dispersion(DieGrid):
    """Each direction is one area, so `north-east` is the corner and `north-north` two areas north."""

    option = "grenade.dispersion"
    title = "Dispersion diagram"
    question = "Where does a grenade fall, for each face that misses?"
    example = "0 stays, 1 north, 2 east, 3 south, 4 west"
    rules = ("grenade.dispersion",)
    faces = range(5)
    values = (
        _STAYS,
        "north",
        "east",
        "south",
        "west",
        "north-east",
        "south-east",
        "south-west",
        "north-west",
    )

    @classmethod
    def read_value(cls, words: Words) -> str:
        if words.accept(_STAYS, "stay"):
            return _STAYS
        ways: list[str] = []
        while not (ways and (words.done or at_face(words))):
            if _WAY.sub("", words.peek()).strip("-") or not _WAY.search(words.peek()):
                words.refuse("where it falls", (_STAYS, *DIRECTIONS))
            ways += _WAY.findall(words.take(words.peek()))
        return "-".join(ways)

    def ways(self, face: int) -> list[str]:
        return _WAY.findall(self.cells[str(face)])
