"""Backing up, restoring and moving."""

import shutil
from pathlib import Path
from threading import Event, Thread

from adjudicator.services.games.exchange import export_game
from adjudicator.services.games.listing import list_games
from adjudicator.services.games.recording import log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.titles import GAMES
from tests.formats.reading import STORES
from tests.games import run_command, stored


def use(location, monkeypatch):
    monkeypatch.setenv("AFTERACTION_DATABASE_URL" if "://" in location else "AFTERACTION_DATA", location)


def test_a_backup_of_a_running_store_restores_whole(any_store, location, tmp_path, monkeypatch):
    game, secret, stop = stored(any_store, GAMES[0], 30), any_store.secret("cookies"), Event()

    def write():
        while not stop.is_set():
            log_step(any_store, game.id, 'note "still playing"', None, Stamp())

    writer = Thread(target=write)
    writer.start()
    use(location, monkeypatch)
    backup = run_command("backup", tmp_path / "backup.sqlite")
    stop.set()
    writer.join()
    assert backup.exit_code == 0

    monkeypatch.delenv("AFTERACTION_DATABASE_URL", raising=False)
    use(str(tmp_path / "restored"), monkeypatch)
    assert run_command("restore", tmp_path / "backup.sqlite").exit_code == 0
    with Store() as restored:
        copy = restored.games.get(game.id)
        assert copy.pending == ()
        assert restored.journal.read(game.id) == any_store.journal.read(game.id, through=copy.version)
        assert restored.secret("cookies") == secret


def test_a_move_keeps_every_seal(store, postgres_url):
    games = [stored(store, game, 30) for game in GAMES]
    assert run_command("move", postgres_url).exit_code == 0
    with Store(postgres_url) as moved:
        assert [export_game(moved, game.id) for game in games] == [
            export_game(store, game.id) for game in games
        ]
        assert list_games(moved) == list_games(store)
        assert log_step(moved, games[0].id, 'note "goes on"', None, Stamp()).version > games[0].version


def test_nothing_is_ever_overwritten(store, tmp_path):
    game, secret = stored(store, GAMES[0], 5), store.secret("cookies")
    backup, text = tmp_path / "backup.sqlite", tmp_path / "game.txt"
    text.write_text("Game: none")
    assert run_command("backup", backup).exit_code == 0
    for arguments, cause in [
        (("backup", backup), "already exists"),
        (("backup", tmp_path / "nowhere" / "backup.sqlite"), "no folder"),
        (("restore", backup), "not empty"),
        (("restore", text), "not a backup"),
    ]:
        refusal = run_command(*arguments)
        assert (refusal.exit_code, cause in refusal.stderr) == (1, True)
    assert (store.games.rebuild(game.id).seal, store.secret("cookies")) == (game.seal, secret)


def test_restoring_writes_neither_to_the_backup_nor_beside_it(tmp_path):
    """As on read-only media, whose permissions would not stop a test that runs as root."""
    media = tmp_path / "media"
    media.mkdir()
    backup = Path(shutil.copy(STORES / "format-1.sqlite", media))
    backup.chmod(0o444)
    media.chmod(0o555)
    before = (backup.read_bytes(), media.stat().st_mtime_ns)
    assert run_command("restore", backup).exit_code == 0
    assert (backup.read_bytes(), media.stat().st_mtime_ns) == before
    assert run_command("verify").exit_code == 0
