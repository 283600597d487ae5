import gzip

import pytest
from flask import request
from freezegun import freeze_time

from adjudicator.engine import limits
from adjudicator.services.games.recording import Seen, log_step
from tests.web.access.helpers import bearer, csrf_token
from tests.web_fixtures import token_for
from web.app import create_app
from web.http.context import store as current_store
from web.http.guard import Need, allow, stamp
from web.http.security import FORM_BYTES

LINK = {"name": "Organiser", "role": "organiser"}


def test_a_cookie_needs_a_csrf_token_and_a_bearer_token_does_not(store):
    client, token = create_app(store).test_client(), token_for(store, "owner")
    unsigned = client.post("/api/links", json=LINK)
    assert (unsigned.status_code, unsigned.headers["WWW-Authenticate"][:6]) == (401, "Bearer")
    assert client.post("/api/links", json=LINK, headers=bearer(token)).status_code == 201
    client.get(f"/join?token={token}")
    assert client.post("/api/links", json=LINK).status_code == 400
    assert "reload the page" in client.post("/access", data=LINK).text
    assert client.post("/api/links", json=LINK, headers=bearer("wrong")).status_code == 401
    assert (
        client.post("/api/links", json=LINK, headers={"X-CSRFToken": csrf_token(client)}).status_code == 201
    )


def test_a_page_left_open_for_days_can_still_write(store):
    client = create_app(store).test_client()
    client.get(f"/join?token={token_for(store, 'owner')}")
    form = LINK | {"csrf_token": csrf_token(client)}
    with freeze_time() as clock:
        clock.tick(3 * 24 * 3600)
        assert client.post("/access", data=form).status_code == 200


@pytest.mark.parametrize("path", ["/sign-in", "/nowhere", "/api/links", "/static/access/static/access.css"])
def test_every_answer_carries_the_policy(client_as, path):
    headers = client_as().get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")


def test_cookies_are_secure_behind_tls(app, store):
    for path in ("/sign-in", f"/join?token={token_for(store, 'owner')}"):
        answer = app.test_client().get(path, base_url="https://localhost")
        assert "Secure" in answer.headers["Set-Cookie"] and "Strict-Transport-Security" in answer.headers


def test_wrong_tokens_are_limited_without_shutting_the_club_out(app, store):
    client = app.test_client()
    statuses = [client.get("/api/me", headers=bearer(f"wrong{n}")).status_code for n in range(61)]
    assert statuses == [401] * 60 + [429]
    refused = client.get("/join?token=wrong")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    assert "Wait a minute" in refused.text
    assert client.get(f"/join?token={token_for(store, 'owner')}").status_code == 303


def test_heavy_requests_are_limited_only_for_those_with_no_link(app, client_as):
    app.get("/heavy")(allow(Need.ANYONE, heavy=True)(lambda: "done"))
    stranger = client_as()
    assert [stranger.get("/heavy").status_code for _ in range(601)][-2:] == [200, 429]
    assert stranger.get("/health").status_code == client_as("owner").get("/heavy").status_code == 200


def test_only_an_import_may_be_larger_than_a_pasted_record(app, client_as):
    for need in (Need.ANYONE, Need.CREATE):
        app.post(f"/{need}", endpoint=need)(allow(need)(lambda: str(len(request.form["text"]))))
    client, largest = client_as("owner"), "é" * (limits.RECORD_BYTES // 2)
    form = {"content_type": "application/x-www-form-urlencoded"}
    assert (
        client.post("/anyone", data={"text": largest}, content_type="multipart/form-data").status_code == 200
    )
    refused = client.post("/anyone", data="text=" + "x" * FORM_BYTES, **form)
    assert refused.status_code == 413 and "5 MB" in refused.text
    assert client.post("/create", data="text=" + "x" * FORM_BYTES, **form).text == str(FORM_BYTES)


def test_what_a_database_cannot_hold_is_kept_out(app, client_as):
    app.post("/echo")(allow(Need.ANYONE)(lambda: request.args["a"] + request.form["b"]))
    client = client_as("owner")
    for kind in ("application/x-www-form-urlencoded", "multipart/form-data"):
        assert client.post("/echo?a=x%00", data={"b": "y\0"}, content_type=kind).text == "x\ufffdy\ufffd"
    assert client.get("/games/a%00b/access").status_code == 404
    for body in ("{", "[" * 100_000, b"\xff"):
        assert client.post("/api/links", data=body, content_type="application/json").status_code == 400


def test_a_stale_write_is_told_the_newer_steps(app, client_as, store, game_id):
    seen = Seen.of(store.games.get(game_id))
    write = allow(Need.OWNER)(lambda: log_step(current_store(), game_id, "turn 2", seen, stamp()).id)
    app.post("/api/write")(write)
    client = client_as("owner")
    client.post("/api/write")
    answer = client.post("/api/write")
    assert (answer.status_code, answer.json["revision"]) == (409, 1)
    assert [(step["id"], step["text"]) for step in answer.json["steps"]] == [
        (answer.json["last_step"], "turn 2")
    ]


def test_a_fault_shows_no_traceback(store):
    app = create_app(store)
    app.get("/fault")(allow(Need.ANYONE)(lambda: 1 / 0))
    answer = app.test_client().get("/fault")
    assert answer.status_code == 500 and "fault of its own" in answer.text and "Zero" not in answer.text


def test_text_is_compressed_for_those_who_ask(client):
    for path in ("/sign-in", "/static/http/static/base.css"):
        packed = client.get(path, headers={"Accept-Encoding": "gzip"})
        assert len(gzip.decompress(packed.data)) == len(client.get(path).data) > packed.content_length


def test_health_and_pages_follow_the_store(client, store):
    path = store.database.path
    assert client.get("/health").json == {"status": "ok"}
    aside = path.rename(path.with_suffix(".aside"))
    assert [client.get(each).status_code for each in ("/health", "/access", "/api/links")] == [503] * 3
    aside.rename(path)
    assert client.get("/health").status_code == client.get("/access").status_code == 200
