"""What a projection's rows can be selected by. A column is a field of the projection's row."""

import json
from collections.abc import Collection
from typing import NamedTuple

from adjudicator.store.database import storable


class Condition(NamedTuple):
    """In `sql`, each `{}` stands for one of the columns, and `{among}` for `Database.among`."""

    sql: str
    columns: tuple[str, ...]
    values: tuple[str | int, ...]


def _on(column: str, test: str, value: str | int) -> Condition:
    return Condition(f"{{}} {test}", (column,), (storable(value) if isinstance(value, str) else value,))


def equal(column: str, value: str | int) -> Condition:
    return _on(column, "= ?", value)


def above(column: str, value: str | int) -> Condition:
    return _on(column, "> ?", value)


def below(column: str, value: str | int) -> Condition:
    return _on(column, "< ?", value)


def among(column: str, values: Collection[str] | None) -> Condition | None:
    """None stands for any value."""
    return None if values is None else _on(column, "{among}", json.dumps(list(map(storable, values))))


def holding(column: str, text: str) -> Condition:
    """The text stands somewhere in the column. Keep both in lower case: the databases differ on case."""
    literal = text[:200].replace("!", "!!").replace("%", "!%").replace("_", "!_")
    return _on(column, "LIKE ? ESCAPE '!'", f"%{literal}%")


def any_of(*conditions: Condition) -> Condition | None:
    """With none to choose from, it asks nothing."""
    if not conditions:
        return None
    return Condition(
        f"({' OR '.join(each.sql for each in conditions)})",
        tuple(column for each in conditions for column in each.columns),
        tuple(value for each in conditions for value in each.values),
    )
