"""What a set of live links allows."""

from collections.abc import Iterable, Iterator

from adjudicator.services.access.sharing import example_targets
from domain.access.aggregate import Access, Link, Role, Scope, Sharing, Target, Visibility


def role_in(access: Access, link: Link, target: Target) -> Role | None:
    """The highest role that one link gives in a game, a tournament or the server."""
    if link.role is Role.OWNER:
        return Role.OWNER
    sharing = access.sharing_of(target)
    roles = (_own_role(access, link, target, sharing), _role_through_tournament(access, link, sharing))
    return max(filter(None, roles), key=lambda role: role.rank, default=None)


def _own_role(access: Access, link: Link, target: Target, sharing: Sharing) -> Role | None:
    role = link.role if link.target == target else None
    if link.id == sharing.maker and not sharing.maker_revoked:
        role = Role.ORGANISER
    # A player who brings their own game to a tournament must not be its judge, nor have named one.
    from_maker = bool(sharing.maker) and sharing.maker in (link.id, link.parent)
    if role and sharing.tournament and from_maker and role.holds(Role.JUDGE):
        organises = role_in(access, access.links[sharing.maker], Target.tournament(sharing.tournament))
        return role if organises is Role.ORGANISER else Role.PLAYER
    return role


def _role_through_tournament(access: Access, link: Link, sharing: Sharing) -> Role | None:
    if not sharing.tournament:
        return None
    role = role_in(access, link, Target.tournament(sharing.tournament))
    if role is Role.PLAYER and _folded(link.name) not in map(_folded, sharing.entrants):
        return Role.SPECTATOR
    return role


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def may_read(access: Access, links: Iterable[Link], target: Target) -> bool:
    if access.visibility_of(target) is not Visibility.PRIVATE:
        return True
    return any(role_in(access, link, target) for link in links)


def knows(access: Access, links: Iterable[Link], target: Target) -> bool:
    """Whether its address may be shown to them. An unlisted one's is all that it takes to read it."""
    public = access.visibility_of(target) is Visibility.PUBLIC or target in example_targets()
    return public or any(role_in(access, link, target) for link in links)


def listed(access: Access, links: Iterable[Link], scope: Scope) -> set[str]:
    """The ids of the games, or the tournaments, that are public or belong to these links."""
    theirs = (each for link in links for each in (link.target, *access.made_with(link.id)))
    public = (
        target
        for target in _with_games(access, access.public)
        if access.visibility_of(target) is Visibility.PUBLIC
    )
    targets = (*_with_games(access, theirs), *public, *example_targets())
    return {target.id for target in targets if target.scope is scope}


def _with_games(access: Access, targets: Iterable[Target]) -> Iterator[Target]:
    for target in targets:
        yield target
        if target.scope is Scope.TOURNAMENT:
            yield from map(Target.game, access.games_by_tournament.get(target.id, ()))
