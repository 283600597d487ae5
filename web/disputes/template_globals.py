"""What the templates of disputes and rulings ask for."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from flask import g, url_for

from adjudicator.services.disputes import (
    DisputedStep,
    Precedent,
    Proposal,
    appealed,
    describe,
    find_precedents,
    in_words,
    own_effects,
    parties,
    reading_key,
    reinstated,
    seats_of,
)
from adjudicator.services.games import anchor_of, options_of
from adjudicator.titles import ruleset_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from web.disputes.forms import correction_rows
from web.drawing.view import Scene
from web.http.context import store
from web.http.guard import visitor

_PRECEDENTS = 4


def disputes_by_step(game: Game) -> dict[str, list[Dispute]]:
    """By the id of the step at which each shows. Worked out once for all the frames of a request."""
    known = g.setdefault("disputes_by_step", {})
    if game.seal not in known:
        found = known[game.seal] = defaultdict(list)
        for dispute in game.disputes.values():
            found[game.timeline.outline[anchor_of(game, dispute.step)].id].append(dispute)
    return dict(known[game.seal])


def scene_of(moment: DisputedStep) -> Scene:
    return Scene(moment.timeline, moment.number, moment.options)


def last_scene(game: Game) -> Scene:
    return Scene(game.timeline, game.timeline.last, options_of(game))


def step_links(game: Game, revision: int) -> Callable[[int], str]:
    """Addresses of the steps of one revision."""
    earlier = revision if revision != game.revision else None
    return lambda number: url_for("replay.step", game_id=game.id, number=number, revision=earlier)


def parties_of(game: Game) -> dict[str, str]:
    return parties(ruleset_of(game.heading.game).catalogue, seats_of(store(), game))


def precedents_for(proposal: Proposal) -> list[Precedent]:
    """Rulings on other disputes about the same rules or card, in games that the visitor may see."""
    game, dispute, rules = proposal.game, proposal.dispute, proposal.rules_at_issue
    if not rules and not dispute.card:
        return []
    visible = visitor().visible_games()
    found = find_precedents(
        store(),
        game=game.heading.game,
        rules=rules,
        card=dispute.card,
        among=None if visible is None else {*visible, game.id},
    )
    return [each for each in found if (each.game_id, each.dispute) != (game.id, dispute.id)][:_PRECEDENTS]


GLOBALS: dict[str, Any] = {
    "anchor_of": anchor_of,
    "claim_in_words": in_words,
    "correction_rows": correction_rows,
    "disputes_by_step": disputes_by_step,
    "appealed": appealed,
    "reinstated": reinstated,
    "last_scene": last_scene,
    "own_effects": own_effects,
    "parties_of": parties_of,
    "reading_key": reading_key,
    "remedy_words": describe,
    "scene_of_moment": scene_of,
    "step_links": step_links,
}
