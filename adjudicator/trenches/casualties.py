"""What follows when a man leaves play."""

from adjudicator.notation.spelling import listing
from adjudicator.trenches import chauchat, first_time, photo, rules
from adjudicator.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.trenches.judging import Step
from adjudicator.trenches.wording import item_name
from domain.trenches.facts import ItemsDropped
from domain.trenches.position import Man
from domain.trenches.subjects import state_of


def follow_fall(step: Step, man: Man, by: str) -> None:
    """He was in play, and is now dead or out. `by` is the man to credit, or ""."""
    if step.position.firing == man.name:
        chauchat.cease_fire(step, "he falls")
    if man.items:
        text = f"{man.name} leaves his {listing(map(item_name, dict.fromkeys(man.items)))} in {man.area}."
        dropped = ItemsDropped(man.name, man.area, tuple(man.items))
        step.derive(dropped, rules.EQUIPMENT_DROPPED, text, (state_of(man.name),))
    if step.position.scenario == FIRST_TIME:
        first_time.score_casualty(step, man, by)


def follow_exit(step: Step, man: Man) -> None:
    if man.side != "attacker":
        return
    if step.position.scenario == FIRST_TIME:
        first_time.score_exit(step, man)
    elif step.position.scenario == PHOTO:
        photo.bring_home(step, man)
