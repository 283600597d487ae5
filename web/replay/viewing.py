"""Which revision of a game a request asks for."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from flask import request, url_for

from adjudicator.engine.errors import NotFound
from adjudicator.services.games import at_revision
from adjudicator.store import Store
from domain.game.aggregate import Game
from web.http.context import store
from web.replay.frames import Replay

NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class Viewing:
    """A game as it stands, and the revision of it that the request asks for."""

    latest: Game
    shown: Game

    @classmethod
    def asked(cls, game_id: str) -> "Viewing":
        game = store().games.get(game_id)
        revision = request.args.get("revision") or str(game.revision)
        if not NUMBER.fullmatch(revision):
            raise NotFound(f"There is no revision “{revision[:20]}”: this game has {game.revision}.")
        return cls(game, game).at(int(revision))

    def at(self, revision: int) -> "Viewing":
        game = self.latest
        return Viewing(game, game if revision == game.revision else _past(store(), game.id, revision))

    @property
    def revision(self) -> int | None:
        """None for the latest, which needs no number in an address."""
        return None if self.shown is self.latest else self.shown.revision

    def url(self, endpoint: str, **values: Any) -> str:
        return url_for(endpoint, game_id=self.latest.id, revision=self.revision, **values)

    def step_url(self, number: int) -> str:
        before, after = self._around_the_number
        return f"{before}{number}{after}"

    @cached_property
    def _around_the_number(self) -> tuple[str, str]:
        """A list of steps has eighty addresses, and building each would be most of its cost."""
        before, _, after = self.url("replay.step", number=0).rpartition("/0")
        return f"{before}/", after

    def lasting_url(self, number: int) -> str:
        """One that stays with its step when a correction shifts the numbers."""
        return self.url("replay.step", number=number, id=self.shown.timeline.outline[number].id)

    def replay(self) -> Replay:
        return Replay(self.shown, self.step_url, revision=self.revision, hooks=self.revision is None)


@lru_cache(maxsize=4)
def _past(source: Store, game_id: str, revision: int) -> Game:
    """An earlier revision never changes, and its player asks for it again with every few frames."""
    return at_revision(source, source.games.get(game_id), revision)
