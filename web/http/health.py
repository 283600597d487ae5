"""For load balancers and monitors."""

from flask import Blueprint, Response, current_app, jsonify

from adjudicator.engine.errors import StoreError
from web.http.context import store
from web.http.guard import Need, allow

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
@allow(Need.ANYONE)
def check() -> tuple[Response, int, dict[str, str]]:
    fresh = {"Cache-Control": "no-store"}
    try:
        store().journal.head()
    except StoreError as error:
        current_app.logger.error("%s", error)
        return jsonify(status="unavailable", message=str(error)), 503, fresh
    return jsonify(status="ok"), 200, fresh
