"""A board as a picture that stands by itself: SVG, or PNG with no browser, system library or system font."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, sqrt
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from web.drawing.markup import figure
from web.drawing.picture_styles import Style, paint, styles_of
from web.drawing.shapes import Box, shortened, text_width
from web.drawing.view import GameView, Scene

TYPES = {"png": "image/png", "svg": "image/svg+xml"}

_THEME = "http/static/base.css"
_FONT = "Roboto, Arial, sans-serif"
_MARGIN, _GAP, _CAPTION, _HEAD = 16, 10, 30, 68
_LEAST_WIDTH = 560
# How much more fits a line in the regular face than in the bold one that `text_width` reckons with.
_LIGHTER = 1.15
_FOR_PAGES = ("class", "data-", "tabindex", "role", "aria-")
# What chat programs and forums expect of a link's picture.
_CARD = Box(0, 0, 1200, 630)
_CARD_WORDS = 400
_PNG_WIDTH, _MOST_PIXELS = 1200, 4_000_000
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Beyond the Latin, Greek and Cyrillic letters and the punctuation that our own font has.
_OTHER_SCRIPTS = re.compile("[^\x00-\u052f\u1e00-\u1eff\u2000-\u20cf\u2212]")


@dataclass(frozen=True)
class Picture:
    svg: str
    width: float
    height: float

    def encoded(self, kind: str) -> bytes:
        """`kind` is a key of `TYPES`."""
        return self.svg.encode() if kind == "svg" else self._png()

    def _png(self) -> bytes:
        import font_roboto
        import resvg_py

        zoom = min(max(_PNG_WIDTH / self.width, 1), sqrt(_MOST_PIXELS / self.width / self.height))
        png = resvg_py.svg_to_bytes(
            self.svg,
            width=round(self.width * zoom),
            font_files=[
                font_roboto.font_files[face] for face in ("Roboto", "RobotoBold", "RobotoBoldItalic")
            ],
            skip_system_fonts=not _OTHER_SCRIPTS.search(self.svg),
        )
        return bytes(png)


def picture(view: GameView, scene: Scene, title: str) -> Picture:
    """The board under the game's title and the step's line."""
    board = _Board(view, scene)
    width = max(board.width, _LEAST_WIDTH)
    root = board.sheet(width + 2 * _MARGIN, board.height + _HEAD + _MARGIN, title)
    verdict = scene.judgement.verdict
    flag = f"\N{NO-BREAK SPACE}({verdict})" if verdict.flagged else ""
    line = f"Step {scene.number}, turn {scene.judgement.turn}: {scene.judgement.text}"
    line = shortened(line, 14, width * _LIGHTER - text_width(flag, 14)) if scene.number else "The set-up"
    _text(root, shortened(title, 19, width), _MARGIN, 30, 19, board.theme["--text"], bold=True)
    words = _text(root, line, _MARGIN, 53, 14, board.theme["--muted"])
    if flag:
        SubElement(words, "tspan", {"fill": board.theme[f"--{verdict}"], "font-weight": "700"}).text = flag
    board.place(root, Box(_MARGIN, _HEAD, width, board.height))
    return _finish(root)


def card(view: GameView, scene: Scene, title: str, words: str) -> Picture:
    """For a link's preview: words on the left, and the board on the right."""
    board = _Board(view, scene)
    root = board.sheet(_CARD.width, _CARD.height, title)
    top = 70.0
    for text, size, lines, colour in ((title, 36, 4, "--text"), (words, 24, 9, "--muted")):
        letters = int((_CARD_WORDS - 40) / text_width(text or " ", size) * len(text or " "))
        for line in textwrap.wrap(text, letters, max_lines=lines, placeholder="…"):
            _text(root, line, 40, top, size, board.theme[colour], bold=colour == "--text")
            top += size * 1.25
        top += 10
    _text(root, "After Action", 40, _CARD.height - 36, 24, board.theme["--accent"], bold=True)
    board.place(root, Box(_CARD_WORDS + 10, 24, _CARD.width - _CARD_WORDS - 34, _CARD.height - 48))
    return _finish(root)


