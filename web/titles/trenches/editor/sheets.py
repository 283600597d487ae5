"""The particulars of the map and of a man."""

from adjudicator.engine.errors import Refused
from domain.titles.trenches.grid import MOST_COLUMNS, MOST_ROWS
from domain.titles.trenches.position import ITEMS, RANKS, Man, TrenchesPosition
from web.drawing.editor import PIECE, Sheet, Target, named
from web.drawing.fields import Values, capitalised, item_fields, items_in, name_field, number, select, tick
from web.titles.trenches.editor.painting import clear_counters, clear_paint
from web.titles.trenches.symbols import NATIONS, item_word

MAP = "map"
RANK_WORDS = {"": "No rank"} | {rank: rank.title() for rank in RANKS}
ITEM_WORDS = {item: capitalised(item_word(item)) for item in ITEMS}


def sheet_of(position: TrenchesPosition, target: Target) -> Sheet:
    return _man(named(position.men, target.name)) if target.kind == PIECE else _map(position)


def _map(position: TrenchesPosition) -> Sheet:
    def change(values: Values) -> None:
        before = set(position.all_areas())
        position.columns, position.rows = int(values["columns"]), int(values["rows"])
        lost = before - set(position.all_areas())
        if stranded := next((man for man in position.men.values() if man.area in lost), None):
            raise Refused(
                f"{stranded.name} in {stranded.area} would be off the map. Move or erase him first."
            )
        position.gone = {name: man for name, man in position.gone.items() if man.area not in lost}
        clear_counters(position, lost)
        clear_paint(position, lost)

    columns = number("columns", "Columns, west to east", range(1, MOST_COLUMNS + 1), position.columns or 1)
    rows = number("rows", "Rows, north to south", range(1, MOST_ROWS + 1), position.rows or 1)
    return Sheet("Map size", {"": [columns, rows]}, change)


def _man(man: Man) -> Sheet:
    def change(values: Values) -> None:
        man.name, man.nation, man.rank = values["name"], values["nation"], values["rank"]
        man.loader, man.wounded = bool(values["loader"]), bool(values["wounded"])
        man.items = items_in(values)
        man.faults = {weapon: faults for weapon, faults in man.faults.items() if weapon in man.items}

    about = [
        name_field(man.name),
        select("nation", "Nation", NATIONS, man.nation),
        select("rank", "Rank", RANK_WORDS, man.rank),
        tick("loader", "Loader", man.loader),
        tick("wounded", "Wounded", man.wounded),
    ]
    carried = item_fields(ITEM_WORDS, man.items, ("grenade",))
    return Sheet(f"Man in {man.area}", {"": about, "He carries": carried}, change)
