"""Play that the record leaves out, and what that leaves unknown.

We do not hold the enemy's movement well enough to follow it blind, so an enemy whose move is missing may
be on any tile that no wall keeps him from.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from adjudicator.engine.common_lines import hush, recall_sightings
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage import casualties, gas, knowledge, nest, omissions, stealth, whereabouts
from adjudicator.titles.sabotage.base_rules import ENEMY_DOOR
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_REACTION
from adjudicator.titles.sabotage.knowledge import ANY_ENEMY, ANY_SOLDIER
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.statement_lines import read_statement
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.tiles import distances
from domain.core.facts import PHASE, presumed
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    END,
    ENEMY_STEPS,
    LAYING,
    MOVEMENT,
    REINFORCEMENTS,
    Piece,
    Reaction,
)


def unmarked(step: Step) -> bool:
    """Whether a part of the turn may have begun with no marker."""
    return step.options.from_memory or (bool(step.position.unknown) and step.position.is_open(PHASE))


def pass_to(step: Step, phase: str, staying: Collection[Piece] = ()) -> None:
    """Allow for all that may be missing from here up to a line of this enemy step, or to the turn's `END`."""
    position = step.position
    if not unmarked(step) or position.phase in ("", END, LAYING):
        return
    told = len(step.facts)
    # A marker shows that the steps before it are over.
    start = max(map(ENEMY_STEPS.index, position.markers), default=0)
    missing = ENEMY_STEPS[start : None if phase == END else ENEMY_STEPS.index(phase) + 1]
    if REINFORCEMENTS in missing:
        let_arrive(step)
    if MOVEMENT in missing:
        moved = [position.pieces[name] for name in position.acted if name in position.pieces]
        let_move(step, (*staying, *moved) if position.phase == MOVEMENT else staying)
    if phase == END or not position.sightings:
        nest.refresh(step, fixing=True)
        return
    lost = step.facts[told:]
    recall_sightings(step, read_statement)
    nest.refresh(step)
    hush(fact for fact in lost if not all(map(position.is_open, fact.subjects())))


def optional_play(step: Step, about: Collection[str]) -> Iterator[Callable[[Step], None]]:
    """Loot need not be recorded, and nor need a whole step of the enemy's."""
    position, from_memory = step.position, step.options.from_memory
    drawn = [each for each in about if each.startswith("item:")]
    if drawn and (position.loot_due or position.is_open(subjects.LOOT)):
        yield lambda step: step.blur(drawn, UNKNOWN_STEP, "A token may have been drawn as loot.")
    if from_memory:
        yield from _hidden_harm(step)
    if position.unmarked and not (position.markers or from_memory):
        yield _let_last_turn_pass
    if whereabouts.lacks_entrances(step):
        yield _let_arrive_anywhere


def _hidden_harm(step: Step) -> Iterator[Callable[[Step], None]]:
    """A shot may have hit with no line to say so, or the latest step drew a blast that the record lacks."""
    position = step.position
    for friend in position.friends():
        if casualties.untold_hits(step, friend):
            yield partial(_let_wound, name=friend.name)
    for owed in omissions.reactions_due(position):
        if position.pieces[owed.enemy].is_goliath:
            yield partial(_let_explode, owed=owed)


def _let_wound(step: Step, name: str) -> None:
    piece = step.position.piece(name)
    casualties.may_be_wounded(step, piece, casualties.untold_hits(step, piece), "", ())
    step.settle((presumed(subjects.wounds(name)),))


def _let_explode(step: Step, owed: Reaction) -> None:
    position = step.position
    caught = [] if owed.leaving else position.on(position.tile_of(position.piece(owed.commando)))
    for piece in (position.piece(owed.enemy), *caught):
        whereabouts.imperil(step, piece, GOLIATH_REACTION, f"{owed.enemy} may have exploded in reaction.")


def _let_arrive_anywhere(step: Step) -> None:
    step.blur(map(subjects.strangers, step.position.tiles), UNKNOWN_STEP, whereabouts.NO_ENTRANCE)
    recall_sightings(step, read_statement)


def _let_last_turn_pass(step: Step) -> None:
    if REINFORCEMENTS in step.position.unmarked:
        let_arrive(step)
    if MOVEMENT in step.position.unmarked:
        let_move(step)
    recall_sightings(step, read_statement)


def let_arrive(step: Step) -> None:
    position = step.position
    tiles = [
        tile.name
        for tile in position.tiles.values()
        if tile.entrance and knowledge.barricaded(position, tile) is not True
    ]
    text = f"Enemies may have arrived at {listing(tiles, 'or')}: the record does not say."
    step.blur(map(subjects.strangers, tiles), UNKNOWN_STEP, text)
    _let_meet(step, tiles)


def let_move(step: Step, staying: Collection[Piece] = ()) -> None:
    position = step.position
    still = set(names_of(staying))
    regions: dict[str, tuple[str, ...]] = {}

    def region_of(tile: str) -> tuple[str, ...]:
        if tile not in regions:
            reached = distances(position, (tile,))
            regions.update(dict.fromkeys(reached, tuple(name for name in position.tiles if name in reached)))
        return regions[tile]

    crowded = [name for name in position.tiles if knowledge.stranger_on(position, name, ANY_ENEMY)]
    roamed = list(dict.fromkeys(name for region in dict.fromkeys(map(region_of, crowded)) for name in region))
    text = "Enemies that the record lacks may have moved on."
    step.blur(map(subjects.strangers, roamed), UNKNOWN_STEP, text)
    for goliaths in (False, True):
        # The soldiers first, since one may have manned a nest.
        movers: dict[tuple[str, ...], list[Piece]] = {}
        for piece in position.pieces.values():
            if (
                piece.is_enemy
                and piece.is_goliath == goliaths
                and piece.name not in still
                and position.terrain_of(piece)
            ):
                if goliaths:
                    nest.connect(step, piece)
                if not goliaths or knowledge.active(position, piece):
                    homes = dict.fromkeys(map(region_of, piece.maybe_at or (piece.tile,)))
                    movers.setdefault(tuple(name for home in homes for name in home), []).append(piece)
        for tiles, pieces in movers.items():
            if len(tiles) > 1:
                placed = names_of(piece for piece in pieces if piece.tile)
                text = f"The record does not say where {listing(placed)} went." if placed else ""
                whereabouts.lose(step, pieces, tiles, UNKNOWN_STEP, text)
                roamed += tiles
        nest.refresh(step, fixing=not goliaths)
    _let_roam(step, list(dict.fromkeys(roamed)))


def _let_roam(step: Step, tiles: Sequence[str]) -> None:
    """What enemies may have done on their way."""
    position = step.position
    for tile in map(position.tiles.__getitem__, tiles):
        for other in tile.links:
            if knowledge.locked(position, tile, other) is True and knowledge.unseen_on(
                position, tile.name, ANY_SOLDIER
            ):
                text = f"A soldier may have unlocked the door between {tile.name} and {other}."
                step.blur((subjects.door(tile.name, other),), ENEMY_DOOR, text)
        if knowledge.gassed(position, tile):
            gas.catch_unseen(step, tile)
    _let_meet(step, tiles)


def _let_meet(step: Step, tiles: Collection[str]) -> None:
    position = step.position
    for commando in position.commandos():
        if commando.tile in tiles:
            stealth.meet(step, commando, (), unseen=knowledge.unseen_on(position, commando.tile))
