"""A commando's actions: whose go it is, what a line costs, and saved actions."""

from adjudicator.engine.common_rules import PIECE_GONE
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import nest, omissions
from adjudicator.titles.sabotage.base_rules import (
    ACTION_COST,
    ACTION_POINTS,
    ACTION_SAVE,
    MOVE_ENTER,
    ONE_AT_A_TIME,
    TURN_ORDER,
    WOUND_CRITICAL,
)
from adjudicator.titles.sabotage.terms import REPORTED, Step, counted
from domain.core.facts import PhaseBegun
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import PieceReturned
from domain.titles.sabotage.position import (
    ACTIONS_A_TURN,
    COMMANDOS,
    ELIMINATED,
    ENEMY_STEPS,
    EVENT,
    EXITED,
    Piece,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import ActionsLost, ActionsSaved, ActionsSpent, CommandoBegan

_DEPARTURES = {ELIMINATED: "has been eliminated", EXITED: "has exited"}


class Action:
    """A commando's line. Its verb reads the rest of the words, calls `begin`, and carries it out."""

    __slots__ = ("_spending", "commando", "stated_cost", "step", "words")

    def __init__(self, step: Step, commando: Piece, words: Words, stated_cost: int | None) -> None:
        self.step = step
        self.commando = commando
        self.words = words
        self.stated_cost = stated_cost
        self._spending = ""

    def begin(self, cost: int | str, *, entering: bool = False) -> Tile:
        """Judge what all actions share, and give his tile. `cost` may name the option that assumes it."""
        step, commando = self.step, self.commando
        self.words.end()
        omissions.close_reactions(step)
        omissions.close_checks(step)
        put_back(step, commando)
        if not commando.tile and not entering:
            step.flag(
                MOVE_ENTER, f"{commando.name} has not entered play: he must move onto a trap door first."
            )
        if commando.critical:
            step.flag(WOUND_CRITICAL, f"{commando.name} is in critical condition and cannot act.")
        self.pay(cost)
        return step.position.tile_of(commando)

    def pay(self, cost: int | str) -> None:
        step, commando = self.step, self.commando
        assumed = ""
        if self.stated_cost is not None:
            cost = self.stated_cost
            step.unchecked(ACTION_COST, f"The line says that this cost {counted(cost, 'action')}.")
        elif isinstance(cost, str):
            assumed, cost = cost, step.options.number(cost)
        phase = step.position.phase
        if phase in ENEMY_STEPS:
            if cost:
                _spend_saved(step, commando, cost)
        elif phase in (EVENT, COMMANDOS):
            if phase == EVENT:
                step.keep(PhaseBegun(COMMANDOS))
            if cost:
                _take_the_lead(step, commando)
                self._spending = _spend(step, commando, cost, assumed)
        else:
            step.flag(TURN_ORDER, f"{commando.name} acts after the end of the turn.")

    def tell_cost(self) -> None:
        """He pays first, but the deed is told first."""
        if self._spending:
            self.step.enact(Unchanged((subjects.actions(self.commando.name),)), ACTION_POINTS, self._spending)


def put_back(step: Step, piece: Piece) -> None:
    """A piece that acts after leaving play returns, as it did at the table."""
    if piece.fate:
        step.flag(PIECE_GONE, f"{piece.name} {_DEPARTURES.get(piece.fate, 'has left play')} and cannot act.")
        causes = (subjects.life(piece.name),)
        step.enact(PieceReturned(piece.name), PIECE_GONE, f"{piece.name} is put back in play.", causes)
        if piece.is_goliath:
            nest.connect(step, piece)


def spendable(position: SabotagePosition, commando: Piece) -> int:
    """The dearest action that he can lawfully pay for now."""
    if position.phase in ENEMY_STEPS:
        return commando.saved
    return 0 if commando.finished else commando.actions + commando.saved


def _take_the_lead(step: Step, commando: Piece) -> None:
    position = step.position
    if commando.finished:
        step.flag(
            ONE_AT_A_TIME, f"{commando.name} cannot act again: another commando has acted since he did."
        )
    if position.acting == commando.name:
        return
    if position.acting and not step.options.is_off(ONE_AT_A_TIME):
        if step.waived(ONE_AT_A_TIME):
            return
        previous = position.piece(position.acting)
        if previous.actions and not previous.fate:
            text = f"{previous.name} loses {counted(previous.actions, 'unused action')}."
            step.derive(ActionsLost(previous.name), ONE_AT_A_TIME, text)
        else:
            step.keep(ActionsLost(previous.name))
    step.keep(CommandoBegan(commando.name))


def _spend(step: Step, commando: Piece, cost: int, assumed: str) -> str:
    """Gives the sentence that tells what was spent."""
    if step.waived(ACTION_POINTS):
        return ""
    name = commando.name
    left = max(0, ACTIONS_A_TURN - commando.wounds - commando.spent)
    saved = min(commando.saved, max(0, cost - left))
    own = cost - saved
    if own > left:
        message = f"This costs {counted(cost, 'action')}, and {name} has {left + saved or 'none'} left."
        _flag_overspending(step, commando, own, assumed, message)
    if saved:
        _use_saved(step, ActionsSpent(name, own, saved, assumed))
    else:
        step.keep(ActionsSpent(name, own, 0, assumed))
    text = f"{name} spends {counted(cost, 'action')} and has {max(0, left - own) or 'none'} left."
    return text + step.options.caveat((assumed,)) if assumed else text


def _flag_overspending(step: Step, commando: Piece, own: int, assumed: str, message: str) -> None:
    certainly_spent = commando.spent + own - len(commando.assumed_costs)
    if assumed or (commando.assumed_costs and certainly_spent + commando.wounds <= ACTIONS_A_TURN):
        step.flag(ACTION_POINTS, message, number=assumed or commando.assumed_costs[-1])
    elif certainly_spent > ACTIONS_A_TURN:
        step.flag(ACTION_POINTS, message)
    else:
        step.flag(ACTION_POINTS, f"{message} Each wound takes one away.", clause=REPORTED)


def _spend_saved(step: Step, commando: Piece, cost: int) -> None:
    name, saved = commando.name, min(cost, commando.saved)
    if step.waived(ACTION_SAVE) or step.waived(ACTION_POINTS):
        return
    if saved < cost:
        price = counted(cost, "saved action")
        step.flag(ACTION_SAVE, f"In the enemy's phase this takes {price}, and {name} has {saved or 'none'}.")
    if saved:
        _use_saved(step, ActionsSpent(name, 0, saved))


def _use_saved(step: Step, spent: ActionsSpent) -> None:
    text = f"{spent.piece} draws on {counted(spent.saved, 'saved action')}."
    step.enact(spent, ACTION_SAVE, text, (subjects.saved(spent.piece),))


def save(action: Action) -> None:
    step, commando = action.step, action.commando
    action.begin(1)
    if commando.saved >= step.options.number("save.limit"):
        holds = counted(commando.saved, "saved action")
        step.flag(ACTION_SAVE, f"{commando.name} already holds {holds}.", number="save.limit")
    step.enact(
        ActionsSaved(commando.name, commando.saved + 1), ACTION_SAVE, f"{commando.name} saves an action."
    )
