"""A store of each format opens whole."""

import json
import re
import shutil
from zipfile import ZipFile

import msgspec
import pytest

import adjudicator
from adjudicator.services.evidence.archive import import_archive, open_archive
from adjudicator.services.evidence.files import verify_file
from adjudicator.services.evidence.inspection import verify_store
from adjudicator.services.examples import install_examples
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.recording import log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp, unseal
from adjudicator.store.copying import restore_backup
from adjudicator.store.sqlite import FILE_NAME
from domain.core.events import FORMAT
from tests.formats.reading import STORES, events_in, ids_in, kinds_lacking, shown_by
from tests.web_fixtures import token_for
from web.app import create_app

every_format = pytest.mark.parametrize("version", range(1, FORMAT + 1))
STATEMENT = re.compile(r"expect (?!(?:not )?(?:legal|illegal|doubtful|unchecked)\b)(.*)")


def opened(version, folder):
    shutil.copyfile(STORES / f"format-{version}.sqlite", folder / FILE_NAME)
    return Store(folder)


def holds_all_of(value, stored):
    if isinstance(stored, dict):
        return all(key in value and holds_all_of(value[key], item) for key, item in stored.items())
    if isinstance(stored, list):
        # A struct that is stored as a list may gain fields at its end.
        return len(value) >= len(stored) and all(map(holds_all_of, value, stored))
    return value == stored


@every_format
def test_it_shows_what_it_showed_when_it_was_written(version, tmp_path):
    expected = json.loads((STORES / f"format-{version}.json").read_text(encoding="utf-8"))
    with opened(version, tmp_path) as store:
        assert shown_by(store, expected["token"]) == expected["shown"]
        assert verify_store(store).sound


@every_format
def test_it_restores_into_either_database_and_takes_new_steps(version, tmp_path, any_store):
    opened(version, tmp_path).close()
    restore_backup(tmp_path / FILE_NAME, any_store)
    for game_id in ids_in(any_store, "game"):
        before = any_store.games.get(game_id).timeline.last
        assert (
            log_step(any_store, game_id, "turn 99 # A ruling", None, Stamp(judge=True)).timeline.last
            == before + 1
        )
    assert verify_store(any_store).sound


@every_format
def test_no_stored_field_is_dropped(version, tmp_path):
    with opened(version, tmp_path) as store:
        for event in events_in(store):
            assert holds_all_of(msgspec.to_builtins(unseal(event)), json.loads(event.payload)), event.topic


@every_format
def test_its_positions_are_those_that_its_records_expect(version, tmp_path):
    checked = 0
    with opened(version, tmp_path) as store, adjudicator.Library(tmp_path) as library:
        for game_id in ids_in(store, "game"):
            for number, step in enumerate(store.games.get(game_id).timeline):
                for match in filter(None, map(STATEMENT.match, step.margin)):
                    assert library.replay(game_id).holds(match[1], number), (game_id, number, match[1])
                    checked += 1
    assert checked > 50


@every_format
def test_its_exports_and_archives_verify_and_import_beside_todays_examples(version, store):
    install_examples(store)
    with ZipFile(STORES / f"format-{version}-exports.zip") as exports:
        files = {name: exports.read(name) for name in exports.namelist()}
    for name, data in files.items():
        assert verify_file(data).faults == [], name
        if name.endswith(".zip"):
            import_archive(store, open_archive(data), Stamp())
            continue
        game = import_record(store, data).game
        payloads = [line.split(" ", 4)[4] for line in data.decode().splitlines() if re.match(r"#@ \d", line)]
        assert [event.payload.decode() for event in store.journal.read(game.id)] == payloads
        assert name.startswith("example-") or export_game(store, game.id).encode() == data
        assert not import_record(store, data).new
    assert sum(name.startswith("example-") for name in files) >= 5
    assert verify_store(store).faults == []


@pytest.mark.parametrize("version", range(1, FORMAT))
def test_an_upgraded_store_goes_on_serving(version, tmp_path):
    with opened(version, tmp_path) as store:
        games, events = ids_in(store, "game")[::-2], ids_in(store, "tournament")
        headers = {"Authorization": f"Bearer {token_for(store, 'owner')}"}
        install_examples(store)
        client = create_app(store, {"TESTING": True}).test_client()
        pages = ["/", "/tournaments", "/api/precedents", "/api/verify/store"]
        pages += [f"/tournaments/{each}{page}" for each in events for page in ("", "/archive", "/verify")]
        pages += [f"/games/{each}{page}" for each in games for page in ("", "/log", "/review", "/disputes")]
        for page in pages:
            assert client.get(page, headers=headers, follow_redirects=True).status_code == 200, page
        assert verify_store(store).faults == []


def test_the_current_fixture_has_every_kind_of_event_and_fact(tmp_path):
    with opened(FORMAT, tmp_path) as store:
        assert kinds_lacking(store) == []
