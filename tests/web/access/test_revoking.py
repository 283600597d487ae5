"""Revoking a link from one game, and what is left of it."""

import pytest

from adjudicator.services.access import access_of, link_of
from adjudicator.services.games.recording import start_game
from adjudicator.services.tournaments.organising import create_tournament
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.access.aggregate import Target
from domain.tournament.terms import Terms
from tests.web.access.helpers import RECORD, attach_game, bearer
from tests.web_fixtures import token_for
from web.http.guard import stamp, visitor


@pytest.fixture
def player(app, store):
    """Makes a link, and with it a private game. Gives a client, the link's id and that game's."""

    def player(role="player", **where):
        token, client = token_for(store, role, **where), app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        own = client.post("/api/games", data=RECORD).json["id"]
        assert client.put(f"/api/games/{own}/access", json={"visibility": "private"}).status_code == 200
        return client, link_of(store, token).id, own

    return player


def logs(client, game_id):
    game = client.get(f"/api/games/{game_id}").json
    body = {"line": 'note "x"', "revision": 1, "last_step": game.get("last_step", "s2")}
    return client.post(f"/api/games/{game_id}/steps", json=body).status_code == 201


def test_a_player_revoked_from_one_game_keeps_those_that_they_made(client, player, game_id):
    theirs, link, own = player(game_id=game_id)
    assert client.delete(f"/api/games/{game_id}/links/{link}").json["revoked"]
    assert (logs(theirs, game_id), logs(theirs, own)) == (False, True)
    assert [game["id"] for game in theirs.get("/api/games").json["games"]] == [own]
    assert theirs.get(f"/games/{own}/access").status_code == 200
    assert theirs.post("/api/games", data=RECORD).status_code == 403

    assert "Made this game" in client.get(f"/games/{own}/access").text
    assert client.post(f"/games/{own}/access", data={"do": "revoke", "link": link}).status_code == 303
    assert theirs.get(f"/api/games/{own}").status_code == 401


def test_revoking_a_maker_from_their_game_leaves_them_the_one_they_were_invited_to(client, player, game_id):
    theirs, link, own = player(game_id=game_id)
    client.delete(f"/api/games/{own}/links/{link}")
    assert (logs(theirs, game_id), theirs.get(f"/api/games/{own}").status_code) == (True, 404)


def test_a_servers_link_is_revoked_whole(client, player):
    theirs, link, own = player("organiser")
    assert "no longer open the games" in client.get(f"/access?revoke={link}").text
    client.delete(f"/api/links/{link}")
    assert theirs.get(f"/api/games/{own}").status_code == 401


def test_a_player_revoked_from_a_tournament_loses_the_game_that_they_brought_to_it(client, store, player):
    cup = create_tournament(store, Terms("Cup", ""), ["Player", "Other"], Stamp()).id
    theirs, link, brought = player(tournament_id=cup)
    elsewhere = theirs.post("/api/games", data=RECORD).json["id"]
    attach_game(store, brought, cup, ["Player"], Stamp())
    client.delete(f"/api/tournaments/{cup}/links/{link}")
    assert (logs(theirs, brought), logs(theirs, elsewhere)) == (False, True)


def test_revoking_is_confirmed_first_and_says_who_can_still_read(client, client_as, store, player, game_id):
    _, link, _ = player(game_id=game_id)
    page = f"/games/{game_id}/access"
    asked = client.get(f"{page}?revoke={link}").text
    assert "can still read it by its address" in asked and "keep the game that" in asked
    assert not access_of(store).links[link].revoked
    assert (
        "can still read it"
        in client.post(page, data={"do": "revoke", "link": link}, follow_redirects=True).text
    )
    assert "revoked already" in client.get(f"{page}?revoke={link}", follow_redirects=True).text
    shut = client.post(
        page, data={"do": "revoke", "link": link, "visibility": "private"}, follow_redirects=True
    )
    assert "can still read it" not in shut.text
    assert client_as().get(f"/api/games/{game_id}").status_code == 404


@pytest.mark.parametrize(("source", "copy"), [("private", "private"), ("public", "unlisted")])
def test_a_game_made_from_a_private_one_is_private(app, client, store, game_id, source, copy):
    client.put(f"/api/games/{game_id}/access", json={"visibility": source})
    with app.test_request_context(headers=bearer(token_for(store, "player", game_id=game_id))):
        made = start_game(store, check(RECORD), stamp(like=game_id))
    assert access_of(store).visibility_of(Target.game(made.id)) == copy


def test_an_unlisted_game_is_named_only_to_those_with_a_link(app, store, game_id, other_game_id):
    with app.test_request_context(headers=bearer(token_for(store, "spectator", game_id=game_id))):
        assert (visitor().knows(game_id), visitor().knows(other_game_id)) == (True, False)
