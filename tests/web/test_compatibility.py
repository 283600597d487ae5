"""The pages in a browser that is stripped of what Safari 15.0 lacks. `npm run lint` checks the source."""

import pytest
from playwright.sync_api import expect

from tests.web.table.phones import Phone
from tests.web.table.tables import at_the_gate
from tests.web_fixtures import PHONE

OLD_SAFARI = """
const lacks = (owner, ...names) => names.forEach((name) => delete owner[name]);
lacks(Array.prototype, "at", "findLast", "findLastIndex", "toSorted", "toReversed");
lacks(HTMLDialogElement.prototype, "show", "showModal", "close", "open");
lacks(HTMLFormElement.prototype, "requestSubmit");
lacks(AbortSignal, "timeout", "any");
lacks(window, "structuredClone", "DecompressionStream");
CSS.supports = () => false;
"""


@pytest.fixture
def page(open_page):
    page = open_page(viewport=PHONE)
    page.add_init_script(OLD_SAFARI)
    return page


def test_a_shot_is_logged_and_its_dice_are_mended(page, site):
    page.goto(f"/games/{at_the_gate(site.store)}/log")
    phone = Phone(page, site.store)
    phone.choose("Scout", "hooded", "Fire the sten")
    phone.die(1, 1)
    phone.shows("Scout shoot Lane with sten roll 1 1")
    phone.press("Undo")
    phone.press("Mend its dice")
    phone.die(6)
    phone.shows("Scout shoot Lane with sten roll 1 6 hit hooded")
    expect(page.locator(".sheet-tools")).to_be_in_viewport(ratio=1)


def test_a_dialog_opens_and_closes(page, site):
    page.goto(f"/games/{at_the_gate(site.store)}")
    page.locator('.replay-board [data-target="Scout"]').click()
    expect(page.locator("dialog")).to_contain_text("Scout")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_be_hidden()
