"""A token among its neighbours."""

from itertools import takewhile
from typing import NamedTuple

from adjudicator.engine.phrasing import MENTIONS, Kind, Token

EDGE = Token(Kind.BREAK, "")
NAMED = (Kind.ROLE, Kind.PIECE)


class Spot(NamedTuple):
    """A token, with its neighbours. `ahead` starts with `after`."""

    before: Token
    token: Token
    after: Token
    ahead: list[Token]
    # Whether `before` does.
    opens_clause: bool

    @property
    def rest(self) -> list[Token]:
        """What follows, as far as the next break."""
        return list(takewhile(lambda each: each.kind is not Kind.BREAK, self.ahead))

    def between(self, before: tuple[Kind, ...], after: tuple[Kind, ...]) -> bool:
        return self.before.kind in before and self.after.kind in after


def is_noun(token: Token) -> bool:
    return token.kind in (*MENTIONS, Kind.PLACE, Kind.THING)
