import io
import re

import pytest

from adjudicator.services.tournaments import judge_desk
from adjudicator.services.tournaments.loading import get_tournament
from domain.game.ruling import Adopt, Penalise
from domain.tournament.terms import Criterion
from tests.adjudicator.services.tournaments.event import DUEL, Event

HOSTILE = "<b>=A</b>"


@pytest.fixture
def event(store):
    return Event(store, [HOSTILE, "B", "C", "D", "E"], conditions={"minutes": 45, "turn_limit": 8})


@pytest.fixture
def home(event):
    return f"/tournaments/{event.id}"


@pytest.fixture
def table(event):
    return event.pair([HOSTILE, "B"], "CD", "E", games=True)[0]


@pytest.fixture
def player(client_as, event):
    return lambda name: client_as("player", tournament_id=event.id, name=name)


def pages(home):
    tails = (
        "",
        "/standings",
        "/cross-table",
        "/entrants",
        "/entrants/e1",
        "/projector",
        "/projector?show=standings",
    )
    return [home + tail for tail in tails]


def test_every_page_draws_at_every_stage_with_names_as_text(client, client_as, player, event, home):
    def visit(*more):
        for visitor in (client, client_as(), player(HOSTILE)):
            for page in [
                *pages(home),
                *more,
                *([f"{home}/queue", f"{home}/settings"] if visitor is client else []),
            ]:
                response = visitor.get(page)
                assert response.status_code == 200 and HOSTILE not in response.text, page

    visit()
    table = event.pair([HOSTILE, "B"], "CD", "E", games=True)[0]
    tables = [*(f"{home}/rounds/1/tables/{number}" for number in (1, 2, 3)), f"/games/{table.game}/steps/0"]
    visit(*tables)
    event.log(table, "turn 1", "fr1 move A2", "fr1 move A3", "set result draw")
    event.rule(table, event.dispute(table), Penalise("attacker", 1), Adopt("melee.tie", "both"))
    event.dispute(table)
    event.do(judge_desk.penalise, "e1", "1", HOSTILE)
    visit(*tables)


