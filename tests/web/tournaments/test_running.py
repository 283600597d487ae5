"""An event as its pages and its API show it to the organiser, the judges, the players and strangers."""

import io
import re
from html import unescape

import pytest

from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.tournaments import organising, seating
from adjudicator.services.tournaments.listing import list_tournaments
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from domain.game.ruling import Penalise, Warn
from domain.tournament.terms import System
from tests.adjudicator.services.tournaments.event import DUEL, Event

NEW = "/tournaments/new?game=trenches"
WIN = ("turn 1", "set score 14", "finish")


@pytest.fixture
def event(store):
    return Event(store, ["A", "B"])


@pytest.fixture
def home(event):
    return f"/tournaments/{event.id}"


@pytest.fixture
def player(client_as, event):
    return lambda name: client_as("player", tournament_id=event.id, name=name)


def hidden(page, action=""):
    """What a browser would send of a form without being touched."""
    form = page.text[page.text.index(f'{action}"') :].partition("</form>")[0] if action else page.text
    fields = re.findall(
        r'type="(?:hidden|checkbox)" name="(request|saw|fingerprint|kept\w*)" value="([^"]*)"', form
    )
    return {name: unescape(value) for name, value in fields}


def test_the_loser_cannot_rewrite_a_finished_tournament(store, player, event, home):
    (table,) = event.pair("AB", games=True)
    event.log(table, "turn 1", "set result attacker", by="A")
    api, loser = f"/api{home}/rounds/1/tables/1", player("B")
    claimed = loser.get(api).json
    assert (claimed["stage"], claimed["result"], claimed["claim"]) == ("reported", None, "A won")
    assert "A says: A won" in loser.get(home).text
    assert (
        loser.post(f"{api}/confirmation", json={"fingerprint": claimed["fingerprint"]}).json["stage"]
        == "confirmed"
    )
    event.do(organising.finish)
    seen = {"revision": 1, "last_step": "s2"}
    for route, body in (("steps", {"line": "set result defender"}), ("undo", {})):
        refused = loser.post(f"/api/games/{table.game}/{route}", json=seen | body)
        assert (refused.status_code, "only a judge" in refused.json["message"]) == (422, True)
    assert "only a judge can change the game" in loser.get(f"/games/{table.game}/steps/2").text
    assert event.points == {"A": 1, "B": 0}


def test_a_judge_agrees_to_a_claim_and_a_player_cannot(client, player, event, home):
    event.log(event.pair("AB", games=True)[0], "turn 1", "set result attacker", by="A")
    address = f"{home}/rounds/1/tables/1"
    form = hidden(client.get(address), "/agreement")
    assert player("A").post(f"{address}/agreement", data=form).status_code == 403
    assert "The result counts" in client.post(f"{address}/agreement", data=form, follow_redirects=True).text
    assert event.points["A"] == 1


def test_a_quick_result_from_before_a_swap_is_refused(client, event, home):
    event.pair("AB")
    stale = hidden(client.get(home), "/tables/1/result")
    event.do(seating.swap, 1, "e1", "e2")
    tap = stale | {"result": "first-wins", "from_round": "1"}
    assert client.post(f"{home}/rounds/1/tables/1/result", data=tap).status_code == 409
    body = {"result": "first-wins", "fingerprint": stale["fingerprint"]}
    assert client.put(f"/api{home}/rounds/1/tables/1/result", json=body).status_code == 409
    assert event.state().result is None


def test_a_judge_enters_the_games_own_score(client, event, home):
    event.pair("AB")
    address = f"/api{home}/rounds/1/tables/1/result"
    assert client.put(address, json={"result": "first-wins", "scores": [9, 14]}).status_code == 422
    assert (
        client.put(address, json={"result": "first-wins", "scores": [14, 9]}).json["result"] == "A won (14–9)"
    )


def test_a_private_games_id_and_ruling_stay_off_the_tournaments_pages(
    store, client, client_as, player, event, home
):
    (table,) = event.pair("AB", games=True)
    event.log(table, *WIN)
    event.rule(table, event.dispute(table), Penalise("attacker", 1), Warn("attacker"))
    event.dispute(table)
    set_visibility(store, Target.game(table.game), "private", Stamp())
    tails = ("", "/standings", "/rounds/1", "/rounds/1/tables/1")
    pages = [home + each for each in (*tails, "/cross-table", "/entrants/e1", "/projector", "/results.csv")]
    pages += [f"/api{home}{each}" for each in tails]
    secrets = (table.game, store.games.get(table.game).seal, "The claim holds", "That is wrong")
    stranger = client_as()
    for page in map(stranger.get, pages):
        assert page.status_code == 200 and not [each for each in secrets if each in page.text], (
            page.request.path
        )
    assert "Penalty of 1" in stranger.get(f"{home}/entrants/e1").text
    assert "The claim holds" in player("A").get(f"{home}/entrants/e1").text


