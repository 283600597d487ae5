"""All that a revision would change, for a judge to see before it is stored."""

from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.divergence import Differences, differences
from adjudicator.analysis.unanswered import Unanswered, unanswered
from adjudicator.services.games.revising import course_of
from domain.game.aggregate import Game
from domain.game.ruling import Adopt, Correct, Ruling


@dataclass(frozen=True)
class Preview:
    """A game, and what a correction, a ruling or today's rules would make of it."""

    game: Game
    after: Game
    ruling: Ruling | None = None

    @cached_property
    def differences(self) -> Differences:
        return differences(self.game.timeline, self.after.timeline)

    @property
    def consequences(self) -> list[str]:
        made = self.after.revisions[self.game.revision :]
        return [change.step for revision in made for change in revision.changes if change.consequence]

    @property
    def unanswered(self) -> list[Unanswered]:
        if self.ruling and not any(isinstance(each, Correct | Adopt) for each in self.ruling.remedies):
            return []
        return unanswered(course_of(self.game), course_of(self.after), self.differences)
