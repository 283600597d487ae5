"""Renaming, putting away, and finding a game in the list."""

import re

import pytest
from freezegun import freeze_time

from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.store import Store, view
from adjudicator.titles.records import check
from tests.cases import case_files
from tests.web.access.helpers import RECORD


@pytest.fixture
def game_id(store):
    with freeze_time("2026-03-01 12:00"):
        return import_record(store, RECORD).game.id


def found(client, **query):
    return [game["title"] for game in client.get("/api/games", query_string=query).json["games"]]


def test_a_new_title_shows_everywhere_and_travels_with_the_export(client, store, game_id, tmp_path):
    title = 'Night "raid" # 2'
    page = client.post(f"/games/{game_id}/listing", data={"title": f" {title} "}, follow_redirects=True)
    assert "Night &#34;raid&#34; # 2" in page.text and "The game is renamed." in page.text
    assert (found(client, q="night"), found(client, q="gate")) == ([title], [])
    with Store(tmp_path / "elsewhere") as elsewhere:
        imported = import_record(elsewhere, export_game(store, game_id))
    assert (imported.game.title, imported.notice) == (title, "")
    assert store.games.rebuild(game_id, imported.game.version - 1).title == "At the gate"


@pytest.mark.parametrize("title", ["", " ", "x" * 201, "a\x1b[2Jb"])
def test_a_bad_title_is_refused(client, store, game_id, title):
    assert client.post(f"/games/{game_id}/listing", data={"title": title}).status_code == 422
    assert client.patch(f"/api/games/{game_id}", json={"title": title}).status_code == 422
    assert store.games.get(game_id).title == "At the gate"


def test_a_game_that_is_put_away_leaves_the_list_and_comes_back(client, client_as, game_id):
    player = client_as("player", game_id=game_id)
    assert player.patch(f"/api/games/{game_id}", json={"put_away": True}).status_code == 403
    assert "Put away</a>" not in client.get("/").text
    assert (
        "Put away</a>"
        in client.post(f"/games/{game_id}/listing", data={"put_away": "true"}, follow_redirects=True).text
    )
    assert (found(client), found(client, q="gate"), found(player, put_away=True)) == ([], [], ["At the gate"])
    assert "This game is put away" in player.get(f"/games/{game_id}/steps/1").text
    assert not client.patch(f"/api/games/{game_id}", json={"put_away": False}).json["put_away"]
    assert (found(client), found(client, put_away=True)) == (["At the gate"], [])


@pytest.mark.parametrize(
    "words", ["V-Sabotage", "sabot gate", "2026-03-01", "1 Mar 2026", "March", "01/03/2026"]
)
def test_a_search_finds_the_games_name_and_the_date_that_the_list_shows(client, store, game_id, words):
    import_record(store, "Game: trenches\nDate: 9 June 1999\nmap 9 by 12")
    assert found(client, q=words) == ["At the gate"]


def test_the_list_counts_mistakes_and_not_their_consequences(client, store):
    reports = (check(path.read_text(encoding="utf-8")) for path in case_files())
    path = next(
        path
        for path, report in zip(case_files(), reports, strict=False)
        if len(report.mistakes) == 1 < sum(step.verdict.flagged for step in report.steps)
    )
    import_record(store, path.read_bytes())
    (game,) = client.get("/api/games?flagged=true").json["games"]
    assert game["mistakes"] == 1 < game["illegal"] + game["doubtful"]
    assert re.search("1 (possible )?mistake<", client.get("/?flagged=1").text)


def test_the_list_says_when_it_is_catching_up(client, store, game_id, monkeypatch):
    monkeypatch.setattr(view, "_HISTORIES_AT_ONCE", 0)
    monkeypatch.setattr(view.View, "_follow", lambda self: None)
    page = client.get("/").text
    assert "catching up" in page and "no games here yet" not in page
    assert client.get("/api/games").json["catching_up"]
    monkeypatch.undo()
    assert "catching up" not in client.get("/").text
