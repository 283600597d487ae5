"""A board's stylesheets, worked out into SVG attributes, since renderers know little CSS."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from web.http.files import WEB

_PAINT = ("fill", "stroke", "color")
_PRESENTATION = frozenset(
    (
        *_PAINT,
        *(f"fill-{part}" for part in ("opacity", "rule")),
        *(f"stroke-{part}" for part in ("width", "opacity", "dasharray", "linecap", "linejoin")),
        *("font-weight", "font-style", "text-anchor", "paint-order", "opacity", "display"),
    )
)
_SUM = re.compile(r"calc\(\s*([\d.]+)(?:px)?\s*\+\s*([\d.]+)(?:px)?\s*\)")
_SEE_THROUGH = re.compile(r"#(?:([0-9a-f]{6})([0-9a-f]{2})|([0-9a-f]{3})([0-9a-f]))", re.IGNORECASE)

Style = dict[str, str]


def styles_of(root: Element, stylesheets: tuple[str, ...]) -> dict[Element, Style]:
    """Each element's own declarations and the variables in force on it, in the light theme, at rest."""
    matcher = _matcher(stylesheets)
    styles: dict[Element, Style] = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        above = styles[wrapper.parent.etree_element] if wrapper.parent else {}
        declared = {
            name: value
            for _, _, pseudo, declarations in matcher.match(wrapper)
            if pseudo is None
            for name, value in declarations
        }
        variables = {name: value for name, value in above.items() if name.startswith("--")}
        own = {name: value for name, value in declared.items() if name.startswith("--")}
        resolved = {name: _resolve(value, variables, own) for name, value in declared.items()}
        style = variables | resolved
        styles[wrapper.etree_element] = {name: value for name, value in style.items() if value is not None}
    return styles


def paint(element: Element, style: Style) -> None:
    """Give an SVG element its style as attributes, in forms that every renderer reads."""
    for name, value in style.items():
        if name in _PRESENTATION and value:
            element.set(name, _SUM.sub(lambda sum_: f"{float(sum_[1]) + float(sum_[2]):g}", value))
    if (weight := element.get("font-weight", "")).isdecimal():
        element.set("font-weight", "700" if int(weight) > 500 else "400")
    for name in _PAINT:
        if element.get(name) == "transparent":
            element.set(name, "none")
        elif colour := _SEE_THROUGH.fullmatch(element.get(name, "")):
            alpha = int(colour[2] or colour[4] * 2, 16) / 255
            element.set(name, f"rgba({_channels(colour[1] or colour[3])},{alpha:.2f})")
    if scale := style.get("scale"):
        element.set("transform", f"{element.get('transform', '')} scale({scale})".strip())


def _channels(digits: str) -> str:
    pairs = re.findall("..", digits) if len(digits) == 6 else [digit * 2 for digit in digits]
    return ",".join(str(int(pair, 16)) for pair in pairs)


@cache
def _matcher(stylesheets: tuple[str, ...]) -> Any:
    matcher = cssselect2.Matcher()
    for path in stylesheets:
        source = (WEB / path).read_text(encoding="utf-8")
        # An at-rule is for a screen's size or theme, and a picture has neither.
        for rule in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule" and (declarations := list(_declarations(rule.content))):
                for selector in _selectors(rule.prelude):
                    matcher.add_selector(selector, declarations)
    return matcher


def _selectors(prelude: Any) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(prelude))
    except cssselect2.SelectorError:
        # Such as `:focus-visible`, which no part of a picture is.
        return []


def _declarations(content: Any) -> Iterator[tuple[str, Any]]:
    for each in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if each.type == "declaration" and (
            each.name.startswith("--") or each.name in _PRESENTATION or each.name == "scale"
        ):
            yield each.name, each.value


def _resolve(tokens: Any, inherited: Style, own: dict[str, Any]) -> str | None:
    """A value with each `var()` filled in. None if it is unset, or needs a variable that is."""
    parts = []
    for token in tokens:
        part: str | None = token.serialize()
        if token.type == "function" and token.lower_name == "var":
            part = _variable(token.arguments, inherited, own)
        elif token.type == "function" and (inside := _resolve(token.arguments, inherited, own)):
            part = f"{token.name}({inside})"
        if part is None:
            return None
        parts.append(part)
    value = "".join(parts).strip()
    return None if value == "initial" else value


def _variable(arguments: Any, inherited: Style, own: dict[str, Any]) -> str | None:
    comma = next((at for at, token in enumerate(arguments) if token == ","), len(arguments))
    name = tinycss2.serialize(arguments[:comma]).strip()
    others = {other: value for other, value in own.items() if other != name}
    value = _resolve(own[name], inherited, others) if name in own else inherited.get(name)
    if value is None and comma < len(arguments):
        return _resolve(arguments[comma + 1 :], inherited, own)
    return value
