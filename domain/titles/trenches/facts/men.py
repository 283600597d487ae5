"""Where the men are, and what has become of them."""

from domain.titles.trenches.facts.base import ManFact, TrenchesFact
from domain.titles.trenches.facts.equipment import lift
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import action_of, deed_of, item_of, place_of, state_of


class ManPlaced(TrenchesFact, frozen=True):
    """In the set-up, or as a reinforcement who has `arrived`."""

    man: str
    nation: str
    area: str
    rank: str = ""
    loader: bool = False
    items: tuple[str, ...] = ()
    arrived: bool = False

    def apply(self, position: TrenchesPosition) -> None:
        position.gone.pop(self.man, None)
        position.men[self.man] = Man(self.man, self.nation, self.area, self.rank, self.loader, [*self.items])
        if self.arrived:
            position.arrivals.append(self.nation)

    def subjects(self) -> tuple[str, ...]:
        return (place_of(self.man), state_of(self.man), *(item_of(self.man, item) for item in self.items))


class ActionSpent(ManFact, frozen=True):
    action: str

    def change(self, man: Man, position: TrenchesPosition) -> None:
        self.conduct(position).actions.append(self.action)

    def subjects(self) -> tuple[str, ...]:
        return (action_of(self.man),)


class ManMoved(ManFact, frozen=True):
    """`path` is every area entered. `how` is `move`, `flee`, or `put` where the table put him there."""

    origin: str
    path: tuple[str, ...]
    how: str = "move"
    # What the areas cost beyond 1 each, by the owner's table.
    surcharge: int = 0
    # False where the record gives only some of the areas that he entered.
    traced: bool = True

    def change(self, man: Man, position: TrenchesPosition) -> None:
        man.area = self.path[-1]
        if self.how == "move":
            conduct = self.conduct(position)
            conduct.areas_moved += sum(map(distance, (self.origin, *self.path), self.path))
            conduct.surcharge += self.surcharge
        elif self.how == "flee":
            self.conduct(position).fled = True

    def subjects(self) -> tuple[str, ...]:
        return (place_of(self.man),)


class FightFought(ManFact, frozen=True):
    opponent: str
    # Those of the two whose state was unknown as it began.
    unsure: tuple[str, ...] = ()

    def subjects(self) -> tuple[str, ...]:
        return (deed_of(self.man), deed_of(self.opponent))


class ManUnharmed(ManFact, frozen=True):
    settles = False

    def subjects(self) -> tuple[str, ...]:
        return (state_of(self.man),)


class WoundChanged(ManFact, frozen=True):
    wounded: bool

    def change(self, man: Man, position: TrenchesPosition) -> None:
        man.wounded = self.wounded

    def subjects(self) -> tuple[str, ...]:
        return (state_of(self.man),)


class ManLeft(ManFact, frozen=True):
    """The fate is `out`, `dead` or `exited`."""

    fate: str
    area: str

    def change(self, man: Man, position: TrenchesPosition) -> None:
        man.fate = self.fate
        position.men.pop(self.man, None)
        position.gone[self.man] = man

    def subjects(self) -> tuple[str, ...]:
        return (state_of(self.man), place_of(self.man))


class ManReturned(ManFact, frozen=True):
    """He is back where he was, with whatever of his nobody has taken."""

    def change(self, man: Man, position: TrenchesPosition) -> None:
        if man.fallen:
            man.items = [item for item in man.items if lift(position, man.area, item) is not None]
            man.pins = [pin for pin in man.pins if pin.item in man.items]
        man.fate = ""
        position.gone.pop(self.man, None)
        position.men[self.man] = man

    def subjects(self) -> tuple[str, ...]:
        return (state_of(self.man), place_of(self.man))
