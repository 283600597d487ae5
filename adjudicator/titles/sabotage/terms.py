"""Short names that every topic of the rules uses."""

from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import counted
from domain.core.verdict import Authority
from domain.titles.sabotage.position import SabotagePosition

Step = Judging[SabotagePosition]

PRINTED, REPORTED, ASSUMED = Authority.PRINTED, Authority.REPORTED, Authority.ASSUMED

COMMANDO_SIDE, ENEMY_SIDE = "commandos", "enemies"
# Stands for any enemy where a card is asked about. No piece can bear this name.
ENEMY_AT_LARGE = "enemies"
WIN, LOSS = "win", "loss"
D6 = 6


def how_many(number: int, one: str, many: str = "") -> str:
    """As `counted`, but "no dice" for none."""
    return counted(number, one, many) if number else f"no {many or one + 's'}"
