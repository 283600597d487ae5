"""A page's links and forms, as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

from werkzeug.datastructures import MultiDict


@dataclass
class Form:
    action: str
    fields: MultiDict = field(default_factory=MultiDict)
    # The fields that must be filled in, each with a value that would do.
    wanted: dict = field(default_factory=dict)
    # Each submit button's address and what it adds.
    buttons: list = field(default_factory=list)

    def filled(self, **typed):
        fields = self.fields.copy()
        for name, value in self.wanted.items():
            if not fields.get(name):
                fields[name] = value
        for name, value in typed.items():
            fields[name] = value
        return fields


class Page(HTMLParser):
    """`forms` are those that are posted."""

    def __init__(self, response):
        super().__init__()
        self.address = response.request.full_path.rstrip("?")
        self.links, self.forms = [], []
        self._form = self._open = None
        self.feed(response.text)

    def form(self, ending):
        return next(form for form in self.forms if form.action.endswith(ending))

    def handle_starttag(self, tag, pairs):
        given = {name: value or "" for name, value in pairs}
        name, form = given.get("name"), self._form
        if tag == "a" and "href" in given:
            self.links.append(self._at(given["href"]))
        elif tag == "form" and given.get("method") == "post":
            self._form = Form(self._at(given.get("action", "")))
            self.forms.append(self._form)
        elif form is None or "disabled" in given:
            return
        elif "data-keep" in given:
            # A script sends the form there.
            form.buttons.append((self._at(given["data-keep"]), {}))
        elif tag == "button" and given.get("type", "submit") == "submit":
            address = self._at(given["formaction"]) if "formaction" in given else form.action
            form.buttons.append((address, {name: given.get("value", "")} if name else {}))
        elif tag == "option" and self._open:
            if "selected" in given or self._open not in form.fields:
                form.fields[self._open] = given.get("value", "")
            if given.get("value") and form.wanted.get(self._open) == "":
                form.wanted[self._open] = given["value"]
        elif name and tag in ("input", "select", "textarea"):
            self._control(tag, name, given)

    def _control(self, tag, name, given):
        kind, form = given.get("type", "text"), self._form
        if "required" in given:
            usual = {"radio": given.get("value"), "checkbox": given.get("value", "on"), "number": "1"}
            form.wanted.setdefault(name, "" if tag == "select" else usual.get(kind, "Some words"))
        if tag != "input":
            self._open = name
            self._text = "" if tag == "textarea" else None
        elif kind != "file" and (kind not in ("radio", "checkbox") or "checked" in given):
            form.fields.add(name, given.get("value", "on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self._open and self._text is not None:
            self._text += data

    def handle_endtag(self, tag):
        if tag == "textarea" and self._open:
            self._form.fields.add(self._open, self._text.removeprefix("\n"))
        if tag in ("select", "textarea"):
            self._open = None
        elif tag == "form":
            self._form = None

    def _at(self, address):
        return urldefrag(urljoin(self.address, address)).url
