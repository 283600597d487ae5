"""A player's thumb on the log page."""

from dataclasses import dataclass
from random import Random

from playwright.sync_api import expect

from adjudicator.engine.choices import Dice, roll
from tests.accessibility import assert_usable
from tests.web_fixtures import PHONE, intercept


@dataclass
class Count:
    taps: int
    dice: int
    picks: int


class Phone:
    def __init__(self, page, store):
        self.page, self.store = page, store
        self.game_id = page.locator("div.table").get_attribute("data-game-id")
        self.sheet = page.locator(".sheet")
        self.taps = 0
        self._chance = Random(3)

    @classmethod
    def open(cls, open_page, site, game_id, name="Player 7", viewport=PHONE):
        page = open_page(site.link("player", game_id=game_id, name=name), viewport=viewport, has_touch=True)
        page.goto(f"/games/{game_id}/log")
        return cls(page, site.store)

    @property
    def game(self):
        return self.store.games.get(self.game_id)

    @property
    def lines(self):
        return [step.text for step in self.game.timeline.outline[1:]]

    @property
    def places(self):
        return self.page.locator("[data-kind=place]").evaluate_all(
            "all => all.map(each => each.dataset.target)"
        )

    def tap(self, locator):
        locator.first.click()
        self.taps += 1

    def press(self, name):
        self.tap(self.sheet.get_by_role("button", name=name))

    def point_at(self, name):
        """A piece in its middle, and a place near its corner, where no piece hides it."""
        drawn = self.page.locator(f'.table-board [data-target="{name}"]').first
        drawn.evaluate("element => element.scrollIntoView({block: 'center', inline: 'center'})")
        box, part = drawn.bounding_box(), 0.1 if drawn.get_attribute("data-kind") == "place" else 0.45
        self.page.mouse.click(box["x"] + box["width"] * part, box["y"] + box["height"] * part)
        self.taps += 1

    def choose(self, actor, target, action):
        self.point_at(actor)
        self.point_at(target)
        self.press(action)

    def type(self, line):
        self.press("Type")
        self.page.get_by_label("The line").fill(line)
        self.press("Log it")

    def place_under(self, name):
        """As it is on the screen."""
        return self.page.locator(f'.diagram [data-target="{name}"] > .halo').evaluate(
            """halo => {
                const { x, y, width, height } = halo.getBoundingClientRect();
                const under = document.elementsFromPoint(x + width / 2, y + height / 2);
                return under.map((each) => each.closest("[data-kind=place]")).find(Boolean).dataset.target;
            }"""
        )

    def die(self, *faces):
        for face in faces:
            self.tap(self.page.locator(f'[data-press="{face}"]'))

    def play(self, choice, owed=False):
        """Tap a choice through to its last answer. Gives the line that it should log, and what it took."""
        start, answers = self.taps, []
        if choice.actor and not owed:
            for name in filter(None, (choice.actor, choice.target)):
                self.point_at(name)
        self.tap(self.sheet.locator(f'[data-line="{choice.line}"]'))
        while not isinstance(question := choice.answer(answers), str):
            if isinstance(question, Dice):
                # The enemy misses, so that the game lasts.
                answers.append((1,) * question.count if owed else roll(question, self._chance))
                self.die(*answers[-1])
            elif question.usual:
                answers.append(question.usual)
            else:
                answers.append(next(iter(question.answers)))
                self.tap(self.sheet.locator(f'[data-answer="{answers[-1]}"]'))
        dice = sum(len(each) for each in answers if isinstance(each, tuple))
        return question, Count(self.taps - start, dice, sum(isinstance(each, str) for each in answers))

    def shows(self, line):
        """Waits until this is the latest step, and the sheet is ready for the next."""
        expect(self.page.locator(".sheet[data-view=home] .sheet-latest .account-line code")).to_have_text(
            line
        )
        expect(self.page.locator(".sheet-notices")).to_be_empty()

    def logs_after(self, step):
        """Waits until a step has been logged after the one with this id, and the sheet is ready."""
        expect(self.page.locator("div.table")).not_to_have_attribute("data-last-step", step)
        self.at("home")

    def at(self, view):
        expect(self.sheet).to_have_attribute("data-view", view)

    def cut_off(self):
        """The page itself still loads, as a reload needs it to."""
        intercept(self.page, "**/{api/**,log/state}", lambda route: route.abort())
        self.page.evaluate("dispatchEvent(new Event('offline'))")
        expect(self.page.get_by_text("No network")).to_be_visible()

    def reconnect(self):
        self.page.unroute_all()

    def assert_usable(self):
        assert_usable(self.page)
        heights = self.sheet.locator("button:visible").evaluate_all(
            "all => all.map(each => each.offsetHeight)"
        )
        assert min(heights) >= 44
