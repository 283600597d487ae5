"""What leaves the site: a step's picture, a link's preview, and the addresses in a report."""

from typing import Any, NamedTuple

from flask import Response, request, url_for

from adjudicator.analysis.review import Links
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.access import may_read
from adjudicator.services.games import options_of
from domain.access.aggregate import Target
from domain.game.aggregate import Game
from web.drawing.picture import TYPES, card, picture
from web.drawing.view import Scene
from web.http.addresses import site_url
from web.http.catalogues import catalogue_of
from web.http.guard import visitor
from web.http.recent import Recent
from web.http.responses import file_name
from web.replay.frames import landmarks_of, require_step
from web.titles import view_of

# A posted link is fetched by everyone who sees it.
_drawn: Recent[bytes] = Recent(24)


class Preview(NamedTuple):
    title: str
    words: str
    picture: str


def is_open(game: Game) -> bool:
    """Whether somebody with no link of their own can read it."""
    return may_read(visitor().access, (), Target.game(game.id))


def preview_of(game: Game, number: int = 0, revision: int | None = None) -> Preview | None:
    """That of step 0 is the whole game's, since a game's address leads there. A private game has none."""
    if not is_open(game):
        return None
    address = url_for("review.preview", game_id=game.id, step=number or None, revision=revision)
    return Preview(_title(game, number), _verdict_on(game, number), site_url() + address)


def _title(game: Game, number: int) -> str:
    return f"{game.title}, step {number}" if number else game.title


def _verdict_on(game: Game, number: int) -> str:
    if number:
        step = game.timeline.step(number).judgement
        findings = [finding.message for finding in step.findings if finding.verdict is step.verdict]
        return " ".join((f"{step.verdict.capitalize()}: {step.text}.", *findings[:1]))
    position, catalogue = game.position(), catalogue_of(game.heading.game)
    mistakes = len(landmarks_of(game).mistakes)
    return (
        f"{catalogue.results.get(position.result, 'No result yet')}. {catalogue.short_title}, "
        f"to turn {position.turn}, with {counted(mistakes, 'mistake') if mistakes else 'no mistake'} found."
    )


def picture_response(game: Game, number: int, kind: str) -> Response:
    require_step(game, number)
    view, scene = view_of(game.heading.game), Scene(game.timeline, number, options_of(game))
    drawn = _drawn.get((game.seal, number, kind), lambda: picture(view, scene, game.title).encoded(kind))
    return _sent(game, drawn, kind, f"step {number}")


def preview_response(game: Game, number: int) -> Response:
    require_step(game, number)
    view = view_of(game.heading.game)
    scene = Scene(game.timeline, number or game.timeline.last, options_of(game))

    def draw() -> bytes:
        return card(view, scene, _title(game, number), _verdict_on(game, number)).encoded("png")

    return _sent(game, _drawn.get((game.seal, number), draw), "png", "preview")


def _sent(game: Game, drawn: bytes, kind: str, name: str) -> Response:
    response = Response(drawn, mimetype=TYPES[kind])
    name = file_name(f"{game.title[:40]} {name}", f".{kind}").encode("ascii", "ignore").decode()
    response.headers.set("Content-Disposition", "inline", filename=name)
    if is_open(game):
        # Or a forum could not show it.
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response


def links_for(game: Game, revision: int | None) -> Links | None:
    """They stay with their steps through later corrections. A private game's would open for no reader."""
    if not is_open(game):
        return None
    site, outline = site_url(), game.timeline.outline
    at: dict[str, Any] = {"game_id": game.id, "revision": revision}
    return Links(
        site + url_for("review.page", **at),
        lambda number: site + url_for("replay.step", number=number, id=outline[number].id, **at),
        lambda number: (
            site + url_for("api_review.png", game_id=game.id, number=number, revision=game.revision)
        ),
    )
