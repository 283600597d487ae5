"""Branches, and who may see them."""

import hmac

from flask import current_app

from adjudicator.engine.errors import NotFound
from adjudicator.services.access import set_visibility
from adjudicator.services.games import WhatIf, at_revision, keep_branch
from domain.access.aggregate import Target, Visibility
from domain.game.aggregate import Game, Origin
from web.http.context import store
from web.http.guard import Need, claim_game, stamp, visitor


def keep_for_visitor(course: WhatIf, title: str, request_id: str) -> Game:
    """A branch holds the steps of its origin, so that of a private game is private too."""
    private = visitor().access.visibility_of(Target.game(course.played.id)) is Visibility.PRIVATE
    branch = keep_branch(store(), course, title, stamp(), _branch_id(course, title, request_id))
    claim_game(branch.id)
    if private:
        set_visibility(store(), Target.game(branch.id), Visibility.PRIVATE, stamp())
    return branch


def _branch_id(course: WhatIf, title: str, request_id: str) -> str:
    """The same for a request that is sent twice, and yet unguessable. Without a request id, ""."""
    link = visitor().link
    request = repr((link and link.id, request_id, course.played.id, course.number, title))
    secret = current_app.config["SECRET_KEY"]
    return hmac.new(secret.encode(), request.encode(), "sha256").hexdigest()[:24] if request_id else ""


def readable_origin(branch: Game) -> Game | None:
    """The game that a branch left, as it is now, if it is stored here and the visitor may read it."""
    if branch.origin and visitor().may(Need.READ, game_id=branch.origin.game):
        return store().games.find(branch.origin.game)
    return None


def as_played(branch: Game) -> tuple[Origin, Game]:
    """Where a branch left its game, and that game in the revision that it had then."""
    played = readable_origin(branch)
    if branch.origin is None or played is None:
        raise NotFound("This game is not a branch of any game that you can read here.")
    return branch.origin, at_revision(store(), played, branch.origin.revision)
