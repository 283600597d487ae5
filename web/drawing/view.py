"""The one interface between the generic pages and a game's drawing."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from adjudicator.engine.options import Options
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.timeline import Timeline


@dataclass(frozen=True)
class Scene:
    """One step of a game, stored or not, as there is to draw it. Step 0 is the set-up."""

    timeline: Timeline
    number: int
    options: Options
    # The address of another step, where there is one to link to.
    step_url: Callable[[int], str] | None = None

    @property
    def judgement(self) -> Judgement[Fact]:
        return self.timeline.step(self.number).judgement

    @property
    def changes(self) -> tuple[Fact, ...]:
        """The facts to make stand out. At the set-up everything is new, so nothing does."""
        return self.judgement.facts if self.number else ()

    @cached_property
    def readings(self) -> Options:
        """The options in force at this step, with any reading that a ruling has adopted."""
        return self.options.changed(self.position.readings)

    @cached_property
    def position(self) -> Any:
        return self.timeline.position(self.number)

    @cached_property
    def before(self) -> Any:
        """The position before this step; at the set-up, the set-up itself."""
        return self.timeline.position(max(self.number - 1, 0))


class GameView(ABC):
    """Draws with classes only (pages forbid inline styles), and uses no `id`, so two boards can share a page.

    What can be tapped has `data-target`, its name in a `Choice`, and `data-kind` (`piece` or `place`).
    A piece also has `data-at`, its place. The classes `is-selected` and `is-offered` light those up.
    What can be asked about has `data-why`, a statement.
    A board fills its container's width, and is no taller than the CSS property `--board-height`.
    """

    # Static files that a page with this board must load.
    stylesheets: tuple[str, ...]

    @abstractmethod
    def board(self, scene: Scene) -> Markup:
        """The position as SVG, with what the step changed standing out."""

    @abstractmethod
    def panel(self, scene: Scene) -> Markup:
        """What lies beside the board: the commandos' cards, or the score sheet."""

    @abstractmethod
    def legend(self) -> Markup: ...
