"""The course of the game: its turns, the flare and the score."""

from domain.titles.trenches.facts.base import TrenchesFact
from domain.titles.trenches.position import Points, TrenchesPosition
from domain.titles.trenches.subjects import CONDUCT, EVENT, FLARE, REINFORCEMENT_ROLL, SCORE


class TurnCleared(TrenchesFact, frozen=True):
    """A new turn forgets the last one's doings."""

    def apply(self, position: TrenchesPosition) -> None:
        position.recorded_before = position.recorded if position.conduct or position.recorded else None
        position.recorded, position.arrivals = [], []
        position.gas_to_roll, position.gas_rolled = [], []
        position.conduct, position.open_hits = {}, {}
        position.reinforcement_roll = None

    def subjects(self) -> tuple[str, ...]:
        return (CONDUCT,)


class PartRecorded(TrenchesFact, frozen=True):
    """A phase of this turn has its marker in the record."""

    phase: str

    def apply(self, position: TrenchesPosition) -> None:
        position.recorded.append(self.phase)


class ReinforcementsRolled(TrenchesFact, frozen=True):
    men: int

    def apply(self, position: TrenchesPosition) -> None:
        position.reinforcement_roll = self.men

    def subjects(self) -> tuple[str, ...]:
        return (REINFORCEMENT_ROLL,)


class AmericansDue(TrenchesFact, frozen=True):
    men: int

    def apply(self, position: TrenchesPosition) -> None:
        position.americans_due = self.men


class BowlClosed(TrenchesFact, frozen=True):
    """`fallen` are the French who may have gone back into it until now."""

    fallen: tuple[str, ...] = ()

    def apply(self, position: TrenchesPosition) -> None:
        position.back_in_bowl = list(self.fallen)


class EventDrawn(TrenchesFact, frozen=True):
    """As the owner's table gives it. A shell's `areas` are where it fell."""

    title: str
    effect: str = ""
    areas: tuple[str, ...] = ()

    def subjects(self) -> tuple[str, ...]:
        return (EVENT,)


class GameFinished(TrenchesFact, frozen=True):
    def apply(self, position: TrenchesPosition) -> None:
        position.finished = True


class FlareChanged(TrenchesFact, frozen=True):
    """The state is "", `lit` or `used`. `turn` is when it was lit, and `area` from where, if known."""

    state: str
    turn: int = 0
    area: str = ""

    def apply(self, position: TrenchesPosition) -> None:
        position.flare, position.flare_turn = self.state, self.turn

    def subjects(self) -> tuple[str, ...]:
        return (FLARE,)


class FlareDated(TrenchesFact, frozen=True):
    """A flare that the set-up lit burns from the record's first turn."""

    turn: int

    def apply(self, position: TrenchesPosition) -> None:
        position.flare_turn = self.turn


class NothingScored(TrenchesFact, frozen=True):
    settles = False

    def subjects(self) -> tuple[str, ...]:
        return (SCORE,)


class PointsScored(TrenchesFact, frozen=True):
    """One line of the score sheet. The points are added to the score.

    The reason is `exit`, `casualty` (a German, credited to `by`), `loss` (an Allied officer or veteran)
    or `stated` (the record gives the total). A `withdrawn` line takes an earlier one back.
    """

    points: int
    reason: str
    man: str = ""
    by: str = ""
    withdrawn: bool = False

    def apply(self, position: TrenchesPosition) -> None:
        position.score += self.points
        if self.withdrawn or not self.man:
            line = (self.reason, self.man)
            position.sheet = [kept for kept in position.sheet if (kept.reason, kept.man) != line]
        if not self.withdrawn:
            position.sheet.append(Points(self.points, self.reason, self.man))

    def subjects(self) -> tuple[str, ...]:
        return (SCORE,)
