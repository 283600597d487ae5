"""The Chauchat: free fire, an empty magazine, a loader, and a slow carrier."""

from adjudicator.engine.unknown import Truth, no, some
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import holds, is_at, lost, maybe, stranger_in
from domain.core.verdict import Authority
from domain.titles.trenches.facts import FiringEnded, WeaponFailed
from domain.titles.trenches.grid import in_line
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import action_of, deed_of, item_of


def check_shot(step: Step, man: Man, target: Man) -> None:
    if target.side == man.side:
        step.flag(rules.CHAUCHAT_FIRE, f"The Chauchat fires at enemies, and {target.name} is not one.")
    if lost(step.position, man, target):
        wonder(step, rules.CHAUCHAT_FIRE, "they were not in a straight line", "the Chauchat could not fire")
    elif not in_line(man.area, target.area):
        step.flag(rules.CHAUCHAT_FIRE, f"{target.name} is not in a straight line from the Chauchat.")
    if "move" in step.position.conduct_of(man.name).actions:
        message = f"{man.name} has moved in this turn, so he cannot fire the Chauchat."
        step.flag(rules.CHAUCHAT_MOVE, message, causes=(action_of(man.name),))


def cease_fire(step: Step, reason: str) -> None:
    if not (name := step.position.firing):
        return
    step.keep(FiringEnded())
    text = f"{name}'s Chauchat is empty: its firing ends as {reason}."
    step.derive(WeaponFailed(name, "chauchat", "empty"), rules.CHAUCHAT_FIRE, text, (deed_of(name),))


def _carries(position: TrenchesPosition, man: Man) -> Truth:
    """Whatever is unknown, nobody carries one where the record has none."""
    carries = holds(position, man, "chauchat")
    return carries and any("chauchat" in other.items for other in (man, *position.everyone())) and carries


def check_move(step: Step, man: Man, areas: int | None) -> None:
    """Of a move that enters so many more areas; None if that is unknown."""
    position, rule = step.position, rules.CHAUCHAT_MOVE
    conduct = position.conduct.get(man.name)
    if conduct and "chauchat" in conduct.shots:
        message = f"{man.name} has fired the Chauchat in this turn, so he cannot move."
        step.flag(rule, message, causes=(action_of(man.name),))
    if (
        areas == 0
        or not (position.unknown or "chauchat" in man.items)
        or not (carries := _carries(position, man))
    ):
        return
    if areas is None:
        wonder(step, rule, f"{man.name} carried the Chauchat more than one area", "he moved too far")
    elif (moved := areas + (conduct.areas_moved if conduct else 0)) > 1:
        message = f"{man.name} carries the Chauchat, so he moves one area at most, not {moved}."
        causes = (action_of(man.name),) if conduct else ()
        step.flag(rule, message, given=carries, then="he moved too far", causes=causes)


def show_free_hands(step: Step, man: Man, areas: int) -> None:
    """If nobody knew whether he had taken up the Chauchat, a longer move shows that he had not."""
    if step.position.unknown and areas > 1 and "chauchat" not in man.items:
        step.settle((item_of(man.name, "chauchat"),))


def _is_beside(position: TrenchesPosition, loader: Man, gunner: Man) -> Truth:
    if not loader.loader or loader.side != gunner.side or loader is gunner:
        return False
    if lost(position, gunner):
        return maybe(f"{loader.name} was beside {gunner.name}")
    return some(is_at(position, loader, area) for area in position.neighbours(gunner.area))


def check_reload(step: Step, man: Man, gunner: Man) -> None:
    position, rule = step.position, rules.CHAUCHAT_RELOAD
    served = some(_is_beside(position, loader, gunner) for loader in position.everyone())
    served = served or some(stranger_in(position, area) for area in position.neighbours(gunner.area))
    message = f"No loader is in an area adjacent to {gunner.name}'s Chauchat."
    step.flag(rule, message, given=no(served), then="the Chauchat had no loader")
    if served and man is not gunner:
        message = f"{man.name} is neither the gunner nor the loader beside him."
        astray = no(_is_beside(position, man, gunner))
        step.flag(rule, message, given=astray, then="he could not reload it", clause=Authority.ASSUMED)
