"""What follows when a man leaves play."""

from collections.abc import Collection

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN, PIECE_GONE
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches import chauchat, first_time, photo, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step, still_open
from adjudicator.titles.trenches.knowledge import lost, maybe, states
from adjudicator.titles.trenches.wording import STATES, item_name
from domain.core.verdict import Authority
from domain.titles.trenches.facts import ItemsDropped, ManLeft, ManReturned, WoundChanged
from domain.titles.trenches.position import FATES, Man
from domain.titles.trenches.subjects import kit_of, place_of, state_of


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
    if result == "wounded" and len(states(step.position, man)) > 1:
        lose_state(
            step, man, ("wounded", "out"), f"{name} is wounded, and it may be his second wound.", cause
        )
        return
    if result == "wounded" and man.wounded:
        result, reason, causes = "out", f"{reason}, and it is his second wound", (cause, state_of(name))
        clause, options, number = Authority.ASSUMED, (*options, number) if number else options, ""
    fact = WoundChanged(name, True) if result == "wounded" else ManLeft(name, result, man.area)
    text = f"{name} is {STATES[result]}: {reason}."
    with still_open(step, place_of(name)):
        harmed = step.derive(fact, rule, text, causes, clause=clause, options=options, number=number)
    if harmed and man.fate:
        follow_fall(step, man, by)


def lose_state(step: Step, man: Man, possible: Collection[str], text: str, cause: str) -> None:
    """He is in one of these states, and the record does not say which."""
    step.blur([state_of(man.name)], FORGOTTEN, text, (cause,))
    step.rule_out(state_of(man.name), (state for state in STATES if state not in possible))


def show_in_play(step: Step, man: Man) -> None:
    """The line shows him on the map. If he had left play he is put back, as he was at the table."""
    if man.fate:
        with still_open(step, place_of(man.name), state_of(man.name)):
            step.enact(ManReturned(man.name), PIECE_GONE, f"{man.name} is put back in play, as played.")
    if step.position.unknown and len(states(step.position, man)) > 1:
        narrow(step, man, FATES)


def narrow(step: Step, man: Man, impossible: Collection[str]) -> None:
    """Of a man whose state is unknown."""
    step.rule_out(state_of(man.name), impossible)
    if (left := states(step.position, man)) in (["unhurt"], ["wounded"]) and not man.fate:
        step.keep(WoundChanged(man.name, left == ["wounded"]))


def follow_fall(step: Step, man: Man, by: str) -> None:
    """He was in play, and is now dead or out. `by` is the man to credit, or ""."""
    if step.position.firing == man.name:
        chauchat.cease_fire(step, "he falls")
    if man.items:
        text = f"{man.name} leaves his {listing(map(item_name, dict.fromkeys(man.items)))} in {man.area}."
        dropped = ItemsDropped(man.name, man.area, tuple(man.items))
        known = not lost(step.position, man) or maybe(f"he was in {man.area}")
        step.derive(dropped, rules.EQUIPMENT_DROPPED, text, (state_of(man.name),), given=known, stated=True)
        if known is not True:
            step.blur(kit_of(man.name), FORGOTTEN)
    if step.position.scenario == FIRST_TIME:
        first_time.score_casualty(step, man, by)


def follow_exit(step: Step, man: Man) -> None:
    if man.side != "attacker":
        return
    if step.position.scenario == FIRST_TIME:
        first_time.score_exit(step, man)
    elif step.position.scenario == PHOTO:
        photo.bring_home(step, man)
