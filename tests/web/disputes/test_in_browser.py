import re

from playwright.sync_api import expect

from adjudicator.services.disputes import add_claim
from adjudicator.services.games.exchange import import_record
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Correct, LetStand, Manner, Warn
from tests.accessibility import assert_usable
from tests.adjudicator.services.disputes.tables import MISS, depot, disputed, lines, ruled
from tests.web_fixtures import PHONE

# The table removes a guard whom the shot hits only under the other reading.
SMOKE = depot(
    "commando Scout at Yard with colt",
    "enemy guard mauser at Field",
    "smoke at Field",
    "turn 1",
    "Scout shoot Field with colt roll 3",
    "set guard eliminated",
)


def test_from_a_flagged_step_to_the_printed_ruling(store, site, open_page):
    game = import_record(store, SMOKE).game
    player = open_page(site.link("player", game_id=game.id, name="Player 1"), PHONE)
    player.goto(f"/games/{game.id}/steps/3")
    player.get_by_role("link", name="Dispute this step").click()
    player.get_by_label("This step breaks a rule").check()
    player.get_by_role("textbox", name="In your own words").fill("A 3 does not hit in smoke.")
    assert_usable(player)
    player.get_by_role("button", name="Raise the dispute").click()
    expect(player.get_by_role("link", name="Rule on this")).to_have_count(0)

    judge = open_page(site.link("judge", game_id=game.id, name="Head judge"), PHONE)
    judge.get_by_role("link", name="A dispute at step 3 waits for a judge").click()
    expect(judge.get_by_role("heading", name="Depends on a reading")).to_be_visible()
    assert_usable(judge)
    judge.get_by_role("link", name="Rule for the other reading").click()
    expect(judge.get_by_role("checkbox", name="Adopt a reading")).to_be_checked()
    expect(judge.get_by_role("radio", name="Rejected")).to_be_checked()
    judge.get_by_role("checkbox", name="Correct a step").check()
    judge.get_by_label("What to do").select_option("retract")
    judge.get_by_label("Your reason").fill("Smoke leaves the number alone, so the shot itself removed him.")
    assert_usable(judge)
    judge.get_by_role("button", name="Preview the ruling").click()
    expect(judge.get_by_text("guard is eliminated by Scout").first).to_be_visible()
    assert store.games.get(game.id).rulings == {}
    assert_usable(judge)
    judge.get_by_role("button", name="Confirm the ruling").click()

    expect(judge.get_by_role("heading", name="Claim rejected")).to_be_visible()
    game = store.games.get(game.id)
    assert (lines(game), game.given) == (
        ["turn 1", "Scout shoot Field with colt roll 3"],
        {"smoke.to-hit": "tile"},
    )
    assert_usable(judge)
    judge.emulate_media(media="print")
    expect(judge.get_by_text(game.seal)).to_be_visible()
    expect(judge.get_by_role("button", name="Print")).to_be_hidden()
    assert len(re.findall(rb"/Type /Page\b", judge.pdf(format="A4"))) == 1

    player.goto(f"/games/{game.id}/steps/2")
    expect(player.get_by_text("Smoke leaves the number alone").first).to_be_visible()


def test_the_offline_replay_shows_a_ruling_without_links(store, client, browser, tmp_path):
    game = ruled(store, disputed(store, MISS, 3), Correct("s3", manner=Manner.RETRACT), Warn("attacker"))
    (file := tmp_path / "replay.html").write_bytes(client.get(f"/games/{game.id}/offline.html").data)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(f"{file.as_uri()}#step-2")
        expect(page.locator(".step-dispute")).to_contain_text("So the rulebook says.")
        expect(page.locator(".step-dispute")).to_contain_text("A warning for attacker.")
        expect(page.locator(".step-dispute a")).to_have_count(0)


def test_a_dispute_page_shows_news_and_keeps_what_is_being_typed(store, open_page):
    game = disputed(store, MISS, 3)
    page = open_page(viewport=PHONE)
    page.goto(f"/games/{game.id}/disputes/d1")
    page.get_by_label("Add a comment").fill("Half a thou")
    add_claim(store, game.id, "d1", Claim("Team Blue", "It did hit."), Stamp())
    ruled(store, game, LetStand(), reason="The record stands.")
    expect(page.get_by_text("It did hit.")).to_be_visible()
    expect(page.get_by_text("The record stands.")).to_be_visible()
    page.keyboard.type("ght.")
    page.get_by_role("button", name="Comment").click()
    expect(page.locator("#comments .claim")).to_contain_text("Half a thought.")


def test_a_correction_that_makes_a_hit_asks_for_its_damage(store, open_page):
    game = import_record(store, MISS.replace("set de1 dead\n", "")).game
    page = open_page(viewport=PHONE)
    page.goto(f"/games/{game.id}/corrections/new?step=s3")
    page.get_by_label("Step", exact=True).select_option("s2")
    expect(page.get_by_label("The line, as it should be")).to_have_value("fr1 fire de1 roll 3")
    page.get_by_label("The line, as it should be").fill("fr1 fire de1 roll 6")
    page.get_by_label("Why?").fill("It was a 6.")
    page.get_by_role("button", name="Preview the correction").click()
    assert_usable(page)
    page.get_by_role("button", name="de1 is dead").click()
    page.get_by_role("button", name="Confirm the correction").click()
    expect(page.get_by_text("The correction is stored")).to_be_visible()
    assert lines(store.games.get(game.id))[1:3] == ["fr1 fire de1 roll 6", "set de1 dead"]
