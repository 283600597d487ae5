"""A game as the player shows it: on the first page, in prefetched frames and in the offline file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple
from zlib import crc32

from flask import current_app
from markupsafe import Markup

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import NotFound
from adjudicator.engine.options import Options
from adjudicator.services.games import options_of
from domain.game.aggregate import Game
from domain.game.timeline import Outline
from domain.titles import model_of
from web.drawing.view import GameView, Scene
from web.http.features import Mark, marks_of, slot_templates
from web.http.forms import shows
from web.http.recent import Recent
from web.replay.landmarks import SLIDER_UNITS, Landmarks
from web.titles import view_of

STEPS_PER_CHUNK = 80

# What is drawn for each step, and for the game as a whole.
_STEP_PARTS = ("board", "panel", "account", "glance", "hooks")
_GAME_PARTS = ("standing", "banner", "tools", "ticks", "about")
# These depend on who is looking.
_PERSONAL_PARTS = ("hooks", "banner", "tools")

# After a step is logged, all of a game's followers ask for the same parts at once.
_recent: Recent[Markup] = Recent(1_200)
_recent_rows: Recent[Markup] = Recent(10_000)
_landmarks: Recent[Landmarks] = Recent(200)


class Row(NamedTuple):
    """A line of the step list."""

    number: int
    step: Outline
    opens_turn: bool
    opens_phase: bool
    marks: list[Mark]
    # The verdict that it is shown with: that of a mistake made here, or `follows` after one.
    standing: str


def landmarks_of(game: Game) -> Landmarks:
    return _landmarks.get(game.seal, lambda: Landmarks(game.timeline.outline, game.timeline.mistakes()))


def require_step(game: Game, number: int) -> None:
    if not 0 <= number <= game.timeline.last:
        raise NotFound(f"There is no step {number}: this game ends at step {game.timeline.last}.")


@dataclass
class Replay:
    game: Game
    step_url: Callable[[int], str]
    # Where a cited rule links to, if not to the rules page.
    rule_url: Callable[[str], str] | None = None
    # Whether other areas may add their links and notices, which act on the game as it now stands.
    hooks: bool = False
    # That of `game`, if it is not the latest.
    revision: int | None = None
    offline: bool = False

    @cached_property
    def options(self) -> Options:
        return options_of(self.game)

    @property
    def catalogue(self) -> Catalogue:
        return self.options.catalogue

    @property
    def view(self) -> GameView:
        return view_of(self.game.heading.game)

    @cached_property
    def landmarks(self) -> Landmarks:
        return landmarks_of(self.game)

    @cached_property
    def ending(self) -> Any:
        """The position after the last step."""
        return self.game.position()

    @property
    def chunks(self) -> range:
        return range(self.game.timeline.last // STEPS_PER_CHUNK + 1)

    def chunks_around(self, number: int) -> range:
        middle = number // STEPS_PER_CHUNK
        return self.chunks[max(middle - 1, 0) : middle + 2]

    def partials(self, name: str) -> list[str]:
        return slot_templates(name, offline=self.offline) if self.hooks or self.offline else []

    def frame(self, number: int) -> dict[str, Any]:
        """All that changes from step to step. Each of `slots` fills the element with that `data-slot`."""
        require_step(self.game, number)
        scene = self._scene(number, self.ending if number == self.game.timeline.last else None)
        slots = {name: self._shared(name, number, partial(self.draw, name, scene)) for name in _STEP_PARTS}
        return self.outline_of(number) | {"slots": slots}

    def outline_of(self, number: int) -> dict[str, Any]:
        step = self.game.timeline.outline[number]
        return {
            "number": number,
            "id": step.id,
            "name": f"Step {number}" if number else "Set-up",
            "spoken": f"{step.text}, {step.verdict}" if number else "",
            "jumps": self.landmarks.jumps(number),
        }

    def draw(self, part: str, scene: Scene) -> Markup:
        if part == "board":
            return self.view.board(scene)
        if part == "panel":
            return self.view.panel(scene)
        number, step = scene.number, self.game.timeline.step(scene.number)
        if part == "hooks":
            return self._render(part, number=number, step=step)
        return Markup(getattr(self._step_macros, part)(self, number, step))

    def scenes(self) -> Iterator[Scene]:
        """Of every step in turn. They share one position, so each is good only until the next."""
        timeline = self.game.timeline
        position = model_of(timeline.game).empty()
        for number, step in enumerate(timeline):
            step.judgement.apply(position)
            yield self._scene(number, position)

    def _scene(self, number: int, position: Any) -> Scene:
        """With the position after that step, if it is at hand."""
        scene = Scene(self.game.timeline, number, self.options, self.step_url)
        if position is not None:
            vars(scene)["position"] = position
        return scene

    def summary(self) -> dict[str, Any]:
        """All that changes when the game does. Its size does not grow with the game's length."""
        return {
            "seal": self.game.seal,
            "title": self.game.title,
            "revision": self.game.revision,
            "last": self.game.timeline.last,
            "finished": bool(self.ending.result),
            "chunkSize": STEPS_PER_CHUNK,
            # While this stays the same, so do all the rows of the list but the newest.
            "listing": crc32(repr((self.game.revision, self.marks, self.landmarks.roots.keys())).encode()),
            "slots": {
                name: self._shared(name, 0, partial(self._render, name, units=SLIDER_UNITS))
                for name in _GAME_PARTS
                if not (self.offline and name == "tools")
            },
        }

    def rows(self, chunk: int, current: int | None = None) -> Markup:
        """One chunk of the step list."""
        if chunk not in self.chunks:
            raise NotFound("The list of steps does not go that far.")

        def draw() -> Markup:
            return self._render("rows", chunk=chunk, rows=list(self._rows(chunk)), current=current)

        holds_current = current is not None and current // STEPS_PER_CHUNK == chunk
        return draw() if holds_current else self._shared("rows", chunk, draw)

    def row(self, row: Row, current: bool) -> Markup:
        """A new step leaves the rest of its chunk as it was."""
        draw: Callable[[], Markup] = partial(self._step_macros.row, self, row, current)
        if current or self.offline or row.marks or row.standing == "follows":
            return draw()
        return _recent_rows.get(
            (self.game.heading.game, self.step_url(row.number), *row[:4], row.standing), draw
        )

    @cached_property
    def marks(self) -> dict[str, list[Mark]]:
        return marks_of(self.game)

    def _rows(self, chunk: int) -> Iterator[Row]:
        outline, start = self.game.timeline.outline, chunk * STEPS_PER_CHUNK
        for number, step in enumerate(outline[start : start + STEPS_PER_CHUNK], start):
            before = outline[max(number - 1, 0)]
            opens_turn = number <= 1 or step.turn != before.turn
            opens_phase = not opens_turn and step.phase != before.phase
            standing = self.landmarks.standing(number, step.verdict)
            yield Row(number, step, opens_turn, opens_phase, self.marks.get(step.id, []), standing)

    @cached_property
    def _edition(self) -> tuple[object, ...]:
        """The seal stands for the game's whole history, but not for who is shown as its author."""
        return self.game.seal, self.game.revisions[0].author, self.step_url(0)

    def _shared(self, part: str, number: int, draw: Callable[[], Markup]) -> Markup:
        """Drawn once for all visitors, unless it depends on who is looking."""
        if part in _PERSONAL_PARTS or self.offline:
            return draw()
        if part == "about":
            # Most steps change none of this.
            game = self.game
            said = (
                game.id,
                game.title,
                game.heading,
                game.revision,
                game.started,
                *self.ending.readings.items(),
            )
            return _recent.get((part, self.step_url(0), *said), draw)
        return _recent.get((self._edition, part, number), draw)

    @cached_property
    def _step_macros(self) -> Any:
        return current_app.jinja_env.get_template("replay/_step.html").module

    @cached_property
    def _context(self) -> dict[str, Any]:
        context = {"replay": self, "game": shows(self.game), "offline": self.offline}
        current_app.update_template_context(context)
        return context

    def _render(self, part: str, **values: Any) -> Markup:
        template = current_app.jinja_env.get_template(f"replay/_{part}.html")
        return Markup(template.render(self._context, **values).strip())
