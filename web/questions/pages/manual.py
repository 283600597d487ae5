"""The manual's pages and pictures, and the link to them that any page may show."""

from flask import Blueprint, Response, get_template_attribute, render_template, send_from_directory
from markupsafe import Markup

from adjudicator.engine.errors import NotFound
from web.http.guard import Need, allow
from web.questions.manual import FOLDER, Page, pages

blueprint = Blueprint("manual", __name__, url_prefix="/manual")

# Every other page is for those at the table.
_SHELVES = {
    "For whoever runs the server": ("serving", "store", "speed"),
    "For programmers": ("api", "design", "adding-a-game"),
}


@blueprint.app_template_global()
def manual_link(name: str, words: str = "How this works", anchor: str | None = None) -> Markup:
    """A link to `docs/NAME.md`, or to one of its headings."""
    link: Markup = get_template_attribute("questions/_manual_link.html", "link")(name, words, anchor)
    return link


@blueprint.get("")
@allow(Need.ANYONE)
def index() -> str:
    shelf_of = {name: shelf for shelf, names in _SHELVES.items() for name in names}
    players = "For players, judges and organisers"
    shelves: dict[str, list[Page]] = {shelf: [] for shelf in (players, *_SHELVES)}
    for each in sorted(pages().values(), key=lambda each: each.title):
        shelves[shelf_of.get(each.name, players)].append(each)
    return render_template("questions/manual_index.html", shelves=shelves)


@blueprint.get("/<name>")
@allow(Need.ANYONE)
def page(name: str) -> str:
    if name not in pages():
        raise NotFound(f"The manual has no page called “{name[:60]}”.")
    return render_template("questions/manual.html", page=pages()[name])


@blueprint.get("/<name>.png")
@allow(Need.ANYONE)
def picture(name: str) -> Response:
    return send_from_directory(FOLDER, f"{name}.png")
