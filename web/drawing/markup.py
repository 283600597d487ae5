"""Elements for SVG and HTML, in which whatever is not `Markup` is text."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial, wraps
from typing import ParamSpec, TypeVar

import msgspec
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from adjudicator.engine.notation.spelling import counted, spell
from web.http.files import DRAWING, templates_in

NOTHING = Markup()

# As `Markup`, without its checks, which cost more than the rest of an element.
_safe: Callable[[str], Markup] = partial(str.__new__, Markup)

Value = str | float | None
P = ParamSpec("P")
T = TypeVar("T")

_KEPT = 4_096


def remembered(draw: Callable[P, T]) -> Callable[P, T]:
    """Most of a board is as it was a step ago. Parts of a position change, so the key is their encoding.

    `draw` reads nothing but its arguments, and what it gives must not hold on to them.
    """
    kept: dict[bytes, T] = {}

    @wraps(draw)
    def recall(*parts: P.args, **named: P.kwargs) -> T:
        key = msgspec.msgpack.encode((parts, named))
        if (drawn := kept.get(key)) is None:
            if len(kept) >= _KEPT:
                kept.clear()
            drawn = kept[key] = draw(*parts, **named)
        return drawn

    return recall


def element(tag: str, classes: str = "", /, *children: str, **attributes: Value) -> Markup:
    """An attribute that is None is left out, and `data_why` is written `data-why`."""
    opening = tag + _attribute("class", classes) if classes else tag
    for name, value in attributes.items():
        if value is not None:
            opening += _attribute(name, value)
    # Only SVG may close an element in its opening tag, so give an HTML element a child.
    return _safe("".join([f"<{opening}>", *_escaped(children), f"</{tag}>"]) if children else f"<{opening}/>")


def join(parts: Iterable[str]) -> Markup:
    return _safe("".join(_escaped(parts)))


def _escaped(parts: Iterable[str]) -> list[str]:
    return [part if type(part) is Markup else escape(part) for part in parts]


@lru_cache(maxsize=8192, typed=True)
def _attribute(name: str, value: str | float) -> str:
    return f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else figure(value)}"'


def figure(value: float) -> str:
    """A number with no more digits than a drawing needs."""
    return f"{round(value, 2 if -2 < value < 2 else None):g}"


def class_list(*always: str, **states: object) -> str:
    """`class_list("tile", indoor=True, smoked=False)` is `tile is-indoor`."""
    return " ".join([*filter(None, always), *(f"is-{state}" for state, holds in states.items() if holds)])


def title(text: str) -> Markup:
    return element("title", "", text)


@lru_cache(maxsize=4096)
def statement(template: str, *names: str) -> str:
    """A statement for `data-why`, with each `{}` a name as a line must write it."""
    return template.format(*map(spell, names))


@cache
def _templates() -> Environment:
    # Not the application's environment: a board is drawn without a request too.
    environment = Environment(
        loader=templates_in(DRAWING),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        undefined=StrictUndefined,
    )
    environment.globals.update(statement=statement, counted=counted, class_list=class_list)
    return environment


def render(template: str, /, **context: object) -> Markup:
    return Markup(_templates().get_template(template).render(context))
