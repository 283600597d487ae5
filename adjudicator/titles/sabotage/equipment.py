"""Holding, taking and using equipment, first aid, uniforms and loot."""

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import stealth
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import (
    ACTION_REACH,
    EQUIPMENT_HELD,
    LOOT_DRAW,
    STEALTH_UNIFORM,
    WOUND_CRITICAL,
)
from adjudicator.titles.sabotage.casualties import update_condition
from adjudicator.titles.sabotage.expansion_rules import TOKEN_RED
from adjudicator.titles.sabotage.names import (
    FIRSTAID,
    SMOKE,
    SPOTTED,
    TNT,
    UNIFORM,
    read_item,
    read_piece,
    read_tile,
)
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ChargesSet, ItemLaid, ItemRemoved, SmokeCleared
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import ItemGained, ItemLost, UniformChanged, WoundsChanged
from domain.titles.sabotage.position import Piece, Tile
from domain.titles.sabotage.turn_facts import LootDrawn


def require(step: Step, commando: Piece, item: str) -> bool:
    held = item in commando.items
    if not held:
        step.flag(EQUIPMENT_HELD, f"{commando.name} has no {item}.")
    return held


def use_up(step: Step, commando: Piece, item: str, rule: Rule = EQUIPMENT_HELD) -> None:
    if require(step, commando, item):
        text = f"{commando.name}'s {item} is used up."
        step.derive(ItemLost(commando.name, item), rule, text, (subjects.held(commando.name, item),))


def take(action: Action) -> None:
    step, commando = action.step, action.commando
    item = read_item(step.position, action.words)
    here = action.begin(0)
    text = f"{commando.name} takes the {item}."
    causes = (subjects.lying(here.name, item),) if item in here.items else ()
    step.enact(ItemGained(commando.name, item), EQUIPMENT_HELD, text, causes)
    if item in here.items:
        step.enact(ItemRemoved(here.name, item), EQUIPMENT_HELD, text, causes)
    elif item == SMOKE and here.smoke:
        step.flag(TOKEN_RED, f"The smoke on {here.name} lies red side up and cannot be taken.")
        step.enact(SmokeCleared(here.name), TOKEN_RED, f"The smoke is taken off {here.name}.")
    elif item == TNT and here.planted:
        step.flag(TOKEN_RED, f"The TNT on {here.name} is planted and cannot be taken.", clause=ASSUMED)
        step.enact(ChargesSet(here.name, here.planted - 1), TOKEN_RED, f"The TNT is taken off {here.name}.")
    else:
        step.flag(EQUIPMENT_HELD, f"There is no {item} on {commando.name}'s tile.")


def drop(action: Action) -> None:
    step, commando = action.step, action.commando
    item = read_item(step.position, action.words)
    here = action.begin(0)
    text = f"{commando.name} drops the {item}."
    _hand_over(step, commando, item, text)
    if here.name:
        step.enact(ItemLaid(here.name, item), EQUIPMENT_HELD, text, (subjects.place(commando.name),))


def give(action: Action) -> None:
    step, commando = action.step, action.commando
    item = read_item(step.position, action.words)
    action.words.skip_filler()
    receiver = _read_friend(action)
    _check_reach(step, commando, receiver, action.begin("give.cost"))
    text = f"{commando.name} gives the {item} to {receiver.name}."
    _hand_over(step, commando, item, text)
    step.enact(ItemGained(receiver.name, item), EQUIPMENT_HELD, text)


def _hand_over(step: Step, commando: Piece, item: str, text: str) -> None:
    if require(step, commando, item):
        step.enact(ItemLost(commando.name, item), EQUIPMENT_HELD, text, (subjects.held(commando.name, item),))
        if commando.disguised and UNIFORM not in commando.items:
            step.enact(UniformChanged(commando.name, worn=False), EQUIPMENT_HELD, text)


def heal(action: Action) -> None:
    step, commando = action.step, action.commando
    patient = _read_friend(action)
    _check_reach(step, commando, patient, action.begin("heal.cost"))
    use_up(step, commando, FIRSTAID)
    if patient.fate:
        step.flag(WOUND_CRITICAL, f"It is too late for first aid: {patient.name} has left play.")
        return
    text = f"{commando.name}'s first aid removes {patient.name}'s wounds."
    healed, causes = WoundsChanged(patient.name, 0), (subjects.place(commando.name),)
    if not step.derive(healed, WOUND_CRITICAL, text, causes):
        step.enact(healed, WOUND_CRITICAL, text, causes)
    update_condition(step, patient)


def _read_friend(action: Action) -> Piece:
    friend = read_piece(action.step.position, action.words, "a commando")
    if not friend.is_friend:
        raise Unreadable(f"{friend.name} is not a commando or an escort. Name one who is.")
    return friend


def _check_reach(step: Step, commando: Piece, other: Piece, here: Tile) -> None:
    if other.fate or other.tile != here.name:
        step.unchecked(
            ACTION_REACH, f"{other.name} is not on {commando.name}'s tile, and we hold no rule for that."
        )


def wear(action: Action) -> None:
    step, commando = action.step, action.commando
    action.words.keyword((UNIFORM,), "“uniform”")
    action.begin("wear.cost")
    causes = (subjects.held(commando.name, UNIFORM),) if require(step, commando, UNIFORM) else ()
    text = f"{commando.name} puts on the uniform."
    step.enact(UniformChanged(commando.name, worn=True), STEALTH_UNIFORM, text, causes)


def loot(step: Step, words: Words) -> None:
    position = step.position
    item = read_item(position, words)
    words.keyword(("at",), "“at” and a tile")
    tile = read_tile(position, words)
    words.end()
    if not position.loot_due:
        step.flag(LOOT_DRAW, "No token is due: there is at most one for each soldier eliminated.")
    step.keep(LootDrawn())
    if item != SPOTTED:
        step.enact(ItemLaid(tile.name, item), LOOT_DRAW, f"The token drawn on {tile.name} is the {item}.")
        return
    drawn = (subjects.lying(tile.name, item),)
    step.enact(Unchanged(drawn), LOOT_DRAW, f"The token drawn on {tile.name} is Spotted.")
    killer = position.pieces.get(position.killers.get(tile.name, position.killers.get("", "")))
    if (
        killer
        and killer.is_commando
        and stealth.reveal(step, killer, LOOT_DRAW, "he draws the Spotted token", drawn, clause=ASSUMED)
    ):
        stealth.spotted(step, killer)
