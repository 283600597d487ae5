"""With the rulebook in one hand and a phone in the other."""

import re

from playwright.sync_api import expect

from adjudicator.services.boxes import PROFILES, read_box
from adjudicator.services.games import import_record
from tests.accessibility import assert_usable
from tests.web.box.tables import BOXES, SHADOWED
from tests.web.table.phones import Phone
from tests.web.table.tables import AT_THE_GATE
from tests.web_fixtures import PHONE

DAMAGE = ["dead", "out", "out", *["wounded"] * 3, *["none"] * 4]
EVENTS = [*["nothing"] * 7, "shell", "shell", "gas"]


def by_face(answers, first=0, part=""):
    return {f"{part}Face {face}": answer for face, answer in enumerate(answers, first)}


GRIDS = {
    "Damage table": by_face(DAMAGE),
    "Movement allowance": {"A man": "3", "A wounded man": "1"},
    "Movement costs": {"Entering barbed wire": "2", "Entering a tree trunk": "blocked", "Entering gas": "2"},
    "Obstacles to fire": {"Another man": "blocks", "A tree trunk": "blocks"},
    "Fire modifiers": {"The target is in the trench": "-1", "The firer is wounded": "-1"},
    "Dispersion diagram": by_face(["stays", "north", "east", "south", "west"]),
    "Blast radius": {"Areas beyond the one where it falls": "1"},
    "Event table": by_face(EVENTS),
}


class Thumb:
    """Counts each tap, and each letter as one."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        target.tap()
        self.taps += 1

    def pick(self, answers):
        for row, answer in answers.items():
            self.tap(
                self.page.get_by_role("radiogroup", name=row, exact=True).get_by_label(answer, exact=True)
            )

    def type(self, field, text):
        self.tap(field)
        self.page.keyboard.type(text)
        self.taps += len(text)


def test_all_the_trench_tables_are_entered_in_under_150_taps(open_page, store):
    page = open_page(viewport=PHONE, has_touch=True)
    thumb = Thumb(page)
    thumb.tap(page.get_by_role("link", name="My box"))
    thumb.tap(page.get_by_label("The Trench Cleaners").get_by_role("button", name="Start my box"))
    for title, answers in GRIDS.items():
        thumb.tap(page.get_by_role("link", name=title))
        thumb.pick(answers)
        if title == "Damage table":
            thumb.tap(page.get_by_text("Spread"))
            thumb.pick({"Spread The die": "D6"} | by_face(["none"] * 4 + ["wounded"] * 2, 1, "Spread "))
            expect(page.get_by_role("radiogroup", name="Spread Face 0")).to_be_hidden()
            assert_usable(page)
        if title == "Event table":
            for face in (7, 8):
                thumb.type(page.get_by_label("Title", exact=True).nth(face), "Barrage")
        thumb.tap(page.get_by_role("button", name="Save", exact=True))
        expect(page.get_by_text(f"Saved: {title.lower()}.")).to_be_visible()
    (listed,) = PROFILES.listed(store, None)
    assert PROFILES.get(store, listed.id).given == read_box(BOXES["trenches"]).given
    assert thumb.taps == 77 < 150


def test_a_wanted_card_and_an_assumed_rule_are_entered_and_applied_to_the_game(open_page, store):
    game = import_record(store, SHADOWED).game
    page = open_page(viewport=PHONE)
    page.goto("/profiles")
    page.get_by_label("V-Sabotage").get_by_role("button").click()
    page.get_by_role("link", name="Your card “Shadow” would check 1 more step.").click()
    page.wait_for_load_state()
    page.get_by_label("Find a rule").fill("move.door")
    expect(page.locator(".waivers .choice:visible")).to_have_count(2)
    page.get_by_text("It changes a number").click()
    page.get_by_label("Actions", exact=True).select_option(label="A turn has 1 action more")
    assert_usable(page)
    page.get_by_role("button", name="Save the card").click()
    expect(page.get_by_role("status")).to_contain_text("” (stealth.tile) and a turn has 1 action more")

    page.get_by_text("What we assume").click()
    page.get_by_role("radiogroup", name="move.door").get_by_label("Switch off").click()
    page.get_by_role("button", name="Confirm 4").click()
    page.get_by_label("hit a medium tile").fill("4")
    expect(page.locator("[data-answered]").first).to_contain_text("3 of")
    assert_usable(page)
    page.get_by_role("button", name="Save these answers").click()
    page.get_by_role("link", name="Untitled game").click()
    assert_usable(page)
    page.get_by_role("button", name="Apply it").click()
    page.wait_for_url("**/history")
    after = store.games.get(game.id)
    assert after.given == {"move.door": "off", "small.spaces": "4", "medium.to-hit": "4"}
    assert after.timeline.outline[-1].verdict == "legal"


def test_a_card_first_met_while_logging_is_defined_played_and_kept(open_page, site):
    phone = Phone.open(open_page, site, import_record(site.store, AT_THE_GATE).game.id)
    phone.choose("Scout", "Yard", re.compile(r"^Move to \w+ (?!By a route)"))
    phone.press("A card allows it")
    phone.page.get_by_label("The card’s title").fill("Leap")
    phone.page.get_by_label("How often?").select_option("once a game")
    phone.page.get_by_text("It sets an action’s cost").click()
    phone.page.get_by_label("The action", exact=True).select_option("move")
    phone.assert_usable()
    phone.press("Play it")
    phone.shows('Scout move Yard card "Leap"')
    assert phone.game.timeline.outline[-1].verdict == "legal"
    (listed,) = PROFILES.listed(site.store, None)
    start = 'card "Leap" of Scout once a game'
    lines = (f"{start} waives move.adjacent", f"{start} move costs 0")
    assert PROFILES.get(site.store, listed.id).lines == lines == tuple(phone.lines[-3:-1])
