"""Rows that follow from the events. They catch up before each read, and can be dropped at any time."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_type_hints

from adjudicator.store.conditions import Condition, among
from adjudicator.store.database import Row, storable
from domain.core.events import FORMAT, Aggregate

if TYPE_CHECKING:
    from adjudicator.store import Store

R = TypeVar("R", bound=Row)

# PostgreSQL refuses an index entry of a few kilobytes.
_INDEXED_CHARACTERS = 300
_LARGEST = 2**63 - 1


@dataclass(frozen=True)
class Terms:
    """An index by which an aggregate's row is found, in the order of its unique column `rank`."""

    table: str
    # Given the aggregate and its row.
    of: Callable[[Any, Any], Iterable[str]]


class Found(list[R]):
    # Whether rows may be missing or old, because the projection is still catching up.
    behind = False


@dataclass(frozen=True)
class Projection(Generic[R]):
    """Whenever an aggregate of `kind` changes, its rows are made anew by `summarise`.

    `row` is a named tuple of `str`, `int` and `bool` fields, of which the first is the aggregate's id.
    """

    name: str
    kind: type[Aggregate]
    table: str
    row: type[R]
    summarise: Callable[[Any], Iterable[R]]
    # Each is a tuple of fields.
    indexes: tuple[tuple[str, ...], ...] = ()
    terms: Terms | None = None
    # Raise it when `summarise` changes: the rows are then made anew.
    version: int = 1

    def select(
        self,
        store: "Store",
        *conditions: Condition | None,
        terms: Sequence[str] = (),
        order: Sequence[str] = (),
        limit: int = _LARGEST,
        skip: int = 0,
        wait: bool = True,
    ) -> Found[R]:
        """The rows that meet all the conditions and have all the terms, of which the rarest should be first.

        A field in `order` may start with `-`, for the highest first. Without `wait`, it answers at once
        however many games have just arrived, and says whether it is `behind`.
        """
        caught_up = store.view(self).catch_up(wait=wait)
        found = Found(self._rows(store, list(filter(None, conditions)), terms, order, limit, skip))
        found.behind = not caught_up
        return found

    def having(self, term: str) -> Condition:
        """For a term among alternatives. It cannot use the terms' order, as those of `select` do."""
        assert self.terms
        test = f"EXISTS (SELECT 1 FROM {self.terms.table} o WHERE term = ? AND o.rank = {{}})"
        return Condition(test, ("rank",), (storable(term),))

    def of(self, store: "Store", ids: Collection[str]) -> list[R]:
        """The rows of these aggregates: never behind, and never waiting for those of others."""
        view, first = store.view(self), next(iter(self.columns))
        if ids and view.catch_up(wait=False):
            return self._rows(store, list(filter(None, [among(first, ids)])), (), (), _LARGEST, 0)
        return [self._typed(row) for each in ids for row in view.summary(each).rows.get(self.table, ())]

    def catch_up(self, store: "Store") -> None:
        store.view(self).catch_up(wait=True)

    def reset(self, store: "Store") -> None:
        store.view(self).reset()

    @cached_property
    def columns(self) -> dict[str, str]:
        """Each field's column."""
        first, *others = get_type_hints(self.row)
        return {first: "source"} | {name: f'"{name}"' for name in others}

    @cached_property
    def tables(self) -> dict[str, str]:
        """Each table's columns, in SQL that both databases read."""
        kinds = get_type_hints(self.row)
        typed = (f"{sql} {'TEXT' if kinds[name] is str else 'BIGINT'}" for name, sql in self.columns.items())
        terms = {self.terms.table: "source TEXT, term TEXT, rank TEXT"} if self.terms else {}
        return {self.table: ", ".join(typed)} | terms

    @cached_property
    def indexed(self) -> list[str]:
        own = (f"{self.table} ({', '.join(self.columns[name] for name in each)})" for each in self.indexes)
        terms = [f"{self.terms.table} (term, rank, source)"] if self.terms else []
        return [*(f"{table} (source)" for table in self.tables), *own, *terms]

    @cached_property
    def layout(self) -> str:
        return sha256(repr((self.tables, self.indexed, self.version, FORMAT)).encode()).hexdigest()[:16]

    def rows_of(self, aggregate: Aggregate) -> dict[str, list[Row]]:
        """By table. Raises `ValueError` for what a database would refuse."""
        rows: list[Any] = list(self.summarise(aggregate))
        for row in rows:
            if any(
                len(str(getattr(row, name))) > _INDEXED_CHARACTERS for each in self.indexes for name in each
            ):
                raise ValueError("A text is too long to be indexed.")
        tables = {self.table: [tuple(map(_cell, row)) for row in rows]}
        if self.terms:
            tables[self.terms.table] = [
                (aggregate.id, storable(term[:_INDEXED_CHARACTERS]), row.rank)
                for row in rows
                for term in sorted(set(self.terms.of(aggregate, row)))
            ]
        return tables

    @cached_property
    def _kinds(self) -> list[type]:
        return list(get_type_hints(self.row).values())

    def _typed(self, row: Row) -> R:
        cells: list[Any] = [
            bool(cell) if kind is bool else cell for kind, cell in zip(self._kinds, row, strict=True)
        ]
        return self.row(*cells)

    def _rows(
        self,
        store: "Store",
        conditions: Sequence[Condition],
        terms: Sequence[str],
        order: Sequence[str],
        limit: int,
        skip: int,
    ) -> list[R]:
        columns = {name: f"r.{column}" for name, column in self.columns.items()}
        tables, tests = f"{self.table} r", []
        values: list[str | int] = []
        by_id = any(columns[name] == "r.source" for each in conditions for name in each.columns)
        if self.terms and terms and not by_id:
            # The first term's index gives the order, so a page costs the same however many match.
            tables, columns["rank"] = f"{self.terms.table} t CROSS JOIN {tables}", "t.rank"
            tests, values, terms = ["t.term = ? AND r.source = t.source"], [storable(terms[0])], terms[1:]
        for each in (*map(self.having, terms), *conditions):
            tests.append(each.sql.format(*map(columns.__getitem__, each.columns), among=store.database.among))
            values += each.values
        sorting = ", ".join(columns[name.lstrip("-")] + " DESC" * name.startswith("-") for name in order)
        statement = (
            f"SELECT r.* FROM {tables} WHERE {' AND '.join(tests) or '1 = 1'} "
            f"{sorting and 'ORDER BY'} {sorting} LIMIT ? OFFSET ?"
        )
        return [
            self._typed(row) for row in store.database.rows(statement, *values, limit, min(skip, _LARGEST))
        ]


def _cell(value: object) -> str | int:
    if isinstance(value, str):
        return storable(value)
    if not isinstance(value, int) or abs(value) > _LARGEST:
        raise ValueError("A number is too large to be stored.")
    return int(value)
