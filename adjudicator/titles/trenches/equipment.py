"""Picking things up, and reloading."""

from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import chauchat, photo, rules
from adjudicator.titles.trenches.actions import act, flag_gone
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.reading import read_man
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import ItemGained, WeaponReadied
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import ITEMS, Man
from domain.titles.trenches.subjects import dropped_in


def take(step: Step, man: Man, words: Words) -> None:
    item = words.keyword(ITEMS, "an item")
    words.end()
    act(step, man)
    places = [area for area, piles in step.position.dropped.items() if item in piles]
    area = min(places, key=lambda place: distance(place, man.area), default="")
    if area != man.area:
        step.flag(rules.EQUIPMENT_DROPPED, f"The record shows no {item_name(item)} lying in {man.area}.")
    if item == "rifle":
        photo.check_rifle(step, man)
    step.unchecked(rules.EQUIPMENT_TAKING, "We do not hold the rule for picking things up.")
    causes = (dropped_in(area, item),) if area else ()
    text = f"{man.name} takes the {item_name(item)}."
    step.enact(ItemGained(man.name, item, area), rules.EQUIPMENT_TAKING, text, causes)


def reload(step: Step, man: Man, words: Words) -> None:
    owner = read_man(step.position, words)
    words.end()
    act(step, man, "reload")
    if owner.fate:
        flag_gone(step, owner)
    chauchat.cease_fire(step, f"{man.name} reloads")
    weapons = [weapon for weapon in owner.firearms if weapon in owner.faults] or owner.firearms
    if "chauchat" in weapons:
        chauchat.check_reload(step, man, owner)
        weapons, rule = ["chauchat"], rules.CHAUCHAT_RELOAD
    else:
        rule = rules.FIRE_RELOAD
        step.unchecked(rule, "We hold no rule for reloading this weapon.")
    for weapon in weapons:
        for fault in tuple(owner.faults.get(weapon, ())):
            text = f"{owner.name}'s {item_name(weapon)} is ready to fire again."
            readied = WeaponReadied(owner.name, weapon, fault)
            if weapon != "chauchat" or not step.derive(readied, rule, text):
                step.enact(readied, rule, text)
