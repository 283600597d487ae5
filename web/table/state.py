"""All that the log page shows and offers, sent whole so that a step can be tapped with no network."""

from typing import Any

from flask import render_template, url_for
from markupsafe import Markup, escape
from marshmallow import Schema, fields

from adjudicator.services.games import referee_at
from adjudicator.services.logging import bar_to_undo, outlook_of
from domain.game.aggregate import Game
from web.drawing.view import Scene
from web.http.guard import Need, visitor
from web.http.schemas import seen_json
from web.table.schemas import CardSchema, ChoiceSchema, DutySchema
from web.titles import view_of


class OfferedCardSchema(CardSchema):
    owner = fields.String()
    says = fields.String()


class StageSchema(Schema):
    taken = fields.String()
    offers = fields.List(fields.Nested(ChoiceSchema))


class AftermathSchema(Schema):
    rule = fields.String()
    authority = fields.String()
    text = fields.String()
    verbs = fields.List(fields.String())


class PatternSchema(Schema):
    offer = fields.Nested(ChoiceSchema)
    moves = fields.Boolean()
    aftermath = fields.List(fields.Nested(AftermathSchema))


class RepertoireSchema(Schema):
    patterns = fields.List(fields.Nested(PatternSchema))
    kinds = fields.Raw()
    uses = fields.Raw()


class OutlookSchema(Schema):
    owed = fields.List(fields.Nested(DutySchema))
    choices = fields.List(fields.Nested(ChoiceSchema))
    abridged = fields.Boolean()
    pieces = fields.List(fields.String())
    acting = fields.String()
    rolled = fields.List(fields.Nested(ChoiceSchema))
    cards = fields.List(fields.Nested(OfferedCardSchema))
    sequels = fields.Dict(values=fields.Nested(ChoiceSchema))
    course = fields.List(fields.Nested(StageSchema))
    repertoire = fields.Nested(RepertoireSchema)


_OUTLOOK = OutlookSchema()
_QUICK = "A quick log has only your own pieces. Mark the enemy as seen when it matters."
# Only an enemy whom the rules move may be left out.
_QUICK_FOR_TWO = "A quick log has the actions of both sides’ men, and none of the turn’s other parts."


def table_state(game: Game) -> dict[str, Any]:
    """Each of `slots` fills the element with that `data-slot`."""
    referee, view, last = referee_at(game), view_of(game.heading.game), game.timeline.last
    scene = Scene(
        game.timeline, last, referee.options, lambda n: url_for("replay.step", game_id=game.id, number=n)
    )
    values = {
        "game": game,
        "number": last,
        "step": game.timeline.step(last),
        "position": referee.position,
        "catalogue": referee.ruleset.catalogue,
    }
    figure: tuple[str, int | str] | None = next(
        (each for each in referee.ruleset.figures(referee.position).items() if each[0] != "turns"), None
    )
    if figure and referee.ruleset.is_scored(figure[0]) and referee.position.is_open(figure[0]):
        figure = (figure[0], "?")
    offered: dict[str, Any] = _OUTLOOK.dump(outlook_of(game))
    return offered | {
        "seal": game.seal,
        "seen": seen_json(game),
        "latest": game.timeline.outline[last].text if last else "",
        "begun": bool(last),
        "quick": referee.options.from_memory,
        "quickHint": _QUICK if referee.ruleset.catalogue.cooperative else _QUICK_FOR_TWO,
        "finished": bool(referee.position.result),
        "barToUndo": bar_to_undo(game, judge=visitor().may(Need.JUDGE, game_id=game.id)),
        "slots": {
            "banner": Markup(render_template("tournaments/_game_banner.html", game=game).strip()),
            "title": escape(game.title),
            "board": view.board(scene),
            "panel": view.panel(scene),
            "clock": Markup(render_template("table/_clock.html", **values).strip()),
            "score": Markup("{} <b>{}</b>").format(figure[0].capitalize(), figure[1]) if figure else "",
            "latest": Markup(render_template("table/_latest.html", **values).strip()),
        },
    }
