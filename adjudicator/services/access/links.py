"""Handing out links, and revoking them."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from adjudicator.engine import limits
from adjudicator.engine.errors import NotFound, Refused
from adjudicator.services.access.loading import access_of, change_access
from adjudicator.services.access.sharing import refuse_example
from adjudicator.services.access.tokens import keep_token, key_of, link_ids
from adjudicator.store import Store
from adjudicator.store.codec import OWNER, Stamp
from domain.access.aggregate import SERVER, Access, Link, Role, Scope, Target
from domain.access.events import LinkIssued, LinkRevoked, MakerRevoked
from domain.core.events import Event

ROLES = {
    Scope.GAME: (Role.PLAYER, Role.JUDGE, Role.SPECTATOR),
    Scope.TOURNAMENT: (Role.PLAYER, Role.JUDGE, Role.SPECTATOR, Role.ORGANISER),
    Scope.SERVER: (Role.ORGANISER, Role.OWNER),
}

# These would let one author's name rearrange the text around it.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass(frozen=True)
class Issued:
    link: Link
    # Known only now: it is never stored.
    token: str = field(repr=False)


def issue_link(
    store: Store,
    target: Target,
    role: Role | str,
    name: str,
    stamp: Stamp,
    *,
    note: str = "",
    parent: str = "",
) -> Issued:
    refuse_example(target)
    if role not in ROLES[target.scope]:
        raise Refused(f"Choose a role for this link: {', '.join(ROLES[target.scope])}.")
    link_id = stamp.draw(f"link {role} {name}", 8)
    event = LinkIssued(link_id, target, Role(role), _checked_name(name, Role(role)), note, parent)
    # The hash goes first: without its event it opens nothing.
    keep_token(store, token := stamp.draw(f"token {link_id}", 16), link_id)
    once = replace(stamp, request=link_id)
    access = change_access(store, lambda access: [] if link_id in access.links else [event], once)
    if access.links[link_id].revoked:
        raise Refused("That link was made earlier, and has been revoked since. Make a new one.")
    return Issued(access.links[link_id], token)


def issue_owner_link(store: Store, note: str = "", name: str = OWNER) -> Issued:
    return issue_link(store, SERVER, Role.OWNER, name, Stamp(), note=note)


def revoke_link(store: Store, target: Target, link_id: str, stamp: Stamp) -> Link:
    """From one game or tournament: its holder keeps what they made elsewhere. A server's link goes whole."""

    def decide(access: Access) -> Iterator[Event]:
        link = access.links.get(link_id)
        if link is None or (link.target != target and access.sharing_of(target).maker != link_id):
            raise NotFound(f"This {target.scope} has no such link.")
        for made in access.made_with(link_id):
            if target in (made, Target.tournament(access.sharing_of(made).tournament)):
                yield MakerRevoked(made)
        if link.target == target and not link.revoked:
            yield LinkRevoked(link_id, keeps_own=target != SERVER)

    return change_access(store, decide, stamp).links[link_id]


def revoke_other_owners(store: Store, kept: Link, stamp: Stamp) -> None:
    def decide(access: Access) -> Iterator[LinkRevoked]:
        for link in access.links_to(SERVER):
            if link.role is Role.OWNER and not link.revoked and link.id != kept.id:
                yield LinkRevoked(link.id)

    change_access(store, decide, stamp)


def live_links(store: Store, access: Access, keys: Sequence[str]) -> dict[str, Link]:
    """The link of each key that still opens one."""
    found = {key: access.links.get(link_id) for key, link_id in link_ids(store, keys).items()}
    return {key: live for key, link in found.items() if link and (live := still_open(access, link))}


def still_open(access: Access, link: Link) -> Link | None:
    """All that is left of a revoked link is a player's, in the first thing that was made with it."""
    if not link.revoked:
        return link
    own = access.made_with(link.id) if link.keeps_own else []
    return structs.replace(link, target=own[0], role=Role.PLAYER) if own else None


def link_of(store: Store, token: str) -> Link | None:
    key = key_of(token)
    return live_links(store, access_of(store), [key]).get(key)


def _checked_name(typed: str, role: Role) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Refused("Give the link a name: it is shown beside all that its holder writes.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refused(f"A link's name has at most {limits.NAME_CHARACTERS} characters.")
    if any(map(_is_control, name)):
        raise Refused("A link's name cannot hold control characters.")
    if name.casefold() == OWNER.casefold() and role is not Role.OWNER:
        raise Refused(f"“{OWNER}” is the name that the server's owner writes under. Choose another.")
    return name


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in ("Cc", "Cs") or unicodedata.bidirectional(letter) in _DIRECTION_MARKS
    )
