"""What every page must be: free of serious faults by axe, and no wider than the screen."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

_SERIOUS = ("serious", "critical")


def faults_of(page):
    # Text that is dimmed while it loads, or is fading in, has too little contrast.
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.emulate_media(reduced_motion="reduce")
    violations = Axe().run(page).response["violations"]
    page.emulate_media(reduced_motion="null")
    faults = [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in _SERIOUS]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append(("overflow", "The page scrolls sideways."))
    return faults


def assert_usable(page):
    faults = faults_of(page)
    assert not faults, (page.url, faults)
