"""The `Access` aggregate: every link that was handed out, and who may read each game and tournament.

A store has one, so a single read settles all that a request may do. It holds no token, nor a hash of one.
"""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from domain.core.events import Aggregate

ACCESS_ID = "access"


class Role(StrEnum):
    """Each role holds all those before it."""

    SPECTATOR = "spectator"
    PLAYER = "player"
    JUDGE = "judge"
    ORGANISER = "organiser"
    OWNER = "owner"

    @property
    def rank(self) -> int:
        return list(Role).index(self)

    def holds(self, other: "Role") -> bool:
        return self.rank >= other.rank


class Scope(StrEnum):
    SERVER = "server"
    TOURNAMENT = "tournament"
    GAME = "game"


class Visibility(StrEnum):
    # Only for those who hold a named link.
    PRIVATE = "private"
    # For whoever has its address.
    UNLISTED = "unlisted"
    # In everybody's lists and searches too.
    PUBLIC = "public"


class Target(Struct, frozen=True):
    """What a link opens."""

    scope: Scope
    id: str = ""

    @classmethod
    def game(cls, game_id: str) -> Self:
        return cls(Scope.GAME, game_id)

    @classmethod
    def tournament(cls, tournament_id: str) -> Self:
        return cls(Scope.TOURNAMENT, tournament_id)


SERVER = Target(Scope.SERVER)


class Link(Struct, frozen=True):
    id: str
    target: Target
    role: Role
    # The author of all that is written through it. For a tournament's player, the entrant.
    name: str
    note: str
    # The link that handed this one out, if any did.
    parent: str
    issued: str
    issued_by: str
    revoked: str = ""
    revoked_by: str = ""
    # Once revoked, it still opens what was made with it.
    keeps_own: bool = False


class Sharing(Struct, frozen=True):
    """How one game or tournament is shared."""

    visibility: Visibility = Visibility.UNLISTED
    # The link that made it, and so organises it.
    maker: str = ""
    maker_revoked: bool = False
    # For a tournament's game: the tournament, and the entrants who play this game.
    tournament: str = ""
    entrants: tuple[str, ...] = ()


class Access(Aggregate):
    kind = "access"

    # By id, oldest first.
    links: dict[str, Link] = {}
    sharing: dict[Target, Sharing] = {}
    # Indexes of `sharing`, so that a visitor's list costs what it holds and not what the store holds.
    public: set[Target] = set()
    made_by_link: dict[str, tuple[Target, ...]] = {}
    games_by_tournament: dict[str, tuple[str, ...]] = {}

    def sharing_of(self, target: Target) -> Sharing:
        return self.sharing.get(target) or Sharing()

    def links_to(self, target: Target) -> list[Link]:
        return [link for link in self.links.values() if link.target == target]

    def made_with(self, link_id: str) -> list[Target]:
        """What it made, and has not been shut out of."""
        return [each for each in self.made_by_link.get(link_id, ()) if not self.sharing[each].maker_revoked]

    def visibility_of(self, target: Target) -> Visibility:
        """A tournament's game is private if either is, and otherwise public if either is."""
        own = self.sharing_of(target)
        if not own.tournament:
            return own.visibility
        both = (own.visibility, self.sharing_of(Target.tournament(own.tournament)).visibility)
        return next(
            (each for each in (Visibility.PRIVATE, Visibility.PUBLIC) if each in both), own.visibility
        )