@pytest.mark.parametrize(
    "sheet",
    ["team,result,turns\nRed,win,3\nBlue,loss,", "round,player,opponent,result\n2,A,B,win\n2,C,,absent"],
)
def test_an_imported_sheet_has_its_pages_and_can_go_on(client, sheet):
    made = client.post("/tournaments/import", data={"sheet": (io.BytesIO(sheet.encode()), "Spring.csv")})
    home = made.location.removesuffix("/standings")
    for page in [
        *pages(home),
        f"{home}/queue",
        f"{home}/settings",
        f"{home}/workbook.xlsx",
        f"{home}/results.csv",
    ]:
        assert client.get(page).status_code == 200, page
    assert client.get(f"{home}/settings?game=chess").status_code == 404
    number = client.get(f"/api{home}").json["paired"][-1] + 1
    assert client.post(f"{home}/rounds/{number}").status_code == 303
    assert "Enter a result" in client.get(f"{home}/rounds/{number}/tables/1").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rounds": "six"}, "whole number"),
        ({"setup": "nonsense"}, "Line 1"),
        ({"win": "0"}, "must score more"),
        ({"order": ["wins", "wins"]}, "twice"),
        ({"option:melee.tie": "perhaps"}, "melee.tie is"),
        ({"source": "nothing"}, "cannot be found"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(client, fields, cause):
    response = client.post(
        "/tournaments/new?game=trenches", data={"title": "Cup", "names": "Kept name"} | fields
    )
    assert response.status_code == 422 and cause in response.text and "Kept name" in response.text


def test_a_set_up_is_taken_from_an_example_with_its_scenario(store, client):
    form = {"title": "Cup", "source": "example-trenches-first-time-breakthrough"}
    made = client.post("/tournaments/new?game=trenches", data=form)
    conditions = get_tournament(store, made.location.rpartition("/")[2]).terms.conditions
    assert conditions.scenario == "first-time" and conditions.setup.startswith("map 9 by 12")


def test_players_confirm_only_their_own_result(client, player, event, home, table):
    event.play(table, "attacker")
    address, form = f"{home}/rounds/1/tables/1/confirmation", {"fingerprint": event.state().fingerprint}
    for stranger in (client, player("C")):
        assert stranger.post(address, data=form).status_code == 422
    assert player("B").post(address, data=form | {"entrant": "e1"}).status_code == 422
    assert player("B").post(address, data=form).status_code == 303
    assert event.state().confirmed_by == [event.entrant("B")]
    assert player("B").post(f"{home}/rounds/1/tables/2/result", data={"result": "draw"}).status_code == 403


def test_logging_the_last_step_records_the_result_with_its_seal(store, player, event, table):
    event.log(table, "turn 8")
    address, step = f"/api/games/{table.game}/steps", {"line": "finish", "revision": 1, "last_step": "s1"}
    assert player("C").post(address, json=step).status_code == 403
    assert player("B").post(address, json=step).status_code == 201
    assert event.state().table.receipt.seal == store.games.get(table.game).seal


def test_a_slip_opens_the_players_own_table_until_they_are_renamed(client, client_as, home, table):
    token = re.search(r"token=([\w-]+)", client.post(f"{home}/slips", data={"entrant": "e3"}).text)[1]
    phone = client_as()
    assert "Table 2, against" in phone.get(f"/join?token={token}", follow_redirects=True).text
    client.post(f"{home}/entrants/e3/name", data={"name": "Player C"})
    assert "Table 2, against" not in phone.get(home).text


def test_a_released_judge_loses_the_queue(client, client_as, home):
    token = re.search(r"token=([\w-]+)", client.post(f"{home}/judges", data={"judge": "Judge 1"}).text)[1]
    judge = client_as()
    judge.get(f"/join?token={token}")
    assert judge.get(f"{home}/queue").status_code == 200
    client.post(f"{home}/judges/release", data={"name": "Judge 1"})
    assert judge.get(f"{home}/queue").status_code == 401


def test_the_list_shows_only_what_the_visitor_may_see(client_as, player):
    assert "Club night" in player("B").get("/tournaments").text
    assert "Club night" not in client_as().get("/tournaments").text


def test_a_tournament_runs_through_the_api(client, client_as):
    terms = {
        "title": "Cup",
        "game": "The Trench Cleaners",
        "setup": DUEL,
        "minutes": 30,
        "scoring": {"win": 3},
    }
    made = client.post("/api/tournaments", json=terms | {"entrants": list("ABC")}).json
    api = f"/api/tournaments/{made['id']}"
    client.post(f"{api}/entrants", json={"names": ["D"]})
    assert client.patch(api, json={"scoring": {"draw": 1}}).json["scoring"] == {
        "win": 3,
        "draw": 1,
        "loss": 0,
        "bye": 1,
    }
    client.post(f"{api}/rounds", json={"number": 1, "tables": [["e1", "e2"], ["e3", "e4"]]})
    client.post(f"{api}/rounds/1/swaps", json={"one": "e1", "other": "e2"})
    client.put(f"{api}/rounds/1/tables/2/result", json={"result": "draw"})
    assert [bool(each["game"]) for each in client.post(f"{api}/rounds/1/games").json["tables"]] == [
        True,
        False,
    ]
    assert (
        client.post(f"{api}/rounds/1/clock", json={"action": "add", "minutes": 5}).json["seconds_left"]
        == 2100
    )
    conceded = client_as("player", tournament_id=made["id"], name="A").post(
        f"{api}/rounds/1/tables/1/concession"
    )
    assert conceded.json["result"] == "A conceded"
    for _ in range(2):
        client.post(
            f"{api}/penalties", json={"entrant": "e4", "points": 0.5, "reason": "Late.", "request": "r"}
        )
    assert client.get(f"{api}/queue").json["disputes"] == []
    client.put(f"{api}/finished", json={"finished": True})
    final = client.get(f"{api}/standings").json
    assert final["final"]
    assert [(row["player"], row["points"]) for row in final["standings"]] == [
        ("B", 3),
        ("C", 1),
        ("D", 0.5),
        ("A", 0),
    ]
    assert client.get("/api/tournaments").json["tournaments"][0]["finished"] is True


def test_the_api_names_a_sheets_bad_rows(client):
    sheet = "round,player,opponent,result\n1,A,B,win\n1,B,A,win"
    refused = client.post("/api/tournaments/import", data=sheet, content_type="text/csv")
    assert (refused.status_code, refused.json["errors"][0]["line"]) == (422, 3)


@pytest.mark.parametrize(
    ("setup", "warned"), [(DUEL, True), (DUEL.replace("Scenario: first-time", ""), False)]
)
def test_the_organiser_is_warned_of_a_setup_that_would_flag_every_game(client, setup, warned):
    form = {"title": "Club night", "setup": setup, "at_time": "both-lose", "system": "swiss"}
    form |= {"win": "1", "draw": "½", "loss": "0", "bye": "1"}
    page = client.post("/tournaments/new?game=trenches", data=form, follow_redirects=True)
    assert page.status_code == 200
    assert ("The set-up breaks a rule" in page.text) is warned


def test_slips_say_when_phones_cannot_open_them(app, client, home):
    assert "Phones cannot open these links" in client.post(f"{home}/slips").text
    app.config["SHARED_URL"] = "http://192.0.2.7:8000"
    assert "Phones cannot open these links" not in client.post(f"{home}/slips").text


def test_a_figure_that_is_no_number_is_named_and_kept(store, client):
    event = Event(store, ["Team Red"], game="sabotage", criteria=(Criterion("turns"),))
    event.pair()
    address = f"/tournaments/{event.id}/rounds/1/tables/1/result"
    page = client.post(address, data={"result": "win", "figure:turns": "ten"})
    assert page.status_code == 422
    assert "Under turns: “ten” is not a number." in page.text and 'value="ten"' in page.text
