"""The base game's tables, as grids to tap."""

from collections.abc import Iterable, Iterator, Mapping

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.grids import Contents, Grid, Question
from adjudicator.engine.notation.spelling import quote
from adjudicator.titles.trenches import tables
from adjudicator.titles.trenches.tables.damage import WEAPONS
from adjudicator.titles.trenches.tables.events import EFFECTS, QUIET
from adjudicator.titles.trenches.tables.table import DieGrid
from adjudicator.titles.trenches.wording import item_name
from domain.core.judgement import faces_of

_DICE = ("10", "6")
_OTHER = "other"


class _Rows(Grid):
    """`blank` says what it means to leave a row alone."""

    def __init__(self, table: type[tables.Grid], blank: str = "", label: str = "{}", title: str = "") -> None:
        self.name, self.title, self.hint = table.option, title or table.title, table.question
        self._table, self._blank, self._label = table, blank, label

    def questions(self) -> Iterable[Question]:
        for row in self._table().rows():
            labels = {value: value or self._blank for value in row.values}
            yield Question(row.key, self._label.format(row.label), labels)

    def answers(self, text: str) -> dict[str, str]:
        return dict(self._table.parse(text).cells) if text else {}

    def text(self, answers: Mapping[str, str]) -> str:
        table = self._table(answers)
        return str(table.complete() if isinstance(table, DieGrid) else table)


class _Events(_Rows):
    # A shell or a counter is checked only if the record says where it came.
    trial, bound = '0-9 "Nothing" nothing', "up to"

    def __init__(self) -> None:
        super().__init__(tables.EventTable)
        self.hint = "What does each face bring? A title is needed only for “other”."

    def questions(self) -> Iterable[Question]:
        effects = {effect: effect for effect in (QUIET, *EFFECTS, _OTHER)}
        for face in tables.EventTable.faces:
            yield Question(str(face), f"Face {face}", effects)
            yield Question(f"{face} title", "Title", asked_if=(str(face), tuple(effects)))

    def answers(self, text: str) -> dict[str, str]:
        events = tables.EventTable.parse(text).events if text else {}
        effects = {str(face): event.effect or _OTHER for face, event in events.items()}
        return effects | {
            f"{face} title": event.title
            for face, event in events.items()
            if event.title != event.effect.title()
        }

    def text(self, answers: Mapping[str, str]) -> str:
        cells = {}
        for face in map(str, tables.EventTable.faces):
            effect, title = answers[face], answers[f"{face} title"]
            if effect == _OTHER and not title:
                raise Unreadable(f"Give the event of face {face} its title.")
            if effect:
                cells[face] = (
                    quote(title) if effect == _OTHER else f"{quote(title or effect.title())} {effect}"
                )
        return super().text(cells)


class _Damage(Grid):
    name = tables.DamageTable.option
    title = tables.DamageTable.title
    # A man who falls stands in nobody's way, which settles some later steps too.
    bound = "at least"
    hint = (
        "What does each face of the damage die do? Below, give any weapon that differs a column of its own."
    )

    def questions(self) -> Iterable[Question]:
        for weapon in ("", *WEAPONS):
            yield from self._column(weapon)

    def answers(self, text: str) -> dict[str, str]:
        if not text:
            return {"die": _DICE[0]}
        return {
            _key(weapon, key): value
            for weapon, column in tables.DamageTable.parse(text).columns.items()
            for key, value in {"die": str(column.sides), **column.cells}.items()
        }

    def text(self, answers: Mapping[str, str]) -> str:
        columns = {}
        for weapon in ("", *WEAPONS):
            if (die := answers[_key(weapon, "die")]) in _DICE:
                cells = {str(face): answers[_key(weapon, face)] for face in faces_of(int(die))}
                try:
                    columns[weapon] = tables.DamageColumn(cells, int(die)).complete()
                except Unreadable as error:
                    raise Unreadable(f"{_heading(weapon) or 'All weapons'}: {error}") from None
        return str(tables.DamageTable(columns))

    def _column(self, weapon: str) -> Iterator[Question]:
        die, part = _key(weapon, "die"), _heading(weapon)
        dice = {sides: f"D{sides}" for sides in _DICE} | {"": "as for all" if weapon else "only by weapon"}
        yield Question(die, "The die", dice, part)
        results = {value: value for value in tables.DamageColumn.values}
        for face in faces_of(10):
            having = [sides for sides in _DICE if face in faces_of(int(sides))]
            yield Question(_key(weapon, face), f"Face {face}", results, part, (die, having))


class _Blast(Grid):
    name = "grenade.blast"
    title = "Blast radius"
    trial = "1"
    hint = "How far does the blast of a grenade or a shell reach?"

    def questions(self) -> Iterable[Question]:
        yield Question("areas", "Areas beyond the one where it falls", {areas: areas for areas in "0123"})

    def answers(self, text: str) -> dict[str, str]:
        return {"areas": text}

    def text(self, answers: Mapping[str, str]) -> str:
        return answers["areas"]


def _key(weapon: str, row: object) -> str:
    return f"{weapon} {row}".strip()


def _heading(weapon: str) -> str:
    name = item_name(weapon)
    return name[:1].upper() + name[1:]


CONTENTS = Contents(
    tables=(
        _Damage(),
        _Rows(tables.Allowance, "the same"),
        _Rows(tables.Costs, "1"),
        _Rows(tables.Blockers, "does not", title="Obstacles to fire"),
        _Rows(tables.Modifiers, "0"),
        _Rows(tables.Dispersion, label="Face {}"),
        _Blast(),
        _Events(),
    )
)
