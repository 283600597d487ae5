"""Branches, and who may see where they came from."""

import hmac
from dataclasses import replace

from flask import current_app

from adjudicator.engine.errors import NotFound
from adjudicator.services.games import WhatIf, at_revision, keep_branch, origin_id
from domain.access.aggregate import Target, Visibility
from domain.game.aggregate import Game, Origin
from web.http.context import store
from web.http.guard import Need, claim_game, stamp, visitor


def keep_for_visitor(course: WhatIf, title: str, request_id: str = "") -> Game:
    """A branch holds the steps of its origin, so that of a private game is private too."""
    played, signed = course.played.id, stamp(request_id, like=course.played.id)
    if request_id:
        asked = ascii((signed.request, played, course.number, title)).encode()
        signed = replace(
            signed, seed=hmac.new(current_app.config["SECRET_KEY"].encode(), asked, "sha256").hexdigest()
        )
    public = visitor().access.visibility_of(Target.game(played)) is Visibility.PUBLIC
    branch = keep_branch(store(), course, title, signed, public=public)
    claim_game(branch.id)
    return branch


def readable_origin(branch: Game) -> Game | None:
    """The game that a branch left, as it is now. An unlisted one only for those who knew of it anyway."""
    played = store().games.find(origin_id(store(), branch))
    if played is None or not visitor().may(Need.READ, game_id=played.id):
        return None
    maker = visitor().access.sharing_of(Target.game(branch.id)).maker
    return played if visitor().knows(played.id) or any(link.id == maker for link in visitor().links) else None


def as_played(branch: Game) -> tuple[Origin, Game]:
    """Where a branch left its game, and that game in the revision that it had then."""
    played = readable_origin(branch)
    if branch.origin is None or played is None:
        raise NotFound("This game is not a branch of any game that you can read here.")
    return branch.origin, at_revision(store(), played, branch.origin.revision)
