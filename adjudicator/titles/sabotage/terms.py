"""Short names that every topic of the rules uses."""

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.judging import Judging
from domain.core.verdict import Authority
from domain.titles.sabotage.position import SabotagePosition

Step = Judging[SabotagePosition]

PRINTED, REPORTED, ASSUMED = Authority.PRINTED, Authority.REPORTED, Authority.ASSUMED

COMMANDO_SIDE, ENEMY_SIDE = "commandos", "enemies"
WIN, LOSS = "win", "loss"
D6 = 6


def excused(step: Step, rule: Rule) -> bool:
    """Whether a card or an option lifts the rule. Another rule must not then flag the very same deed."""
    return step.options.is_off(rule) or step.waived(rule)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"
