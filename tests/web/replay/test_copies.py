import re
from functools import partial

import pytest

from adjudicator.services.games.revising import Retract
from tests.web.replay.records import amend, offline_slots
from web.app import create_app


def test_the_offline_replay_draws_each_board_and_panel_as_the_page_does(client, game):
    offline, numbers = offline_slots(client.get(f"/games/{game.id}/offline.html")), range(0, 40, 3)
    frames = client.get(f"/games/{game.id}/frames?steps={','.join(map(str, numbers))}").json["frames"]
    for number, frame in zip(numbers, frames, strict=True):
        for slot in ("board", "panel", "glance"):
            online = frame["slots"][slot].replace(f"/games/{game.id}/steps/", "#step-")
            assert offline[number][slot] == online


def test_each_download_of_an_earlier_revision_gives_that_revision(client, store, game):
    record = client.get(f"/games/{game.id}/record").text
    amend(store, game, Retract(game.last_step))
    menu = re.search(
        r'data-slot="tools">(.*?)</ul>', client.get(f"/games/{game.id}/steps/0?revision=1").text, re.S
    )
    text, offline, export = map(client.get, re.findall(r'href="(/games/[^"]+)"', menu[1]))
    assert text.text == record and export.text.startswith(record.rstrip())
    assert len(offline_slots(offline)) == game.timeline.last + 1 and "revision 1 of 2" in offline.text
    assert len(offline_slots(client.get(f"/games/{game.id}/offline.html"))) == game.timeline.last


def test_the_offline_replay_tells_all_of_a_dispute_and_links_to_no_server(client, game):
    api, claim = (
        f"/api/games/{game.id}/disputes",
        {"party": "Ann", "words": "Too far", "instead": 'note "the other line"'},
    )
    client.post(api, json={"step": "s5", "revision": 1, "claim": claim})
    client.post(f"{api}/d1/comments", json={"text": "I saw it too"})
    client.post(f"{api}/d1/withdrawal", json={"text": "Never mind"})
    offline = client.get(f"/games/{game.id}/offline.html")
    told = offline_slots(offline)[5]["hooks"]
    assert all(words in told for words in ("Too far", "the other line", "I saw it too", "Never mind"))
    assert 'href="/' not in offline.text + told


def test_a_what_ifs_offline_replay_says_that_it_is_one(client, game):
    branch = client.post(f"/api/games/{game.id}/branches", json={"step": "s5", "change": "stop"}).json
    page = client.get(f"/games/{branch['id']}/offline.html").text
    assert "A what-if from step 5" in page and 'href="/' not in page


@pytest.fixture
def served_with_a_url(monkeypatch):
    app = partial(create_app, config={"SHARED_URL": "https://club.example"})
    monkeypatch.setattr("tests.web_fixtures.create_app", app)


@pytest.mark.parametrize("kind", ["trenches"])
def test_a_copied_link_has_the_address_that_others_reach(served_with_a_url, open_page, game):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/games/{game.id}/steps/3")
    page.get_by_role("link", name="Next step").click()
    page.get_by_role("heading", name="Step 4").wait_for()
    page.get_by_role("button", name="Copy a link to this step").click()
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == f"https://club.example/games/{game.id}/steps/4?id=s4"
    )
