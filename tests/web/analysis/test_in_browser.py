import pytest
from playwright.sync_api import expect

from adjudicator.analysis.questions import Question
from adjudicator.services.disputes.raising import raise_dispute
from adjudicator.services.disputes.ruling import Order, rule
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Decision, LetStand
from tests.accessibility import assert_usable
from tests.adjudicator.analysis.records import BLAST, MELEE, SMOKE, store_record
from tests.web_fixtures import PHONE, held
from web.questions.links import pack


def tap_die(page, face):
    page.locator(".die-picker summary").first.click()
    page.locator(".die-picker[open]").get_by_role("button", name=f"D6: {face}").click()


def test_a_tap_on_the_board_says_why_and_each_link_leads_to_its_step(open_page, store):
    page = open_page()
    page.goto(f"/games/{store_record(store, BLAST).id}/steps/8")
    page.locator(".replay [data-why='alarm Depot']").first.click()
    sheet = page.get_by_role("dialog", name="Why?")
    expect(sheet).to_contain_text("Scout is seen")
    assert_usable(page)
    sheet.get_by_role("link", name="step 5").first.click()
    expect(page.locator(".replay")).to_have_attribute("data-number", "5")

    page.keyboard.press("Escape")
    page.get_by_role("link", name="Why…?").press("Enter")
    sheet.get_by_role("textbox").fill("g1 active")
    page.keyboard.press("Enter")
    expect(sheet).to_contain_text("True after step 5")


def test_the_last_answer_goes_while_the_next_is_fetched_and_a_lost_one_is_asked_again(open_page, store):
    page = open_page(f"/games/{store_record(store, BLAST).id}/steps/8")
    page.locator(".replay [data-why='alarm Depot']").first.click()
    sheet = page.get_by_role("dialog", name="Why?")
    sheet.get_by_role("textbox").fill("g1 active")
    with held(page, "**/why/answer?*", lost=True):
        page.keyboard.press("Enter")
        expect(sheet).to_contain_text("Looking through the record")
        expect(sheet).not_to_contain_text("Scout is seen")
        expect(sheet.get_by_role("textbox")).to_have_count(0)
    sheet.get_by_role("button", name="Ask again").click()
    expect(sheet.locator(".why-statement")).to_contain_text("g1 active")


def test_what_is_typed_while_an_answer_is_on_its_way_is_kept(open_page, store):
    page = open_page(f"/games/{store_record(store, BLAST).id}/what-if?step=s6")
    with held(page, "**/what-if?*"):
        tap_die(page, 6)
        page.get_by_label("Or type the line").fill("Scout check ro")
    expect(page.locator("main")).to_contain_text("g1 cannot explode")
    page.keyboard.type("ll 1")
    expect(page.get_by_label("Or type the line")).to_have_value("Scout check roll 1")


def test_another_die_is_tried_and_kept_as_a_branch(open_page, store):
    page = open_page(viewport=PHONE)
    page.goto(f"/games/{store_record(store, BLAST).id}/what-if?step=s6")
    tap_die(page, 6)
    expect(page.locator("main")).to_contain_text("g1 cannot explode")
    assert_usable(page)
    page.get_by_label("Or type the line").fill("Scout check roll 1")
    page.keyboard.press("Enter")
    expect(page.locator("main")).not_to_contain_text("g1 cannot explode")
    page.get_by_role("button", name="Keep this branch").click()
    page.get_by_role("link", name="Compare the two").click()
    expect(page.locator(".difference").first).to_contain_text("Scout check roll 1")


def test_a_question_answers_at_once_and_the_back_button_undoes(open_page):
    page = open_page(f"/questions/ask?q={pack(Question(SMOKE))}", PHONE)
    steps = page.get_by_role("list", name="Steps")
    page.get_by_role("button", name="it keeps its own number").click()
    expect(steps).to_contain_text("guard is eliminated")
    tap_die(page, 1)
    expect(steps).to_contain_text("guard is unharmed")
    page.go_back()
    expect(steps).to_contain_text("guard is eliminated")
    page.locator("[data-why^=guard]").first.click()
    expect(page.locator(".chain")).to_be_visible()
    assert_usable(page)

    page.get_by_label("The record").fill(f"{SMOKE}Scout dances")
    page.get_by_role("button", name="See the verdict").click()
    expect(page.get_by_role("alert")).to_contain_text("19: Scout dances")


@pytest.mark.parametrize(("record", "cited"), [(SMOKE, "shoot.hit"), (MELEE, "melee.damage")])
def test_the_offline_replay_works_from_a_file(open_page, client, store, tmp_path, record, cited):
    game = store_record(store, record)
    raise_dispute(store, game.id, "s2", Claim("Team Red", "</script><b>It missed</b>"), Stamp())
    rule(
        store,
        game.id,
        "d1",
        Order(Decision.REJECTED, "The die says so.", remedies=(LetStand(),)),
        None,
        Stamp("Judge"),
    )
    download = client.get(f"/games/{game.id}/offline.html")
    assert download.headers["Content-Disposition"].startswith("attachment")
    file = tmp_path / "replay.html"
    file.write_bytes(download.data)

    page = open_page(f"{file.as_uri()}#step-1", offline=True)
    expect(page.locator(".replay")).to_have_attribute("data-number", "1")
    page.keyboard.press("ArrowRight")
    account = page.locator("[data-slot=account]")
    expect(page.locator(".step-dispute")).to_contain_text("</script><b>It missed</b>")
    expect(page.locator(".step-dispute")).to_contain_text("The die says so.")
    expect(page.locator("[data-slot=board] svg").first).to_be_visible()
    assert page.locator("[href]:not([href^='#'], [href^='file:']), [src]").count() == 0
    assert_usable(page)
    account.get_by_role("link", name=cited).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Source:")
    expect(page.locator(".replay")).to_have_attribute("data-number", "2")
