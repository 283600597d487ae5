"""Constructed boxes and games for the tests of boxes."""

import re

from werkzeug.datastructures import MultiDict

from adjudicator.services.games import import_record
from adjudicator.titles.examples import examples
from tests.cases import FIXTURES
from tests.web.forms import Page

BOXES = {path.stem: path.read_text(encoding="utf-8") for path in (FIXTURES / "boxes").glob("*.txt")}
YARD = """\
terrain Depot
tile Gate small outdoor
tile Yard large outdoor
link Gate east Yard
commando Scout at Gate stealthy
"""
SHADOWED = f'Game: sabotage\n{YARD}turn 1\nevent north\nScout move Yard card "Shadow" waives stealth.tile\n'


class _Page(Page):
    """Keeps apart the lists that share a name."""

    def _control(self, tag, name, given):
        super()._control(tag, f"{name}#{self.getpos()}" if tag == "select" else name, given)


def imported(client, text):
    """The new box's address."""
    return client.post("/profiles/import", data={"text": text}).location


def without_tables(store, example):
    text = next(each.text for each in examples() if each.name == example)
    return import_record(store, re.sub(r"(?m)^Option:.*\n", "", text)).game


def send(client, address, changes=(), *, page=None, form=0):
    """A page's form as it was drawn, but for these fields."""
    form = _Page(page or client.get(address)).forms[form]
    fields = MultiDict((name.partition("#")[0], value) for name, value in form.filled().items(multi=True))
    for name, value in dict(changes).items():
        fields.setlist(name, value if isinstance(value, list) else [value])
    return client.post(form.action, data=fields)


def words(page):
    return " ".join(re.sub(r"<[^>]*>", "", page.text).split())
