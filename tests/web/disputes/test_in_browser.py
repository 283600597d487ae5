import re

from playwright.sync_api import expect

from adjudicator.services.games.exchange import import_record
from domain.game.ruling import Correct, Manner, Warn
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
