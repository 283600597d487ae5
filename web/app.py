"""The Flask application."""

from collections.abc import Callable, Mapping, MutableMapping
from functools import partial, wraps
from typing import Any

import flask_smorest
from flask import Flask
from flask.templating import Environment

from adjudicator.store import Store
from web.access.feature import FEATURE as ACCESS
from web.analysis.feature import FEATURE as ANALYSIS
from web.box.feature import FEATURE as BOX
from web.disputes.feature import FEATURE as DISPUTES
from web.evidence.feature import FEATURE as EVIDENCE
from web.games.feature import FEATURE as HOME
from web.http import errors, features, files, health, openapi, security
from web.http.catalogues import says_of
from web.http.compression import compress
from web.http.guard import Need, allow, visitor
from web.paste.feature import FEATURE as PASTE
from web.questions.feature import FEATURE as QUESTIONS
from web.replay.feature import FEATURE as REPLAY
from web.review.feature import FEATURE as REVIEW
from web.setup.feature import FEATURE as SETUP
from web.table.feature import FEATURE as TABLE
from web.tournaments.feature import FEATURE as TOURNAMENTS

# In the order in which they fill the slots of a page.
FEATURES = (
    REVIEW,
    TABLE,
    DISPUTES,
    QUESTIONS,
    ANALYSIS,
    SETUP,
    ACCESS,
    TOURNAMENTS,
    EVIDENCE,
    HOME,
    PASTE,
    REPLAY,
    BOX,
)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which it copies slowly at every include and import.
        return {**self.globals, **(d or {})}


def create_app(store: Store | None = None, config: Mapping[str, Any] | None = None) -> Flask:
    """A WSGI application on this store, by default the one that the environment names."""
    store = store or Store()
    app = Flask("web", static_folder=None, template_folder=None)
    app.jinja_environment = _Templates
    app.extensions["afteraction.store"] = store
    app.extensions[features.EXTENSION] = FEATURES
    app.config.update(
        SECRET_KEY=store.secret("cookies"),
        # The address to put in links, when the visitor's own is this machine's loopback.
        SHARED_URL="",
        # Short, because a static file keeps its name across upgrades. After it, the ETag answers.
        SEND_FILE_MAX_AGE_DEFAULT=300,
        WTF_CSRF_ENABLED=True,
    )
    app.config.update(config or {})
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(visitor=visitor, says_of=says_of)
    files.install(app, [feature.name for feature in FEATURES])
    app.after_request(compress)
    security.install(app)
    api = openapi.install(app)
    errors.install(app)
    # The only routes so far are static files and the API's description.
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = _open_to_anyone(view)
    for blueprint in (health.blueprint, *(each for feature in FEATURES for each in feature.blueprints)):
        (api if isinstance(blueprint, flask_smorest.Blueprint) else app).register_blueprint(blueprint)
    return app


def _open_to_anyone(view: Callable[..., Any]) -> Callable[..., Any]:
    """Through a wrapper, since a bound method cannot carry a rule."""
    return allow(Need.ANYONE)(wraps(view)(partial(view)))
