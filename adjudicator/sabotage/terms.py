"""Short names that every topic of the rules uses."""

from adjudicator.judging import Judging
from domain.sabotage.position import SabotagePosition
from domain.verdict import Authority

Step = Judging[SabotagePosition]

PRINTED, REPORTED, ASSUMED = Authority.PRINTED, Authority.REPORTED, Authority.ASSUMED

COMMANDO_SIDE, ENEMY_SIDE = "commandos", "enemies"
WIN, LOSS = "win", "loss"
D6 = 6


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else many or one + 's'}"
