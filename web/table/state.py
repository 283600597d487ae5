"""All that the log page shows and offers, sent whole so that a step can be tapped with no network."""

from dataclasses import asdict
from typing import Any

from flask import render_template, url_for
from markupsafe import Markup

from adjudicator.services.games import referee_at
from adjudicator.services.logging import bar_to_undo, cards_played, offers_json, waiting_casts
from domain.game.aggregate import Game
from web.drawing.view import Scene
from web.http.guard import Need, visitor
from web.http.schemas import seen_json
from web.titles import view_of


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
    rolled = {
        cast.choice: {"line": cast.choice, "label": cast.label, "actor": cast.actor, "target": cast.target}
        for cast in waiting_casts(game)
    }
    return offers_json(referee) | {
        "seal": game.seal,
        "seen": seen_json(game),
        "latest": game.timeline.outline[last].text if last else "",
        "finished": bool(referee.position.result),
        "barToUndo": bar_to_undo(game, judge=visitor().may(Need.JUDGE, game_id=game.id)),
        "cards": [asdict(card) for card in cards_played(game)],
        "rolled": list(rolled.values()),
        "slots": {
            "banner": Markup(render_template("tournaments/_game_banner.html", game=game).strip()),
            "board": view.board(scene),
            "panel": view.panel(scene),
            "clock": Markup(render_template("table/_clock.html", **values).strip()),
            "latest": Markup(render_template("table/_latest.html", **values).strip()),
        },
    }
