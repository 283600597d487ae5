"""Moving, leaving the map, and cutting wire."""

from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import casualties, chauchat, obstacles, rules
from adjudicator.titles.trenches.actions import act
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step, require_item
from adjudicator.titles.trenches.reading import read_area, read_path
from adjudicator.titles.trenches.routes import Going, points_left
from domain.titles.trenches.facts import ManLeft, ManMoved, MarkerRemoved
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man


def move(step: Step, man: Man, words: Words) -> None:
    path = read_path(step.position, words)
    act(step, man, "move")
    for here, there in zip((man.area, *path), path, strict=False):
        if distance(here, there) != 1:
            step.flag(rules.MOVE_ADJACENT, f"{there} does not share a side with {here}.")
    text = f"{man.name} moves from {man.area} to {path[-1]}."
    going = Going(step.position, step.options, man)
    obstacles.check_path(step, going, path)
    surcharge = sum(going.costs.get(area, 1) - 1 for area in path)
    step.enact(ManMoved(man.name, man.area, path, surcharge=surcharge), rules.MOVE_ADJACENT, text)
    chauchat.check_move(step, man)
    if (left := points_left(step.position, step.options, man)) is not None and left < 0:
        cost = step.position.conduct_of(man.name).movement_cost
        message = f"{man.name}'s move costs {cost} in this turn, and he has {cost + left}."
        step.flag(rules.MOVE_ALLOWANCE, message, number="move.allowance")


def leave(step: Step, man: Man, words: Words) -> None:
    words.end()
    position = step.position
    act(step, man, "move")
    chauchat.check_move_after_fire(step, man)
    cannot = f"{man.name} cannot leave from {man.area}"
    if position.scenario == FIRST_TIME and man.side == "attacker":
        rule = rules.FIRST_EXIT
        if man.area not in position.areas("exit"):
            step.flag(rule, f"{cannot}: it is not an exit area.")
    elif position.scenario == PHOTO and man.nation == "raider":
        rule = rules.PHOTO_EXIT
        if man.area not in position.areas("blue"):
            step.flag(rule, f"{cannot}: it is not a blue area.")
    else:
        rule = rules.MAP_EDGE
        step.unchecked(rule, f"No rule that we hold covers {man.name} leaving the map.")
    step.enact(ManLeft(man.name, "exited", man.area), rule, f"{man.name} leaves the map from {man.area}.")
    casualties.follow_exit(step, man)


def cut(step: Step, man: Man, words: Words) -> None:
    area = read_area(step.position, words)
    words.end()
    act(step, man, "cut")
    require_item(step, man, "cutters")
    if area in step.position.counters("wire"):
        step.unchecked(rules.WIRE_CUTTING, "We do not hold the rule for cutting wire.")
        step.enact(MarkerRemoved("wire", area), rules.WIRE_CUTTING, f"{man.name} cuts the wire in {area}.")
    else:
        step.unchecked(rules.WIRE_CUTTING, f"The record shows no wire in {area}, so nothing is removed.")
