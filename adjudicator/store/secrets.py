"""What must never be in an event, an export or an archive."""

import json
from collections.abc import Collection

from adjudicator.store.database import Database


class Secrets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, names: Collection[str]) -> dict[str, str]:
        statement = f"SELECT name, value FROM secrets WHERE name {self._database.among}"
        return dict(self._database.rows(statement, json.dumps(list(names)))) if names else {}

    def keep(self, name: str, value: str) -> str:
        """Gives the value that the name has: whoever came first decides it."""
        with self._database.transaction() as sql:
            sql.run("INSERT INTO secrets VALUES (?, ?) ON CONFLICT DO NOTHING", name, value)
            return str(sql.rows("SELECT value FROM secrets WHERE name = ?", name)[0][0])
