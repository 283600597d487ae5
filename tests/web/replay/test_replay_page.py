from html import unescape

from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import log_step
from adjudicator.services.games.revising import Insert, Retract
from adjudicator.store.codec import Stamp
from tests.web.replay.records import amend, played, with_mistakes
from web.replay.frames import STEPS_PER_CHUNK


def test_the_page_holds_the_whole_step_without_any_script(client, store, kind):
    text, flagged = with_mistakes(kind)
    game = import_record(store, text).game
    judgement = game.timeline.step(flagged[0]).judgement
    page = unescape(client.get(f"/games/{game.id}/steps/{flagged[0]}").text)
    assert f"<code>{judgement.text}</code>" in page
    assert f'class="verdict {judgement.verdict}"' in page
    assert 'class="diagram' in page
    assert "Logged by Owner" in page
    for finding in judgement.findings:
        assert f'href="/rules/{kind}#{finding.rule}"' in page
        assert f'class="authority {finding.authority}"' in page


def test_what_the_game_does_not_have_is_not_found(client, game):
    steps = ("9999", "-1", "one", "9" * 5000, "1?id=s9999", "1?revision=0", "1?revision=2", "1?revision=x")
    for path in ("rows/9", *(f"steps/{step}" for step in steps)):
        assert client.get(f"/games/{game.id}/{path}").status_code == 404, path


def test_the_steps_run_from_the_set_up_to_the_last(client, game):
    last = game.timeline.last
    statuses = [client.get(f"/games/{game.id}/steps/{number}").status_code for number in (0, last, last + 1)]
    assert statuses == [200, 200, 404]
    assert client.get("/games/nothing/steps/0").status_code == 404


def test_titles_notes_and_authors_stay_text(client, store, kind):
    hostile = "<img src=x onerror=alert(1)>"
    heading = f"{hostile}\nPlayers: {hostile}\nDate: {hostile}\nVenue: {hostile}"
    text = played(kind).replace("Simulated game, seed 1", heading) + f'note "{hostile}" # {hostile}\n'
    game = import_record(store, text, Stamp(hostile)).game
    last = game.timeline.last
    address = f"/games/{game.id}"
    for html in (
        client.get("/").text,
        client.get(f"{address}/steps/0").text,
        client.get(f"{address}/steps/{last}").text,
        client.get(f"{address}/rows/0").json["rows"],
        str(client.get(f"{address}/frames?steps={last}").json["frames"][0]["slots"]),
        str(client.get(f"{address}/state").json["summary"]["slots"]),
    ):
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html


def test_a_link_follows_its_step_when_numbers_shift(client, store, game):
    step = game.timeline.step(5).id
    amend(store, game, Insert("s1", 'note "forgotten"'))
    moved = client.get(f"/games/{game.id}/steps/5?id={step}")
    assert moved.location == f"/games/{game.id}/steps/6?id={step}"


def test_a_link_to_a_retracted_step_shows_the_revision_that_had_it(client, store, game):
    game = log_step(store, game.id, 'note "by mistake"', None, Stamp())
    amend(store, game, Retract(game.last_step))
    page = client.get(
        f"/games/{game.id}/steps/{game.timeline.last}?id={game.last_step}", follow_redirects=True
    )
    assert page.request.args["revision"] == "1"
    for words in ("This step was retracted", "Judge", "Misheard", "revision 1 of 2", "by mistake"):
        assert words in page.text


def test_an_earlier_revision_links_only_within_itself(client, store, game):
    amend(store, game, Insert("s1", 'note "forgotten"'))
    page = client.get(f"/games/{game.id}/steps/2?revision=1").text
    assert "forgotten&#34;" not in page
    assert f'href="/games/{game.id}/steps/3?revision=1"' in page
    (frame,) = client.get(f"/games/{game.id}/frames?steps=2&revision=1").json["frames"]
    assert frame["id"] == "s2"


def test_a_game_that_is_being_logged_opens_at_its_newest_step(client, store, game):
    assert client.get(f"/games/{game.id}").location.endswith("/steps/0")
    game = log_step(store, game.id, 'note "live"', None, Stamp())
    assert client.get(f"/games/{game.id}").location.endswith(f"/steps/{game.timeline.last}")


def test_a_long_game_sends_only_the_rows_about_the_step(client, store, kind):
    game = import_record(store, played(kind) + 'note "on"\n' * 2000).game
    page = client.get(f"/games/{game.id}/steps/1000").text
    assert 'data-row="1000" aria-current' in page
    assert page.count("data-row=") == 3 * STEPS_PER_CHUNK


def test_a_frame_knows_where_each_jump_leads(client, store, kind):
    text, flagged = with_mistakes(kind)
    game = import_record(store, text).game
    turns = [number for number, step in enumerate(game.timeline.outline) if step.text.startswith("turn ")]
    first, last = client.get(f"/games/{game.id}/frames?steps=0,{game.timeline.last},99999").json["frames"]
    assert (first["jumps"]["next-flag"], first["jumps"]["next-turn"]) == (flagged[0], turns[0])
    assert (first["jumps"]["previous"], last["jumps"]["next"], last["jumps"]["next-flag"]) == (None,) * 3
    assert last["jumps"]["previous-turn"] == turns[-1]


def test_frames_are_asked_for_by_a_short_list_of_numbers(client, game):
    for steps in ("", "x", "-1", "1,,2", ",".join("1" * 99)):
        assert client.get(f"/games/{game.id}/frames?steps={steps}").status_code == 422, steps


def test_nothing_is_sent_again_until_the_game_changes(client, store, game):
    for path in ("state", "frames?steps=1", "rows/0"):
        address = f"/games/{game.id}/{path}"
        known = {"If-None-Match": client.get(address).headers["ETag"]}
        assert client.get(address, headers=known).status_code == 304, path
        log_step(store, game.id, 'note "new"', None, Stamp())
        assert client.get(address, headers=known).status_code == 200, path
