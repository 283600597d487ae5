"""Boxes under their older name, and saved set-ups: their pages, files and API."""

import shutil
from io import BytesIO

import pytest

from adjudicator.services.access.tokens import token_url
from adjudicator.services.boxes import read_box
from adjudicator.services.boxes.drafts import Draft
from adjudicator.services.boxes.saved import PROFILES, SETUPS, save_profile, save_setup
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.sqlite import FILE_NAME
from adjudicator.titles import ruleset_of
from tests.formats.reading import STORES
from tests.games import every_game, stored
from tests.web.box.tables import send
from tests.web.forms import Page
from tests.web_fixtures import token_for
from web.app import create_app

PROFILE = {"game": "sabotage", "name": "Café # 2", "options": {"medium.to-hit": "4", "move.door": "off"}}
SETUP = {"game": "trenches", "name": "Our map", "scenario": "photo", "text": "map 3 by 3"}
every_shelf = pytest.mark.parametrize(("shelf", "sent"), [("profiles", PROFILE), ("setups", SETUP)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_comes_back_from_its_file(client, encoding):
    saved = client.post("/api/profiles", json=PROFILE).json
    text = client.get(f"/profiles/{saved['id']}/export").text
    assert text == 'Game: sabotage\nTitle: "Café # 2"\nOption: medium.to-hit = 4\nOption: move.door = off\n'
    file = BytesIO(text.replace("\n", "\r\n").encode(encoding))
    address = client.post("/profiles/import", data={"file": (file, "ours.txt")}).location
    assert address != f"/profiles/{saved['id']}"
    assert client.get(f"/api{address}").json == PROFILE | {"id": address.split("/")[-1]}


def test_a_bad_file_is_refused_line_by_line(client):
    text = (
        "Game: sabotage\nOption: medium.to-hit = 9\n# fine\nOption: smok.space = tile\ntile A small outdoor"
    )
    assert [each["line"] for each in client.post("/api/profiles/import", data=text).json["errors"]] == [
        2,
        4,
        5,
    ]
    page = client.post("/profiles/import", data={"text": text})
    assert (page.status_code, "Line 4" in page.text, text in page.text) == (422, True, True)
    assert client.get("/api/profiles").json == []


@every_game
def test_the_form_asks_every_question_and_keeps_every_answer(client, game):
    options = [each for each in ruleset_of(game).catalogue.options.values() if each.kind != "record"]
    page = client.get(f"/profiles/new/{game}").text
    assert [option.name for option in options if f'name="option:{option.name}"' not in page] == []
    typed = {f"option:{option.name}": option.default or option.example or "3" for option in options}
    address = client.post(f"/profiles/new/{game}", data={"name": "All", **typed}).location
    assert client.get(f"/api{address}").json["options"].keys() == {option.name for option in options}

    refused = client.post(address, data={"name": " ", **typed})
    assert (refused.status_code, "Give the box a name" in refused.text) == (422, True)
    client.post(address, data={"name": "None"})
    assert client.get(f"/api{address}").json["options"] == {}


@every_shelf
def test_the_api_saves_changes_and_discards(client, shelf, sent):
    saved = client.post(f"/api/{shelf}", json=sent).json
    address = f"/api/{shelf}/{saved['id']}"
    assert saved == sent | {"id": saved["id"]}
    assert client.put(address, json=sent | {"name": "Other"}).json == saved | {"name": "Other"}
    assert [each["name"] for each in client.get(f"/api/{shelf}?game={sent['game']}").json] == ["Other"]
    for bad in (
        {"name": ""},
        {"game": "chess"},
        {"options": {"x": "y"}},
        {"text": "nonsense"},
        {"scenario": "x"},
    ):
        assert client.put(address, json=sent | bad).status_code == 422
    assert client.delete(address).status_code == 204
    assert (client.get(address).status_code, client.get(f"/api/{shelf}").json) == (404, [])


@every_shelf
def test_a_visitor_has_only_their_own_and_the_owner_all(client, client_as, store, shelf, sent):
    game_id = stored(store, "trenches").id
    keeper, stranger = (client_as("player", game_id=game_id) for _ in range(2))
    kept_id = keeper.post(f"/api/{shelf}", json=sent).json["id"]
    address = f"/api/{shelf}/{kept_id}"
    client.put(address, json=sent)
    assert [len(each.get(f"/api/{shelf}").json) for each in (keeper, stranger, client)] == [1, 0, 1]
    tries = [
        stranger.get(address),
        stranger.put(address, json=sent),
        stranger.delete(address),
        stranger.post(f"/{shelf}/{kept_id}/discard"),
        stranger.get(f"/new/{sent['game']}?{shelf[:-1]}={kept_id}"),
    ]
    assert {answer.status_code for answer in tries} == {404}


def test_saving_from_the_editor_under_a_used_name_replaces_that_one(client):
    for name, text in [("Our map", "map 3 by 3"), ("our  MAP", "map 4 by 4")]:
        client.post("/new/trenches/setup", data={"setup-name": name, "text": text})
    (only,) = client.get("/api/setups").json
    assert client.get(f"/api/setups/{only['id']}").json["text"] == "map 4 by 4"


def test_the_lists_follow_the_events_in_either_database(any_store):
    for name in ("b", "A"):
        profile = save_profile(any_store, "trenches", name, {"Melee.Tie": "BOTH"}, "link", Stamp())
    setup = save_setup(any_store, Draft("trenches", "MAP 2 by 2"), "Small", "link", Stamp())
    assert [each.name for each in PROFILES.listed(any_store, ["link"])] == ["A", "b"]
    assert any_store.repository(type(profile)).rebuild(profile.id).given == {"melee.tie": "both"}
    SETUPS.discard(any_store, setup.id, Stamp())
    assert SETUPS.listed(any_store, None) == []


def test_a_profile_that_the_release_stored_opens_as_a_box_and_takes_cards(tmp_path):
    shutil.copyfile(STORES / "format-1.sqlite", tmp_path / FILE_NAME)
    with Store(tmp_path) as store:
        client = create_app(store, {"TESTING": True, "WTF_CSRF_ENABLED": False}).test_client()
        client.get(token_url("", token_for(store, "owner")))
        listed = client.get("/api/profiles").json
        assert listed
        for each in listed:
            box = f"/profiles/{each['id']}"
            before = client.get(f"/api{box}").json
            assert before["options"] and before.keys() == {"id", "game", "name", "options"}
            assert box in Page(client.get("/profiles")).links
            assert read_box(client.get(f"{box}/export").text).given == before["options"]
            assert send(client, box).status_code == 303
            send(client, f"{box}/card", {"title": "Luck", "text": "Made up."})
            assert client.get(f"/api{box}").json == before | {"lines": ['card "Luck" text "Made up."']}
            fields = Page(client.get(f"/new/{each['game']}?profile={each['id']}")).forms[0].fields
            assert {name: fields[f"option:{name}"] for name in before["options"]} == before["options"]
