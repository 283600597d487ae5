"""The boards with their stylesheets, on a phone."""

import pytest

from tests.games import every_game, stored
from tests.web_fixtures import PHONE

# The targets on which a tap reaches neither them nor a piece that stands in the same place.
UNREACHABLE = """() => [...document.querySelectorAll(".diagram [data-target]")].filter(target => {
  const box = (target.querySelector(".body, .floor") ?? target).getBoundingClientRect();
  const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height * 0.4);
  const tapped = hit?.closest("[data-target]")?.dataset;
  const meant = target.dataset;
  return tapped?.target !== meant.target && tapped?.at !== (meant.at ?? meant.target);
}).map(target => target.dataset.target)"""


@pytest.fixture
def replay(game, store, open_page):
    page = open_page(viewport=PHONE)
    page.goto(f"/games/{stored(store, game).id}/steps/20")
    return page


@every_game
def test_the_board_fits_and_no_decoration_takes_a_tap(replay):
    assert replay.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert replay.locator(".diagram [data-target]").count() > 15
    assert replay.evaluate(UNREACHABLE) == []
