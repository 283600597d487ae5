"""Smoke grenades."""

from adjudicator.titles.sabotage import alarm, stealth
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import ALARM_NOISE, MOVE_DOOR, SHOOT_RANGE
from adjudicator.titles.sabotage.equipment import use_up
from adjudicator.titles.sabotage.expansion_rules import SMOKE_HIDE, SMOKE_LASTS, SMOKE_SMALL
from adjudicator.titles.sabotage.names import SMOKE
from adjudicator.titles.sabotage.terms import ASSUMED, Step, excused
from adjudicator.titles.sabotage.tiles import check_range, distances, reaches
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import SmokeLaid
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Attacked
from domain.titles.sabotage.position import Piece, Tile


def throw(action: Action, target: Tile) -> None:
    step, commando = action.step, action.commando
    here = action.begin(1)
    _check_range(step, commando, target)
    thrown = (subjects.attack(commando.name),)
    text = f"{commando.name} throws smoke at {target.name}."
    step.enact(Attacked(commando.name, SMOKE, here.name, target.name), SMOKE_SMALL, text)
    use_up(step, commando, SMOKE)
    step.enact(
        SmokeLaid(target.name), SMOKE_SMALL, f"{target.name} is in smoke, and counts as small.", thrown
    )
    about = (subjects.smoke(target.name),)
    step.derive(Unchanged(about), SMOKE_LASTS, f"It stays until {target.terrain} is dismantled.", about)
    hide_those_on(step, target)
    alarm.stays_off(step, here.terrain, ALARM_NOISE, "smoke is not noisy", thrown, clause=ASSUMED)


def _check_range(step: Step, commando: Piece, target: Tile) -> None:
    """That it needs a tile in range is printed, but what its range is we only assume."""
    weapon = step.position.weapons.get(SMOKE)
    reach = weapon.range if weapon else None
    if reaches(step, commando, target, reach) or excused(step, SMOKE_SMALL):
        return
    number = check_range(step, commando, target, reach)
    if not step.findings.keys() & {SHOOT_RANGE.id, MOVE_DOOR.id}:
        return
    message = f"{target.name} is out of range of {commando.name}'s smoke grenade."
    if target.name in distances(step.position, (commando.tile,), ()):
        step.flag(SMOKE_SMALL, message, clause=ASSUMED, number=number)
    else:
        step.flag(SMOKE_SMALL, message)


def hide_those_on(step: Step, tile: Tile) -> None:
    for piece in step.position.on(tile):
        if piece.is_commando and piece.visible:
            causes = (subjects.smoke(tile.name), subjects.place(piece.name))
            stealth.hide(step, piece, SMOKE_HIDE, f"smoke lands on {tile.name}", causes)


def linger(step: Step) -> None:
    """At the end of a turn, say that smoke does not go as gas does."""
    for tile in step.position.tiles.values():
        if tile.smoke and SMOKE_LASTS.id not in step.position.waivers:
            about = (subjects.smoke(tile.name),)
            step.derive(Unchanged(about), SMOKE_LASTS, f"The smoke stays on {tile.name}.", about)
