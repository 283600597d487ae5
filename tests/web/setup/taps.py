"""Setting a table up by tapping alone, as a player does on a phone."""

from playwright.sync_api import expect


class Finger:
    """Taps on the set-up page, and counts the taps."""

    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, selector):
        self.page.locator(selector).first.click()
        self._count()

    def tool(self, tab, name=""):
        """A tab's first tool is in hand as it opens."""
        if tab:
            self.tap(f'[data-tab="{tab}"]')
        if name:
            self.tap(f'[data-tool="{name}"]')

    def at(self, kind, *names):
        for name in names:
            self.page.mouse.click(*self.point(kind, name))
            self._count()

    def drag(self, start, end):
        self.page.mouse.move(*self.point("place", start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point("place", end, scroll=False), steps=3)
        self.page.mouse.up()
        self._count()

    def choose(self, selector, value):
        """One tap opens a list, and one picks from it."""
        self.page.locator(selector).select_option(value)
        self._count(2)

    def point(self, kind, name, scroll=True):
        target = self.page.locator(f'[data-board] [data-kind="{kind}"][data-target="{name}"]')
        if scroll:
            target.evaluate("element => element.scrollIntoView({block: 'nearest'})")
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _count(self, taps=1):
        self.taps += taps
        expect(self.page.locator("[data-board][aria-busy=true]")).to_have_count(0)


def lay_sabotage(finger):
    """T1 T2 T3 from west to east, and T4 south of T2 behind an open door. Only T3 is not small.

    Commando-1 (Gun-1, 2 dice) is at the trap door in T1; mauser-1, the objective and the entrance are in T3.
    """
    finger.at("first-cell", "Terrain-1")
    finger.at("cell", "east T1")
    finger.tool("", "medium")
    finger.at("cell", "east T2")
    finger.tool("", "small")
    finger.at("cell", "south T2")
    finger.tool("Doors")
    finger.at("edge", "south T2")
    finger.tool("Allies")
    finger.at("place", "T1")
    finger.choose('dialog [data-field="dice-0"]', "2")
    finger.tap("dialog button.primary")
    finger.tool("", "objective")
    finger.at("place", "T3")
    finger.tool("Enemy")
    finger.at("place", "T3")
    finger.tool("Tokens")
    finger.at("place", "T3")
    finger.tool("", "trapdoor")
    finger.at("place", "T1")


def lay_trenches(finger):
    """The First Time, as its rules ask, on 9 by 12: blue in column A, the trench in G, exits in I5-I8.

    fr1 to fr8 (rifles) are in A2-A9, fr9 and fr10 (cutters too) in A10-A11. de1 to de4 (rifles) are in
    G1-G4, de5 to de8 in G7-G10, de9 (machine gun) in G5 and de10 (MP18) in G6.
    """
    for feature, start, end in [("trench", "G1", "G12"), ("blue", "A1", "A12"), ("exit", "I5", "I8")]:
        finger.tool("", feature)
        finger.drag(start, end)
    finger.tool("Men")
    finger.drag("A2", "A9")
    finger.tap('.palette [data-field="item:cutters"]')
    finger.drag("A10", "A11")
    finger.tap('.palette [data-field="item:cutters"]')
    finger.tool("", "german")
    finger.drag("G1", "G4")
    finger.drag("G7", "G10")
    for weapon, area in [("machinegun", "G5"), ("mp18", "G6")]:
        finger.choose('.palette [data-field="weapon"]', weapon)
        finger.at("place", area)
    finger.choose('[name="scenario"]', "first-time")


LAYINGS = {"sabotage": lay_sabotage, "trenches": lay_trenches}


def open_editor(page, game):
    """From the home page."""
    finger = Finger(page)
    page.goto("/")
    finger.tap('.way-in:has-text("New game")')
    finger.tap(f'[data-game="{game}"] a.primary')
    page.wait_for_selector("[data-tool][aria-pressed=true]")
    return finger


def set_up_by_tapping(page, game):
    """Ends on the new game's log page, and gives the number of taps."""
    finger = open_editor(page, game)
    LAYINGS[game](finger)
    finger.tap("button.start")
    page.wait_for_url("**/games/*/log")
    return finger.taps
