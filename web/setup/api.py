"""Saved set-ups in the JSON API."""

from collections.abc import Mapping
from typing import Any

from flask_smorest import Blueprint

from adjudicator.services.boxes import SETUPS, Draft, Listed, save_setup
from domain.box.aggregate import SavedSetup
from web.box.saved import keeper, my_setup, setups_shown
from web.box.schemas import KeptQuerySchema, KeptSchema, SavedSetupSchema
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.http.schemas import UnreadableSchema

blueprint = Blueprint("api_setups", __name__, url_prefix="/api/setups", description="Saved set-ups")


@blueprint.get("")
@blueprint.arguments(KeptQuerySchema, location="query")
@blueprint.response(200, KeptSchema(many=True))
@allow(Need.CREATE)
def index(query: dict[str, str]) -> list[Listed]:
    """List your saved set-ups."""
    return setups_shown(query["game"])


@blueprint.post("")
@blueprint.arguments(SavedSetupSchema)
@blueprint.response(201, SavedSetupSchema)
@blueprint.alt_response(422, schema=UnreadableSchema, description="Unreadable. Nothing was stored.")
@allow(Need.CREATE)
def create(sent: dict[str, str]) -> SavedSetup:
    """Save a new set-up."""
    return save_setup(store(), _draft(sent, {}), sent["name"], keeper(), stamp())


@blueprint.get("/<setup_id>")
@blueprint.response(200, SavedSetupSchema)
@allow(Need.CREATE)
def show(setup_id: str) -> SavedSetup:
    """Read a saved set-up."""
    return my_setup(setup_id)


@blueprint.put("/<setup_id>")
@blueprint.arguments(SavedSetupSchema)
@blueprint.response(200, SavedSetupSchema)
@blueprint.alt_response(422, schema=UnreadableSchema, description="Unreadable. Nothing was stored.")
@allow(Need.CREATE)
def change(sent: dict[str, str], setup_id: str) -> SavedSetup:
    """Replace a saved set-up. Without `options` it keeps its own. No game changes."""
    saved = my_setup(setup_id)
    return save_setup(
        store(),
        _draft(sent, saved.given if saved.game == sent["game"] else {}),
        sent["name"],
        saved.keeper,
        stamp(),
        saved.id,
    )


@blueprint.delete("/<setup_id>")
@blueprint.response(204)
@allow(Need.CREATE)
def discard(setup_id: str) -> None:
    """Discard a saved set-up."""
    SETUPS.discard(store(), my_setup(setup_id).id, stamp())


def _draft(sent: dict[str, Any], held: Mapping[str, str]) -> Draft:
    return Draft(sent["game"], sent["text"], sent["scenario"], sent.get("given", held))
