"""The base game's tables, which we do not hold and an owner gives as options."""

from adjudicator.titles.trenches.tables.damage import DamageColumn, DamageTable
from adjudicator.titles.trenches.tables.dispersion import Dispersion
from adjudicator.titles.trenches.tables.events import EventTable
from adjudicator.titles.trenches.tables.fire import Blockers, Modifiers
from adjudicator.titles.trenches.tables.movement import Allowance, Costs
from adjudicator.titles.trenches.tables.table import Grid, Row, Table

TABLES: tuple[type[Table], ...] = (Allowance, Costs, Blockers, Modifiers, DamageTable, Dispersion, EventTable)

__all__ = [
    "TABLES",
    "Allowance",
    "Blockers",
    "Costs",
    "DamageColumn",
    "DamageTable",
    "Dispersion",
    "EventTable",
    "Grid",
    "Modifiers",
    "Row",
    "Table",
]
