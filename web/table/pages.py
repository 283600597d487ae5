"""The log page, the state that it polls, and what the replay shows of undone steps and unused rolls."""

from collections.abc import Iterator

from flask import Blueprint, Response, g, render_template, request, url_for

from adjudicator.engine.common_rules import COMMON_RULES
from adjudicator.services.games import options_of
from adjudicator.services.logging import SetAside, cardless_words, set_aside
from domain.core.verdict import Authority
from domain.game.aggregate import Game
from web.http.addresses import site_url
from web.http.context import store
from web.http.features import Mark
from web.http.guard import Need, Visitor, allow, visitor
from web.http.responses import tagged_json
from web.table.state import table_state
from web.titles import view_of

blueprint = Blueprint("live", __name__)


@blueprint.get("/games/<game_id>/log")
@allow(Need.PLAY)
def table(game_id: str) -> str:
    game = store().games.get(game_id)
    catalogue = options_of(game).catalogue
    rules = catalogue.rules.values()
    return render_template(
        "table/table.html",
        game=game,
        catalogue=catalogue,
        view=view_of(game.heading.game),
        state=table_state(game),
        cardless=cardless_words(game),
        follow_url=site_url() + url_for("replay.game", game_id=game.id),
        is_private=not Visitor(visitor().access).may(Need.READ, game_id=game.id),
        waivable=[
            rule for rule in rules if rule.authority is not Authority.NONE and rule not in COMMON_RULES
        ],
    )


@blueprint.get("/games/<game_id>/log/state")
@allow(Need.PLAY)
def state(game_id: str) -> Response:
    """Draws nothing until the game changes."""
    game = store().games.get(game_id)
    known = request.if_none_match.contains_weak(game.seal)
    return tagged_json(None if known else table_state(game), game.seal)


@blueprint.app_template_global()
def set_aside_in(game: Game) -> dict[int, SetAside]:
    """Worked out once for all the frames of a request."""
    known: dict[str, dict[int, SetAside]] = g.setdefault("set_aside", {})
    if game.seal not in known:
        known[game.seal] = set_aside(game)
    return known[game.seal]


def marks(game: Game) -> Iterator[Mark]:
    for number, aside in set_aside_in(game).items():
        step = game.timeline.outline[number].id
        if aside.undone:
            yield Mark(step, "undo", "A step was undone here")
        if aside.abandoned or aside.waiting or any(each.server_rolled for each in aside.undone):
            yield Mark(step, "die", "A server roll was set aside here")
