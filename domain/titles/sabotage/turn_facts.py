"""Facts about the course of a turn: markers, actions, and what is owed."""

from domain.core.facts import PHASE
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import SabotageFact
from domain.titles.sabotage.position import END, ENEMY_STEPS, Check, Order, Reaction, SabotagePosition


def _forget_enemy_step(position: SabotagePosition) -> None:
    position.acted, position.arrivals, position.orders = [], {}, {}
    position.alarmed = position.quarry = ()


class EventDrawn(SabotageFact, frozen=True):
    direction: str
    terrain: str = ""

    def apply(self, position: SabotagePosition) -> None:
        position.events[self.terrain] = self.direction

    def subjects(self) -> tuple[str, ...]:
        return (subjects.event(self.terrain),)


class EnemyStepBegun(SabotageFact, frozen=True):
    """The commandos' unused actions are lost, unless no marker but only an enemy's line `implied` it."""

    phase: str
    alarmed: tuple[str, ...] = ()
    implied: bool = False

    def apply(self, position: SabotagePosition) -> None:
        _forget_enemy_step(position)
        if not position.markers and not self.implied:
            for commando in position.commandos():
                commando.finished = True
        position.phase, position.alarmed, position.acting = self.phase, self.alarmed, ""
        if self.phase not in position.markers and not self.implied:
            position.markers.append(self.phase)

    def subjects(self) -> tuple[str, ...]:
        return (PHASE,)


class OrdersGiven(SabotageFact, frozen=True):
    orders: dict[str, Order]
    quarry: tuple[str, ...] = ()

    def apply(self, position: SabotagePosition) -> None:
        position.orders, position.quarry = dict(self.orders), self.quarry


class TurnEnded(SabotageFact, frozen=True):
    def apply(self, position: SabotagePosition) -> None:
        _forget_enemy_step(position)
        position.unmarked = tuple(phase for phase in ENEMY_STEPS if phase not in position.markers)
        position.phase, position.acting, position.markers, position.events = END, "", [], {}
        for piece in (*position.pieces.values(), *position.gone.values()):
            if piece.spent or piece.finished:
                piece.spent, piece.finished, piece.assumed_costs = 0, False, []


class ActionsSpent(SabotageFact, frozen=True):
    """`assumed_cost` is the option that gives the cost, where we only assume it."""

    piece: str
    own: int
    saved: int = 0
    assumed_cost: str = ""

    def apply(self, position: SabotagePosition) -> None:
        piece = position.piece(self.piece)
        piece.spent += self.own
        piece.saved -= self.saved
        if self.assumed_cost:
            piece.assumed_costs += [self.assumed_cost] * (self.own + self.saved)

    def subjects(self) -> tuple[str, ...]:
        own = subjects.actions(self.piece)
        return (own, subjects.saved(self.piece)) if self.saved else (own,)


class ActionsSet(SabotageFact, frozen=True):
    """`spent` is below zero for more actions than a turn gives."""

    piece: str
    spent: int

    def apply(self, position: SabotagePosition) -> None:
        piece = position.piece(self.piece)
        piece.spent, piece.finished, piece.assumed_costs = self.spent, False, []

    def subjects(self) -> tuple[str, ...]:
        return (subjects.actions(self.piece),)


class ActionsSaved(SabotageFact, frozen=True):
    """`saved` is the new total."""

    piece: str
    saved: int

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).saved = self.saved

    def subjects(self) -> tuple[str, ...]:
        return (subjects.saved(self.piece),)


class ActionsLost(SabotageFact, frozen=True):
    piece: str

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).finished = True

    def subjects(self) -> tuple[str, ...]:
        return (subjects.actions(self.piece),)


class CommandoBegan(SabotageFact, frozen=True):
    piece: str

    def apply(self, position: SabotagePosition) -> None:
        position.acting = self.piece


class CheckOwed(SabotageFact, frozen=True):
    piece: str
    check: Check

    def apply(self, position: SabotagePosition) -> None:
        position.checks[self.piece] = self.check

    def subjects(self) -> tuple[str, ...]:
        return (subjects.check(self.piece),)


class CheckClosed(SabotageFact, frozen=True):
    """Rolled, or passed over."""

    piece: str

    def apply(self, position: SabotagePosition) -> None:
        position.checks.pop(self.piece, None)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.check(self.piece),)


class ReactionOwed(SabotageFact, frozen=True):
    reaction: Reaction

    def apply(self, position: SabotagePosition) -> None:
        position.reactions.append(self.reaction)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.reaction(self.reaction.enemy),)


class ReactionsClosed(SabotageFact, frozen=True):
    """Made, or passed over."""

    enemies: tuple[str, ...]

    def apply(self, position: SabotagePosition) -> None:
        position.reactions = [owed for owed in position.reactions if owed.enemy not in self.enemies]


class EnemiesActed(SabotageFact, frozen=True):
    """They have made their move, or their shot, of this enemy step."""

    enemies: tuple[str, ...]

    def apply(self, position: SabotagePosition) -> None:
        position.acted += [name for name in self.enemies if name not in position.acted]


class ArrivalCounted(SabotageFact, frozen=True):
    tile: str

    def apply(self, position: SabotagePosition) -> None:
        position.arrivals[self.tile] = position.arrivals.get(self.tile, 0) + 1


class LootEarned(SabotageFact, frozen=True):
    tile: str
    killer: str = ""

    def apply(self, position: SabotagePosition) -> None:
        position.loot_due += 1
        position.killers[self.tile] = position.killers[""] = self.killer


class LootDrawn(SabotageFact, frozen=True):
    def apply(self, position: SabotagePosition) -> None:
        position.loot_due = max(0, position.loot_due - 1)
