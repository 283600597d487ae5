"""Who is asking, and what each route needs of them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from adjudicator.store.codec import OWNER, Stamp

View = TypeVar("View", bound=Callable[..., Any])


class Need(StrEnum):
    """`READ` to `ORGANISE` are about the route's `game_id`, else its `tournament_id`."""

    ANYONE = "anyone"
    READ = "read"
    PLAY = "play"
    JUDGE = "judge"
    ORGANISE = "organise"
    # Storing a new game or profile.
    CREATE = "create"
    OWNER = "owner"


def allow(need: Need) -> Callable[[View], View]:
    """Declare a route's rule. Goes directly above the function, below all other decorators."""

    def declare(view: View) -> View:
        view.need = need  # type: ignore[attr-defined]
        return view

    return declare


@dataclass(frozen=True)
class Visitor:
    name: str = OWNER

    def may(self, need: Need | str, *, game_id: str = "", tournament_id: str = "") -> bool:
        return True

    def visible_games(self) -> set[str] | None:
        """The games that lists and searches may show; None for all."""
        return None

    def visible_tournaments(self) -> set[str] | None:
        return None


def visitor() -> Visitor:
    return Visitor()


def stamp(request_id: str = "") -> Stamp:
    """The stamp for this request's write, in the visitor's name."""
    return Stamp(visitor().name, request_id) if request_id else Stamp(visitor().name)


def claim_game(game_id: str) -> None:
    """Give the visitor the keys of a game that they have just made."""
