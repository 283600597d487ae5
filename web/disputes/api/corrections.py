"""Corrections and revisions in the API."""

from flask_smorest import Blueprint

from adjudicator.engine.errors import Conflict
from adjudicator.services import disputes as service
from adjudicator.services import games
from adjudicator.services.disputes import REUSED_REQUEST, Preview
from adjudicator.services.games import Seen
from domain.game.aggregate import Game
from domain.game.revision import Revision
from web.disputes.answers import (
    Json,
    RejudgementSchema,
    RevisionPreviewSchema,
    RevisionSchema,
    RevisionsSchema,
)
from web.disputes.schemas import ConfirmationSchema, CorrectionDraftSchema, NewCorrectionSchema
from web.http.context import store
from web.http.guard import Need, allow, stamp

blueprint = Blueprint(
    "api_corrections", __name__, url_prefix="/api/games", description="Corrections and revisions"
)


@blueprint.get("/<game_id>/revisions")
@blueprint.response(200, RevisionsSchema)
@allow(Need.READ)
def revisions(game_id: str) -> Json:
    """Every revision of a game, oldest first: who made it, when, why, and what it changed."""
    return {"revisions": store().games.get(game_id).revisions}


@blueprint.post("/<game_id>/corrections/preview")
@blueprint.arguments(CorrectionDraftSchema)
@blueprint.response(200, RevisionPreviewSchema)
@allow(Need.JUDGE)
def preview(body: Json, game_id: str) -> Preview:
    """All that a correction would change. Nothing is stored."""
    game = store().games.get(game_id)
    return Preview(game, games.preview(game, service.correction_of(game, body["changes"], body["reason"])))


@blueprint.post("/<game_id>/corrections")
@blueprint.arguments(NewCorrectionSchema)
@blueprint.response(201, RevisionSchema)
@allow(Need.JUDGE)
def create(body: Json, game_id: str) -> Revision:
    """Replace, insert or retract steps, all or nothing, and judge the later ones again."""
    seen = Seen(body["revision"], body["last_step"])
    game = service.correct(store(), game_id, body["changes"], body["reason"], seen, stamp(body["request"]))
    return _made(game, seen)


@blueprint.get("/<game_id>/rejudgement")
@blueprint.response(200, RejudgementSchema)
@allow(Need.READ, heavy=True)
def rejudgement(game_id: str) -> Preview:
    """What today's rules would change. Nothing is stored."""
    game = store().games.get(game_id)
    return Preview(game, service.rejudged(game) or game)


@blueprint.post("/<game_id>/rejudgement")
@blueprint.arguments(ConfirmationSchema)
@blueprint.response(201, RevisionSchema)
@allow(Need.JUDGE)
def accept_rejudgement(body: Json, game_id: str) -> Revision:
    """Accept the judgements of today's rules, as a new revision."""
    seen = Seen(body["revision"], body["last_step"])
    return _made(service.rejudge(store(), game_id, seen, stamp(body["request"])), seen)


def _made(game: Game, seen: Seen) -> Revision:
    """The one after the revision seen, which for a retried request may no longer be the latest."""
    if seen.revision >= game.revision:
        raise Conflict(REUSED_REQUEST)
    return game.revisions[seen.revision]
