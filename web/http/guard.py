"""Who is asking, and what each route needs of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from flask import current_app, has_request_context, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, HTTPException, Unauthorized

from adjudicator.engine.errors import NotFound
from adjudicator.services import access as service
from adjudicator.services.access import access_of, claim, example_targets, key_of, live_links
from adjudicator.store.codec import Stamp
from domain.access.aggregate import ACCESS_ID, SERVER, Access, Link, Role, Scope, Target
from web.http.context import store
from web.http.credentials import bearer_token, cookie_keys
from web.http.forms import sent_form

View = TypeVar("View", bound=Callable[..., Any])

_VISITOR = "afteraction.visitor"


class Need(StrEnum):
    """`READ` to `ORGANISE` are about the route's `game_id`, else its `tournament_id`, else the server."""

    ANYONE = "anyone"
    READ = "read"
    PLAY = "play"
    JUDGE = "judge"
    ORGANISE = "organise"
    # Storing a new game or profile.
    CREATE = "create"
    OWNER = "owner"


_ROLES = {
    Need.PLAY: Role.PLAYER,
    Need.JUDGE: Role.JUDGE,
    Need.ORGANISE: Role.ORGANISER,
    Need.CREATE: Role.PLAYER,
    Need.OWNER: Role.OWNER,
}
_WANTED = {
    Need.PLAY: "This needs a player's or a judge's link{where}. Ask the organiser for one.",
    Need.JUDGE: "Only a judge can do this. It needs a judge's link{where}, which the organiser hands out.",
    Need.ORGANISE: "This needs an organiser's link{where}, or the owner's.",
    Need.CREATE: "Storing something new needs a player's, a judge's or an organiser's link, or the owner's.",
    Need.OWNER: "This needs the owner's link, which the command “afteraction token” prints.",
}


def allow(need: Need, *, heavy: bool = False, slow: bool = False) -> Callable[[View], View]:
    """Declare a route's rule. Goes directly above the function, below all other decorators.

    A `heavy` route has a lane apart from logging, a lower rate limit for visitors without a link and, if it
    is open to anyone, a brief budget. A `slow` one, which reads whole games, has the long budget.
    """

    def declare(view: View) -> View:
        vars(view).update(need=need, heavy=heavy, slow=slow)
        return view

    return declare


def declared(name: str) -> Any:
    """What `allow` said of this request's route, or None."""
    return getattr(current_app.view_functions.get(request.endpoint or ""), name, None)


def target_of(game_id: str = "", tournament_id: str = "") -> Target:
    if game_id:
        return Target.game(game_id)
    return Target.tournament(tournament_id) if tournament_id else SERVER


def route_target() -> Target:
    arguments = request.view_args or {}
    return target_of(arguments.get("game_id", ""), arguments.get("tournament_id", ""))


@dataclass(frozen=True)
class Visitor:
    access: Access = field(default_factory=lambda: Access(id=ACCESS_ID))
    # Their live links by key, the one opened last first.
    held: dict[str, Link] = field(default_factory=dict, repr=False)

    @property
    def links(self) -> list[Link]:
        return list(self.held.values())

    @property
    def link(self) -> Link | None:
        """The link that speaks for them on this route."""
        need = declared("need")
        return self.link_for(need if need in _ROLES else Need.PLAY, route_target()) or self._strongest()

    @property
    def name(self) -> str:
        return link.name if (link := self.link) else "Visitor"

    def may(self, need: Need | str, *, game_id: str = "", tournament_id: str = "") -> bool:
        need, target = Need(need), target_of(game_id, tournament_id)
        if need in _ROLES:
            return self.link_for(need, target) is not None
        return need is Need.ANYONE or service.may_read(self.access, self.links, target)

    def knows(self, game_id: str) -> bool:
        """Whether a page about something else may name this game, and so give its address away."""
        return service.knows(self.access, self.links, Target.game(game_id))

    def link_for(self, need: Need, target: Target) -> Link | None:
        """Of the links that allow a write, the one with the highest role there."""
        roles = {
            link: link.role if need is Need.CREATE else service.role_in(self.access, link, target)
            for link in self.links
            if not (need is Need.CREATE and link.revoked)
        }
        ranks = {link: role.rank for link, role in roles.items() if role and role.holds(_ROLES[need])}
        return max(ranks, key=ranks.__getitem__, default=None)

    def visible_games(self) -> set[str] | None:
        """The games that lists and searches may show; None for all."""
        return None if self.may(Need.OWNER) else service.listed(self.access, self.links, Scope.GAME)

    def visible_tournaments(self) -> set[str] | None:
        return None if self.may(Need.OWNER) else service.listed(self.access, self.links, Scope.TOURNAMENT)

    def _strongest(self) -> Link | None:
        return max(self.links, key=lambda link: link.role.rank, default=None)


