"""A commando's actions: whose go it is, what a line costs, and saved actions."""

from collections.abc import Callable

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.unknown import Truth, Unknown, both
from adjudicator.titles.sabotage import turn
from adjudicator.titles.sabotage.base_rules import ACTION_POINTS, ACTION_SAVE, ONE_AT_A_TIME, TURN_ORDER
from adjudicator.titles.sabotage.casualties import most_wounds
from adjudicator.titles.sabotage.terms import REPORTED, Step, how_many
from adjudicator.titles.sabotage.tiles import barrier_between
from domain.core.facts import PHASE, PhaseBegun
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import PieceMoved
from domain.titles.sabotage.position import (
    ACTIONS_A_TURN,
    COMMANDOS,
    ENEMY_STEPS,
    WALL,
    Piece,
    SabotagePosition,
)
from domain.titles.sabotage.turn_facts import ActionsLost, ActionsSpent, CommandoBegan

# A line's cost, and the option that assumes it, or "".
_Price = Callable[[Step], tuple[int, str]]
_IN_ENEMY_PHASE = Unknown("the enemy's phase had begun", "the enemy's phase had not begun")


def check_cost(step: Step, commando: Piece, cost: int, assumed: str) -> None:
    """`assumed` is the option that gives the cost, where we only assume it."""
    position, name = step.position, commando.name
    if position.phase in position.markers:
        _check_saved(step, commando, cost)
    elif not turn.under_way(position):
        step.flag(TURN_ORDER, f"{name} acts after the end of the turn.", causes=(PHASE,))
    elif cost:
        if position.phase in ENEMY_STEPS:
            _check_saved(step, commando, cost, _IN_ENEMY_PHASE)
        if commando.finished:
            message = f"{name} cannot act again: another commando has acted since he did."
            step.flag(ONE_AT_A_TIME, message, causes=(subjects.actions(name),))
        _check_points(step, commando, cost, assumed)


def _check_saved(step: Step, commando: Piece, cost: int, given: Truth = True) -> None:
    name, saved = commando.name, commando.saved
    if cost and step.position.is_open(subjects.saved(name)) and saved >= cost:
        given, saved = both(given, Unknown(f"{name} had no saved action", f"{name} had a saved action")), 0
    if saved < cost and not step.waived(ACTION_POINTS):
        price = how_many(cost, "saved action")
        message = f"In the enemy's phase this takes {price}, and {name} has {saved or 'none'}."
        step.flag(ACTION_SAVE, message, given=given, then="he could not act", causes=(subjects.saved(name),))


def _check_points(step: Step, commando: Piece, cost: int, assumed: str) -> None:
    name, a_turn = commando.name, step.amount("actions", ACTIONS_A_TURN, commando.name)
    left = max(0, a_turn - commando.wounds - commando.spent)
    if cost <= left + commando.saved:
        if step.position.unknown and cost > _surely_left(step, commando, a_turn):
            given = Unknown(f"wounds or earlier actions had left {name} too few", f"{name} had the actions")
            step.flag(
                ACTION_POINTS, "He could not pay for this.", given=given, then="he could not pay for this"
            )
        return
    message = f"This costs {how_many(cost, 'action')}, and {name} has {left + commando.saved or 'none'} left."
    if step.options.from_memory:
        message += _detour_told(step.position, name)
    certainly_spent = commando.spent + cost - commando.saved - len(commando.assumed_costs)
    # What he did in an earlier turn is no cause.
    causes: tuple[str, ...] = (subjects.actions(name),) if commando.spent else ()
    by = certainly_spent + commando.wounds - a_turn
    if assumed or (commando.assumed_costs and by <= 0):
        step.flag(
            ACTION_POINTS,
            message,
            causes=causes,
            number=assumed or commando.assumed_costs[-1],
            by=by - bool(assumed),
        )
    elif certainly_spent > a_turn:
        step.flag(ACTION_POINTS, message, causes=causes, by=by)
    else:
        causes += (subjects.wounds(name),)
        message += " Each wound takes one away."
        # What so many wounds do to him is our assumption.
        number = "critical.wounds" * commando.critical
        step.flag(ACTION_POINTS, message, causes=causes, clause=REPORTED, number=number, by=by)


def _detour_told(position: SabotagePosition, name: str) -> str:
    """His latest step, if it was charged as a way round, is the likelier mistake."""
    moves = (fact for fact in position.latest if isinstance(fact, PieceMoved) and fact.piece == name)
    return "".join(
        f" His move to {move.destination} counts as the way round the wall."
        for move in moves
        if move.origin
        and move.destination
        and barrier_between(position.tiles[move.origin], position.tiles[move.destination]) == WALL
    )


