"""How a branch names the game that it left, without giving its readers that game's address."""

from hashlib import shake_256

from adjudicator.store import Store
from domain.game.aggregate import Game


def veil(store: Store, game_id: str, branch_id: str) -> str:
    return _masked(store, game_id.encode(), branch_id).hex()


def origin_id(store: Store, branch: Game) -> str:
    """A veiled id is of use only in the store that made the branch. Elsewhere it names no game."""
    if branch.origin is None:
        return ""
    try:
        return branch.origin.game or _masked(store, bytes.fromhex(branch.origin.veiled), branch.id).decode()
    except ValueError:
        return ""


def _masked(store: Store, text: bytes, branch_id: str) -> bytes:
    pad = shake_256(f"{store.secret('origins')} {branch_id}".encode()).digest(len(text))
    return bytes(one ^ other for one, other in zip(text, pad, strict=True))
