"""Who Took my Photo?: the night, the flare, the camera and the way home."""

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.unknown import Unknown, both, some
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.catalogue import PHOTO
from adjudicator.titles.trenches.flags import Step, flag_on_number, wonder
from adjudicator.titles.trenches.knowledge import holds, is_in, lost, maybe
from domain.core.facts import RESULT, ResultReached
from domain.titles.trenches.facts import FlareChanged
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import FLARE, item_of, state_of

NIGHT_SIGHT = 3


def check_night(step: Step, man: Man, areas: int | None) -> None:
    """`areas` is None where the distance is unknown."""
    position, rule = step.position, rules.PHOTO_NIGHT
    if not position.night or (areas is not None and areas <= NIGHT_SIGHT):
        return
    unknown = position.is_open(FLARE)
    if position.flare == "lit" and not unknown:
        return
    message = f"It is night, so {man.name} can fire {NIGHT_SIGHT} areas at most, not {areas}."
    if areas is None:
        wonder(step, rule, f"it was more than {NIGHT_SIGHT} areas", "it was too far to fire at night")
    elif unknown and "lit" not in position.ruled_out(FLARE):
        wonder(step, rule, "the flare was not burning", "it was too far to fire at night")
    elif position.flare_turn or unknown:
        message += (
            " Any flare has burnt out."
            if unknown
            else f" The flare of turn {position.flare_turn} has burnt out."
        )
        flag_on_number(step, rule, message, "flare.turns", rules.PHOTO_FLARE, FLARE)
    else:
        step.flag(rule, message)


def check_rifle(step: Step, man: Man) -> None:
    if man.nation == "raider" and step.position.scenario == PHOTO:
        message = f"{man.name} is a raider, and raiders never have a rifle."
        step.flag(rules.PHOTO_RAIDERS, message, causes=(item_of(man.name, "rifle"),))


def burn_down(step: Step, ended: int) -> None:
    """That turn is over."""
    position = step.position
    if position.is_open(FLARE):
        step.rule_out(FLARE, ["lit"] * (step.options.number("flare.turns") == 1))
    elif position.flare == "lit" and ended - position.flare_turn + 1 >= step.options.number("flare.turns"):
        burnt = FlareChanged("used", position.flare_turn)
        step.derive(burnt, rules.PHOTO_FLARE, "The flare burns out.", (FLARE,), number="flare.turns")


def bring_home(step: Step, man: Man) -> None:
    position = step.position
    if not position.result:
        from_blue = (
            maybe("he left from a blue area") if lost(position, man) else man.area in position.areas("blue")
        )
        text = f"The attacker wins: {man.name} has brought the camera home."
        causes = (state_of(man.name), *[item_of(man.name, "camera")] * ("camera" in man.items))
        given = both(holds(position, man, "camera"), from_blue)
        step.derive(ResultReached("attacker"), rules.PHOTO_RESULT, text, causes, given=given)


def decide(step: Step) -> None:
    position = step.position
    raiders = (man for man in position.everyone() if man.side == "attacker")
    home = some(both(is_in(position, man, ("exited",)), holds(position, man, "camera")) for man in raiders)
    if isinstance(home, Unknown) or position.is_open(RESULT):
        step.unchecked(UNKNOWN_STEP, "The record does not say whether the camera came home, and so who won.")
        step.blur([RESULT], UNKNOWN_STEP)
    else:
        text = "The defender wins: no raider has left from a blue area with the camera."
        step.derive(ResultReached("defender"), rules.PHOTO_RESULT, text)