class _Board:
    """A board's figures, each with its caption, in rows."""

    def __init__(self, view: GameView, scene: Scene) -> None:
        page = fromstring(f"<html>{_NOT_IN_XML.sub('', view.board(scene))}</html>")
        self._styles = styles_of(page, (_THEME, *view.stylesheets))
        self.theme: Style = self._styles[page]
        self._figures = [(each, art) for each in page.iter("figure") for art in each.findall("div/svg")]
        sizes = [(_view(art).width, _view(art).height + _top(each)) for each, art in self._figures]
        self._boxes = list(_in_rows(sizes))
        self.width = max(box.x + box.width for box in self._boxes)
        self.height = max(box.y + box.height for box in self._boxes)

    def sheet(self, width: float, height: float, title: str) -> Element:
        size = {"width": figure(width), "height": figure(height)}
        root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", role="img")
        root.attrib |= {"viewBox": f"0 0 {size['width']} {size['height']}", "font-family": _FONT}
        SubElement(root, "title").text = title
        SubElement(root, "rect", size, fill=self.theme["--surface"])
        return root

    def place(self, root: Element, room: Box) -> None:
        """As large as fits, in the middle."""
        whole = SubElement(root, "svg", _attributes(room), viewBox=f"0 0 {self.width:g} {self.height:g}")
        for (frame, art), box in zip(self._figures, self._boxes, strict=True):
            style, top = self._styles[frame], _top(frame)
            SubElement(whole, "rect", _attributes(box), rx="10", fill=style["--art-mat"])
            caption = " · ".join(filter(None, ("".join(e.itertext()) for e in frame.findall("figcaption/*"))))
            if caption:
                ink = style["--art-text"]
                _text(
                    whole, shortened(caption, 14, box.width - 24), box.x + 12, box.y + 22, 14, ink, bold=True
                )
            for element in art.iter():
                paint(element, self._styles[element])
                for name in [name for name in element.attrib if name.startswith(_FOR_PAGES)]:
                    del element.attrib[name]
            art.attrib |= _attributes(Box(box.x, box.y + top, box.width, box.height - top))
            whole.append(art)


def _view(art: Element) -> Box:
    return Box(*map(float, art.attrib["viewBox"].split()))


def _top(frame: Element) -> int:
    return 0 if frame.find("figcaption") is None else _CAPTION


def _in_rows(sizes: list[tuple[float, float]]) -> Iterator[Box]:
    """In as many columns as bring the whole nearest to a landscape page."""
    width, height = (max(each) + _GAP for each in zip(*sizes, strict=True))
    columns = min(
        range(1, len(sizes) + 1),
        key=lambda count: abs(count * width / ceil(len(sizes) / count) / height - 1.5),
    )
    top = 0.0
    for start in range(0, len(sizes), columns):
        tallest = max(size[1] for size in sizes[start : start + columns])
        for column in range(min(columns, len(sizes) - start)):
            yield Box(column * width, top, width - _GAP, tallest)
        top += tallest + _GAP


def _attributes(box: Box) -> dict[str, str]:
    return {name: figure(value) for name, value in box._asdict().items()}


def _text(
    parent: Element, text: str, x: float, y: float, size: int, ink: str, *, bold: bool = False
) -> Element:
    element = SubElement(parent, "text", {"font-size": str(size)}, x=figure(x), y=figure(y), fill=ink)
    element.set("font-weight", "700" if bold else "400")
    element.text = text
    return element


def _finish(root: Element) -> Picture:
    svg = _NOT_IN_XML.sub("", tostring(root, encoding="unicode"))
    return Picture(svg, float(root.attrib["width"]), float(root.attrib["height"]))
