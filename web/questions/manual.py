"""The manual: the files of `docs/`, as pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

# A wheel holds a copy of `docs/` beside this file. A checkout has only the original.
_PACKED = Path(__file__).parent / "docs"
FOLDER = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "docs"

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    # Its first sentence.
    summary: str
    html: Markup
    # Each heading below the title, by its anchor.
    headings: dict[str, str]


@cache
def pages() -> dict[str, Page]:
    return {path.stem: _read(path) for path in sorted(FOLDER.glob("*.md"))}


def _read(path: Path) -> Page:
    tokens = _MARKDOWN.parse(path.read_text(encoding="utf-8"))
    title, *headings = _anchor_headings(tokens)
    for token in tokens:
        # Markdown aligns a cell with an inline style, which pages forbid.
        if token.attrs.pop("style", "") == "text-align:right":
            token.attrSet("class", "number")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("href", _address(str(child.attrs["href"])))
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="table-scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    paragraphs = (_plain(tokens[at + 1]) for at, each in enumerate(tokens) if each.type == "paragraph_open")
    summary = re.split(r"(?<=[.?!]) ", next(filter(None, paragraphs), ""))[0]
    return Page(path.stem, title[1], summary, Markup(html), dict(headings))


def _anchor_headings(tokens: Sequence[Token]) -> Iterator[tuple[str, str]]:
    """With the anchors that code hosts make, so that one link serves there and here."""
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            text = _plain(tokens[at + 1])
            anchor = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            token.attrSet("id", anchor)
            yield anchor, text


def _plain(inline: Token) -> str:
    words = (each for each in inline.children or () if each.type in ("text", "code_inline", "softbreak"))
    return "".join(each.content or " " * (each.type == "softbreak") for each in words)


def _address(link: str) -> str:
    """Pages and pictures lie side by side, as the files do. What is outside `docs/` leads to the contents."""
    parts = urlsplit(link)
    if parts.scheme or not parts.path:
        return link
    if "/" in parts.path:
        return "../manual"
    return parts._replace(path=parts.path.removesuffix(".md")).geturl()