def _surely_left(step: Step, commando: Piece, a_turn: int) -> int:
    position, name = step.position, commando.name
    own = (
        0
        if position.is_open(subjects.actions(name))
        else a_turn - most_wounds(step, commando) - commando.spent
    )
    return max(0, own) + (0 if position.is_open(subjects.saved(name)) else commando.saved)


def spendable(position: SabotagePosition, commando: Piece) -> int:
    """The most that he could lawfully spend now."""
    return commando.saved + (0 if position.phase in position.markers else position.actions_of(commando))


def pay(step: Step, commando: Piece, price: _Price) -> str:
    """Gives the sentence that tells what was spent."""
    position, (cost, assumed) = step.position, price(step)
    if position.phase in position.markers:
        if (saved := min(cost, commando.saved)) and not (
            step.waived(ACTION_SAVE) or step.waived(ACTION_POINTS)
        ):
            _spend(step, ActionsSpent(commando.name, 0, saved))
        return ""
    if not turn.under_way(position):
        return ""
    if position.phase != COMMANDOS:
        step.keep(PhaseBegun(COMMANDOS))
    if not cost:
        if step.hand:
            _allow_for_events(step, commando, price, 0)
        return ""
    _take_the_lead(step, commando)
    if step.waived(ACTION_POINTS):
        return ""
    name = commando.name
    left, saved = _means(step, commando, cost)
    saved = _allow_for_events(step, commando, price, saved) if step.hand else saved
    unsure = position.unknown and any(
        position.is_open(each(name)) for each in (subjects.actions, subjects.wounds)
    )
    _spend(step, ActionsSpent(name, cost - saved, saved, assumed))
    text = f"{name} spends {how_many(cost, 'action')}"
    text += "." if unsure else f" and has {max(0, left - cost + saved) or 'none'} left."
    return text + step.options.caveat((assumed,)) if assumed else text


def _allow_for_events(step: Step, commando: Piece, price: _Price, saved: int) -> int:
    """Leaves open what an unrecorded event would change. Gives the fewest saved actions that he may draw."""
    name = commando.name
    for _, other in step.under_each_event():
        cost = price(other)[0]
        is_dearer, drawn = cost > price(step)[0], _means(other, commando, cost)[1]
        if is_dearer:
            step.blur((subjects.actions(name),), UNKNOWN_STEP, "An event may have made this cost more.")
        if drawn != saved or (is_dearer and commando.saved):
            text = f"An event may have changed what became of {name}'s saved action."
            step.blur((subjects.saved(name),), UNKNOWN_STEP, text)
            saved = min(saved, drawn)
    return saved


def _means(step: Step, commando: Piece, cost: int) -> tuple[int, int]:
    """His own actions that are left, and the saved ones that this cost draws on."""
    left = step.amount("actions", ACTIONS_A_TURN, commando.name) - commando.wounds - commando.spent
    return max(0, left), min(commando.saved, cost, max(0, cost - left))


def _spend(step: Step, spent: ActionsSpent) -> None:
    position, name = step.position, spent.piece
    unsure = (
        [subject for subject in spent.subjects() if position.is_open(subject)] if position.unknown else ()
    )
    if spent.saved:
        text = f"{name} draws on {how_many(spent.saved, 'saved action')}."
        step.enact(spent, ACTION_SAVE, text, (subjects.saved(name),))
    else:
        step.keep(spent)
    if unsure:
        step.blur(unsure, UNKNOWN_STEP)
    if position.unknown and position.is_open(subjects.wounds(name)):
        # What he has done shows how badly he cannot be wounded.
        commando, limit = position.piece(name), step.options.number("critical.wounds")
        most = position.actions_a_turn(commando) - commando.spent + commando.saved
        step.rule_out(
            subjects.wounds(name), (str(n) for n in range(max(most, commando.wounds) + 1, limit + 1))
        )


def _take_the_lead(step: Step, commando: Piece) -> None:
    position = step.position
    if position.acting == commando.name:
        return
    if step.options.from_memory:
        # The order in which the commandos acted is not known.
        if position.acting and commando.spent:
            step.lack(ONE_AT_A_TIME)
    elif position.acting and not step.options.is_off(ONE_AT_A_TIME):
        if step.waived(ONE_AT_A_TIME, position.acting):
            return
        previous = position.piece(position.acting)
        if (unused := position.actions_of(previous)) and not previous.fate:
            step.derive(
                ActionsLost(previous.name),
                ONE_AT_A_TIME,
                f"{previous.name} loses {how_many(unused, 'unused action')}.",
            )
        else:
            step.keep(ActionsLost(previous.name))
    step.keep(CommandoBegan(commando.name))
