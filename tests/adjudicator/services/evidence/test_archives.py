import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from adjudicator.engine import limits
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.evidence.archive import export_archive, import_archive, open_archive
from adjudicator.services.evidence.archive_file import HISTORY, STANDINGS, game_member, pack
from adjudicator.services.evidence.inspection import verify_store
from adjudicator.services.evidence.receipts import Receipt
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.tournaments.games import tournament_id_of, unlink_game
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from tests.adjudicator.services.evidence.events import disputed, played_event, reseal
from tests.games import run_command
from tests.web.access.helpers import attach_game
from tests.web_fixtures import token_for


@pytest.fixture
def origin(tmp_path):
    with Store(tmp_path / "origin") as opened:
        yield opened


@pytest.fixture
def event(origin):
    return played_event(origin, steps=12)


def members_of(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def bring(store, origin, event):
    return import_archive(store, open_archive(export_archive(origin, event.id)), Stamp())


def test_an_archive_imports_with_equal_standings(any_store, origin, event):
    assert bring(any_store, origin, event).new
    assert standings_of(any_store, event.id).as_json() == standings_of(origin, event.id).as_json()
    for game_id in event.games:
        assert tournament_id_of(any_store, game_id) == event.id
        assert any_store.games.get(game_id).timeline.step(1).author == "Judge (imported)"
    assert verify_store(any_store).faults == []
    assert export_archive(any_store, event.id) == export_archive(origin, event.id)


def test_the_commands_export_verify_and_import(origin, event, tmp_path, monkeypatch):
    path = tmp_path / "cup.zip"
    with monkeypatch.context() as there:
        there.setenv("AFTERACTION_DATA", str(tmp_path / "origin"))
        assert run_command("tournament", "export", event.id, path).exit_code == 0
        assert run_command("tournament", "export", event.id).stdout_bytes == path.read_bytes()
    assert "follow from" in run_command("verify", path).output
    for kept in (event, event.tables[1, 1].receipt):
        assert run_command("verify", "--receipt", Receipt.of(kept).text, path).exit_code == 0
    assert run_command("tournament", "import", path).stdout.strip() == event.id
    printed = run_command("tournament", "standings", event.id, "--json").output
    assert json.loads(printed) == standings_of(origin, event.id).as_json()
    assert "nothing changed" in run_command("tournament", "import", path).stderr


@pytest.mark.parametrize("sheet", ["swiss", "cooperative"])
def test_a_tournament_from_a_sheet_archives_too(store, origin, sheet, request):
    made = run_command("tournament", "import", request.config.rootpath / f"fixtures/sheets/{sheet}.csv")
    imported = import_archive(origin, open_archive(export_archive(store, made.stdout.strip())), Stamp())
    ranked = [standings_of(each, imported.tournament.id).as_json() for each in (store, origin)]
    assert ranked[0] == ranked[1]


def test_an_archive_holds_no_link_and_no_secret(origin, event):
    token = token_for(origin, "judge", tournament_id=event.id)
    members = members_of(export_archive(origin, event.id))
    assert set(members) == {HISTORY, STANDINGS, *map(game_member, event.games)}
    secrets = [value for (value,) in origin.database.rows("SELECT value FROM secrets")]
    assert not any(word in text for text in members.values() for word in (token, " access.", *secrets))


@pytest.mark.parametrize(
    "way", ["standings", "history", "step", "missing", "extra", "swapped", "resealed", "truncated"]
)
def test_an_altered_archive_is_named_and_nothing_is_imported(store, origin, event, tmp_path, way):
    members = members_of(export_archive(origin, event.id))
    first, second = map(game_member, event.games[:2])
    named = {"standings": STANDINGS, "history": HISTORY, "extra": "../note", "truncated": "cut short"}
    if way == "standings":
        members[STANDINGS] = members[STANDINGS].replace("Player 1", "Player 9", 1)
    elif way == "history":
        members[HISTORY] = members[HISTORY].replace("Player 1", "Player 9")
    elif way == "step":
        members[first] = members[first].replace("\nfinish\n", "\n", 1)
    elif way == "missing":
        del members[first]
    elif way == "extra":
        members["../note"] = "Hello"
    elif way == "swapped":
        members[first] = members[second]
    elif way == "resealed":
        reseal(origin, event.games[0], b"Judge", b"Owner")
        members[first] = export_game(origin, event.games[0])
    data = pack(members.items())
    data = data[: len(data) // 2] if way == "truncated" else data

    verified = run_command("verify", "-", input=data)
    assert (verified.exit_code, named.get(way, event.games[0]) in verified.output) == (1, True)
    assert run_command("tournament", "import", "-", input=data).exit_code == 1
    assert store.journal.head() == 0


def test_an_archive_that_was_unpacked_and_packed_again_verifies(origin, event):
    members = members_of(export_archive(origin, event.id))
    again = [(f"cup/{name}", text.replace("\n", "\r\n")) for name, text in members.items()]
    assert open_archive(pack([("cup/", ""), ("__MACOSX/cup/._a", "x"), *again])).report.faults == []


@pytest.mark.parametrize("limit", ["ARCHIVE_BYTES", "ARCHIVE_MEMBERS", "ARCHIVE_EXPANDED_BYTES"])
def test_an_archive_past_a_limit_is_neither_read_nor_written(origin, event, monkeypatch, limit):
    data = export_archive(origin, event.id)
    monkeypatch.setattr(limits, limit, 4)
    with pytest.raises(Unreadable, match="at most"):
        open_archive(data)
    with pytest.raises(Refused, match="at most"):
        export_archive(origin, event.id)


def test_a_later_archive_adds_what_is_new_even_after_a_game_is_unlinked(store, origin, event):
    bring(store, origin, event)
    disputed(origin, origin.games.get(event.games[0]))
    unlink_game(origin, event.id, (2, 1), "The wrong table's.", Stamp())
    assert "3 later events" in bring(store, origin, event).notice
    assert standings_of(store, event.id).as_json() == standings_of(origin, event.id).as_json()
    assert verify_store(store).faults == verify_store(origin).faults == []


@pytest.mark.parametrize("clash", ["diverges", "taken"])
def test_one_game_that_clashes_stops_the_whole_import(store, origin, event, clash):
    game = import_record(store, export_game(origin, event.games[-1])).game
    if clash == "taken":
        attach_game(store, game.id, "another", ["Player 1"], Stamp())
    else:
        disputed(store, game)
        disputed(origin, game)
    head = store.journal.head()
    with pytest.raises(Refused, match="Nothing was imported"):
        bring(store, origin, event)
    assert store.journal.head() == head


def test_importing_through_the_web_needs_a_say_in_all_that_it_would_touch(store, origin, event, client_as):
    def post(client):
        return client.post("/api/archives", data=export_archive(origin, event.id)).status_code

    assert post(client_as()) == 401
    organiser, other = client_as("organiser"), client_as("organiser", name="Other")
    assert (post(organiser), post(other)) == (201, 200)
    disputed(origin, origin.games.get(event.games[0]))
    assert (post(other), post(organiser)) == (403, 200)
    assert store.games.get(event.games[0]).disputes


def test_an_archive_cannot_take_in_somebody_elses_game(store, origin, event, client_as):
    import_record(store, export_game(origin, event.games[0]))
    data = export_archive(origin, event.id)
    assert client_as("organiser").post("/api/archives", data=data).status_code == 403
    assert client_as("owner").post("/api/archives", data=data).status_code == 201


def test_the_import_page_takes_an_archive(origin, event, client):
    sent = {"sheet": (BytesIO(export_archive(origin, event.id)), "cup.zip")}
    assert "The archive verifies" in client.post("/tournaments/import", data=sent, follow_redirects=True).text


def test_an_archive_does_not_give_away_a_private_game(store, client_as):
    event = played_event(store, 2, 1)
    address = f"/tournaments/{event.id}/archive"
    assert open_archive(client_as().get(address).data).report.sound
    set_visibility(store, Target.game(event.games[0]), "private", Stamp())
    assert client_as().get(address).status_code == 403
    assert client_as("spectator", tournament_id=event.id).get(address).status_code == 200
