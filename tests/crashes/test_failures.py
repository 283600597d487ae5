"""A full disk, a locked or damaged file and a database restart: a clear error, and then service again."""

import resource
import shutil
import sqlite3
from contextlib import closing

import pytest

from adjudicator.engine.errors import Damaged, NewerFormat, StoreError
from adjudicator.services.games.listing import list_games
from adjudicator.services.games.recording import log_step
from adjudicator.store import Store, sqlite
from adjudicator.store.codec import Stamp
from adjudicator.store.copying import back_up
from domain.core.events import FORMAT
from domain.titles import GAMES
from tests.games import run_command, stored
from tests.servers import Cluster, Server, owner_token, postgres_programs
from tests.skipping import skip_unless_ci


def note(store, game):
    return log_step(store, game.id, 'note "one more"', None, Stamp())


def post_note(server, game, token):
    body = {"line": 'note "one more"', "revision": 1, "last_step": game.last_step, "request": "retried"}
    return server.ask(f"/api/games/{game.id}/steps", body, token)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a running process.")
def test_a_disk_that_takes_no_more(store):
    location = store.database.path.parent
    game, token = stored(store, GAMES[0], 5), owner_token(location)
    with Server(location) as server:
        assert server.ask("/health")[0] == 200
        unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        status, answer = post_note(server, game, token)
        assert (status, "full" in answer["message"]) == (503, True)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert post_note(server, game, token)[0] == 201
    assert store.games.get(game.id).timeline.last == game.timeline.last + 1


def test_a_locked_file(monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.2)
    with Store() as store, closing(sqlite3.connect(store.database.path, isolation_level=None)) as other:
        game = stored(store, GAMES[0], 5)
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked by another program"):
            note(store, game)
        other.execute("ROLLBACK")
        assert note(store, game).timeline.last == game.timeline.last + 1


@pytest.mark.parametrize("mend", [shutil.copyfile, shutil.move], ids=["overwritten", "replaced"])
def test_a_damaged_file(store, tmp_path, mend):
    game, path = stored(store, GAMES[0], 5), store.database.path
    back_up(store, tmp_path / "backup")
    store.database.recover()
    path.write_bytes(b"not a database at all" * 500)
    with pytest.raises(StoreError, match="damaged"):
        note(store, game)
    refusal = run_command("export", game.id)
    assert (refusal.exit_code, "damaged" in refusal.stderr) == (1, True)
    mend(tmp_path / "backup", path)
    longer = note(store, game)
    with Store() as reopened:
        assert reopened.games.get(game.id).seal == longer.seal


def test_a_file_removed_under_a_running_store_takes_no_write(store):
    game = stored(store, GAMES[0], 5)
    shutil.rmtree(store.database.path.parent)
    with pytest.raises(StoreError, match="missing"):
        note(store, game)


def test_one_damaged_game_spoils_no_other(any_store, location):
    spoilt, sound = (stored(any_store, game, 5) for game in GAMES)
    with any_store.database.transaction() as sql:
        table = any_store.database.events_table
        sql.run(f"DELETE FROM {table} WHERE originator_id = ? AND originator_version = 4", spoilt.id)
    with Store(location) as reopened:
        with pytest.raises(Damaged, match=r"Event 4 .* is missing"):
            reopened.games.get(spoilt.id)
        assert [game.id for game in list_games(reopened).games] == [sound.id]


def test_a_database_restart():
    if not postgres_programs():
        skip_unless_ci("PostgreSQL is not installed.")
    with Cluster() as cluster, Server(cluster.url) as server:
        with Store(cluster.url) as store:
            game, token = stored(store, GAMES[0], 5), owner_token(cluster.url)
        cluster.stop()
        status, answer = post_note(server, game, token)
        assert (status, "database cannot be reached" in answer["message"]) == (503, True)
        assert server.ask("/health")[0] == 503
        cluster.start()
        assert 201 in (post_note(server, game, token)[0] for _ in range(20))
        with Store(cluster.url) as store:
            assert store.games.get(game.id).timeline.last == game.timeline.last + 1


def test_a_newer_sqlite_store_is_refused_untouched(tmp_path):
    path = tmp_path / sqlite.FILE_NAME
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(NewerFormat, match="newer"):
        Store(tmp_path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_newer_postgres_store_is_refused(postgres_url):
    with Store(postgres_url) as store, store.database.transaction() as sql:
        sql.run("INSERT INTO afteraction_format VALUES (?)", FORMAT + 1)
    with pytest.raises(NewerFormat, match="newer"):
        Store(postgres_url)


def test_a_bad_database_url_does_not_show_its_password():
    with pytest.raises(StoreError) as refusal:
        Store("mysql://user:hunter2@127.0.0.1/games")
    assert "hunter2" not in str(refusal.value)
