"""What follows when a man leaves play."""

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches import chauchat, first_time, photo, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.wording import STATES, item_name
from domain.core.verdict import Authority
from domain.titles.trenches.facts import ItemsDropped, ManLeft, WoundChanged
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import state_of


def harm(
    step: Step,
    man: Man,
    result: str,
    rule: Rule,
    reason: str,
    cause: str,
    *,
    by: str,
    options: tuple[str, ...] = (),
    number: str = "",
) -> None:
    """A die leaves him `wounded`, `out` or `dead`. The last keywords are those of `Judging.derive`."""
    name, clause = man.name, None
    causes: tuple[str, ...] = (cause,)
    if result == "wounded" and man.wounded:
        result, reason, causes = "out", f"{reason}, and it is his second wound", (cause, state_of(name))
        clause, options, number = Authority.ASSUMED, (*options, number) if number else options, ""
    fact = WoundChanged(name, True) if result == "wounded" else ManLeft(name, result, man.area)
    text = f"{name} is {STATES[result]}: {reason}."
    if step.derive(fact, rule, text, causes, clause=clause, options=options, number=number) and man.fate:
        follow_fall(step, man, by)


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
