"""The `Game` aggregate: a game's steps, revisions, disputes and rulings, rebuilt from stored facts alone."""

from typing import Any, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from domain.core.events import Aggregate
from domain.game.cast import Cast
from domain.game.comment import Comment
from domain.game.dispute import Dispute
from domain.game.heading import Heading
from domain.game.revision import Revision
from domain.game.ruling import Remedy, Ruling
from domain.game.timeline import Timeline

R = TypeVar("R", bound=Remedy)


class Origin(Struct, frozen=True):
    """Where a branch left the game that it copies."""

    # Empty where the id is `veiled`: it is all that it takes to read an unlisted game.
    game: str
    revision: int
    step: str
    number: int
    veiled: str = ""


class Game(Aggregate):
    kind = "game"

    heading: Heading = Heading("")
    origin: Origin | None = None
    # The options that the table chose, and the defaults of the day for all of them.
    given: dict[str, str] = {}
    defaults: dict[str, str] = {}
    timeline: Timeline = field(default_factory=lambda: Timeline(""))
    revisions: list[Revision] = []
    # By id, oldest first.
    disputes: dict[str, Dispute] = {}
    rulings: dict[str, Ruling] = {}
    comments: dict[str, Comment] = {}
    # The server's rolls that no step holds.
    casts: list[Cast] = []
    # Left out of the list of games.
    put_away: bool = False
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

    @property
    def open_disputes(self) -> list[Dispute]:
        """Those that wait for a judge, appeals included."""
        return [dispute for dispute in self.disputes.values() if dispute.is_open]

    def rulings_on(self, dispute_id: str) -> list[Ruling]:
        return [ruling for ruling in self.rulings.values() if ruling.dispute == dispute_id]

    def in_force(self, kind: type[R]) -> list[tuple[Ruling, R]]:
        """Each remedy of a kind, oldest first, but for those of rulings that were overturned on appeal."""
        standing = (ruling for ruling in self.rulings.values() if ruling.in_force)
        return [(ruling, each) for ruling in standing for each in ruling.remedies if isinstance(each, kind)]

    def position(self, number: int | None = None) -> Any:
        """The position after a step, by default the last."""
        return self.timeline.position(self.timeline.last if number is None else number)

    def packed(self) -> Self:
        return replace(self, timeline=self.timeline.packed())
