"""What a request works on."""

from flask import current_app

from adjudicator.store import Store

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def store() -> Store:
    found: Store = current_app.extensions["afteraction.store"]
    return found
