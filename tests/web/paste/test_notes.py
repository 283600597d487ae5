import re
from html import unescape
from io import BytesIO

from adjudicator.analysis.causes import why
from adjudicator.analysis.notes import draft
from adjudicator.services.disputes.correcting import correct
from adjudicator.services.games import list_games
from adjudicator.services.games.exchange import import_record, record_of
from adjudicator.services.games.recording import log_step
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.game.ruling import Correct, Manner
from tests.adjudicator.analysis.notes.scoring import FIXTURES, text_of
from tests.web.replay.records import played

NOTES = text_of(FIXTURES / "factory" / "jottings.txt")
TABLE = (FIXTURES / "factory" / "table.txt").read_text("utf-8")


def box(page):
    return unescape(page.text.split("<textarea")[1].split(">", 1)[1].split("</textarea>")[0])


def choices(page):
    return [unescape(each) for each in re.findall(r'name="choice" value="([^"]*)"', page.text)]


def test_notes_are_drafted_and_shown_before_anything_is_stored(client, store):
    page = client.post("/games/new", data={"record": NOTES + "<b>nice</b> game\n"})
    assert (page.status_code, list_games(store).games) == (200, [])
    assert "<b>nice" not in page.text
    assert client.post("/games/new", data={"record": box(page)}).status_code == 303


def test_the_api_drafts_a_record_that_it_then_stores(client):
    drafted = client.post("/api/drafts", data=f"{TABLE}T1 Scout in at Road?", content_type="text/plain").json
    assert drafted["left"] == [
        {
            "line": TABLE.count("\n") + 1,
            "words": "Scout in at Road?",
            "readings": [["Scout move Road"]],
            "gap": True,
        }
    ]
    assert client.post("/api/games", data=drafted["record"], content_type="text/plain").status_code == 201
    refused = client.post("/api/drafts", data="T1 Scout in at Road", content_type="text/plain")
    assert (refused.status_code, "no set-up" in refused.text) == (422, True)


def test_unlinked_tiles_are_offered_their_links_once(client):
    record = TABLE.replace("link neighbours\n", "") + "turn 1\nScout move Road\nScout move Yard\n"
    assert 'data-mend="link neighbours"' in client.post("/games/new", data={"record": record}).text
    assert client.post("/games/new", data={"record": record, "mended": "yes"}).status_code == 303


def test_two_records_in_one_text_are_both_stored(client, store, kind):
    page = client.post("/games/new", data={"record": played(kind) * 2}, follow_redirects=True)
    assert "That held 2 games" in page.text
    assert len(list_games(store).games) == 2


def test_two_games_that_cannot_both_be_read_are_offered_one_at_a_time(client, store, kind):
    page = client.post("/games/new", data={"record": played(kind) + NOTES})
    assert "holds 2 games" in page.text
    assert (choices(page), list_games(store).games) == ([played(kind), NOTES], [])


def test_an_unclear_encoding_is_a_choice(client, store):
    record = TABLE.replace("Constructed notes of an evening", "Tõnu") + "turn 1\n"
    page = client.post("/games/new", data={"file": (BytesIO(record.encode("cp1252")), "game.txt")})
    (hungarian,) = (each for each in choices(page) if "Tőnu" in each)
    client.post("/games/new", data={"choice": hungarian})
    assert [game.title for game in list_games(store).games] == ["Tőnu"]


def test_the_board_is_drawn_at_the_cursor_despite_a_bad_line(client):
    text = f"{TABLE}turn 1\nScout mvoe Road\nGunner move Road\nGunner move Yard\n"
    sent = {"text": text, "line": TABLE.count("\n") + 3, "typed": "Gunner move Ro"}
    answer = client.post("/games/new/board", json=sent).json
    assert "Gunner move Road" in answer["caption"]
    assert (answer["stem"], answer["words"]) == ("Gunner move ", ["Road"])
    assert client.post("/games/new/board", json={"line": -1}).status_code == 400


def test_a_step_is_shown_with_the_notes_that_it_was_drafted_from(client, store):
    notes = "T1 Scout in at Road, then Yard\n<b>Gunner</b> is late\nGunner in at Road\nT2 Scout to Gate"
    game = import_record(store, draft(TABLE + notes).record).game
    log_step(store, game.id, "Gunner save", None, Stamp())

    def quoted(url):
        found = re.search(r"In the notes:</b> (.*?)</p>", client.get(f"/games/{game.id}/{url}").text)
        return found and found[1]

    first, last = "T1 Scout in at Road, then Yard", "T2 Scout to Gate"
    remark = "&lt;b&gt;Gunner&lt;/b&gt; is late"
    expected = [None, first, first, remark, "Gunner in at Road", None, last, None]
    assert [quoted(f"steps/{number}") for number in range(1, 9)] == expected
    assert quoted("corrections/new?step=s3") == first

    game = correct(store, game.id, [Correct("s2", "Scout move Ditch")], "Misread.", None, Stamp())
    assert [quoted(f"steps/{number}") for number in range(1, 9)] == expected
    game = correct(store, game.id, [Correct("s2", manner=Manner.RETRACT)], "Never was.", None, Stamp())
    assert [quoted(f"steps/{number}") for number in range(2, 8)] == expected[2:]
    assert [step.quotes for step in check(record_of(game)).timeline] == [
        each.quotes for each in game.timeline
    ]


def test_why_and_a_correction_are_no_surer_than_the_notes(client, store):
    game = import_record(store, draft(NOTES).record).game
    options = check(record_of(game)).options
    assert "his mask saves him" in why(game.timeline, options, "mauser-1 eliminated", 13).because[0].text
    assert why(game.timeline, options, "smoke at Dock").because[0].text.startswith("As far as the record")

    form = {"step": f"s{game.timeline.last - 1}", "manner": "retract", "line": "", "reason": "Never was."}
    preview = client.post(f"/games/{game.id}/corrections", data=form | {"do": "preview"})
    assert "are given as last known" in preview.text
