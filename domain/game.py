"""The `Game` aggregate: a game's steps and revisions, rebuilt from stored facts alone."""

from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from domain.events import Aggregate
from domain.heading import Heading
from domain.revision import Revision
from domain.timeline import Timeline


class Origin(Struct, frozen=True):
    """Where a branch left the game that it copies."""

    game: str
    revision: int
    step: str
    number: int


class Game(Aggregate):
    kind = "game"

    heading: Heading = Heading("")
    origin: Origin | None = None
    # The options that the table chose, and the defaults of the day for all of them.
    given: dict[str, str] = {}
    defaults: dict[str, str] = {}
    timeline: Timeline = field(default_factory=lambda: Timeline(""))
    revisions: list[Revision] = []
    # How many step ids have been given out.
    minted: int = 0
    updated: str = ""
    # An action and its rolls, which wait for the judgement that is stored with them.
    pending: tuple[Any, ...] = ()

    @property
    def revision(self) -> int:
        return len(self.revisions)

    @property
    def started(self) -> str:
        return self.revisions[0].time

    @property
    def title(self) -> str:
        return self.heading.title or "Untitled game"

    @property
    def last_step(self) -> str:
        return self.timeline.outline[-1].id

    def position(self, number: int | None = None) -> Any:
        """The position after a step, by default the last."""
        return self.timeline.position(self.timeline.last if number is None else number)

    def packed(self) -> Self:
        return replace(self, timeline=self.timeline.packed())
