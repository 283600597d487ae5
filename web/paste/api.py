"""Drafting in the JSON API."""

from flask import request
from flask_smorest import Blueprint

from adjudicator.analysis.notes import Drafted, draft
from web.http.guard import Need, allow
from web.http.schemas import UnreadableSchema
from web.paste.schemas import DraftedSchema

blueprint = Blueprint(
    "api_drafts", __name__, url_prefix="/api/drafts", description="Records from loose notes"
)


@blueprint.post("")
@blueprint.doc(requestBody={"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}})
@blueprint.response(200, DraftedSchema)
@blueprint.alt_response(422, schema=UnreadableSchema, description="No game, no set-up, or not text.")
@allow(Need.CREATE, heavy=True)
def create() -> Drafted:
    """Draft a record from headers, a set-up and loose notes. Nothing is stored."""
    return draft(request.get_data())
