"""Does the reading matter? A stored game under each other reading."""

from collections.abc import Mapping

from flask import Blueprint, render_template, request

from adjudicator.analysis import Alternative, try_value, under_todays_rules
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.options import Options
from adjudicator.services.games import options_of
from domain.game.timeline import Timeline
from web.analysis.games import comparison_of, scenes_to_compare, step_url
from web.http.catalogues import catalogue_of
from web.http.context import store
from web.http.guard import Need, allow
from web.titles import draw, view_of

blueprint = Blueprint("compare", __name__)
blueprint.add_app_template_global(draw, "draw_board")


@blueprint.app_template_global()
def board_stylesheets(game: str) -> tuple[str, ...]:
    return view_of(game).stylesheets


@blueprint.app_template_global()
def results_of(game: str) -> Mapping[str, str]:
    return catalogue_of(game).results


@blueprint.get("/games/<game_id>/compare")
@allow(Need.READ, heavy=True)
def page(game_id: str) -> str:
    game = store().games.get(game_id)
    options = options_of(game)
    played = under_todays_rules(game.timeline, options)
    comparison = comparison_of(game)
    chosen = _asked_for(played, options) or next(iter(comparison.readings), None)
    scenes = []
    if chosen:
        other = chosen.course
        scenes = scenes_to_compare(chosen.differences, (played, other.timeline), (options, other.options))
    return render_template(
        "analysis/compare.html",
        game=game,
        comparison=comparison,
        chosen=chosen,
        scenes=scenes,
        newer_rules=played is not game.timeline,
        step_url=step_url(game),
    )


def _asked_for(played: Timeline, options: Options) -> Alternative | None:
    name, value = request.args.get("option"), request.args.get("value")
    if not name or value is None:
        return None
    name, value = options.catalogue.read_option(f"{name} = {value}")
    if name not in options.catalogue.options:
        raise Unreadable(f"{name} is a rule, and not one of the readings or values that can be compared.")
    return try_value(played, options, name, value)
