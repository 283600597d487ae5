from html import unescape
from io import BytesIO

import pytest

from adjudicator.services.games.exchange import record_of
from adjudicator.services.games.listing import list_games
from tests.web.replay.records import played


def upload(client, data):
    return client.post("/games/new", data={"record": "typed", "file": (BytesIO(data), "game.txt")})


def stored(store):
    return [store.games.get(listed.id) for listed in list_games(store).games]


def test_a_pasted_record_opens_at_its_set_up(client, store, kind):
    page = client.post("/games/new", data={"record": played(kind)}, follow_redirects=True)
    (game,) = stored(store)
    assert page.request.path == f"/games/{game.id}/steps/0"
    assert game.title in page.text


def test_an_upload_is_read_in_any_usual_encoding(client, store, kind):
    text = played(kind).replace("Simulated", "Café").replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        assert upload(client, text.encode(encoding)).status_code == 303, encoding
    assert [game.title for game in stored(store)] == ["Café game, seed 1"] * 4


def test_every_bad_line_is_shown_with_its_number_and_the_text_is_kept(client, store, kind):
    text = f"\n{played(kind)}trun 9\n</textarea><b>x\n"
    last = text.count("\n")
    page = client.post("/games/new", data={"record": text})
    assert page.status_code == 422
    assert f"<b>Line {last - 1}</b> <code>trun 9</code>" in page.text
    assert f"<b>Line {last}</b> <code>&lt;/textarea&gt;&lt;b&gt;x</code>" in page.text
    # A browser drops the first line break of a text box, and the numbers must still be right.
    assert f">\n{text}</textarea>" in unescape(page.text)
    assert stored(store) == []


def test_a_refused_upload_comes_back_as_text_to_mend(client, kind):
    page = upload(client, f"{played(kind)}trun 9\n".encode("utf-16"))
    assert page.status_code == 422
    assert "trun 9\n</textarea>" in page.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7", "a PDF"), (b"\x89PNG\0" + b"x" * 99, "not a text file"), (b"", "is empty")],
)
def test_a_file_that_is_no_record_is_named_for_what_it_is(client, data, cause):
    page = upload(client, data)
    assert page.status_code == 422
    assert cause in page.text
    assert "typed</textarea>" in page.text


def test_an_empty_form_asks_for_a_record(client):
    page = client.post("/games/new", data={"record": " \n"})
    assert (page.status_code, "nothing to read" in page.text) == (422, True)


def test_the_sample_can_be_judged_as_it_stands(client, kind):
    page = client.get(f"/games/new?sample={kind}").text
    sample = unescape(page.split("<textarea")[1].split(">", 1)[1].split("</textarea>")[0])
    assert client.post("/api/games", data=sample, content_type="text/plain").json["game"] == kind


def test_downloads_are_the_record_and_an_export_that_is_known_again(client, store, game):
    record = client.get(f"/games/{game.id}/record")
    assert record.text == record_of(game)
    assert record.headers["Content-Disposition"] == "attachment; filename=simulated-game-seed-1.txt"
    export = client.get(f"/games/{game.id}/export").data
    assert "already here" in client.get(upload(client, export).location, follow_redirects=True).text
    assert len(stored(store)) == 1


@pytest.mark.parametrize(("title", "name"), [('../"; x=<y>', "x-y.txt"), ("***", "game.txt")])
def test_a_title_cannot_shape_the_download_header(client, kind, title, name):
    made = client.post("/api/games", data=played(kind).replace("Simulated game, seed 1", title))
    download = client.get(f"/games/{made.json['id']}/record")
    assert download.headers["Content-Disposition"] == f"attachment; filename={name}"
