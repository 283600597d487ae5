import json
import re
from html import unescape

import pytest

import adjudicator
from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.games import import_record, record_of
from adjudicator.services.games.revising import Insert, Replace, Retract
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target, Visibility
from tests.adjudicator.analysis.review.records import DEPOT, example, lines
from tests.adjudicator.services.evidence.events import played_event
from tests.web.replay.records import amend, offline_slots
from tests.web_fixtures import PHONE


def make(store, game, visibility):
    set_visibility(store, Target.game(game.id), Visibility(visibility), Stamp())


def previews(page):
    return {
        name: unescape(value) for name, value in re.findall(r'property="og:(\w+)" content="(.*?)"', page.text)
    }


def test_the_api_gives_what_the_command_gives(client, game):
    assert client.get(f"/api/games/{game.id}/review").json == adjudicator.review(record_of(game)).as_json()


def test_the_page_tells_all_of_the_review_and_each_link_leads_somewhere(client, game):
    page, review = client.get(f"/games/{game.id}/review").text, adjudicator.review(record_of(game))
    for told in (*review.turns, *review.moments, *review.luck, *review.costs):
        assert told.text in unescape(page)
    assert page.count('class="diagram') == page.count("/what-if?") == len(review.moments)
    addresses = set(re.findall(r'href="(/games/[^"]+)"', page))
    for address in sorted(addresses)[::4]:
        assert client.get(unescape(address)).status_code == 200, address


def test_the_review_is_offered_first_once_a_game_ends(client, store, game):
    playing = import_record(store, lines(DEPOT, "turn 1")).game
    assert "Review this game" in client.get(f"/games/{game.id}", follow_redirects=True).text
    assert "Review this game" not in client.get(f"/games/{playing.id}", follow_redirects=True).text
    assert "No result yet" in client.get(f"/games/{playing.id}/review").text


def test_the_review_follows_a_correction_and_an_earlier_revision_keeps_its_own(client, store):
    record = lines(DEPOT + "enemy m1 mauser at Lane\n", "turn 1", "Scout shoot Lane with colt roll 6")
    game = import_record(store, record).game
    before = client.get(f"/api/games/{game.id}/review").json
    amend(store, game, Replace("s2", "Scout shoot Lane with colt roll 1"))
    after = client.get(f"/api/games/{game.id}/review").json
    assert [(each["turns"][0]["text"], each["luck"][0]["hits"]) for each in (before, after)] == [
        ("Scout eliminates m1.", 1),
        ("Scout misses once.", 0),
    ]
    assert client.get(f"/api/games/{game.id}/review?revision=1").json == before
    assert "Scout eliminates m1." in client.get(f"/games/{game.id}/review?revision=1").text


def test_pages_of_steps_cover_the_game_once(client, store, game):
    address, steps = f"/api/games/{game.id}/steps?limit=30", []
    while address:
        page = client.get(address).json
        steps, address = steps + page["steps"], page["next"]
        amend(store, game, Insert("s1", 'note "meanwhile"'))
    assert [step["text"] for step in steps] == [step.text for step in game.timeline.outline[1:]]
    assert client.get(f"/api/games/{game.id}/steps?start=999").json["steps"] == []
    assert client.get(f"/api/games/{game.id}/steps?limit=0").status_code == 422


def test_links_carry_a_preview_unless_the_game_is_private(app, client, client_as, store, game):
    app.config["SHARED_URL"] = "https://club.example"
    stranger, pages = (
        client_as(),
        (f"/games/{game.id}", f"/games/{game.id}/review", f"/games/{game.id}/steps/18"),
    )
    whole, review, step = (previews(stranger.get(each, follow_redirects=True)) for each in pages)
    assert whole == review and whole["description"].startswith("The commandos win.")
    assert step["title"] == f"{game.title}, step 18" and step["description"].startswith("Illegal: Crab move")
    picture = stranger.get(step["image"].removeprefix("https://club.example"))
    assert picture.data[16:24] == (1200).to_bytes(4) + (630).to_bytes(4)
    assert picture.headers["Cross-Origin-Resource-Policy"] == "cross-origin"
    assert "https://club.example/games/" in stranger.get(f"/api/games/{game.id}/report").text

    make(store, game, "private")
    assert [previews(client.get(each, follow_redirects=True)) for each in pages] == [{}] * 3
    assert game.id not in client.get(f"/api/games/{game.id}/report?format=bbcode").text
    for address in (f"/games/{game.id}/preview.png", f"/api/games/{game.id}/steps/1/picture.svg"):
        assert stranger.get(address).status_code == 404
        assert client.get(address).headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_a_comment_shows_in_the_replay_the_review_the_report_and_the_offline_file(client_as, game):
    player, words = client_as("player", game_id=game.id), "<b>Bold</b> play"
    sent = player.post(f"/games/{game.id}/comments", data={"step": "s30", "text": words})
    assert sent.location == f"/games/{game.id}/steps/30"
    reader = client_as()
    for address in (sent.location, f"/games/{game.id}/review", f"/api/games/{game.id}/report"):
        assert "&lt;b&gt;Bold&lt;/b&gt; play" in reader.get(address).text
    assert "&lt;b&gt;Bold" in offline_slots(reader.get(f"/games/{game.id}/offline.html"))[30]["hooks"]
    assert "Bold" not in reader.get(f"/games/{game.id}/steps/31").text
    assert reader.post(f"/api/games/{game.id}/comments", json={"step": "s1", "text": "Hi"}).status_code == 401


