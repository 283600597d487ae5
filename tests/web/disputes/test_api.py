import pytest

from adjudicator.services.games.exchange import import_record
from domain.game.ruling import LetStand
from tests.adjudicator.services.disputes.tables import MISS, disputed, lines, ruled, smoke


def test_from_a_dispute_to_a_ruling_and_its_appeal(store, client_as):
    game = import_record(store, smoke()).game
    red, blue = (client_as("player", game_id=game.id, name=name) for name in ("Red", "Blue"))
    judge = client_as("judge", game_id=game.id)
    base = f"/api/games/{game.id}"
    claim = {"party": "Red", "words": "A 3 hits.", "statement": "GUARD eliminated"}
    for _ in range(2):
        raised = red.post(
            f"{base}/disputes", json={"step": "s2", "revision": 1, "claim": claim, "request": "once"}
        )
        assert (raised.status_code, raised.json["id"]) == (201, "d1")
    at = f"{base}/disputes/d1"
    blue.post(f"{at}/claims", json={"claim": {"party": "Blue", "words": "Not in smoke."}})
    dispute = blue.post(f"{at}/comments", json={"text": "See the FAQ."}).json
    assert [(each["author"], each["statement"]) for each in dispute["claims"]] == [
        ("Red", "guard eliminated"),
        ("Blue", ""),
    ]
    assert blue.post(f"{at}/withdrawal", json={}).status_code == 422

    proposal = judge.get(f"{at}/proposal").json
    assert proposal["finding"] == "depends on a reading"
    assert [(each["value"], each["holds"]) for each in proposal["readings"]] == [("tile", True)]
    assert judge.post(f"{at}/rulings/preview", json=proposal["draft"]).status_code == 200

    adopt = {"kind": "adopt", "option": "smoke.to-hit", "value": "tile"}
    order = {
        "decision": "upheld",
        "reason": "The FAQ.",
        "remedies": [adopt, {"kind": "warning", "against": "Blue"}],
    }
    preview = judge.post(f"{at}/rulings/preview", json=order).json
    assert [step["kind"] for step in preview["differences"]["steps"]] == ["added", "rejudged"]
    order |= {name: preview[name] for name in ("revision", "last_step", "version")}
    assert red.post(f"{at}/rulings", json=order).status_code == 403
    ruling = judge.post(f"{at}/rulings", json=order).json
    assert (ruling["judge"], ruling["revision"], ruling["seal"]) == (
        "Judge",
        2,
        store.games.get(game.id).seal,
    )
    assert ruling["remedies"][1] == {"kind": "warning", "against": "Blue", "text": "A warning for Blue."}
    assert judge.post(f"{at}/rulings", json=order).status_code == 409
    assert judge.get(f"{base}/rulings/r1").json == ruling

    assert blue.post(f"{at}/appeal", json={"text": "No."}).json["status"] == "appealed"
    assert [(each["number"], each["status"]) for each in red.get(f"{base}/disputes").json["disputes"]] == [
        (3, "appealed")
    ]


def test_a_correction_is_previewed_stored_once_and_listed(store, client):
    game = import_record(store, MISS).game
    base = f"/api/games/{game.id}"
    body = {"reason": "It was a 5.", "changes": [{"step": "s2", "line": "fr1 fire de1 roll 5"}]}
    preview = client.post(f"{base}/corrections/preview", json=body).json
    assert [step["step_id"] for step in preview["differences"]["steps"]] == ["s2", "s3"]
    body |= {"revision": preview["revision"], "last_step": preview["last_step"]}
    assert [
        client.post(f"{base}/corrections", json=body | {"request": "a"}).json["number"] for _ in "12"
    ] == [2, 2]
    assert client.post(f"{base}/corrections", json=body).status_code == 409
    revision = client.get(f"{base}/revisions").json["revisions"][1]
    assert (revision["author"], revision["reason"]) == ("Owner", "It was a 5.")
    assert revision["changes"][0]["before"] == "fr1 fire de1 roll 3"
    assert lines(store.games.get(game.id))[1] == "fr1 fire de1 roll 5"


@pytest.mark.parametrize(
    "remedy",
    [
        {"kind": "dance"},
        {"kind": "penalty", "against": "Blue"},
        {"kind": "penalty", "against": "Blue", "points": 1.5},
        {"kind": "stand", "points": 1},
        {"kind": "correct", "step": "s2", "line": "x" * 3000},
        {"kind": "adopt", "option": "\ud800", "value": "\0"},
        {"kind": "result", "result": "\ud800"},
        {"kind": "warning", "against": "\ud800"},
        "stand",
    ],
    ids=range(9),
)
def test_a_bad_remedy_gets_a_clear_refusal(store, client, remedy):
    game = disputed(store, MISS, 3)
    order = {"decision": "upheld", "reason": "So.", "remedies": [remedy]}
    answer = client.post(f"/api/games/{game.id}/disputes/d1/rulings/preview", json=order)
    assert answer.status_code == 422
    assert answer.json["message"]


def test_precedents_come_only_from_games_that_the_visitor_may_list(store, client_as):
    mine, _ = (ruled(store, disputed(store, MISS, 3), LetStand(), rules=["fire.table"]) for _ in range(2))

    def found(client):
        return [each["game_id"] for each in client.get("/api/precedents?rule=fire.table").json["precedents"]]

    assert found(client_as()) == []
    assert found(client_as("judge", game_id=mine.id)) == [mine.id]
    assert len(found(client_as("owner"))) == 2