def test_judges_see_each_entrants_warnings(client, client_as, event, home):
    (table,) = event.pair("AB", games=True)
    event.log(table, "turn 1")
    for _ in range(2):
        event.rule(table, event.dispute(table), Warn("defender"))
    assert "2 warnings" in client.get(f"{home}/queue").text
    assert [each["entrant"] for each in client.get(f"/api{home}/queue").json["warnings"]] == ["e2", "e2"]
    assert "Warning in round 1" in client.get(f"{home}/entrants/e2").text
    assert "Warning in round 1" not in client_as().get(f"{home}/entrants/e2").text


def test_players_withdraw_themselves_and_nobody_else(player, event, home):
    assert player("A").post(f"{home}/entrants/e2/withdrawal").status_code == 403
    assert (
        player("A").patch(f"/api{home}/entrants/e1", json={"withdrawn": True, "name": "Z"}).status_code == 403
    )
    assert player("A").post(f"{home}/entrants/e1/withdrawal").status_code == 303
    assert player("A").post(f"{home}/entrants/e1/withdrawal", data={"back": "1"}).status_code == 403
    assert player("B").patch(f"/api{home}/entrants/e2", json={"withdrawn": True}).status_code == 200
    assert event.tournament.active == []


def test_a_requested_bye_shows_and_can_be_cancelled(client, event, home):
    page = client.post(f"{home}/entrants/e1/byes", data={"round": "2", "points": "½"}, follow_redirects=True)
    assert "Round 2: a bye, worth ½" in page.text
    assert client.get(f"/api{home}").json["requested_byes"] == [{"round": 2, "entrant": "e1", "points": 0.5}]
    assert client.delete(f"/api{home}/rounds/2/byes/e1").json["requested_byes"] == []


def test_a_finished_round_robin_offers_no_further_round(store, client):
    event = Event(store, list("AB"), system=System.ROUND_ROBIN)
    event.enter(event.pair()[0], "draw")
    page = client.get(f"/tournaments/{event.id}").text
    assert "Pair round" not in page and "Finish the tournament" in page


def test_a_set_up_that_can_give_no_result_is_warned_of(client):
    for setup, warned in ((DUEL, False), (DUEL.replace("Scenario: first-time", ""), True)):
        page = client.post(NEW, data={"title": "Cup", "setup": setup}, follow_redirects=True)
        assert ("play can give no result" in page.text) is warned


def test_a_rosters_names_are_shown_first_and_survive_a_refused_form(store, client):
    for title, status in (("Cup", 200), ("", 422)):
        roster = (io.BytesIO(b"Spring Open\nName;Surname\nPlayer;One"), "roster.csv")
        page = client.post(NEW, data={"title": title, "names": "Typed", "roster": roster})
        assert (page.status_code, "Typed\nPlayer One</textarea>" in page.text) == (status, True)
        assert "Left out row 1" in page.text
    assert list_tournaments(store)[0] == []


def test_an_unclear_encoding_is_chosen_without_choosing_the_file_again(client):
    sheet = "round,player,opponent,result\n1,Tőnu,B,win".encode("cp1250")
    asked = client.post("/tournaments/import", data={"sheet": (io.BytesIO(sheet), "Spring.csv")})
    assert asked.status_code == 422 and "Tõnu" in asked.text and "Tőnu" in asked.text
    page = client.post(
        "/tournaments/import", data=hidden(asked) | {"encoding": "cp1250"}, follow_redirects=True
    )
    assert "<h1>Spring</h1>" in page.text and "Tőnu" in page.text
    assert client.post("/api/tournaments/import", data=sheet).status_code == 422
    assert (
        client.post("/api/tournaments/import?encoding=cp1250", data=sheet).json["entrants"][0]["name"]
        == "Tőnu"
    )


def test_the_projector_shows_the_figures_that_rank_teams(client):
    made = client.post("/api/tournaments/import", data="team,result,turns,objectives\nRed,loss,6,2").json
    page = client.get(f"/tournaments/{made['id']}/projector?show=standings").text
    assert "Objectives 2" in page and "Turns 6" in page
