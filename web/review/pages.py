"""The review page of a game, its link's picture, and the review across games."""

from typing import Any

from flask import Blueprint, Response, render_template, request

from adjudicator.analysis.review import FORMATS, Across, one_in, report
from adjudicator.services.review import MOST_GAMES, review_of
from adjudicator.services.tournaments import get_tournament
from web.drawing.view import Scene
from web.http.addresses import is_local, site_url
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.guard import Need, allow
from web.replay.viewing import Viewing
from web.review import groups
from web.review.chart import chart
from web.review.schemas import GroupSchema
from web.review.sharing import links_for, preview_of, preview_response

blueprint = Blueprint("review", __name__)
blueprint.add_app_template_global(preview_of)
blueprint.add_app_template_filter(one_in)


@blueprint.get("/games/<game_id>/review")
@allow(Need.READ, heavy=True)
def page(game_id: str) -> str:
    viewing = Viewing.asked(game_id)
    game, replay = viewing.shown, viewing.replay()
    review, links = review_of(game), links_for(game, viewing.revision)
    return render_template(
        "review/page.html",
        viewing=viewing,
        game=game,
        review=review,
        view=replay.view,
        step_url=viewing.lasting_url,
        chart=chart(review, viewing.lasting_url),
        boards=[replay.view.board(Scene(game.timeline, m.step, replay.options)) for m in review.moments],
        reports={FORMATS[form].name: report(review, form, links) for form in ("bbcode", "markdown")},
        linked=links is not None,
        only_here=is_local(site_url()),
    )


@blueprint.get("/games/<game_id>/preview.png")
@allow(Need.READ, heavy=True)
def preview(game_id: str) -> Response:
    return preview_response(Viewing.asked(game_id).shown, request.args.get("step", 0, type=int))


@blueprint.get("/review")
@allow(Need.READ, heavy=True)
def group() -> str:
    asked: dict[str, Any] = GroupSchema().load(request.args)
    return _across(groups.of_a_search(**asked), asked=asked)


@blueprint.get("/tournaments/<tournament_id>/review")
@allow(Need.READ, heavy=True)
def tournament(tournament_id: str) -> str:
    found = get_tournament(store(), tournament_id)
    return _across(groups.of_a_tournament(found), tournament=found)


def _across(across: Across, **source: Any) -> str:
    return render_template(
        "review/across.html", across=across, catalogues=catalogues(), most=MOST_GAMES, **source
    )
