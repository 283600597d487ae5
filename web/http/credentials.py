"""Where a request carries its links: in a bearer token, or as keys in a cookie."""

from collections.abc import Sequence
from datetime import timedelta

from flask import current_app, request
from werkzeug import Response

from adjudicator.services.access import KEY_LENGTH

# The longest that browsers keep a cookie.
COOKIE_LIFE = timedelta(days=400)
# As many as fit in one cookie, with room to spare.
_KEYS = 100


def bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def offered_token() -> str | None:
    """The token that this request signs in with, given by itself or as a whole link."""
    if request.endpoint != "access.join":
        return bearer_token()
    # Chat programs take the punctuation after a link to be part of it.
    return request.values.get("token", "").rpartition("token=")[2].strip().strip(".,;!)>\"'").lower()


def cookie_keys() -> list[str]:
    """Newest first."""
    keys = request.cookies.get(current_app.config["LINKS_COOKIE_NAME"], "").split(".")
    return [key for key in keys if len(key) == KEY_LENGTH][:_KEYS]


def keep_keys(response: Response, keys: Sequence[str]) -> Response:
    response.set_cookie(
        current_app.config["LINKS_COOKIE_NAME"],
        ".".join(keys[:_KEYS]),
        max_age=COOKIE_LIFE if keys else 0,
        secure=request.is_secure,
        httponly=True,
        # Strict would leave it out of the first page that is opened from a chat or a QR code.
        samesite="Lax",
    )
    return response
