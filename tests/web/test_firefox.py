"""The main paths in Firefox, which Playwright cannot drive as Debian ships it."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service
from selenium.webdriver.support.wait import WebDriverWait

from adjudicator.services.games.exchange import import_record
from tests.games import every_game, stored
from tests.skipping import skip_unless_ci
from tests.web.table.tables import AT_THE_GATE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")


class Firefox:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        self.until = WebDriverWait(driver, 20, 0.05, ignored_exceptions=[WebDriverException]).until

    def go(self, path):
        self.driver.get(self.site.url + path)

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, *selectors):
        for selector in selectors:
            self.until(lambda d, s=selector: d.find_element(By.CSS_SELECTOR, s).click() is None, selector)

    def point_at(self, selector):
        drawn = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", drawn)
        webdriver.ActionChains(self.driver, duration=0).click(drawn).perform()

    def press(self, words):
        button = f"//button[contains(., '{words}') and not(ancestor-or-self::*[@hidden])]"
        self.until(lambda driver: driver.find_element(By.XPATH, button).click() is None, words)

    def shows(self, selector, words):
        self.until(lambda driver: words in driver.find_element(By.CSS_SELECTOR, selector).text, words)


@pytest.fixture(scope="module")
def driver():
    if not (FIREFOX and GECKODRIVER):
        skip_unless_ci("Firefox and geckodriver are not both installed.")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = FIREFOX, True
    options.add_argument("-headless")
    with webdriver.Firefox(options, Service(GECKODRIVER)) as opened:
        opened.set_window_size(500, 900)
        yield opened


@pytest.fixture
def firefox(driver, site):
    """Signed in as the owner. A script error fails the test."""
    faults = []
    handler = driver.script.add_javascript_error_handler(lambda error: faults.append(error.text))
    driver.get(site.owner_link)
    yield Firefox(driver, site)
    driver.script.remove_javascript_error_handler(handler)
    driver.get("about:blank")
    assert faults == []


def test_a_pasted_record_is_judged_and_stepped_through(firefox):
    firefox.go("/games/new")
    record = firefox.find("textarea[name=record]")
    firefox.driver.execute_script(
        "arguments[0].value = arguments[1]", record, AT_THE_GATE + "Scout move Yard"
    )
    firefox.press("Judge")
    firefox.find(".replay")
    firefox.find("body").send_keys(Keys.END)
    firefox.shows(".replay-step", "move.adjacent")
    firefox.find("body").send_keys(Keys.ARROW_LEFT)
    firefox.shows(".replay-step", "event east")
    firefox.point_at('.replay-board [data-target="Scout"] > .halo')
    firefox.shows("dialog[open]", "Scout")


def test_steps_are_tapped_kept_with_no_network_and_undone(firefox, store):
    game_id = import_record(store, AT_THE_GATE).game.id
    firefox.go(f"/games/{game_id}/log")
    firefox.click('[data-name="Scout"]', '[data-line="Scout shoot Lane with sten"]')
    firefox.click('[data-press="6"]', '[data-press="1"]', '[data-answer="hooded"]')
    firefox.shows(".sheet-latest", "roll 6 1 hit hooded")

    firefox.driver.execute_script("window.fetch = () => Promise.reject(new TypeError())")
    firefox.click('[data-name="Medic"]', '[data-line="Medic move Lane"]')
    firefox.shows(".sheet-notices", "1 step waits")
    firefox.driver.refresh()
    firefox.shows(".sheet-latest", "Medic move Lane")
    firefox.press("Undo")
    firefox.press("Undo it")
    firefox.shows(".sheet-latest", "hit hooded")
    assert store.games.get(game_id).timeline.last == 3


def test_a_map_is_laid_out_by_tapping(firefox):
    firefox.go("/new/sabotage")
    firefox.point_at('[data-board] [data-kind="first-cell"]')
    firefox.find('[data-board] [data-kind="place"][data-target="T1"]')


@every_game
def test_the_pages_load_and_fit_in_both_colours(firefox, store, game):
    game_id = stored(store, game, steps=30).id
    measure = (
        "const { scrollWidth, clientWidth } = document.documentElement; return scrollWidth - clientWidth"
    )
    for path in ("/", f"/rules/{game}", "/tournaments", f"/games/{game_id}", f"/games/{game_id}/review"):
        firefox.go(path)
        assert (path, firefox.driver.execute_script(measure)) == (path, 0)
        assert not firefox.driver.find_elements(By.CSS_SELECTOR, ".error-page"), path
    colours = []
    for _ in range(2):
        firefox.click("[data-theme-switch]")
        colours.append(firefox.find("body").value_of_css_property("background-color"))
    assert colours == ["rgb(243, 240, 233)", "rgb(21, 24, 27)"]
