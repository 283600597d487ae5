"""Tokens, and the keys that browsers hold in their place.

A key is the hash of a token, and the store keeps only the hash of the key. So a cookie does not give away
its token, a copy of the store gives away neither, and every process on the store knows every sign-in.
"""

from collections.abc import Sequence
from hashlib import sha256

from adjudicator.store import Store

KEY_LENGTH = 32
JOIN_PATH = "/join"


def keep_token(store: Store, token: str, link_id: str) -> None:
    store.secrets.keep(_secret_name(key_of(token)), link_id)


def token_url(site: str, token: str) -> str:
    # In the query, because servers log the path of a request that fails.
    return f"{site.rstrip('/')}{JOIN_PATH}?token={token}"


def key_of(token: str) -> str:
    return _digest(token)[:KEY_LENGTH]


def link_ids(store: Store, keys: Sequence[str]) -> dict[str, str]:
    """The link of each key that has one, in the order given."""
    names = {key: _secret_name(key) for key in keys}
    found = store.secrets.find(names.values())
    return {key: found[name] for key, name in names.items() if name in found}


def _secret_name(key: str) -> str:
    return f"link {_digest(key)}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
