"""The base of this game's facts, and the facts that tell what did not happen."""

from domain.core.facts import Fact
from domain.titles.sabotage import subjects


class SabotageFact(Fact, frozen=True, tag=lambda name: f"sabotage.{name}"):
    pass


class Spared(SabotageFact, frozen=True):
    """Something that might have harmed the piece did not."""

    settles = False

    piece: str

    def subjects(self) -> tuple[str, ...]:
        return (subjects.life(self.piece), subjects.wounds(self.piece))


class Unchanged(SabotageFact, frozen=True):
    """A rule left these subjects as they were."""

    settles = False

    about: tuple[str, ...] = ()

    def subjects(self) -> tuple[str, ...]:
        return self.about
