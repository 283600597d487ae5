"""What a crowbar does: doors, trap doors and barricades."""

from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import EQUIPMENT_HELD, MOVE_DOOR
from adjudicator.titles.sabotage.equipment import use_up
from adjudicator.titles.sabotage.names import CROWBAR, read_tile
from adjudicator.titles.sabotage.terms import excused
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import DoorSet, EntranceSet, TrapdoorSet
from domain.titles.sabotage.position import LOCKED, OPEN, Tile


def locked_doors(tile: Tile) -> list[str]:
    """The tiles behind this one's locked doors."""
    return [name for name, link in tile.links.items() if link.barrier == LOCKED]


def unlock(action: Action) -> None:
    if action.words.accept("trapdoor"):
        _unlock_trapdoor(action)
        return
    step, commando = action.step, action.commando
    named = read_tile(step.position, action.words)
    here = _wield_crowbar(action, 1)
    doors = locked_doors(named)
    if here.name in doors:
        doors = [here.name]
    elif named is not here or not doors:
        step.flag(MOVE_DOOR, f"{commando.name} is not at a locked door of {named.name}.")
    if len(doors) > 1:
        raise Ambiguous(f"{named.name} has locked doors to {listing(doors)}. Name the tile behind the door.")
    for other in doors:
        text = f"{commando.name} forces the door between {other} and {named.name}."
        step.enact(DoorSet(other, named.name, OPEN), MOVE_DOOR, text, (subjects.place(commando.name),))


def _unlock_trapdoor(action: Action) -> None:
    step, name = action.step, action.commando.name
    here = _wield_crowbar(action, 1)
    if here.trapdoor == LOCKED:
        step.enact(TrapdoorSet(here.name, OPEN), MOVE_DOOR, f"{name} forces the trap door on {here.name}.")
    else:
        step.flag(MOVE_DOOR, f"There is no locked trap door on {name}'s tile.")


def barricade(action: Action) -> None:
    step, name = action.step, action.commando.name
    here = _wield_crowbar(action, "barricade.cost")
    if here.entrance:
        text = f"{name} barricades the entrance on {here.name}."
        step.enact(EntranceSet(here.name, barricaded=True), MOVE_DOOR, text)
    else:
        step.flag(MOVE_DOOR, f"There is no entrance on {name}'s tile to barricade.")


def _wield_crowbar(action: Action, cost: int | str) -> Tile:
    here = action.begin(cost)
    step, commando = action.step, action.commando
    if CROWBAR not in commando.items:
        if excused(step, MOVE_DOOR) or excused(step, EQUIPMENT_HELD):
            return here
        step.flag(MOVE_DOOR, "That takes a crowbar.")
    use_up(step, commando, CROWBAR, MOVE_DOOR)
    return here
