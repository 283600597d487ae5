import pytest

from adjudicator.store import Store

pytest_plugins = ["tests.web_fixtures", "tests.postgres_fixtures"]


@pytest.fixture(autouse=True)
def _never_the_users_store(monkeypatch, tmp_path):
    monkeypatch.setenv("AFTERACTION_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("AFTERACTION_DATABASE_URL", raising=False)


@pytest.fixture
def store(tmp_path):
    """An empty SQLite store: the same one that commands run by the test will open."""
    with Store(tmp_path / "data") as opened:
        yield opened


def pytest_make_parametrize_id(val, argname):
    # A workbook's bytes hold the time, and every worker must give a test the same id.
    return argname if isinstance(val, bytes) or (isinstance(val, str) and len(val) > 80) else None
