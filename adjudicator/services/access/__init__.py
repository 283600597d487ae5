"""Access with no accounts: named links, what each allows, and how games and tournaments are shared."""

from adjudicator.services.access.links import (
    ROLES,
    Issued,
    issue_link,
    issue_owner_link,
    link_of,
    live_links,
    revoke_link,
    revoke_other_owners,
    still_open,
)
from adjudicator.services.access.loading import access_of
from adjudicator.services.access.rights import knows, listed, may_read, role_in
from adjudicator.services.access.sharing import claim, example_targets, inherited_privacy, set_visibility
from adjudicator.services.access.tokens import JOIN_PATH, KEY_LENGTH, key_of, token_url

__all__ = [
    "JOIN_PATH",
    "KEY_LENGTH",
    "ROLES",
    "Issued",
    "access_of",
    "claim",
    "example_targets",
    "inherited_privacy",
    "issue_link",
    "issue_owner_link",
    "key_of",
    "knows",
    "link_of",
    "listed",
    "live_links",
    "may_read",
    "revoke_link",
    "revoke_other_owners",
    "role_in",
    "set_visibility",
    "still_open",
    "token_url",
]
