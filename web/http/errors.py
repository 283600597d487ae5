"""Every failure as a page, or as JSON for the API. Never a traceback."""

from collections.abc import Iterator
from typing import Any

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from adjudicator.engine import limits
from adjudicator.engine.errors import AfterActionError, Conflict, NotFound, StoreError, UnreadableRecord
from adjudicator.engine.report import step_json
from adjudicator.services.games import Stale

_MEGABYTE = 1024 * 1024
_NEWER_STEPS = 500
_STATUSES = {NotFound: 404, Conflict: 409, StoreError: 503}
_TITLES = {
    401: "You need a link for this",
    403: "Your link does not allow this",
    404: "Not found",
    409: "Somebody else was quicker",
    413: "Too large",
    429: "Too many requests",
    500: "Something went wrong",
    503: "The store is not available",
}
# In place of the libraries' own words.
_MESSAGES = {
    400: "This request cannot be understood: something in it is missing or malformed.",
    404: "There is nothing at this address. Check that the link is whole.",
    405: "This address does not take that kind of request.",
    413: f"That is too large. A record may have {limits.RECORD_BYTES // _MEGABYTE} MB, and an export with "
    f"its sealed events {limits.EXPORT_BYTES // _MEGABYTE} MB. Nothing was stored.",
    500: "The server met a fault of its own, and has logged it. Check whether your change is there.",
}


def install(app: Flask) -> None:
    app.register_error_handler(AfterActionError, _ours)
    app.register_error_handler(HTTPException, _http)


def in_api() -> bool:
    return request.path.startswith("/api/")


def _ours(error: AfterActionError) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    details: dict[str, Any] = {}
    if isinstance(error, UnreadableRecord):
        details = {"errors": [vars(each) for each in error.errors]}
    elif isinstance(error, Stale):
        details = _newer(error)
    elif isinstance(error, StoreError):
        current_app.logger.error("%s", error)
    return _answer(status, str(error), details)


def _newer(error: Stale) -> dict[str, Any]:
    game = error.game
    steps = {number: game.timeline.step(number) for number in error.newer[:_NEWER_STEPS]}
    return {
        "revision": game.revision,
        "last_step": game.last_step,
        "steps": [
            step_json(number, None, step.judgement) | {"id": step.id} for number, step in steps.items()
        ],
    }


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    # flask-smorest and webargs put what they have to say in `data`.
    data = getattr(error, "data", None) or {}
    fields = data.get("errors") or data.get("messages")
    message = data.get("message") or " ".join(_sentences(fields)) or _plain_words(error, status)
    response = _answer(status, message, {"errors": fields} if fields else {})
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _plain_words(error: HTTPException, status: int) -> str:
    if isinstance(error, CSRFError):
        return (
            "This form was not sent from one of our pages, or the page is out of date. Nothing was stored. "
            "Go back, reload the page and try again, with cookies allowed."
        )
    stock = status in (413, 500) or error.description == type(error).description
    return (stock and _MESSAGES.get(status)) or error.description or error.name


def _sentences(faults: Any, name: str = "") -> Iterator[str]:
    if isinstance(faults, dict):
        for key, inner in faults.items():
            yield from _sentences(inner, name if key == "_schema" else str(key))
    elif isinstance(faults, list):
        yield f"{name}: {' '.join(map(str, faults))}"


def _answer(status: int, message: str, details: dict[str, Any]) -> Response:
    if in_api() or request.is_json or request.accept_mimetypes.best == "application/json":
        return make_response(jsonify(code=status, message=message, **details), status)
    template = "access/denied.html" if status in (401, 403) else "error.html"
    title = _TITLES.get(status, "That cannot be done")
    return make_response(render_template(template, status=status, title=title, message=message), status)
