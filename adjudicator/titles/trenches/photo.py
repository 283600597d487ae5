"""Who Took my Photo?: the night, the flare, the camera and the way home."""

from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.actions import act
from adjudicator.titles.trenches.catalogue import PHOTO
from adjudicator.titles.trenches.flags import Step, flag_on_number, require_item
from domain.core.facts import ResultReached
from domain.titles.trenches.facts import FlareChanged, ItemGained, MarkerRemoved, PinReplaced
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import FLARE, item_of, marker_in, pin_of, place_of, state_of

NIGHT_SIGHT = 3
_WIDEST_REACH = 4


def is_too_dark(position: TrenchesPosition, areas: int) -> bool:
    return areas > NIGHT_SIGHT and position.night and position.flare != "lit"


def check_night(step: Step, man: Man, areas: int) -> None:
    position = step.position
    if not is_too_dark(position, areas):
        return
    message = f"It is night, so {man.name} can fire {NIGHT_SIGHT} areas at most, not {areas}."
    if position.flare_turn:
        message += f" The flare of turn {position.flare_turn} has burnt out."
        flag_on_number(step, rules.PHOTO_NIGHT, message, "flare.turns", rules.PHOTO_FLARE)
    else:
        step.flag(rules.PHOTO_NIGHT, message)


def check_rifle(step: Step, man: Man) -> None:
    if man.nation == "raider" and step.position.scenario == PHOTO:
        step.flag(rules.PHOTO_RAIDERS, f"{man.name} is a raider, and raiders never have a rifle.")


def fire_flare(step: Step, man: Man, words: Words) -> None:
    words.end()
    position, rule = step.position, rules.PHOTO_FLARE
    act(step, man, "flare")
    require_item(step, man, "flare")
    if position.scenario != PHOTO:
        step.unchecked(rules.NO_SCENARIO, "Only the photo scenario has rules for the flare.")
    else:
        if position.flare:
            step.flag(rule, "The flare has already been fired in this game.")
        if not man.pin("flare"):
            step.flag(rule, f"{man.name} has not primed the flare.")
    causes = (pin_of(man.name, "flare"),) if man.pin("flare") else ()
    text = f"{man.name} fires the flare, which lights the whole map."
    # He keeps the launcher: it is a second firing that breaks the rule.
    step.enact(PinReplaced(man.name, "flare"), rule, text, causes)
    step.enact(FlareChanged("lit", position.turn, man.area), rule, text, causes)


def burn_down(step: Step, ended: int) -> None:
    """That turn is over."""
    position = step.position
    if position.flare == "lit" and ended - position.flare_turn + 1 >= step.options.number("flare.turns"):
        burnt = FlareChanged("used", position.flare_turn)
        step.derive(burnt, rules.PHOTO_FLARE, "The flare burns out.", (FLARE,), number="flare.turns")


def nearest_plane(position: TrenchesPosition, man: Man) -> str:
    return min(position.counters("plane"), key=lambda plane: distance(plane, man.area), default="")


def photograph(step: Step, man: Man, words: Words) -> None:
    words.end()
    position, rule = step.position, rules.PHOTO_CAMERA
    act(step, man, "photo")
    plane = nearest_plane(position, man)
    if position.scenario == PHOTO:
        _check_photograph(step, man, plane)
    else:
        step.unchecked(rules.NO_SCENARIO, "Only the photo scenario has rules for the photograph.")
    causes = (place_of(man.name), marker_in("plane", plane)) if plane else ()
    deeds = [(ItemGained(man.name, "camera"), f"{man.name} takes the photograph, and has the camera.")]
    removal = [(MarkerRemoved("plane", plane), f"The plane in {plane} is removed.")] if plane else []
    reading = ("photo.reach",) if plane and 1 < distance(man.area, plane) <= _WIDEST_REACH else ()
    for fact, text in (*deeds, *removal):
        if position.scenario != PHOTO or not step.derive(fact, rule, text, causes, options=reading):
            step.enact(fact, rule, text, causes)


def _check_photograph(step: Step, man: Man, plane: str) -> None:
    rule, reach = rules.PHOTO_CAMERA, step.options.number("photo.reach")
    if man.nation != "raider":
        step.flag(rule, f"Only a raider takes the photograph, and {man.name} is not one.")
    if not plane:
        step.flag(rule, "There is no plane on the map to photograph.")
    elif (areas := distance(man.area, plane)) > reach:
        message = f"{man.name} is {areas} areas from the plane, and must be within {counted(reach, 'area')}."
        step.flag(rule, message, options=("photo.reach",) if areas <= _WIDEST_REACH else ())


def bring_home(step: Step, man: Man) -> None:
    position = step.position
    if "camera" in man.items and man.area in position.areas("blue") and not position.result:
        text = f"The attacker wins: {man.name} has brought the camera home."
        causes = (state_of(man.name), item_of(man.name, "camera"))
        step.derive(ResultReached("attacker"), rules.PHOTO_RESULT, text, causes)


def decide(step: Step) -> None:
    text = "The defender wins: no raider has left from a blue area with the camera."
    step.derive(ResultReached("defender"), rules.PHOTO_RESULT, text)
