"""The Flask application."""

import pkgutil
from collections.abc import Mapping
from importlib import import_module
from importlib.metadata import version
from typing import Any

import flask_smorest
from flask import Flask
from flask_wtf import CSRFProtect

from adjudicator import limits
from adjudicator.store import Store
from web import routes
from web.guard import visitor


def create_app(store: Store | None = None, config: Mapping[str, Any] | None = None) -> Flask:
    """A WSGI application on this store, by default the one that the environment names."""
    store = store or Store()
    app = Flask("web")
    app.extensions["afteraction.store"] = store
    app.config.update(
        SECRET_KEY=store.secret("cookies"),
        MAX_CONTENT_LENGTH=limits.EXPORT_BYTES,
        API_TITLE="After Action",
        API_VERSION=version("afteraction"),
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX="/api",
        OPENAPI_JSON_PATH="openapi.json",
    )
    app.config.update(config or {})
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["visitor"] = visitor
    CSRFProtect(app)
    api = flask_smorest.Api(app)
    for module in pkgutil.iter_modules(routes.__path__):
        blueprint = import_module(f"{routes.__name__}.{module.name}").blueprint
        (api if isinstance(blueprint, flask_smorest.Blueprint) else app).register_blueprint(blueprint)
    return app
