"""What a request works on."""

from flask import current_app

from adjudicator.store import Store


def store() -> Store:
    found: Store = current_app.extensions["afteraction.store"]
    return found
