"""What can happen to `Access`."""

from msgspec.structs import replace

from domain.access.aggregate import Access, Link, Role, Target, Visibility
from domain.core.events import Event


class LinkIssued(Event, frozen=True):
    topic = "access.link_issued"

    link: str
    target: Target
    role: Role
    name: str
    note: str = ""
    parent: str = ""

    def apply(self, access: Access) -> None:
        access.links[self.link] = Link(
            self.link, self.target, self.role, self.name, self.note, self.parent, self.time, self.author
        )


class LinkRevoked(Event, frozen=True):
    topic = "access.link_revoked"

    link: str
    keeps_own: bool = False

    def apply(self, access: Access) -> None:
        link = access.links[self.link]
        access.links[self.link] = replace(
            link, revoked=self.time, revoked_by=self.author, keeps_own=self.keeps_own
        )


class MakerRevoked(Event, frozen=True):
    """The link that made a game or tournament no longer organises it."""

    topic = "access.maker_revoked"

    target: Target

    def apply(self, access: Access) -> None:
        access.sharing[self.target] = replace(access.sharing_of(self.target), maker_revoked=True)


class VisibilitySet(Event, frozen=True):
    topic = "access.visibility_set"

    target: Target
    visibility: Visibility

    def apply(self, access: Access) -> None:
        access.sharing[self.target] = replace(access.sharing_of(self.target), visibility=self.visibility)
        if self.visibility is Visibility.PUBLIC:
            access.public.add(self.target)
        else:
            access.public.discard(self.target)


class Claimed(Event, frozen=True):
    """A game or tournament was made through a link."""

    topic = "access.claimed"

    target: Target
    link: str

    def apply(self, access: Access) -> None:
        access.sharing[self.target] = replace(access.sharing_of(self.target), maker=self.link)
        access.made_by_link[self.link] = (*access.made_by_link.get(self.link, ()), self.target)


class GamePlaced(Event, frozen=True):
    """A game joined a tournament, changed its entrants or, with no tournament, left it."""

    topic = "access.game_placed"

    game: str
    tournament: str = ""
    entrants: tuple[str, ...] = ()

    def apply(self, access: Access) -> None:
        target, games = Target.game(self.game), access.games_by_tournament
        before = access.sharing_of(target)
        access.sharing[target] = replace(before, tournament=self.tournament, entrants=self.entrants)
        if before.tournament:
            games[before.tournament] = tuple(each for each in games[before.tournament] if each != self.game)
        if self.tournament:
            games[self.tournament] = (*games.get(self.tournament, ()), self.game)
