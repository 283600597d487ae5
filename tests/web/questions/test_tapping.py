"""A dispute with no log, settled by tapping; and the limits of a question."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from adjudicator.analysis import Question
from tests.accessibility import assert_usable
from tests.adjudicator.analysis.asking.test_reach import DEPOT, FIELD
from tests.adjudicator.analysis.records import store_record
from tests.web_fixtures import PHONE
from web.questions.links import LONGEST_ADDRESS, pack


class Finger:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *steps):
        """Each is a selector, or the start of a button's or a link's name."""
        page = self.page
        for step in steps:
            name = re.compile(rf"^\s*{re.escape(step)}")
            named = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
            (page.locator(step) if step.startswith("[") else named).first.tap()
            expect(page.locator("[aria-busy=true]")).to_have_count(0)
            page.wait_for_load_state()
            self.taps += 1


@pytest.fixture
def finger(open_page):
    return Finger(open_page("/", PHONE, has_touch=True))


def deed(page, label):
    return page.get_by_role("list", name="What it may do").locator("> li").filter(has_text=label).first


def test_a_shot_in_the_trenches_is_settled_in_fifteen_taps_with_no_link(finger, store):
    page, before = finger.page, store.journal.recorder.max_notification_id()
    finger.tap("Settle it on a board", "Build a position: The Trench", "Men", "[data-target=B5]")
    finger.tap("[data-tool=german]", "[data-target=E5]", "Ask about it")
    page.wait_for_url("**/questions/ask?*")
    finger.tap("[data-target=fr1]")
    expect(page.locator(".reach-tag text")).to_have_text("4+")
    finger.tap("[data-target=de1]")
    expect(deed(page, "Fire the rifle")).to_contain_text("needing 4+. Odds: 50%")
    expect(deed(page, "Fire the rifle").get_by_text("Odds")).to_be_in_viewport()
    expect(deed(page, "Fight")).to_contain_text("Probably not allowed")
    assert finger.taps <= 15
    assert_usable(page)

    page.reload()
    finger.tap("[data-target=I12]")
    expect(deed(page, "Move to I12")).to_contain_text("It costs 14")
    page.go_back()
    finger.tap("Play it out: Fire")
    expect(page.locator("#verdict")).to_contain_text("Odds: 50%")
    finger.tap("[id='die-2:0']", "[value='2:0:5']")
    expect(page.get_by_role("list", name="Steps")).to_contain_text("fr1 fire de1 roll 5")

    finger.tap(
        "Change it", "Change", "[data-tool=move]", "[data-target=de1]", "[data-target=E7]", "Ask about it"
    )
    expect(page.get_by_role("list", name="Steps")).to_contain_text("B5 and E7 share no row or column")
    assert store.journal.recorder.max_notification_id() == before


def test_a_locked_door_is_settled_in_fifteen_taps(finger):
    page = finger.page
    finger.tap(
        "Settle it on a board", "Build a position: V-Sabotage", "[data-kind=first-cell]", "[data-kind=cell]"
    )
    finger.tap("Doors", "[data-tool=locked-door]", "[data-kind=edge]", "Allies", "[data-kind=place]", "Done")
    finger.tap("Ask about it")
    page.wait_for_url("**/questions/ask?*")
    own = page.locator(".diagram [data-kind=piece]").get_attribute("data-at")
    finger.tap("[data-kind=piece]", f"[data-kind=place]:not([data-target='{own}'])")
    expect(deed(page, "Move")).to_contain_text("move.door")
    assert finger.taps <= 15


def test_an_empty_or_unreadable_position_is_kept_and_told_so(client_as):
    for text, told in (("map 3 by 3", "Put a piece"), ("map 3 by 3\nfrench", "Mend the line")):
        answer = client_as().post("/questions/build/trenches", data={"text": text})
        assert (answer.status_code, told in answer.text, text in answer.text) == (422, True, True)
    assert client_as().get(f"/questions/build/trenches?q={pack(Question(DEPOT))}").status_code == 422


def test_a_new_position_keeps_the_options_and_the_steps_that_still_fit():
    before = Question(FIELD.replace("map", "Option: melee.tie = both\nmap") + "fr1 fire de1\nfr1 fire de2")
    after = before.with_setup(["map 4 by 4", "french fr1 at A1 with rifle", "german de2 at A3"], "")
    assert [step.text for step in after.verdicts.steps] == ["turn 1", "fr1 fire de2"]
    assert after.report.options["melee.tie"] == "both"


def test_names_in_an_address_that_are_gone_or_are_markup_do_no_harm(client_as):
    for looking in ({"piece": "<i>"}, {"piece": "fr1", "target": "<i>"}, {"piece": "fr1", "step": "0"}):
        page = client_as().get("/questions/ask", query_string={"q": pack(Question(FIELD)), **looking})
        assert (page.status_code, "<i>" in page.text) == (200, False)


def test_the_api_gives_the_verdict_before_the_dice(client_as):
    answer = client_as().post("/api/questions", json={"record": FIELD + "fr1 fire de1"}).json
    assert answer["steps"][-1]["verdict"] == "legal"
    assert answer["before_dice"] == [
        {"step": 2, "allowed": True, "dice": 1, "sides": 6, "needed": 4, "odds": 0.5}
    ]


def test_a_question_too_long_for_an_address_is_answered_in_place(client_as):
    chance = Random(1)
    record = FIELD + "".join(f"# {chance.randbytes(30).hex()}\n" for _ in range(120)) + "fr1 fire de1"
    assert len(pack(Question(record))) > LONGEST_ADDRESS
    answer = client_as().post("/questions/ask", data={"record": record, "piece": "fr1", "target": "de1"})
    assert (answer.status_code, answer.location) == (200, None)
    assert "too long for a link" in answer.text
    assert "What it may do" in answer.text


def test_a_stored_game_gives_reach_at_any_step_to_those_who_may_read_it(client, store):
    game = store_record(store, FIELD + "de1 move D5")

    def hits(**query):
        answer = client.get(f"/api/games/{game.id}/reach", query_string={"piece": "fr1", **query}).json
        return {mark["target"]: mark["label"] for mark in answer["marks"] if mark["kind"] == "hit"}

    assert (hits(step=0)["de1"], hits()["de1"]) == ("4+", "3+")
    for query in ("piece=fr1&step=9", "piece=nobody"):
        assert client.get(f"/api/games/{game.id}/reach?{query}").status_code == 404


def test_a_question_that_is_too_much_work_is_refused_on_every_route(client_as, monkeypatch):
    record = "Game: trenches\nmap 26 by 38\nturn 1\n" + "set gas at A1-Z38\nset not gas at A1-Z38\n" * 59
    monkeypatch.setattr("web.http.budget.BRIEF_SECONDS", 0.05)
    visitor = client_as()
    for answer in (
        visitor.get(f"/questions/ask?q={pack(Question(record))}"),
        visitor.post("/questions/ask", data={"record": record}, follow_redirects=True),
        visitor.post("/api/questions", json={"record": record}),
    ):
        assert (answer.status_code, "Try fewer steps" in answer.text) == (422, True)
