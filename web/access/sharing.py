"""What the share pages and their API have in common."""

from adjudicator.engine.errors import NotFound
from adjudicator.services.access import Issued, issue_link
from domain.access.aggregate import SERVER, Target
from web.http.context import store
from web.http.guard import route_target, stamp, visitor


def shared_target() -> Target:
    """The route's game or tournament, which must exist, or else the server."""
    target = route_target()
    if target != SERVER:
        first = store().journal.read(target.id, limit=1)
        if not first or not first[0].topic.startswith(f"{target.scope}."):
            raise NotFound(f"There is no {target.scope} with the id “{target.id[:60]}”.")
    return target


def hand_out(target: Target, role: str, name: str) -> Issued:
    giver = visitor().link
    return issue_link(store(), target, role, name, stamp(), parent=giver.id if giver else "")
