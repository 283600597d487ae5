import pytest

from adjudicator.titles.records import check
from tests.web.replay.records import played, with_mistakes


def post(client, record):
    return client.post("/api/games", data=record, content_type="text/plain")


def test_a_posted_record_gives_each_step_as_check_does(client, kind):
    text = with_mistakes(kind)[0]
    flagged = [number for number, step in enumerate(check(text).steps, 1) if step.verdict.flagged]
    made = post(client, text)
    assert made.status_code == 201
    assert made.location == made.json["url"] == f"/games/{made.json['id']}"
    assert made.json["flagged"] == flagged
    for checked in check(text).as_json()["steps"]:
        step = client.get(f"/api/games/{made.json['id']}/steps/{checked['step']}").json
        assert {key: step[key] for key in checked} == checked
        assert step["position"]["turn"] == checked["turn"]
    assert (step["position"]["result"] or None) == made.json["result"]


def test_a_step_says_who_logged_it_and_the_set_up_is_step_0(client, game):
    step = client.get(f"/api/games/{game.id}/steps/0").json
    assert (step["id"], step["revision"], step["author"], step["time"]) == ("setup", 1, "Owner", game.started)
    assert (step["line"], step["position"]["turn"]) == (None, 0)


def test_what_is_not_there_is_not_found_in_json(client, game):
    for path in ("/steps/9999", "/steps/-1", "/steps/1?revision=2", "?revision=0", "x"):
        answer = client.get(f"/api/games/{game.id}{path}")
        assert (answer.status_code, answer.is_json) == (404, True), path


def test_an_unreadable_record_gets_its_lines_and_stores_nothing(client, kind):
    text = played(kind) + "trun 9\n"
    answer = post(client, text)
    assert answer.status_code == 422
    assert answer.json["errors"] == check(text).as_json()["errors"] != []
    assert client.get("/api/games").json["games"] == []


@pytest.mark.parametrize("body", [b"", b"%PDF-1.7", b"\xff\xfe\0\0\1", b'{"record": "Game: chess"}'])
def test_a_body_that_is_no_record_is_refused_with_errors(client, body):
    answer = post(client, body)
    assert answer.status_code == 422
    assert answer.json["errors"][0]["message"]


def test_the_list_and_the_game_agree(client, game, kind):
    (listed,) = client.get(f"/api/games?game={kind}&q=simulated").json["games"]
    assert listed.items() <= client.get(f"/api/games/{game.id}").json.items()
    assert client.get("/api/games?flagged=true").json["games"] == []


def test_an_export_posted_back_is_the_same_game(client, game):
    again = post(client, client.get(f"/api/games/{game.id}/export").data)
    assert (again.status_code, again.json["id"], again.json["seal"]) == (200, game.id, game.seal)
