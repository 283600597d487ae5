"""What follows when a man leaves play."""

from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches import chauchat, first_time, photo, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import ItemsDropped
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import state_of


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
