"""The store's tests on both databases."""

import os
from secrets import token_hex

import psycopg
import pytest

from adjudicator.store import Store
from tests.skipping import skip_unless_ci


@pytest.fixture
def postgres_url():
    """An empty database on the server that AFTERACTION_TEST_POSTGRES names."""
    server = os.environ.get("AFTERACTION_TEST_POSTGRES")
    if not server:
        skip_unless_ci("AFTERACTION_TEST_POSTGRES names no PostgreSQL server.")
    name = f"afteraction_test_{token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return str(tmp_path / "data") if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def any_store(location):
    with Store(location) as opened:
        yield opened
