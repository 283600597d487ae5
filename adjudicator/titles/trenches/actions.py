"""What holds for every line of a man: its phase, that he is in play, and his one action."""

from adjudicator.engine.common_rules import PIECE_GONE
from adjudicator.titles.trenches import chauchat, phases, rules
from adjudicator.titles.trenches.catalogue import ACTIONS, FIRST_TIME
from adjudicator.titles.trenches.flags import Step, flag_each
from adjudicator.titles.trenches.wording import STATES
from domain.titles.trenches.facts import ActionSpent, ManReturned
from domain.titles.trenches.position import Man, TrenchesPosition

_DONE = {
    "move": "moved",
    "fire": "fired",
    "grenade": "handled a grenade",
    "flare": "handled the flare",
    "reload": "reloaded",
    "cut": "cut wire",
    "photo": "taken the photograph",
}


def act(step: Step, man: Man, action: str = "") -> None:
    """Begin a man's line. `action` is the kind that it spends, if it spends one."""
    position = step.position
    step.actor = man.name
    phases.enter(step, ACTIONS)
    if position.firing and position.firing != man.name:
        chauchat.cease_fire(step, f"{man.name} acts")
    put_back(step, man)
    if not action:
        return
    if other := other_action(position, man, action):
        step.flag(rules.ACTION_ONE, f"{man.name} has already {_DONE[other]} in this turn.")
    if action not in position.conduct_of(man.name).actions:
        step.keep(ActionSpent(man.name, action))


def other_action(position: TrenchesPosition, man: Man, action: str) -> str:
    """An action of another kind that he has spent in this turn, or ""."""
    conduct = position.conduct.get(man.name)
    return next((spent for spent in conduct.actions if spent != action), "") if conduct else ""


def put_back(step: Step, man: Man) -> None:
    if man.fate:
        flag_gone(step, man)
        step.enact(ManReturned(man.name), PIECE_GONE, f"{man.name} is put back in {man.area}, as played.")


def flag_gone(step: Step, man: Man) -> None:
    message = f"{man.name} has left play: he is {STATES[man.fate]}."
    if man.fate == "exited" and man.side == "attacker" and step.position.scenario == FIRST_TIME:
        flag_each(step, PIECE_GONE, rules.FIRST_EXIT, message)
    else:
        step.flag(PIECE_GONE, message)
