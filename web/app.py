"""The Flask application."""

import pkgutil
from collections.abc import Callable, Mapping, MutableMapping
from copy import deepcopy
from functools import partial, wraps
from importlib import import_module
from importlib.metadata import version
from typing import Any

import flask_smorest
from flask import Flask
from flask.templating import Environment

from adjudicator.store import Store
from web import errors, routes, security
from web.compression import compress
from web.guard import Need, allow, visitor

_BEARER = {
    "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "security": [{"token": []}, {}],
}


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which it copies slowly at every include and import.
        return {**self.globals, **(d or {})}


def create_app(store: Store | None = None, config: Mapping[str, Any] | None = None) -> Flask:
    """A WSGI application on this store, by default the one that the environment names."""
    store = store or Store()
    app = Flask("web")
    app.jinja_environment = _Templates
    app.extensions["afteraction.store"] = store
    app.config.update(
        SECRET_KEY=store.secret("cookies"),
        # The address to put in links, when the visitor's own is this machine's loopback.
        SHARED_URL="",
        # Short, because a static file keeps its name across upgrades. After it, the ETag answers.
        SEND_FILE_MAX_AGE_DEFAULT=300,
        WTF_CSRF_ENABLED=True,
        API_SPEC_OPTIONS=deepcopy(_BEARER),
        API_TITLE="After Action",
        API_VERSION=version("afteraction"),
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX="/api",
        OPENAPI_JSON_PATH="openapi.json",
    )
    app.config.update(config or {})
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["visitor"] = visitor
    app.after_request(compress)
    security.install(app)
    api = flask_smorest.Api(app)
    errors.install(app)
    # The only routes so far are the libraries': static files, and the API's description.
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = _open_to_anyone(view)
    for module in pkgutil.iter_modules(routes.__path__):
        blueprint = import_module(f"{routes.__name__}.{module.name}").blueprint
        (api if isinstance(blueprint, flask_smorest.Blueprint) else app).register_blueprint(blueprint)
    return app


def _open_to_anyone(view: Callable[..., Any]) -> Callable[..., Any]:
    """Through a wrapper, since a bound method cannot carry a rule."""
    return allow(Need.ANYONE)(wraps(view)(partial(view)))
