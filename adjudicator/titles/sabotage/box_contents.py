"""The equipment that an owner may enter from its cards."""

from collections.abc import Iterable, Mapping

from adjudicator.engine.grids import Contents, Grid, Question
from adjudicator.engine.notation.spelling import quote, tokenise


class _Item(Grid):
    name = "item"
    title = "Item"
    hint = "Equipment that we do not know. It can then be looted, taken, given and dropped."

    def questions(self) -> Iterable[Question]:
        yield Question("name", "Its name")

    def answers(self, text: str) -> dict[str, str]:
        return {"name": tokenise(text)[0][1]} if text else {}

    def text(self, answers: Mapping[str, str]) -> str:
        return f"{self.name} {quote(answers['name'])}"


class _Weapon(_Item):
    name = "weapon"
    title = "Weapon"
    hint = "With its dice, every shot of it is checked."

    def questions(self) -> Iterable[Question]:
        yield from super().questions()
        yield Question("dice", "Dice", {dice: dice for dice in "123456"})
        yield Question("silent", "Noise", {"": "loud", "silent": "silent"})
        yield Question("range", "Range in tiles", {"": "the usual"} | {tiles: tiles for tiles in "0123"})

    def answers(self, text: str) -> dict[str, str]:
        details = tokenise(text)[1][2:]
        numbers = {key: details[details.index(key) + 1] for key in ("dice", "range") if key in details}
        return super().answers(text) | numbers | {"silent": "silent" * ("silent" in details)}

    def text(self, answers: Mapping[str, str]) -> str:
        reach = answers["range"] and f"range {answers['range']}"
        return " ".join(
            filter(None, (super().text(answers), "dice", answers["dice"], answers["silent"], reach))
        )


CONTENTS = Contents(equipment=(_Weapon(), _Item()))
