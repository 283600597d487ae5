"""Files from elsewhere: forged, large, doubled, or in another encoding."""

import json
import tracemalloc
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from adjudicator.engine import limits
from adjudicator.engine.errors import UnreadableRecord
from adjudicator.services.evidence.archive import export_archive
from adjudicator.services.evidence.archive_file import HISTORY
from adjudicator.services.evidence.files import verify_file
from adjudicator.services.evidence.inspection import verify_store
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.export_file import TooLarge
from adjudicator.services.games.listing import list_games
from adjudicator.services.games.recording import log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from tests.adjudicator.services.evidence.events import played_event, reseal
from tests.games import run_command

DUEL = """Game: trenches
Title: Duel
map 9 by 12
french fr1 at C5 with rifle
german de1 at G5 with rifle
turn 1
fr1 fire de1 roll 2
turn 7
"""


@pytest.fixture
def elsewhere(tmp_path):
    with Store(tmp_path / "elsewhere") as opened:
        yield opened


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"turn":7', f'"turn":{2**63}'),
        ('"turn":7', '"turn": 1000000'),
        ('"turn":7', '"turn":-7'),
        ('"faces":[2]', '"faces":[77]'),
        ('"faces":[2]', f'"faces":{[2] * 61}'),
        ('"author":"Owner"', '"author":"a\\u0000b"'),
        ('"author":"Owner"', f'"author":{json.dumps(chr(34) * 10_001)}'),
        ('"time":"20', f'"time":"{"9" * 500}'),
    ],
)
def test_an_event_that_could_not_have_been_typed_is_neither_imported_nor_sound(store, elsewhere, old, new):
    game, sound = (import_record(elsewhere, DUEL).game for _ in range(2))
    reseal(elsewhere, game.id, old.encode(), new.encode())
    forged = export_game(elsewhere, game.id)
    assert not verify_file(forged.encode()).sound
    assert [fault.history for fault in verify_store(elsewhere).faults] == [game.id]
    assert sound.id in [each.id for each in list_games(elsewhere).games]
    imported = import_record(store, forged)
    assert (imported.game.id != game.id, "edited" in imported.notice) == (True, True)
    assert verify_store(store).sound


def test_a_game_logged_past_the_size_of_a_record_is_exported_and_imported(store, elsewhere, monkeypatch):
    event = played_event(elsewhere, players=2, rounds=1, steps=5)
    monkeypatch.setattr(limits, "RECORD_BYTES", 20_000)
    for _ in range(12):
        game = log_step(
            elsewhere, event.games[0], f'note "{"x" * 1_900}"', None, Stamp(judge=True), judge=True
        )
    assert verify_file(export_archive(elsewhere, event.id)).faults == []
    imported = import_record(store, export_game(elsewhere, game.id))
    assert (imported.game.seal, imported.notice) == (game.seal, "")


@pytest.mark.parametrize("filler", [b"\n", b"#\n", b"x", b"#@ 1 a " + b"0" * 64 + b" " + b"1," * 900 + b"\n"])
def test_a_small_zip_cannot_fill_the_memory(filler):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(HISTORY, filler * (40_000_000 // len(filler)))
    tracemalloc.start()
    with pytest.raises(TooLarge, match="afteraction verify"):
        verify_file(file.getvalue(), memory=5_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000_000


@pytest.mark.parametrize("first", [DUEL, DUEL.partition("turn 1")[0], "export"])
def test_two_records_in_one_file_are_said_to_be_two(store, elsewhere, client, tmp_path, first):
    first = export_game(elsewhere, import_record(elsewhere, DUEL).game.id) if first == "export" else first
    both = f"{first}\n{DUEL}"
    with pytest.raises(UnreadableRecord, match=f"Line {first.count(chr(10)) + 2}: There are two records"):
        import_record(store, both)
    assert "two records" in json.dumps(client.post("/api/games", data=both).json)
    refusal = run_command("import", "-", input=f"{both}nobody dances")
    assert (refusal.exit_code, refusal.stdout) == (2, "")
    assert list_games(store).games == []


@pytest.mark.parametrize("exported", [False, True])
def test_the_command_stores_each_record_of_a_file(store, elsewhere, exported):
    first = export_game(elsewhere, import_record(elsewhere, DUEL).game.id) if exported else DUEL
    second = DUEL.replace("Game: trenches\nTitle: Duel", "Title: Return match\nGame: trenches")
    ids = run_command("import", "-", input=first + second).stdout.split()
    assert [store.games.get(each).title for each in ids] == ["Duel", "Return match"]


def test_a_repeated_game_header_is_still_one_record(store):
    assert import_record(store, f"Game: trenches\nDate: today\n{DUEL}").game.title == "Duel"


def test_an_encoding_can_be_named(store, client):
    record = DUEL.replace("Duel", "Plzeň").encode("cp1250")
    game_id = run_command("import", "--encoding", "windows-1252", "-", input=record).stdout.strip()
    assert store.games.get(game_id).title == "Plzeò"
    assert "Plzeň" in run_command("check", "--encoding", "windows-1250", "-", input=record).stdout
    assert client.post("/api/games?encoding=windows-1250", data=record).json["title"] == "Plzeň"
    declared = client.post("/api/games", data=record, content_type="text/plain; charset=windows-1252")
    assert declared.json["title"] == "Plzeò"
    assert client.post("/api/games?encoding=klingon", data=record).status_code == 422
