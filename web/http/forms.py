"""A form that writes is stored once however often it is sent, and only if what it showed still holds.

Every form carries a request id, and the version of each aggregate that its page was drawn from.
"""

import hmac
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import file_digest
from secrets import token_hex
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from eventsourcing.application import LRUCache
from flask import (
    Flask,
    before_render_template,
    current_app,
    flash,
    has_request_context,
    make_response,
    redirect,
    request,
    session,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from adjudicator.engine.errors import Conflict, NotFound
from domain.core.events import Aggregate
from web.http.context import store
from web.http.credentials import bearer_token, cookie_keys

View = TypeVar("View", bound=Callable[..., Any])
A = TypeVar("A", bound=Aggregate)

# The names of the fields that `carried` writes.
CARRIED = ("csrf_token", "request", "saw")

DESK = "afteraction.forms"

_SENT = "afteraction.sent"
_SHOWN = "afteraction.shown"
_ANSWERS_KEPT = 2_000
_FIELD = Markup('<input type="hidden" name="{}" value="{}">')


class OutOfDate(Conflict):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"Somebody changed {what} after you opened this page. Nothing was stored: "
            "look at it as it is now, and try again."
        )


@dataclass(frozen=True)
class Basis:
    """The part of an aggregate that a form's user decided by."""

    kind: type[Any]
    part: Callable[..., object]
    what: str
    again: Callable[..., ResponseReturnValue] | None


def acts_on(
    kind: type[A],
    part: Callable[..., object],
    what: str = "",
    *,
    again: Callable[..., ResponseReturnValue] | None = None,
) -> Callable[[View], View]:
    """Refuse a form if `part(aggregate, **other route arguments)` is not what it was when the form was drawn.

    The route names the aggregate as `KIND_id`. `what` names the part in the refusal, and
    `again(refusal, **route arguments)` draws the form anew with what was typed. Goes beside `allow`.
    """

    def declare(view: View) -> View:
        vars(view)["basis"] = Basis(kind, part, what or f"this {kind.kind}", again)
        return view

    return declare


def nothing(aggregate: Aggregate, **arguments: object) -> None:
    """The part for a form that means the same whatever has happened since, such as a comment."""


@dataclass
class Sent:
    """One sending of a form. The same fields from the same browser have the same secret key."""

    key: str = field(repr=False)
    writes: int = 0

    @property
    def request(self) -> str:
        return self._derive("request")[:16]

    def next_write(self) -> tuple[str, str]:
        """The request id and the seed of a stamp."""
        self.writes += 1
        return f"{self.request}.{self.writes}", self._derive(f"seed {self.writes}")

    def _derive(self, purpose: str) -> str:
        return hmac.new(self.key.encode(), purpose.encode(), "sha256").hexdigest()


def sent_form() -> Sent | None:
    return request.environ.get(_SENT) if has_request_context() else None


def carried() -> Markup:
    """The hidden fields of every form that is posted."""
    shown: dict[str, int] = request.environ.get(_SHOWN, {})
    saw = " ".join(f"{aggregate_id}@{version}" for aggregate_id, version in shown.items())
    values = (generate_csrf(), token_hex(8), saw)
    return Markup().join(_FIELD.format(*each) for each in zip(CARRIED, values, strict=True))


def shows(aggregate: A) -> A:
    """Note that this page is drawn from an aggregate. One that is passed to the template is noted anyway."""
    if aggregate.id:
        request.environ.setdefault(_SHOWN, {}).setdefault(aggregate.id, aggregate.version)
    return aggregate


def as_seen(aggregate: A) -> A:
    """As it was when the form that is being sent was drawn."""
    saw = re.search(rf"(?:^| ){re.escape(aggregate.id)}@([0-9]{{1,9}})\b", request.form.get("saw", ""))
    if not saw or int(saw[1]) == aggregate.version:
        return aggregate
    return store().repository(type(aggregate)).rebuild(aggregate.id, int(saw[1]))


def install(app: Flask) -> None:
    app.jinja_env.globals.update(carried=carried, shows=shows, CARRIED=CARRIED)
    before_render_template.connect(_note_shown, app)
    app.extensions[DESK], dispatch = Desk(), app.dispatch_request
    vars(app)["dispatch_request"] = lambda: app.extensions[DESK].receive(dispatch)


def _note_shown(app: Flask, context: dict[str, Any], **others: object) -> None:
    if has_request_context():
        for value in context.values():
            if isinstance(value, Aggregate):
                shows(value)


class _Answer(NamedTuple):
    location: str
    flashes: list[tuple[str, str]]


class Desk:
    """Takes forms in turn, and answers a repeat as it answered the first.

    Another process, or this one after a restart, runs the view again, and the stamps keep it from storing.
    """

    def __init__(self) -> None:
        self._answers: LRUCache[str, _Answer] = LRUCache(_ANSWERS_KEPT)
        self._turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._guard = Lock()

    def receive(self, view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
        if request.routing_exception or request.method != "POST" or request.path.startswith("/api/"):
            return view()
        if not request.form.get("request"):
            return view()
        sent = request.environ[_SENT] = Sent(_key())
        basis: Basis | None = getattr(current_app.view_functions[request.endpoint or ""], "basis", None)
        arguments = request.view_args or {}
        with self._turn(arguments.get(f"{basis.kind.kind}_id", sent.key) if basis else sent.key):
            if answer := self._answered(sent):
                return _repeat(answer)
            if basis and _out_of_date(basis, sent):
                if basis.again is None:
                    raise OutOfDate(basis.what)
                return make_response(basis.again(OutOfDate(basis.what), **arguments)), 409
            earlier = len(_flashes())
            response = make_response(view())
            if sent.writes and response.status_code == 303:
                self._answers.put(sent.key, _Answer(response.headers["Location"], _flashes()[earlier:]))
            return response

    def _turn(self, name: str) -> Lock:
        with self._guard:
            return self._turns.setdefault(name, Lock())

    def _answered(self, sent: Sent) -> _Answer | None:
        try:
            return self._answers.get(sent.key)
        except KeyError:
            return None


def _flashes() -> list[tuple[str, str]]:
    return [(category, message) for category, message in session.get("_flashes", ())]


def _repeat(answer: _Answer) -> ResponseReturnValue:
    for category, message in answer.flashes:
        if (category, message) not in _flashes():
            flash(message, category)
    return redirect(answer.location, 303)


def _key() -> str:
    """The fields count too: whoever goes back, alters a form and sends it again means a new write."""
    fields = [each for each in request.form.items(multi=True) if each[0] not in ("csrf_token", "saw")]
    whole = ascii((bearer_token(), cookie_keys(), request.full_path, fields, list(_uploads())))
    return hmac.new(current_app.config["SECRET_KEY"].encode(), whole.encode(), "sha256").hexdigest()


def _uploads() -> Iterator[str]:
    for _, upload in request.files.items(multi=True):
        stream: Any = upload.stream
        yield file_digest(stream, "sha256").hexdigest()
        stream.seek(0)


def _out_of_date(basis: Basis, sent: Sent) -> bool:
    others = dict(request.view_args or {})
    now = store().repository(basis.kind).find(others.pop(f"{basis.kind.kind}_id", ""))
    if basis.part is nothing or now is None or any(sent.request in stored for stored in now.requests):
        return False
    try:
        seen = as_seen(now)
        return seen is not now and basis.part(seen, **others) != basis.part(now, **others)
    except (NotFound, LookupError):
        return True