def test_a_comment_is_stored_once_and_withdrawn_by_its_author_or_a_judge(client_as, game):
    ann, bob = (client_as("player", game_id=game.id, name=name) for name in ("Ann", "Bob"))
    address, body = f"/api/games/{game.id}/comments", {"step": "s3", "text": "Why?", "request": "r"}
    assert ann.post(address, json=body).json == ann.post(address, json=body).json
    assert bob.post(address, json=body).json["id"] == "c2"
    assert bob.delete(f"{address}/c1").status_code == 422
    assert ann.post(f"/games/{game.id}/comments/c1/withdrawal").status_code == 303
    assert [each["author"] for each in ann.get(address).json["comments"]] == ["Bob"]
    assert client_as("judge", game_id=game.id).delete(f"{address}/c2").status_code == 204
    assert ann.get(f"/api/games/{game.id}/review").json["comments"] == []


def test_a_comment_follows_its_step_and_outlives_it(client, store, game):
    client.post(f"/api/games/{game.id}/comments", json={"step": "s7", "text": "Wrong, I think."})
    amend(store, game, Insert("s1", 'note "first"'))
    assert "Wrong, I think." in client.get(f"/games/{game.id}/steps/8").text
    amend(store, game, Retract("s7"))
    assert "which was retracted here" in client.get(f"/games/{game.id}/steps/7").text
    stale = client.post(f"/games/{game.id}/comments", data={"step": "s7", "text": "My long thoughts"})
    assert stale.status_code == 422 and "My long thoughts" in stale.text and 'value="s6"' in stale.text


@pytest.mark.parametrize(
    ("text", "refusal"), [(" ", "Give the comment"), ("x" * 2_001, "Shorten the comment")]
)
def test_a_comment_that_does_not_fit_is_refused(client, store, game, text, refusal):
    answer = client.post(f"/games/{game.id}/comments", data={"step": "s1", "text": text})
    assert answer.status_code == 422 and refusal in answer.text
    assert store.games.get(game.id).comments == {}


def test_across_games_counts_only_what_the_reader_may_see(client, client_as, store):
    records = [example("Harbour and battery")] * 2 + [
        example("One wire too many"),
        example("two table mistakes"),
    ]
    games = [
        import_record(store, text.replace("\nNote:", "\nPlayers: Ann, Bob\nNote:", 1)).game
        for text in records
    ]
    import_record(store, DEPOT)
    client.post(f"/games/{games[0].id}/branches", data={"step": "s3", "change": "stop"})
    for each in games[1:3]:
        make(store, each, "public")
    ours, theirs = client.get("/api/review?q=bob+ann").json, client_as().get("/api/review").json
    assert (ours["games"], ours["mistakes"], theirs["games"], theirs["mistakes"]) == (4, 18, 2, 8)
    sabotage, trenches = ours["titles"]
    assert sabotage["scenarios"][0]["results"] == {"win": 2, "loss": 1}
    assert trenches["scenarios"][0]["results"] == {"attacker": 0, "draw": 1, "defender": 0}
    assert sabotage["luck"][0]["dice"] == sum(adjudicator.review(text).luck[0].dice for text in records[:3])
    assert [broken["games"] for broken in ours["crib"]] == [2] * 8
    assert games[0].id not in json.dumps(theirs) + client_as().get("/review").text


def test_a_tournaments_review_leaves_out_a_private_game(client, client_as, store):
    tournament = played_event(store)
    address, games = f"/api/tournaments/{tournament.id}/review", list(tournament.games)
    make(store, store.games.get(games[0]), "private")
    assert (client.get(address).json["games"], client_as().get(address).json["games"]) == (
        len(games),
        len(games) - 1,
    )
    assert address.removeprefix("/api") in client.get(f"/tournaments/{tournament.id}").text


def test_on_a_phone_the_top_fits_the_report_is_copied_and_the_crib_prints_on_one_page(open_page, game):
    page = open_page(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/games/{game.id}")
    page.get_by_role("link", name="Review this game").click()
    top = page.locator(".review-top").bounding_box()
    assert top["y"] + top["height"] <= PHONE["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="Copy the BBCode").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.get_by_label("BBCode, for").input_value()
    page.goto("/review")
    assert page.locator(".crib li").count() == 8
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_the_page_is_no_surer_than_the_record(client, store):
    dam = import_record(store, example("The dam, from memory")).game
    assert "1 possible mistake." in client.get(f"/games/{dam.id}/review").text
    quiet = import_record(store, lines(f"Option: log = memory\n{DEPOT}", "turn 1", "Scout move Hut")).game
    assert "Alarm: none recorded" in client.get(f"/games/{quiet.id}/review").text


def test_the_crib_sends_a_group_to_its_own_table(client, store):
    record = (
        "Game: trenches\nOption: move.allowance = 1\nmap 8 by 8\nfrench fr1 at A1\nturn 3\nfr1 move A2 A3"
    )
    import_record(store, record)
    (broken,) = client.get("/api/review").json["crib"]
    assert (broken["rule"], broken["authority"]) == ("move.allowance", "table")
