"""Every route and method, tried by every kind of visitor. Each view is replaced by one that says "in"."""

import re
from functools import wraps

import pytest

from adjudicator.services.access.links import issue_link, revoke_link
from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.access.tokens import token_url
from adjudicator.store.codec import Stamp
from domain.access.aggregate import SERVER, Target
from tests.web.access.helpers import attach_game, bearer
from web.app import create_app

GAME, CUP = Target.game("ours"), Target.tournament("cup")
LINKS = {
    "owner": (SERVER, "owner"),
    "organiser": (SERVER, "organiser"),
    "judge": (GAME, "judge"),
    "player": (GAME, "player"),
    "spectator": (GAME, "spectator"),
    "cup organiser": (CUP, "organiser"),
    "cup judge": (CUP, "judge"),
    "entrant": (CUP, "player"),
    "other table": (CUP, "player"),
    "cup spectator": (CUP, "spectator"),
    "other game": (Target.game("theirs"), "judge"),
    "other cup": (Target.tournament("plate"), "organiser"),
    "revoked": (SERVER, "owner"),
}

EVERYBODY = {*LINKS, "nobody"}
CREATORS = EVERYBODY - {"spectator", "cup spectator", "revoked", "nobody"}
CUP_HOLDERS = {"owner", "cup organiser", "cup judge", "entrant", "other table", "cup spectator"}
HOLDERS = {"game": CUP_HOLDERS | {"judge", "player", "spectator"}, "tournament": CUP_HOLDERS}
ADMITTED = {
    ("game", "play"): {"owner", "cup organiser", "cup judge", "entrant", "judge", "player"},
    ("game", "judge"): {"owner", "cup organiser", "cup judge", "judge"},
    ("game", "organise"): {"owner", "cup organiser"},
    ("tournament", "play"): {"owner", "cup organiser", "cup judge", "entrant", "other table"},
    ("tournament", "judge"): {"owner", "cup organiser", "cup judge"},
    ("tournament", "organise"): {"owner", "cup organiser"},
    **{("server", need): {"owner", "organiser"} for need in ("play", "judge", "organise")},
}
ADMITTED_ANYWHERE = {"anyone": EVERYBODY, "read": EVERYBODY, "create": CREATORS, "owner": {"owner"}}

# The only routes that take a POST from a mere reader. None of them stores anything.
STATELESS = {
    "building.tap",
    "building.ask",
    "access.join",
    "access.sign_out",
    "questions.alter",
    "api_questions.ask",
}
STATELESS |= {"evidence.upload", "api_evidence.upload"}

# What these must need, whatever their code declares.
PINNED = {
    r"\w+ (/api)?/(access|links).*": "owner",
    r"\w+ .*_id>/(access|links).*": "organise",
    r"POST .*/(rulings?|rule)": "judge",
    r"POST /api/games": "create",
    r"POST /api/games/<game_id>/steps": "play",
    r"GET (/api)?/games/<game_id>/steps/<[\w:]+>": "read",
}


def routes(app):
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"OPTIONS", "HEAD"}):
            yield rule, method, getattr(app.view_functions[rule.endpoint], "need", None)


def address(rule):
    def argument(match):
        converter, name = match[1] or "", match[2]
        if converter.startswith("any("):
            return re.search(r"\(\W*([\w.-]+)", converter)[1]
        return {"game_id": GAME.id, "tournament_id": CUP.id}.get(name, "1")

    return re.sub(r"<(?:([^>]*):)?(\w+)>", argument, rule.rule)


def expected(rule, need, private):
    scopes = [scope for scope in HOLDERS if f"{scope}_id" in rule.arguments]
    admitted = ADMITTED_ANYWHERE.get(need) or ADMITTED[[*scopes, "server"][0], need]
    return admitted.intersection(*(HOLDERS[scope] for scope in scopes if private))


def test_every_route_declares_a_rule(app):
    assert [rule.rule for rule, _, need in routes(app) if need is None] == []


def test_no_route_that_stores_is_open_to_readers(app):
    writes = {
        rule.endpoint for rule, method, need in routes(app) if method != "GET" and need in ("anyone", "read")
    }
    assert writes - STATELESS == set()


def test_a_route_about_a_game_or_tournament_names_it_so_that_the_guard_sees_it(app):
    unguarded = re.compile(r"/games/<(?!(\w+:)?game_id>)|/tournaments/<(?!(\w+:)?tournament_id>)")
    assert [rule.rule for rule, _, _ in routes(app) if unguarded.search(rule.rule)] == []


def test_the_routes_that_matter_most_need_what_they_must(app):
    for rule, method, need in routes(app):
        for pattern, wanted in PINNED.items():
            if re.fullmatch(pattern, f"{method} {rule.rule}"):
                assert need == wanted, (method, rule.rule)


def test_a_route_with_no_rule_is_refused_even_to_the_owner(app, client_as):
    app.get("/forgotten")(lambda: "secret")
    answer = client_as("owner").get("/forgotten")
    assert (answer.status_code, "secret" in answer.text) == (403, False)


@pytest.mark.parametrize(("private", "by_cookie"), [(False, True), (True, False)])
@pytest.mark.parametrize("who", sorted(EVERYBODY))
def test_every_route_admits_just_those_it_should(store, who, private, by_cookie):
    app = create_app(store, {"TESTING": True, "WTF_CSRF_ENABLED": False})
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = wraps(view)(lambda **_: "in")
    attach_game(store, GAME.id, CUP.id, ["Entrant", "Team Red"], Stamp())
    set_visibility(store, CUP, "private" if private else "unlisted", Stamp())
    client = app.test_client()
    client.environ_base["HTTP_ACCEPT"] = "application/json"
    headers = {}
    if who in LINKS:
        issued = issue_link(store, *LINKS[who], who, Stamp())
        if by_cookie:
            cookie = create_app(store).test_client().get(token_url("", issued.token)).headers["Set-Cookie"]
            client.set_cookie(*cookie.partition(";")[0].split("="))
        else:
            headers = bearer(issued.token)
        if who == "revoked":
            revoke_link(store, SERVER, issued.link.id, Stamp())

    for number, (rule, method, need) in enumerate(routes(app)):
        # From many addresses, or the revoked token would meet the rate limit.
        client.environ_base["REMOTE_ADDR"] = f"127.0.0.{number // 50 + 1}"
        answer = client.open(address(rule), method=method, headers=headers)
        admitted = who in expected(rule, need, private)
        if who == "revoked" and headers and need != "anyone":
            admitted = False
        assert (answer.text == "in") == admitted, (method, rule.rule, answer.status_code)
        assert admitted or answer.status_code in (401, 403, 404), (method, rule.rule)
