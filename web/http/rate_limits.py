"""Rate limits for each address, counted in each process. A whole club may share one address."""

from collections import Counter
from enum import Enum
from threading import Lock
from time import monotonic

from flask import Flask, request
from werkzeug.exceptions import TooManyRequests

from adjudicator.services.access import link_of
from web.http.context import SAFE_METHODS, store
from web.http.credentials import offered_token
from web.http.guard import declared, visitor


class Allowance(Enum):
    """Requests a minute. Each is counted apart, so a flood of one kind shuts nobody out of the others."""

    WRONG_TOKENS = 60
    ANONYMOUS_WORK = 600
    # 200 followers who poll twice a second and 64 tables that log every second make about 30,000.
    ORDINARY = 120_000


class _Counts:
    """Not the `limits` library's, whose memory storage starts a thread every 10 ms while requests come."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Allowance, str]] = Counter()
        self._until = 0.0
        self._counting = Lock()

    def allows(self, allowance: Allowance, address: str) -> bool:
        with self._counting:
            if monotonic() > self._until:
                self._counts.clear()
                self._until = monotonic() + 60
            self._counts[allowance, address] += 1
            return self._counts[allowance, address] <= allowance.value


def install(app: Flask) -> None:
    counts = _Counts()

    @app.before_request
    def count() -> None:
        allowance = _allowance()
        if not counts.allows(allowance, request.remote_addr or ""):
            what = "wrong tokens" if allowance is Allowance.WRONG_TOKENS else "requests"
            message = f"Too many {what} have come from your network. Wait a minute and try again."
            raise TooManyRequests(message, retry_after=60)


def _allowance() -> Allowance:
    if (token := offered_token()) is not None:
        known = link_of(store(), token) if request.endpoint == "access.join" else visitor().links
        return Allowance.ORDINARY if known else Allowance.WRONG_TOKENS
    costly = request.method not in SAFE_METHODS or declared("heavy")
    return Allowance.ANONYMOUS_WORK if costly and not visitor().links else Allowance.ORDINARY
