"""The paratrooper's dice."""

from collections.abc import Sequence

from adjudicator.titles.sabotage.base_rules import SHOOT_DICE
from adjudicator.titles.sabotage.dice import Report, Tally
from adjudicator.titles.sabotage.expansion_rules import PARATROOPER_REROLL, PARATROOPER_SEPARATE
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage.position import PARATROOPER, UNKNOWN, Piece

PARATROOPER_DICE = 3


def check_dice(step: Step, shooters: Sequence[Piece], report: Report, first: Tally) -> None:
    """`first` counts the dice before any reroll. With no `shooters`, nobody recalls who fired."""
    paratroopers = [shooter for shooter in shooters if shooter.kind == PARATROOPER]
    rerolls = len(report.rerolls)
    if not paratroopers:
        if shooters and rerolls > sum(shooter.kind == UNKNOWN for shooter in shooters):
            step.flag(PARATROOPER_REROLL, "Only a paratrooper rerolls a die.")
        else:
            _check_miss(step, "A paratrooper", rerolls, first)
        return
    paratrooper = paratroopers[0]
    name, options = paratrooper.name, first.target.options
    if len(shooters) > 1:
        step.flag(PARATROOPER_SEPARATE, f"{name}'s dice must be rolled apart from the others'.")
    elif paratrooper.dice is None and SHOOT_DICE.id in step.findings:
        step.flag(PARATROOPER_REROLL, f"A paratrooper has {PARATROOPER_DICE} dice.")

    if rerolls > len(paratroopers):
        step.flag(PARATROOPER_REROLL, f"{name} may reroll only one die, not {rerolls}.")
    elif rerolls:
        _check_miss(step, name, rerolls, first)
    elif first.misses and len(shooters) == 1 and step.options["paratrooper.must-reroll"] == "yes":
        step.flag(
            PARATROOPER_REROLL,
            f"{name} must reroll one of the dice that missed.",
            options=("paratrooper.must-reroll", *options),
            number=first.miss_number if first.near_misses == first.misses else "",
        )


def _check_miss(step: Step, who: str, rerolls: int, first: Tally) -> None:
    if rerolls and first.hits and not (first.misses or first.forgotten):
        message = f"{who} may reroll only a die that missed, and none did."
        step.flag(
            PARATROOPER_REROLL, message, options=first.target.options, number=first.hit_number(first.hits)
        )
