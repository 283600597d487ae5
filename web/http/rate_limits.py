"""Rate limits for each address, counted in each process. A whole club may share one address."""

from enum import Enum
from threading import Lock

from flask import Flask, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from adjudicator.services.access import link_of
from web.http.context import SAFE_METHODS, store
from web.http.credentials import offered_token
from web.http.guard import declared, visitor


class Allowance(Enum):
    """Each is counted apart, so that a flood of one kind shuts nobody out of the others."""

    WRONG_TOKENS = RateLimitItemPerMinute(60)
    ANONYMOUS_WORK = RateLimitItemPerMinute(600)
    # 200 followers who poll twice a second and 64 tables that log every second make about 30,000.
    ORDINARY = RateLimitItemPerMinute(120_000)


def install(app: Flask) -> None:
    limiter = FixedWindowRateLimiter(MemoryStorage())
    # Two threads can otherwise both start the storage's timer, and one of them fails.
    counting = Lock()

    @app.before_request
    def count() -> None:
        allowance = _allowance()
        with counting:
            allowed = limiter.hit(allowance.value, request.remote_addr or "")
        if not allowed:
            what = "wrong tokens" if allowance is Allowance.WRONG_TOKENS else "requests"
            message = f"Too many {what} have come from your network. Wait a minute and try again."
            raise TooManyRequests(message, retry_after=60)


def _allowance() -> Allowance:
    if (token := offered_token()) is not None:
        known = link_of(store(), token) if request.endpoint == "access.join" else visitor().links
        return Allowance.ORDINARY if known else Allowance.WRONG_TOKENS
    costly = request.method not in SAFE_METHODS or declared("heavy")
    return Allowance.ANONYMOUS_WORK if costly and not visitor().links else Allowance.ORDINARY
