"""What the facts of this game have in common."""

from domain.core.facts import Fact
from domain.titles.trenches.position import Conduct, Man, TrenchesPosition


class TrenchesFact(Fact, frozen=True, tag=lambda name: f"trenches.{name}"):
    pass


class ManFact(TrenchesFact, frozen=True):
    """A fact about one man, in play or not."""

    man: str

    def apply(self, position: TrenchesPosition) -> None:
        man = position.men.get(self.man) or position.gone.get(self.man)
        if man:
            self.change(man, position)

    def change(self, man: Man, position: TrenchesPosition) -> None:
        """What did not happen changes nothing."""

    def conduct(self, position: TrenchesPosition) -> Conduct:
        if self.man not in position.conduct:
            position.conduct[self.man] = Conduct()
        return position.conduct[self.man]


def discard(things: list[str], thing: str) -> None:
    """Take away one, if there is one."""
    if thing in things:
        things.remove(thing)
