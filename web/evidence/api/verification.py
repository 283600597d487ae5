"""Verification, receipts and archives in the API."""

from typing import Any

from flask import request
from flask_smorest import Blueprint
from werkzeug import Response

from adjudicator.services.evidence import Receipt, verify_game, verify_store
from adjudicator.services.tournaments import get_tournament
from web.evidence import schemas
from web.evidence.archives import archive_download, import_for_visitor, verify_for_visitor, verify_upload
from web.evidence.receipts import check_for_visitor
from web.http.context import store
from web.http.guard import Need, allow

Json = dict[str, Any]

blueprint = Blueprint("api_evidence", __name__, url_prefix="/api", description="Seals, receipts and archives")

_ZIP = {"application/zip": {"schema": {"type": "string", "format": "binary"}}}
_TEXT = {"text/plain": {"schema": {"type": "string"}}}


@blueprint.get("/verify/store")
@blueprint.response(200, schemas.VerificationSchema)
@allow(Need.OWNER)
def whole_store() -> Json:
    """Verify the whole store. Nothing is changed."""
    return verify_store(store()).as_json()


@blueprint.post("/verify")
@blueprint.doc(requestBody={"required": True, "content": _TEXT | _ZIP})
@blueprint.arguments(schemas.FileQuerySchema, location="query")
@blueprint.response(200, schemas.VerificationSchema)
@allow(Need.ANYONE, heavy=True, slow=True)
def upload(query: Json) -> Json:
    """Verify an export or an archive, which is the whole body. 422 if it is neither. Nothing is stored."""
    return verify_upload(
        request.get_data(), Receipt.read(query["receipt"]) if query["receipt"] else None
    ).as_json()


@blueprint.get("/verify/receipt")
@blueprint.arguments(schemas.ReceiptQuerySchema, location="query")
@blueprint.response(200, schemas.VerificationSchema)
@allow(Need.ANYONE, heavy=True, slow=True)
def receipt(query: Json) -> Json:
    """Hold a stored game or tournament to a receipt."""
    return check_for_visitor(Receipt.read(query["receipt"])).as_json()


@blueprint.get("/games/<game_id>/verify")
@blueprint.response(200, schemas.VerificationSchema)
@allow(Need.READ, heavy=True)
def game(game_id: str) -> Json:
    """Verify one game."""
    return verify_game(store(), game_id).as_json()


@blueprint.get("/games/<game_id>/receipt")
@blueprint.response(200, schemas.KeptReceiptSchema)
@allow(Need.READ)
def game_receipt(game_id: str) -> Receipt:
    """A receipt for the game as it stands."""
    return Receipt.of(store().games.get(game_id))


@blueprint.get("/tournaments/<tournament_id>/verify")
@blueprint.response(200, schemas.VerificationSchema)
@allow(Need.READ, heavy=True)
def tournament(tournament_id: str) -> Json:
    """Verify a tournament, its games and its recorded results."""
    return verify_for_visitor(tournament_id).as_json()


@blueprint.get("/tournaments/<tournament_id>/receipt")
@blueprint.response(200, schemas.KeptReceiptSchema)
@allow(Need.READ)
def tournament_receipt(tournament_id: str) -> Receipt:
    """A receipt for the tournament's own history, which holds the seal of each recorded result."""
    return Receipt.of(get_tournament(store(), tournament_id))


@blueprint.get("/tournaments/<tournament_id>/archive")
@blueprint.doc(responses={200: {"description": "The archive.", "content": _ZIP}})
@allow(Need.READ, heavy=True)
def archive(tournament_id: str) -> Response:
    """Export the tournament and its games as one archive."""
    return archive_download(tournament_id)


@blueprint.post("/archives")
@blueprint.doc(requestBody={"required": True, "content": _ZIP})
@blueprint.response(201, schemas.ImportedArchiveSchema)
@blueprint.alt_response(200, schema=schemas.ImportedArchiveSchema, description="It was already here.")
@allow(Need.ORGANISE)
def import_() -> tuple[object, int]:
    """Verify a tournament's archive, which is the whole body, and import all of it or nothing."""
    imported = import_for_visitor(request.get_data())
    return imported, 201 if imported.new else 200
