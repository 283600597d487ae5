"""The replay page, and the three routes that its player reads: frames, the step list and the game's state."""

from time import monotonic

from flask import Blueprint, Response, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import NotFound, Refused
from domain.game.aggregate import Game
from domain.game.revision import Revision
from web.http.features import slot_assets, slot_templates
from web.http.guard import Need, allow, visitor
from web.http.recent import Recent
from web.http.responses import tagged_json
from web.replay.viewing import NUMBER, Viewing

blueprint = Blueprint("replay", __name__)
blueprint.add_app_template_global(slot_assets)
blueprint.add_app_template_global(slot_templates)

FRAMES_PER_REQUEST = 16

# A tournament's banner can change while its game does not.
_SHARED_SECONDS = 5
_recent_news: Recent[bytes] = Recent(200)


def _retraction(game: Game, step_id: str) -> Revision | None:
    for revision in game.revisions:
        if any(change.step == step_id and not change.after for change in revision.changes):
            return revision
    return None


@blueprint.get("/games/<game_id>")
@allow(Need.READ)
def game(game_id: str) -> ResponseReturnValue:
    """A game that is being logged step by step opens at its newest step; any other at its set-up."""
    viewing = Viewing.asked(game_id)
    shown = viewing.shown
    last = shown.timeline.last
    at_the_table = not shown.timeline.step(last).source_line and not shown.position().result
    return redirect(viewing.step_url(last if at_the_table else 0))


@blueprint.get("/games/<game_id>/steps/<int:number>")
@allow(Need.READ)
def step(game_id: str, number: int) -> ResponseReturnValue:
    viewing = Viewing.asked(game_id)
    step_id = request.args.get("id", "")
    if step_id and viewing.shown.timeline.number_of(step_id) != number:
        return redirect(_address_of(viewing, step_id))
    replay = viewing.replay()
    return render_template(
        "replay/page.html",
        viewing=viewing,
        replay=replay,
        game=viewing.shown,
        number=number,
        frame=replay.frame(number),
        retraction=_retraction(viewing.latest, step_id),
    )


def _address_of(viewing: Viewing, step_id: str) -> str:
    """Where a step is now or, if it was retracted, where it last was."""
    if viewing.shown.timeline.number_of(step_id) is None and (gone := _retraction(viewing.latest, step_id)):
        viewing = viewing.at(gone.number - 1)
    if (number := viewing.shown.timeline.number_of(step_id)) is None:
        raise NotFound(f"This game has no step with the id “{step_id[:20]}”.")
    return viewing.url("replay.step", number=number, id=step_id)


@blueprint.get("/games/<game_id>/frames")
@allow(Need.READ)
def frames(game_id: str) -> Response:
    """`steps` is a list of numbers. Those past the end are left out, as an undo may have just taken them."""
    replay = Viewing.asked(game_id).replay()
    asked = request.args.get("steps", "0").split(",")
    if len(asked) > FRAMES_PER_REQUEST or not all(map(NUMBER.fullmatch, asked)):
        raise Refused(f"Ask for up to {FRAMES_PER_REQUEST} step numbers, with commas between them.")
    numbers = sorted(number for number in set(map(int, asked)) if number <= replay.game.timeline.last)
    return tagged_json({"seal": replay.game.seal, "frames": [replay.frame(number) for number in numbers]})


@blueprint.get("/games/<game_id>/rows/<int:number>")
@allow(Need.READ)
def rows(game_id: str, number: int) -> Response:
    replay = Viewing.asked(game_id).replay()
    return tagged_json({"seal": replay.game.seal, "rows": replay.rows(number)})


@blueprint.get("/games/<game_id>/state")
@allow(Need.READ)
def state(game_id: str) -> Response:
    """What followers poll. It draws nothing until the game changes, and then all that most of them need.

    `number` is where step `id` is now.
    """
    viewing = Viewing.asked(game_id)
    shown = viewing.shown
    if request.if_none_match.contains_weak(shown.seal):
        return tagged_json(None, shown.seal)
    number = shown.timeline.number_of(request.args.get("id", shown.last_step))
    if visitor().may(Need.PLAY, game_id=game_id):
        return tagged_json(_news(viewing, number), shown.seal)
    # Those who only watch are sent no form, so all who hold the same links can share one answer.
    key = (shown.seal, viewing.revision, number, *visitor().links, monotonic() // _SHARED_SECONDS)
    return tagged_json(_recent_news.get(key, lambda: _news(viewing, number)), shown.seal)


def _news(viewing: Viewing, number: int | None) -> bytes:
    replay = viewing.replay()
    newest = {"frame": replay.frame(viewing.shown.timeline.last), "rows": replay.rows(replay.chunks[-1])}
    return jsonify(summary=replay.summary(), number=number, newest=newest).get_data()
