"""The one interface between the set-up page and a game's editor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from markupsafe import Markup

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import fold
from domain.core.model import P
from web.drawing.fields import Field, Values
from web.drawing.view import Scene

PIECE, PLACE = "piece", "place"

T = TypeVar("T")


class Target(NamedTuple):
    """What was tapped: the `data-kind` and `data-target` of an element of the board."""

    kind: str
    name: str = ""


class Done(NamedTuple):
    """What a tool says that it did, and anything whose sheet should now be opened."""

    message: str = ""
    ask: Target | None = None


@dataclass(frozen=True)
class Tool(Generic[P]):
    """`use` changes the position, or raises `Refused`. One that `takes` nothing acts as it is chosen."""

    name: str
    label: str
    hint: str
    picture: Markup
    use: Callable[[P, Sequence[Target], Values], Done]
    # The kinds of target for its tap, and for a second tap if it needs one.
    takes: tuple[str, ...] = (PLACE,)
    then: tuple[str, ...] = ()
    # A drag gives it many targets at once.
    paints: bool = False
    fields: tuple[Field, ...] = ()

    def fits(self, targets: Sequence[Target]) -> bool:
        taps = [kinds for kinds in (self.takes, self.then) if kinds]
        if self.paints:
            taps *= max(1, len(targets))
        return len(taps) == len(targets) and all(
            target.kind in kinds for target, kinds in zip(targets, taps, strict=True)
        )


@dataclass(frozen=True)
class Sheet:
    """The particulars of one thing on the table. `change` writes new ones into its position."""

    title: str
    # Fields under each heading; the first heading may be "".
    sections: Mapping[str, Sequence[Field]]
    change: Callable[[Values], None] = field(repr=False)

    @property
    def fields(self) -> list[Field]:
        return [each for section in self.sections.values() for each in section]


class Editor(ABC, Generic[P]):
    """Tools change a position only as far as the ruleset's `describe` reads it: it is then judged afresh."""

    # The set-up lines of an empty table.
    blank: str
    # The tools under each tab of the palette.
    palette: Mapping[str, Sequence[Tool[P]]]

    @property
    def tools(self) -> dict[str, Tool[P]]:
        return {tool.name: tool for tools in self.palette.values() for tool in tools}

    @property
    def settings(self) -> list[Field]:
        """Tools that share a field share its value."""
        return list(dict.fromkeys(each for tool in self.tools.values() for each in tool.fields))

    @abstractmethod
    def board(self, scene: Scene, tool: Tool[P]) -> Markup:
        """The board, with whatever else this tool can be used on."""

    @abstractmethod
    def sheet(self, position: P, target: Target) -> Sheet: ...

    @abstractmethod
    def advice(self, position: P) -> Iterator[str]:
        """What the table still lacks to be worth playing. None of it stops the game from starting."""


def fresh_name(stem: str, taken: Collection[str]) -> str:
    folded = set(map(fold, taken))
    return next(name for number in count(1) if fold(name := f"{stem}{number}") not in folded)


def named(things: Mapping[str, T], name: str) -> T:
    if name not in things:
        raise Refused(f"“{name[:60]}” is not on the table.")
    return things[name]


def open_sheet(_position: object, targets: Sequence[Target], _values: Values) -> Done:
    return Done(ask=targets[0])
