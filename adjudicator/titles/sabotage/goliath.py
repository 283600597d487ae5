"""The Goliath: when it goes off, and its blast."""

from collections.abc import Collection, Iterator

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import both
from adjudicator.titles.sabotage import alarm, explosives, gas, knowledge, nest, stealth, whereabouts
from adjudicator.titles.sabotage.base_rules import LOOT_DRAW
from adjudicator.titles.sabotage.casualties import Harm, eliminate, spare
from adjudicator.titles.sabotage.expansion_rules import (
    GAS_KILLS,
    GOLIATH_ALARM,
    GOLIATH_BLAST,
    GOLIATH_EXPLODE,
)
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER
from adjudicator.titles.sabotage.mentions import read_piece
from adjudicator.titles.sabotage.names import TNT
from adjudicator.titles.sabotage.terms import Step
from domain.core.facts import PHASE
from domain.core.verdict import EARLIER
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Exploded, KindChanged
from domain.titles.sabotage.position import (
    GOLIATH,
    UNKNOWN,
    Piece,
    SabotagePosition,
    Tile,
)


def in_sight(position: SabotagePosition, goliath: Piece) -> list[Piece]:
    """The commandos on its tile who are visible, or may be."""
    return [
        piece
        for piece in position.on(position.tile_of(goliath))
        if piece.is_commando and knowledge.visible(position, piece)
    ]


def threatening(position: SabotagePosition) -> Iterator[tuple[Piece, Piece]]:
    """Each Goliath, active or not, that shares a tile with a visible commando; and that commando."""
    for commando in position.commandos():
        if commando.tile and knowledge.hunted(position, commando):
            for piece in position.on(position.tile_of(commando)):
                if piece.is_goliath:
                    yield piece, commando


def open_shooting(step: Step) -> None:
    for goliath, commando in threatening(step.position):
        if not knowledge.active(step.position, goliath):
            about = (subjects.life(goliath.name), subjects.life(commando.name))
            nest.explain_idle(step, (goliath,), "explode", about)
    for commando in step.position.commandos():
        if not knowledge.visible(step.position, commando):
            _explain_unseen(step, commando)


def _explain_unseen(step: Step, commando: Piece) -> None:
    position, name = step.position, commando.name
    for goliath in position.on(position.tile_of(commando)):
        if (
            goliath.is_goliath
            and knowledge.active(position, goliath) is True
            and not in_sight(position, goliath)
        ):
            about = (subjects.life(goliath.name), subjects.life(name))
            text = f"{goliath.name} does not explode: {name} is stealthy."
            step.derive(Unchanged(about), GOLIATH_EXPLODE, text, (subjects.stealth(name),))


def check_step(step: Step) -> None:
    position = step.position
    for goliath, commando in threatening(position):
        step.omit(
            GOLIATH_EXPLODE,
            f"{EARLIER}{goliath.name} should have exploded: {commando.name} is visible on its tile.",
            goliath.name,
            PHASE,
            given=both(knowledge.active(position, goliath), knowledge.hunted(position, commando)),
            causes=(
                subjects.stealth(commando.name),
                subjects.active(goliath.name),
                subjects.place(goliath.name),
            ),
        )


def blow_up(step: Step, goliath: Piece, rule: Rule, text: str, causes: tuple[str, ...], by: str = "") -> None:
    position, name, tile = step.position, goliath.name, step.position.tile_of(goliath)
    step.enact(Exploded(name, tile.name), rule, text, causes)
    blast = (subjects.attack(name),)
    eliminate(step, goliath, Harm(GOLIATH_BLAST, "by its own blast", blast, named=True))
    alarm.trigger(step, position.terrain_of(goliath), GOLIATH_ALARM, f"{name} explodes", blast)
    if not tile.name:
        _blast_somewhere(step, goliath.maybe_at, blast)
        return
    if TNT not in tile.items and not tile.planted:
        step.derive(
            Unchanged((subjects.lying(tile.name, TNT),)), GOLIATH_BLAST, f"{name} leaves no token.", blast
        )
    explosives.wreck_equipment(step, tile, GOLIATH_BLAST, blast)
    harm, victims = Harm(GOLIATH_BLAST, f"by {name}'s blast", blast, by), []
    for piece in position.on(tile):
        options = ("goliath.chain",) if piece.is_goliath or piece.is_barrel else ()
        if options and step.options["goliath.chain"] == "no":
            spare(step, piece, GOLIATH_BLAST, "the blast does not spread to it", blast, options=options)
        else:
            victims.append(
                (piece, harm._replace(causes=(*blast, subjects.place(piece.name)), options=options))
            )
    gas.destroy(step, victims + explosives.catch_unseen(step, tile, harm))


def _blast_somewhere(step: Step, tiles: Collection[str], causes: tuple[str, ...]) -> None:
    position = step.position
    for piece in list(position.pieces.values()):
        if any(tile in tiles for tile in (piece.tile, *piece.maybe_at)):
            if piece.is_barrel:
                step.blur(map(subjects.gas, piece.maybe_at or (piece.tile,)), GAS_KILLS)
            whereabouts.imperil(
                step, piece, GOLIATH_BLAST, "The record does not say whom the blast caught.", causes
            )
    for tile in map(position.tiles.__getitem__, tiles):
        step.blur(
            (subjects.lying(tile.name, each) for each in (*tile.items, *[TNT] * tile.planted)), GOLIATH_BLAST
        )
        if knowledge.stranger_on(position, tile.name, ANY_SOLDIER):
            step.blur((subjects.LOOT,), LOOT_DRAW)


def arrive_on(step: Step, enemy: Piece, origin: Tile | None, tile: Tile) -> None:
    """What follows when any enemy comes onto a tile."""
    if enemy.is_goliath and (origin is None or origin.terrain != tile.terrain):
        nest.connect(step, enemy)
    gas.enter(step, enemy, tile)
    if not enemy.fate and origin is not tile:
        stealth.met_by(step, enemy, tile)


def recognise(step: Step, piece: Piece) -> None:
    """The line treats the piece as a Goliath, which an enemy of forgotten kind may well have been."""
    name = piece.name
    if piece.kind == UNKNOWN:
        step.unchecked(FORGOTTEN, f"Nobody remembers {name}'s kind.")
        step.enact(KindChanged(name, GOLIATH), FORGOTTEN, f"{name} turns out to be a Goliath.")
        nest.refresh(step)
        nest.connect(step, piece)
    elif not piece.is_goliath:
        raise Unreadable(f"{name} is not a Goliath. Name one that is.")


def read_goliath(step: Step, words: Words, near: str) -> Piece:
    goliath = read_piece(step, words, "a Goliath", near)
    recognise(step, goliath)
    return goliath
