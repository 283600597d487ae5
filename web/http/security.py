"""What every request passes on its way in, and the headers of every response."""

from hashlib import sha256

from flask import Flask, Response, current_app, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect

from adjudicator.engine import limits
from web.http import budget, forms, guard, intake, rate_limits
from web.http.context import SAFE_METHODS
from web.http.credentials import COOKIE_LIFE, bearer_token
from web.http.errors import in_api
from web.http.guard import Need

# A form spells a byte with up to three.
FORM_BYTES = 3 * limits.RECORD_BYTES + 1024 * 1024
IMPORT_BYTES = limits.EXPORT_BYTES + 1024 * 1024

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "private, no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # A game's address is all that it takes to read it.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


class _Sessions(SecureCookieSessionInterface):
    """The session holds the CSRF token, which must last as long as a page stays open on a phone."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def install(app: Flask) -> None:
    # Cookies ignore ports, so two stores on one machine must not use the same names.
    suffix = sha256(app.config["SECRET_KEY"].encode()).hexdigest()[:8]
    app.config.update(
        LINKS_COOKIE_NAME=f"afteraction_links_{suffix}",
        SESSION_COOKIE_NAME=f"afteraction_session_{suffix}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        MAX_CONTENT_LENGTH=FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=FORM_BYTES,
        MAX_FORM_PARTS=10_000,
        WTF_CSRF_CHECK_DEFAULT=False,
        WTF_CSRF_SSL_STRICT=False,
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.session_interface = _Sessions()
    app.request_class = intake.CleanRequest
    CSRFProtect(app)
    forms.install(app)
    budget.install(app)
    rate_limits.install(app)
    app.before_request(_admit)
    app.after_request(_add_headers)


def _admit() -> None:
    if request.routing_exception:
        return
    intake.check_path()
    # The rule comes first, so that no body is read for a stranger, who is told to get a link.
    guard.enforce()
    if request.method in SAFE_METHODS:
        return
    if guard.declared("need") in (Need.CREATE, Need.ORGANISE, Need.OWNER):
        request.max_content_length = request.max_form_memory_size = IMPORT_BYTES
    if _needs_csrf_token():
        current_app.extensions["csrf"].protect()
    intake.check_json()


def _needs_csrf_token() -> bool:
    """Another site can make a browser send our cookies, but never a bearer token."""
    if not current_app.config["WTF_CSRF_ENABLED"] or bearer_token() is not None:
        return False
    return not in_api() or bool(guard.visitor().links)


def _add_headers(response: Response) -> Response:
    own = {name.lower() for name, _ in response.headers}
    response.headers.extend([header for header in _HEADERS.items() if header[0].lower() not in own])
    if request.is_secure:
        response.headers.setdefault("Strict-Transport-Security", "max-age=31536000")
    if session.modified and session:
        session.permanent = True
    return response
