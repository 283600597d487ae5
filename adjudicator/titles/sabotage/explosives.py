"""Powerful explosives: the Panzerfaust and TNT."""

from collections.abc import Sequence

from adjudicator.engine.catalogue import Rule
from adjudicator.titles.sabotage import gas, knowledge, whereabouts
from adjudicator.titles.sabotage.base_rules import BLAST_COMMANDOS, LOOT_DRAW
from adjudicator.titles.sabotage.casualties import Harm
from adjudicator.titles.sabotage.expansion_rules import BLAST_POWERFUL, GAS_KILLS, GOLIATH_BLAST
from adjudicator.titles.sabotage.knowledge import ANY_ENEMY
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ChargesSet, ItemRemoved
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Tile


def blast(step: Step, commando: Piece, tile: Tile, how: str, named: Sequence[Piece] = ()) -> None:
    cause = subjects.attack(commando.name)
    victims = []
    for piece in step.position.on(tile):
        rule = BLAST_COMMANDOS if piece.is_friend else BLAST_POWERFUL
        causes = (cause, subjects.place(piece.name))
        victims.append((piece, Harm(rule, how, causes, commando.name, named=piece in named)))
    for piece in named:
        if piece.name not in tile.pieces:
            step.flag(BLAST_POWERFUL, f"{piece.name} is not on {tile.name}, where the blast is.")
            victims.append(
                (piece, Harm(BLAST_POWERFUL, how, (cause,), commando.name, named=True, lawful=False))
            )
    wreck_equipment(step, tile, BLAST_POWERFUL, (cause,))
    victims += catch_unseen(step, tile, Harm(BLAST_POWERFUL, how, (cause,), commando.name))
    gas.destroy(step, victims)


def catch_unseen(step: Step, tile: Tile, harm: Harm) -> list[tuple[Piece, Harm]]:
    """A blast leaves nothing on its tile, seen or not. Gives the pieces that can have been nowhere else."""
    position, victims = step.position, []
    for piece in knowledge.lost_on(position, tile.name):
        if piece.is_barrel:
            step.blur(
                (subjects.gas(tile.name),), GAS_KILLS, f"{piece.name} may have burst only now.", harm.causes
            )
        if whereabouts.rule_out(step, piece, tile.name):
            whereabouts.imperil(
                step, piece, harm.rule, f"{piece.name} may have been on {tile.name}.", harm.causes
            )
        else:
            victims.append((piece, harm._replace(how=f"{harm.how}, if not before")))
    if knowledge.stranger_on(position, tile.name, ANY_ENEMY):
        step.blur((subjects.LOOT,), LOOT_DRAW)
        whereabouts.clear(step, tile.name, ANY_ENEMY)
    return victims


def wreck_equipment(step: Step, tile: Tile, rule: Rule, causes: tuple[str, ...]) -> None:
    for item in tuple(tile.items):
        step.derive(ItemRemoved(tile.name, item), rule, f"The {item} on {tile.name} is destroyed.", causes)
    if tile.planted:
        step.derive(ChargesSet(tile.name, 0), rule, f"The TNT planted on {tile.name} is destroyed.", causes)
    if tile.smoke:
        about = (subjects.smoke(tile.name),)
        text = f"The smoke on {tile.name} survives the blast."
        step.derive(Unchanged(about), GOLIATH_BLAST, text, about, clause=ASSUMED)
