"""Powerful explosives: the Panzerfaust and TNT."""

from collections.abc import Sequence

from adjudicator.engine.catalogue import Rule
from adjudicator.titles.sabotage import alarm, gas, stealth
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import (
    ALARM_NOISE,
    BLAST_COMMANDOS,
    EQUIPMENT_HELD,
    SHOOT_DICE,
    TNT_LOOSE,
)
from adjudicator.titles.sabotage.casualties import Harm
from adjudicator.titles.sabotage.dice import Report
from adjudicator.titles.sabotage.equipment import use_up
from adjudicator.titles.sabotage.expansion_rules import BLAST_POWERFUL, GOLIATH_BLAST, PANZERFAUST_RANGE
from adjudicator.titles.sabotage.names import PANZERFAUST, TNT, read_tile
from adjudicator.titles.sabotage.noise import make_noise
from adjudicator.titles.sabotage.terms import ASSUMED, COMMANDO_SIDE, D6, Step, excused
from adjudicator.titles.sabotage.tiles import check_range, distances
from domain.core.judgement import Roll
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ChargesSet, ItemRemoved
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Attacked, Exploded
from domain.titles.sabotage.position import Piece, Tile, Weapon


def fire_panzerfaust(action: Action, weapon: Weapon, target: Tile, report: Report) -> None:
    step, commando = action.step, action.commando
    name = commando.name
    here = action.begin(1)
    reach = 1 if weapon.range is None else weapon.range
    too_far = here.name and target.name not in distances(step.position, (here.name,), (), reach)
    if not (too_far and excused(step, PANZERFAUST_RANGE)):
        check_range(step, commando, target, reach)
    if too_far:
        step.flag(PANZERFAUST_RANGE, f"A Panzerfaust cannot reach {target.name} from {here.name}.")
    if report.victims == []:
        step.flag(PANZERFAUST_RANGE, "A Panzerfaust cannot miss.")
    if report.faces:
        if not excused(step, PANZERFAUST_RANGE) and not excused(step, SHOOT_DICE):
            step.flag(PANZERFAUST_RANGE, "A Panzerfaust hits without a roll.")
            step.flag(SHOOT_DICE, "A Panzerfaust has no dice.")
        step.roll(Roll(PANZERFAUST, D6, report.faces, piece=name, side=COMMANDO_SIDE))

    text = f"{name} fires a Panzerfaust at {target.name}."
    step.enact(Attacked(name, PANZERFAUST, here.name, target.name), PANZERFAUST_RANGE, text)
    if target is here:
        step.derive(Unchanged(), PANZERFAUST_RANGE, "It can be fired at his own tile.", clause=ASSUMED)
    use_up(step, commando, PANZERFAUST, PANZERFAUST_RANGE)
    stealth.break_cover(step, commando)
    make_noise(step, commando, weapon, target)
    if report.victims != []:
        fired = (subjects.attack(name),)
        step.enact(Exploded(name, target.name), BLAST_POWERFUL, f"It explodes on {target.name}.", fired)
        _blast(step, commando, target, "by the Panzerfaust", report.victims or ())


def plant(action: Action) -> None:
    step, commando = action.step, action.commando
    action.words.keyword((TNT,), "“tnt”")
    here = action.begin(1)
    use_up(step, commando, TNT)
    if here.name:
        text = f"{commando.name} plants TNT on {here.name}."
        step.enact(
            ChargesSet(here.name, here.planted + 1), BLAST_POWERFUL, text, (subjects.place(commando.name),)
        )


def detonate(action: Action) -> None:
    step, commando = action.step, action.commando
    target = read_tile(step.position, action.words)
    action.begin(0)
    causes = (subjects.lying(target.name, TNT),) if target.planted or TNT in target.items else ()
    if not causes:
        step.flag(EQUIPMENT_HELD, f"No TNT is planted on {target.name}.")
    elif not target.planted:
        step.unchecked(TNT_LOOSE, f"TNT lies on {target.name}, but the record does not show it planted.")
    text = f"{commando.name} detonates the TNT on {target.name}."
    step.enact(Exploded(commando.name, target.name), BLAST_POWERFUL, text, causes)
    blast = (subjects.attack(commando.name),)
    if target.planted:
        step.enact(ChargesSet(target.name, 0), BLAST_POWERFUL, text, blast)
    alarm.trigger(step, target.terrain, ALARM_NOISE, "TNT explodes", blast, clause=ASSUMED)
    if not commando.visible and commando.tile != target.name:
        stealth.stays(step, commando, ALARM_NOISE, "TNT does not give him away", blast, clause=ASSUMED)
    _blast(step, commando, target, "by the TNT")


def _blast(step: Step, commando: Piece, tile: Tile, how: str, named: Sequence[Piece] = ()) -> None:
    blast = subjects.attack(commando.name)
    victims = []
    for piece in step.position.on(tile):
        rule = BLAST_COMMANDOS if piece.is_friend else BLAST_POWERFUL
        causes = (blast, subjects.place(piece.name))
        victims.append((piece, Harm(rule, how, causes, commando.name, named=piece in named)))
    for piece in named:
        if piece.name not in tile.pieces:
            step.flag(BLAST_POWERFUL, f"{piece.name} is not on {tile.name}, where the blast is.")
            victims.append(
                (piece, Harm(BLAST_POWERFUL, how, (blast,), commando.name, named=True, lawful=False))
            )
    wreck_equipment(step, tile, BLAST_POWERFUL, (blast,))
    gas.destroy(step, victims)


def wreck_equipment(step: Step, tile: Tile, rule: Rule, causes: tuple[str, ...]) -> None:
    for item in tuple(tile.items):
        step.derive(ItemRemoved(tile.name, item), rule, f"The {item} on {tile.name} is destroyed.", causes)
    if tile.planted:
        step.derive(ChargesSet(tile.name, 0), rule, f"The TNT planted on {tile.name} is destroyed.", causes)
    if tile.smoke:
        about = (subjects.smoke(tile.name),)
        text = f"The smoke on {tile.name} survives the blast."
        step.derive(Unchanged(about), GOLIATH_BLAST, text, about, clause=ASSUMED)
