"""Profiles in the JSON API."""

from typing import Any

from flask import Response, request
from flask_smorest import Blueprint

from adjudicator.services.boxes import PROFILES, Listed, save_profile, write_profile
from domain.box.aggregate import Profile
from web.box.saved import import_profile, keeper, my_profile, profiles_shown
from web.box.schemas import KeptQuerySchema, KeptSchema, ProfileSchema
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.http.schemas import UnreadableSchema

blueprint = Blueprint(
    "api_profiles", __name__, url_prefix="/api/profiles", description="Named answers to a game's options"
)

_PLAIN_TEXT = {"text/plain": {"schema": {"type": "string"}}}


@blueprint.get("")
@blueprint.arguments(KeptQuerySchema, location="query")
@blueprint.response(200, KeptSchema(many=True))
@allow(Need.CREATE)
def index(query: dict[str, str]) -> list[Listed]:
    """List your profiles."""
    return profiles_shown(query["game"])


@blueprint.post("")
@blueprint.arguments(ProfileSchema)
@blueprint.response(201, ProfileSchema)
@allow(Need.CREATE)
def create(sent: dict[str, Any]) -> Profile:
    """Save a new profile."""
    return save_profile(store(), sent["game"], sent["name"], sent["given"], keeper(), stamp())


@blueprint.post("/import")
@blueprint.doc(requestBody={"required": True, "content": _PLAIN_TEXT})
@blueprint.response(201, ProfileSchema)
@blueprint.alt_response(422, schema=UnreadableSchema, description="Unreadable. Nothing was stored.")
@allow(Need.CREATE)
def import_() -> Profile:
    """Save a new profile from its text file."""
    return import_profile(request.get_data())


@blueprint.get("/<profile_id>")
@blueprint.response(200, ProfileSchema)
@allow(Need.CREATE)
def show(profile_id: str) -> Profile:
    """Read a profile."""
    return my_profile(profile_id)


@blueprint.put("/<profile_id>")
@blueprint.arguments(ProfileSchema)
@blueprint.response(200, ProfileSchema)
@allow(Need.CREATE)
def change(sent: dict[str, Any], profile_id: str) -> Profile:
    """Replace a profile. No game changes."""
    profile = my_profile(profile_id)
    return save_profile(
        store(), sent["game"], sent["name"], sent["given"], profile.keeper, stamp(), profile.id
    )


@blueprint.delete("/<profile_id>")
@blueprint.response(204)
@allow(Need.CREATE)
def discard(profile_id: str) -> None:
    """Discard a profile."""
    PROFILES.discard(store(), my_profile(profile_id).id, stamp())


@blueprint.get("/<profile_id>/export")
@blueprint.doc(responses={200: {"description": "The profile's text file.", "content": _PLAIN_TEXT}})
@allow(Need.CREATE)
def export(profile_id: str) -> Response:
    """Export a profile as `Game`, `Title` and `Option` lines."""
    return Response(write_profile(my_profile(profile_id)), mimetype="text/plain")
