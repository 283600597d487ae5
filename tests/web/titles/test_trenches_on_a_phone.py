"""The trench map on a short phone."""

from adjudicator.services.games.exchange import import_record

RECORD = """Game: trenches
map 9 by 12
french fr10 at E5 with grenade
german de1 at G5
turn 3
fr10 prime
fr10 throw G5 roll 7
"""
TAPPED = """token => {
  const box = token.getBoundingClientRect();
  return [0.2, 0.5, 0.8]
    .map(across => document.elementFromPoint(box.x + box.width * across, box.y + box.height * 0.6))
    .map(node => node.closest("[data-target]")?.dataset.target);
}"""


def test_names_can_be_read_and_a_man_under_a_grenade_can_be_tapped(store, open_page):
    page = open_page(viewport={"width": 360, "height": 560})
    page.goto(f"/games/{import_record(store, RECORD).game.id}/steps/3")
    name = page.locator('[data-target="fr10"] .name')
    assert name.evaluate("text => text.getAttribute('font-size') * text.getScreenCTM().a") >= 9
    man = page.locator('[data-target="de1"] .body')
    man.scroll_into_view_if_needed()
    assert man.evaluate(TAPPED) == ["de1"] * 3
