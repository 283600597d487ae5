"""Renaming a game, and putting it away."""

import unicodedata
from collections.abc import Iterator

from adjudicator.engine.errors import Refused
from adjudicator.services.access import access_of
from adjudicator.services.games.branching import TITLE_CHARACTERS
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.naming_events import GameBroughtBack, GamePutAway, GameRenamed


def amend_listing(
    store: Store, game_id: str, stamp: Stamp, *, title: str | None = None, put_away: bool | None = None
) -> Game:
    """What is None stays as it is. A game that is put away keeps its address, its links and its history."""

    def decide(game: Game) -> Iterator[Event]:
        if title is not None and (checked := _checked(title)) != game.heading.title:
            yield GameRenamed(checked)
        if put_away not in (None, game.put_away):
            if put_away and access_of(store).sharing_of(Target.game(game.id)).tournament:
                raise Refused("This game belongs to a tournament's table, so it cannot be put away.")
            yield GamePutAway() if put_away else GameBroughtBack()

    return store.games.change(game_id, decide, stamp)


def _checked(typed: str) -> str:
    title = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(title) <= TITLE_CHARACTERS:
        raise Refused(f"Give the game a title of 1 to {TITLE_CHARACTERS} characters.")
    if any(unicodedata.category(letter) == "Cc" for letter in title):
        raise Refused("A title cannot hold control characters.")
    return title
