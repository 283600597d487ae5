"""The JSON API's description of itself."""

from importlib.metadata import version

import flask_smorest
from flask import Flask

from web.http.schemas import ErrorSchema


class _Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = ErrorSchema


def install(app: Flask) -> flask_smorest.Api:
    app.config.update(
        API_TITLE="After Action",
        API_VERSION=version("afteraction"),
        API_SPEC_OPTIONS={
            "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
            "security": [{"token": []}, {}],
        },
        OPENAPI_VERSION="3.0.3",
        OPENAPI_URL_PREFIX="/api",
        OPENAPI_JSON_PATH="openapi.json",
    )
    return _Api(app)