def visitor() -> Visitor:
    """Read from the store once in each request, so a revocation holds at once in every process."""
    if not has_request_context():
        return Visitor()
    if _VISITOR not in request.environ:
        # Should the store fail here, the error page is drawn for a visitor with no links.
        request.environ[_VISITOR] = Visitor()
        token, access = bearer_token(), access_of(store())
        keys = cookie_keys() if token is None else [key_of(token)]
        request.environ[_VISITOR] = Visitor(access, live_links(store(), access, keys))
    found: Visitor = request.environ[_VISITOR]
    return found


def require(need: Need, *, game_id: str = "", tournament_id: str = "") -> None:
    """Refuse the request unless the visitor may. What is private answers as if it were missing."""
    target = target_of(game_id, tournament_id)
    if need in _ROLES and not visitor().link_for(need, target):
        raise _refusal(need, target)
    if not visitor().may(Need.READ, game_id=game_id, tournament_id=tournament_id):
        raise NotFound(f"There is no {target.scope} with the id “{target.id[:60]}”.")


def enforce() -> None:
    """Hold the request to its route's rule."""
    need, arguments = declared("need"), request.view_args or {}
    if need is None:
        raise Forbidden("This address declares no access rule, so nobody may use it.")
    if need is Need.ANYONE and not arguments.keys() & {"game_id", "tournament_id"}:
        return
    if bearer_token() is not None and not visitor().links:
        raise unauthorised("This token is not known here, or has been revoked.")
    game_id, tournament_id = arguments.get("game_id", ""), arguments.get("tournament_id", "")
    require(need, game_id=game_id, tournament_id=tournament_id)
    if game_id and tournament_id:
        # Organising one game gives no say in a tournament.
        require(need if need is Need.ORGANISE else Need.READ, tournament_id=tournament_id)


def unauthorised(message: str) -> Unauthorized:
    return Unauthorized(message, www_authenticate=WWWAuthenticate("bearer", {"realm": "After Action"}))


def _refusal(need: Need, target: Target) -> HTTPException:
    message = _WANTED[need].format(where="" if target == SERVER else f" for this {target.scope}")
    if target in example_targets() and need is not Need.CREATE:
        message = "This is an example, which only the owner can change."
    elif len(cookie_keys()) > sum(not link.revoked for link in visitor().links) and bearer_token() is None:
        message = f"A link that you opened has been revoked. {message}"
    return Forbidden(message) if visitor().links else unauthorised(message)


def stamp(request_id: str = "", *, like: str = "") -> Stamp:
    """The stamp for this request's write, in the name of the link that allows it.

    A new game that it stores is private if the game `like`, from which it copies, is.
    """
    link = visitor().link
    made = Stamp(visitor().name, judge=bool(visitor().link_for(Need.JUDGE, route_target())))
    if like:
        made = replace(made, along=partial(service.inherited_privacy, store(), Target.game(like), stamp=made))
    if form := sent_form():
        request_id, seed = form.next_write()
        return replace(made, request=request_id, seed=seed)
    # Two writers who happen to choose one request id must not pass for each other's retry.
    return replace(made, request=f"{link.id if link else ''}:{request_id}") if request_id else made


def claim_game(game_id: str) -> None:
    """Give the visitor the keys of a game that they have just made."""
    _claim(Target.game(game_id))


def claim_tournament(tournament_id: str) -> None:
    _claim(Target.tournament(tournament_id))


def _claim(target: Target) -> None:
    link = visitor().link
    if link and not visitor().may(Need.OWNER):
        claim(store(), target, link)
        del request.environ[_VISITOR]
