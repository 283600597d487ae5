import pytest
from click.testing import CliRunner

from adjudicator.cli import cli
from adjudicator.services.access.links import issue_link, link_of
from adjudicator.services.access.loading import access_of
from adjudicator.services.access.tokens import key_of
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.tournaments.organising import create_tournament
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.access.aggregate import ACCESS_ID, Target
from domain.tournament.terms import Terms
from tests.web.access.helpers import RECORD, bearer, csrf_token
from tests.web_fixtures import token_for
from web.app import create_app


def test_a_link_is_exchanged_for_a_cookie_and_can_be_opened_again(app, store, game_id):
    token = token_for(store, "player", game_id=game_id, name="Table 3")
    head = store.journal.head()
    for _ in range(2):
        client = app.test_client()
        answer = client.get(f"/join?token={token}")
        assert (answer.status_code, answer.location) == (303, f"/games/{game_id}")
        cookie = answer.headers["Set-Cookie"]
        assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
        assert token not in cookie and "Secure" not in cookie
        assert client.get("/api/me").json["name"] == "Table 3"
    assert store.journal.head() == head


def test_neither_a_token_nor_its_cookie_is_stored_or_exported(store, game_id):
    token = token_for(store, "judge", game_id=game_id)
    stored = repr([store.database.rows(f"SELECT * FROM {table}") for table in ("secrets", "stored_events")])
    for text in (stored, export_game(store, game_id)):
        assert token not in text and key_of(token) not in text


def test_sign_ins_forms_and_revocations_hold_across_servers(location):
    with Store(location) as one, Store(location) as two:
        first, second = create_app(one).test_client(), create_app(two).test_client()
        game_id = import_record(one, RECORD).game.id
        first.get(f"/join?token={token_for(one, 'owner')}")
        form = {"csrf_token": csrf_token(first), "name": "Player\0 7", "role": "player"}
        for name in (first.application.config[key] for key in ("LINKS_COOKIE_NAME", "SESSION_COOKIE_NAME")):
            second.set_cookie(name, first.get_cookie(name).value)
        assert second.post(f"/games/{game_id}/access", data=form).status_code == 200

        issued = issue_link(two, Target.game(game_id), "judge", "Judge", Stamp())
        assert first.get("/api/me", headers=bearer(issued.token)).json["name"] == "Judge"
        second.post(f"/games/{game_id}/access", data=form | {"do": "revoke", "link": issued.link.id})
        assert first.get("/api/me", headers=bearer(issued.token)).status_code == 401


def test_the_api_hands_out_lists_and_revokes(client, app, game_id, other_game_id):
    links = f"/api/games/{game_id}/links"
    made = client.post(links, json={"name": "  Table   3 ", "role": "player"})
    assert (made.status_code, made.json["name"], made.json["issued_by"]) == (201, "Table 3", "Owner")
    assert app.test_client().get(made.json["url"]).status_code == 303
    assert made.json["token"] not in client.get(links).text
    assert client.delete(f"/api/games/{other_game_id}/links/{made.json['id']}").status_code == 404
    assert client.delete(f"{links}/{made.json['id']}").json["revoked_by"] == "Owner"
    assert app.test_client().get(made.json["url"]).status_code == 401
    assert client.get("/api/games/missing/links").status_code == 404


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("", "player"),
        ("\u200b", "player"),
        ("x" * 61, "player"),
        ("owner", "judge"),
        ("Team\u202eRed", "player"),
        ("Team\0Red", "player"),
        ("Team \ud800", "player"),
        ("Team Red", "owner"),
        ("Team Red", "organiser"),
    ],
)
def test_a_bad_name_or_role_is_refused(client, store, game_id, name, role):
    answer = client.post(f"/api/games/{game_id}/links", json={"name": name, "role": role})
    assert answer.status_code == 422 and answer.json["message"]
    assert access_of(store).links_to(Target.game(game_id)) == []


def test_a_refused_form_keeps_what_was_typed(client, game_id):
    name = "<b>" + "x" * 60
    answer = client.post(f"/games/{game_id}/access", data={"name": name, "role": "judge"})
    assert answer.status_code == 422
    assert f'value="&lt;b&gt;{"x" * 60}"' in answer.text and 'value="judge" checked' in answer.text


def test_a_browser_holds_several_links_and_writes_in_the_name_that_allows_it(
    app, store, game_id, other_game_id
):
    client = app.test_client()
    names = {game_id: "Table 1", other_game_id: "Table 2"}
    for each, name in names.items():
        client.get(f"/join?token={token_for(store, 'player', game_id=each, name=name)}")
    for each, name in names.items():
        step = {"line": "turn 2", "revision": 1, "last_step": store.games.get(each).last_step}
        assert client.post(f"/api/games/{each}/steps", json=step).status_code == 201
        assert store.games.get(each).timeline.step(3).author == name

    newest = client.get("/api/me").json["links"][0]
    client.post("/sign-out", data={"link": newest["id"]})
    assert client.get("/api/me").json["name"] == "Table 1"
    client.post("/sign-out")
    assert client.get("/api/me").json["links"] == []


def test_a_link_for_phones_has_their_address(store, game_id):
    client = create_app(store, {"SHARED_URL": "http://192.0.2.7:8000"}).test_client()
    body, owner = {"name": "Table 3", "role": "player"}, bearer(token_for(store, "owner"))
    url = client.post(f"/api/games/{game_id}/links", json=body, headers=owner).json["url"]
    assert url.startswith("http://192.0.2.7:8000/join?token=")


def test_the_token_command_prints_a_token_and_then_its_link(store):
    first, link = CliRunner().invoke(cli, ["token"]).output.splitlines()
    assert link == f"http://127.0.0.1:8000/join?token={first}"
    assert link_of(store, first).role == "owner"
    second = CliRunner().invoke(cli, ["token", "--revoke-others"]).output.split()[0]
    assert link_of(store, second) and not link_of(store, first)


def test_a_snapshot_holds_all_of_access(client, store, game_id):
    client.put(f"/api/games/{game_id}/access", json={"visibility": "public"})
    store.snapshots.save(access_of(store))
    assert store.snapshots.load(ACCESS_ID) == access_of(store)


def test_a_tournaments_share_page_warns_of_a_player_who_is_not_an_entrant(client, store):
    tournament = create_tournament(store, Terms("Spring cup"), ["Team Red", "Team Blue"], Stamp())
    page = f"/tournaments/{tournament.id}/access"
    assert "Spring cup" in client.get(page).text
    assert "No entrant has" not in client.post(page, data={"name": "team red", "role": "player"}).text
    assert "No entrant has" in client.post(page, data={"name": "Team Green", "role": "player"}).text
