"""Rate limits for each address, counted in each process. A whole club may share one address."""

from enum import Enum

from flask import Flask, request
from flask_limiter import Limiter, RequestLimit
from werkzeug.exceptions import TooManyRequests

from adjudicator.access.links import link_of
from web.context import SAFE_METHODS, store
from web.credentials import offered_token
from web.guard import declared, visitor

_ALLOWANCE = "afteraction.allowance"


class Allowance(Enum):
    """Each is counted apart, so that a flood of one kind shuts nobody out of the others."""

    BAD_TOKENS = "60 per minute"
    ANONYMOUS_WORK = "600 per minute"
    # 200 followers who poll twice a second and 64 tables that log every second make about 30,000.
    ORDINARY = "120000 per minute"


def install(app: Flask) -> None:
    limiter = Limiter(
        lambda: f"{_allowance().name} {request.remote_addr}",
        app=app,
        application_limits=[lambda: _allowance().value],
        storage_uri="memory://",
        on_breach=_refuse,
    )
    # Its hooks hold it only weakly.
    app.extensions["afteraction.limiter"] = limiter


def _allowance() -> Allowance:
    if _ALLOWANCE not in request.environ:
        request.environ[_ALLOWANCE] = _classify()
    found: Allowance = request.environ[_ALLOWANCE]
    return found


def _classify() -> Allowance:
    if (token := offered_token()) is not None:
        known = link_of(store(), token) if request.endpoint == "access.join" else visitor().links
        return Allowance.ORDINARY if known else Allowance.BAD_TOKENS
    costly = request.method not in SAFE_METHODS or declared("heavy")
    return Allowance.ANONYMOUS_WORK if costly and not visitor().links else Allowance.ORDINARY


def _refuse(limit: RequestLimit) -> None:
    what = "wrong tokens" if _allowance() is Allowance.BAD_TOKENS else "requests"
    raise TooManyRequests(
        f"Too many {what} have come from your network. Wait a minute and try again.", retry_after=60
    )
