"""Tokens, and the keys that browsers hold in their place.

A key is the hash of a token, and the store keeps only the hash of the key. So a cookie does not give away
its token, a copy of the store gives away neither, and every process on the store knows every sign-in.
"""

from collections.abc import Sequence
from hashlib import sha256
from secrets import token_hex

from adjudicator.store import Store

KEY_LENGTH = 32
JOIN_PATH = "/join"


def new_token(store: Store, link_id: str) -> str:
    token = token_hex(16)
    with store.database.transaction(write=True) as sql:
        sql.run("INSERT INTO secrets VALUES (?, ?)", _secret_name(key_of(token)), link_id)
    return token


def token_url(site: str, token: str) -> str:
    # In the query, because servers log the path of a request that fails.
    return f"{site.rstrip('/')}{JOIN_PATH}?token={token}"


def key_of(token: str) -> str:
    return _digest(token)[:KEY_LENGTH]


def link_ids(store: Store, keys: Sequence[str]) -> dict[str, str]:
    """The link of each key that has one, in the order given."""
    if not keys:
        return {}
    names = {key: _secret_name(key) for key in keys}
    statement = f"SELECT name, value FROM secrets WHERE name IN ({', '.join('?' * len(names))})"
    found = {row[0]: row[1] for row in store.database.rows(statement, *names.values())}
    return {key: found[name] for key, name in names.items() if name in found}


def _secret_name(key: str) -> str:
    return f"link {_digest(key)}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
