"""A follower's poll may ask to wait for news. It waits here, in no thread, until its game changes."""

import re
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any, NamedTuple

from adjudicator.engine.errors import StoreError
from adjudicator.store import Store
from domain.access.aggregate import ACCESS_ID

_WAIT = re.compile(r"\bwait=([0-9]{1,4})\b")
_SEAL = re.compile(r'"([0-9a-f]{64})"')
# Well under the minute after which proxies give up.
_LONGEST_SECONDS = 25
_TICK_SECONDS = 0.025


class _Poll(NamedTuple):
    channel: Any
    game_id: str
    seal: str
    until: float


class WaitingRoom:
    """It follows the notification log, so it also sees what other servers store."""

    def __init__(self, store: Store, answer: Callable[[Any], None]) -> None:
        self._store = store
        self._answer = answer
        self._arrivals: SimpleQueue[_Poll] = SimpleQueue()
        self._position = 0
        Thread(target=self._attend, name="waiting room", daemon=True).start()

    def holds(self, channel: Any, game_id: str, headers: Mapping[str, str]) -> bool:
        """Takes a poll with `Prefer: wait=SECONDS`, and the seal that it knows in `If-None-Match`."""
        wait, seal = _WAIT.search(headers.get("PREFER", "")), _SEAL.search(headers.get("IF_NONE_MATCH", ""))
        if wait and seal:
            self._arrivals.put(
                _Poll(channel, game_id, seal[1], monotonic() + min(int(wait[1]), _LONGEST_SECONDS))
            )
        return bool(wait and seal)

    def _attend(self) -> None:
        waiting: list[_Poll] = []
        while True:
            arrived = [] if waiting else [self._arrivals.get()]
            arrived += [self._arrivals.get() for _ in range(self._arrivals.qsize())]
            polls = [*waiting, *arrived]
            try:
                waiting = self._without_news(polls, {poll.game_id for poll in arrived})
            except Exception:
                # Each then meets the failure in its own request, which answers and logs it.
                waiting = []
            kept = set(map(id, waiting))
            for poll in polls:
                if id(poll) not in kept:
                    self._answer(poll.channel)
            sleep(_TICK_SECONDS)

    def _without_news(self, polls: list[_Poll], unknown: set[str]) -> list[_Poll]:
        self._position, changed = self._store.journal.changed_since(self._position)
        watched = {poll.game_id for poll in polls}
        seals = {
            each: self._seal(each) for each in (watched if changed is None else (changed | unknown) & watched)
        }
        # A link may have been revoked.
        if changed and ACCESS_ID in changed:
            polls = [poll for poll in polls if poll.game_id in unknown]
        now = monotonic()
        return [
            poll for poll in polls if poll.until > now and seals.get(poll.game_id, poll.seal) == poll.seal
        ]

    def _seal(self, game_id: str) -> str:
        try:
            return game.seal if (game := self._store.games.find(game_id)) else ""
        except StoreError:
            return ""
