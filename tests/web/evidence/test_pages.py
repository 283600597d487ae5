from io import BytesIO

import pytest

from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.evidence.receipts import Receipt
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from tests.accessibility import assert_usable
from tests.adjudicator.services.evidence.events import cut_after, played_event, reseal, run_sql, titled
from tests.games import simulated
from tests.web_fixtures import PHONE


def test_the_pages_name_an_altered_event_and_give_no_receipt_for_it(store, client, client_as):
    game = titled(store, "<b>Raid</b>")
    assert Receipt.of(game).text in client_as().get(f"/games/{game.id}/verify").text
    run_sql(store, "DELETE FROM {events} WHERE originator_version = 9")
    for address in ("/verify/store", f"/games/{game.id}/verify"):
        page = client.get(address).text
        assert "Event 9 (step" in page
        assert "<b>Raid" not in page
        assert "Receipt for" not in page
        assert client.get(f"/api{address}").json["faults"][0]["event"] == 9
    assert client_as("organiser").get("/verify/store").status_code == 403


def test_anybody_may_upload_an_export_and_nothing_is_stored(store, client_as):
    exported = export_game(store, titled(store, "Raid").id)
    visitor, head = client_as(), store.journal.head()
    for text, sound in ((exported, True), (exported.replace("Title: Raid", "Title: Rout"), False)):
        page = visitor.post("/verify", data={"file": (BytesIO(text.encode()), "raid.txt")})
        assert ("is sound" in page.text) == visitor.post("/api/verify", data=text).json["sound"] == sound
    assert store.journal.head() == head


def test_bad_input_is_explained_and_what_was_typed_is_kept(client):
    page = client.post("/verify", data={"receipt": "half a receipt"})
    assert (page.status_code, "half a receipt" in page.text) == (422, True)
    assert client.post("/verify").status_code == 422
    assert "neither" in client.post("/verify", data={"file": (BytesIO(b"hello"), "a.txt")}).text
    assert client.post("/api/verify", data=b"hello").status_code == 422
    for address in (
        "/games/none/verify",
        "/games/access/verify",
        "/tournaments/none/verify",
        "/games/x/dice",
    ):
        assert client.get(address).status_code == 404


def test_the_link_of_a_receipt_catches_resealing(store, client_as):
    game, visitor = titled(store, "Raid"), client_as()
    link = visitor.get(f"/api/games/{game.id}/receipt").json["url"]
    assert "is sound" in visitor.get(link).text
    reseal(store, game.id, b"Raid", b"Rout")
    assert "sealed anew" in visitor.get(link).text


def test_a_receipt_tells_a_stranger_nothing_of_a_private_game(store, client_as):
    game = titled(store, "Raid")
    set_visibility(store, Target.game(game.id), "private", Stamp())
    receipts = (Receipt.of(game), Receipt(game.id, 0, game.version, game.seal))

    def answers():
        return [
            client_as().get("/api/verify/receipt", query_string={"receipt": each.text}).json
            for each in receipts
        ]

    private = answers()
    cut_after(store, game.id, 0)
    assert private == answers()


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_only_judges_see_a_players_dice(store, client_as, prefix):
    event = played_event(store, 2, 1)
    player = client_as("player", tournament_id=event.id, name="Player 1")
    judge = client_as("judge", tournament_id=event.id)
    for address in (f"{prefix}/tournaments/{event.id}/dice", f"{prefix}/games/{event.games[0]}/dice"):
        public = player.get(address).text
        assert "too few rolls to judge" in public
        assert "/players" not in public
        assert "Player 2" not in public
        assert [each.get(f"{address}/players").status_code for each in (player, judge)] == [403, 200]


def test_a_player_on_a_phone_keeps_a_receipt_and_checks_it(store, site, open_page):
    event = played_event(store, 2, 1, steps=200)
    page = open_page(site.link("judge", tournament_id=event.id), PHONE)

    for address in ("verify", "dice", "dice/players"):
        page.goto(f"/tournaments/{event.id}/{address}")
        assert_usable(page)
    page.goto(f"/tournaments/{event.id}/rounds/1/tables/1")
    kept = page.locator(".receipt-text").inner_text()
    assert page.get_by_role("img", name="QR code of this receipt").is_visible()
    page.goto("/verify")
    assert_usable(page)
    page.get_by_label("A receipt").fill(kept)
    page.get_by_role("button", name="Verify", exact=True).click()
    assert "is sound" in page.locator("h1").inner_text()


def test_a_loaded_die_is_called_unusual_and_nobody_is_accused(store, client_as):
    setup = simulated("trenches", 5).partition("\nturn 1")[0]
    turns = "".join(
        f"\nturn {number}\nevent roll {9 if number % 2 else number % 10}" for number in range(1, 81)
    )
    game = import_record(store, setup + turns).game
    page = client_as().get(f"/games/{game.id}/dice").text
    for said in (
        "rolls are unusual",
        "no finding against anybody",
        "at most 1 time in 100",
        "once in a million",
    ):
        assert said in page
    (faces,) = client_as().get(f"/api/games/{game.id}/dice").json["subjects"][0]["faces"]
    assert (faces["outcome"], faces["expected"], faces["counts"][9]) == (
        "unusual",
        8,
        {"face": 9, "count": 40},
    )


def test_a_tournaments_evidence_gives_no_private_game_away(client, client_as, store):
    event, stranger = played_event(store, players=2, rounds=1), client_as()
    (game_id,) = event.games
    client.put(f"/api/games/{game_id}/access", json={"visibility": "private"})
    dice = [
        each.get(f"/api/tournaments/{event.id}/dice").json["subjects"][0]["dice"]
        for each in (stranger, client)
    ]
    assert dice[0] == 0 < dice[1]
    assert stranger.get(f"/api/tournaments/{event.id}/archive").status_code == 403
    reseal(store, game_id, b"Judge", b"Owner")
    for path in (f"/api/tournaments/{event.id}/verify", f"/tournaments/{event.id}/verify"):
        told = stranger.get(path).text
        assert ("does not verify" in told, game_id in told, game_id in client.get(path).text) == (
            True,
            False,
            True,
        )
