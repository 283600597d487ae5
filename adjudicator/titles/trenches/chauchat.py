"""The Chauchat: free fire, an empty magazine, a loader, and a slow carrier."""

from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step
from domain.core.verdict import Authority
from domain.titles.trenches.facts import FiringEnded, WeaponFailed
from domain.titles.trenches.grid import distance, in_line
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import deed_of


def check_shot(step: Step, man: Man, target: Man) -> None:
    if target.side == man.side:
        step.flag(rules.CHAUCHAT_FIRE, f"The Chauchat fires at enemies, and {target.name} is not one.")
    if not in_line(man.area, target.area):
        step.flag(rules.CHAUCHAT_FIRE, f"{target.name} is not in a straight line from the Chauchat.")
    if "move" in step.position.conduct_of(man.name).actions:
        step.flag(rules.CHAUCHAT_MOVE, f"{man.name} has moved in this turn, so he cannot fire the Chauchat.")


def cease_fire(step: Step, reason: str) -> None:
    if not (name := step.position.firing):
        return
    step.keep(FiringEnded())
    text = f"{name}'s Chauchat is empty: its firing ends as {reason}."
    step.derive(WeaponFailed(name, "chauchat", "empty"), rules.CHAUCHAT_FIRE, text, (deed_of(name),))


def check_move(step: Step, man: Man) -> None:
    moved = step.position.conduct_of(man.name).areas_moved
    if moved > 1 and "chauchat" in man.items:
        step.flag(
            rules.CHAUCHAT_MOVE,
            f"{man.name} carries the Chauchat, so he moves one area at most, not {moved}.",
        )
    check_move_after_fire(step, man)


def check_move_after_fire(step: Step, man: Man) -> None:
    if "chauchat" in step.position.conduct_of(man.name).shots:
        step.flag(rules.CHAUCHAT_MOVE, f"{man.name} has fired the Chauchat in this turn, so he cannot move.")


def loaders_of(position: TrenchesPosition, gunner: Man) -> list[str]:
    return [
        man.name
        for man in position.men.values()
        if man.loader and man.side == gunner.side and distance(man.area, gunner.area) == 1
    ]


def check_reload(step: Step, man: Man, gunner: Man) -> None:
    loaders = loaders_of(step.position, gunner)
    if not loaders:
        step.flag(rules.CHAUCHAT_RELOAD, f"No loader is in an area adjacent to {gunner.name}'s Chauchat.")
    elif man is not gunner and man.name not in loaders:
        message = f"{man.name} is neither the gunner nor the loader beside him."
        step.flag(rules.CHAUCHAT_RELOAD, message, clause=Authority.ASSUMED)
