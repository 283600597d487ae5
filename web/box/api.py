"""Boxes in the JSON API, which calls them profiles."""

from typing import Any

from flask import Response, request
from flask_smorest import Blueprint

from adjudicator.services.boxes import PROFILES, Box, Listed, change_box, numbered, save_box, write_box
from domain.box.aggregate import Profile
from web.box.saved import import_box, keeper, my_profile, profiles_shown
from web.box.schemas import KeptQuerySchema, KeptSchema, ProfileSchema
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.http.schemas import UnreadableSchema

blueprint = Blueprint(
    "api_profiles",
    __name__,
    url_prefix="/api/profiles",
    description="Boxes: an owner's tables, cards and answers",
)

_PLAIN_TEXT = {"text/plain": {"schema": {"type": "string"}}}


@blueprint.get("")
@blueprint.arguments(KeptQuerySchema, location="query")
@blueprint.response(200, KeptSchema(many=True))
@allow(Need.CREATE)
def index(query: dict[str, str]) -> list[Listed]:
    """List your boxes."""
    return profiles_shown(query["game"])


@blueprint.post("")
@blueprint.arguments(ProfileSchema)
@blueprint.response(201, ProfileSchema)
@allow(Need.CREATE)
def create(sent: dict[str, Any]) -> Profile:
    """Save a new box."""
    return save_box(store(), _box(sent), keeper(), stamp())


@blueprint.post("/import")
@blueprint.doc(requestBody={"required": True, "content": _PLAIN_TEXT})
@blueprint.response(201, ProfileSchema)
@blueprint.alt_response(422, schema=UnreadableSchema, description="Unreadable. Nothing was stored.")
@allow(Need.CREATE)
def import_() -> Profile:
    """Save a new box from its text file."""
    return import_box(request.get_data())


@blueprint.get("/<profile_id>")
@blueprint.response(200, ProfileSchema)
@allow(Need.CREATE)
def show(profile_id: str) -> Profile:
    """Read a box."""
    return my_profile(profile_id)


@blueprint.put("/<profile_id>")
@blueprint.arguments(ProfileSchema)
@blueprint.response(200, ProfileSchema)
@allow(Need.CREATE)
def change(sent: dict[str, Any], profile_id: str) -> Profile:
    """Replace a box. No game changes."""
    return change_box(store(), my_profile(profile_id).id, lambda box: _box(sent, box.lines), stamp())


@blueprint.delete("/<profile_id>")
@blueprint.response(204)
@allow(Need.CREATE)
def discard(profile_id: str) -> None:
    """Discard a box."""
    PROFILES.discard(store(), my_profile(profile_id).id, stamp())


@blueprint.get("/<profile_id>/export")
@blueprint.doc(responses={200: {"description": "The box's text file.", "content": _PLAIN_TEXT}})
@allow(Need.CREATE)
def export(profile_id: str) -> Response:
    """Export a box as the text file that `check --box` takes."""
    return Response(write_box(Box.of(my_profile(profile_id))), mimetype="text/plain")


def _box(sent: dict[str, Any], held: tuple[str, ...] = ()) -> Box:
    box = Box(sent["game"], sent["name"]).with_options(sent["given"])
    return box.with_lines(numbered(sent.get("lines", held)))
