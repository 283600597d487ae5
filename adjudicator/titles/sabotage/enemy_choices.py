"""The lines that the rules require of the enemy, and those that a table might try instead."""

from collections.abc import Iterator, Sequence
from functools import partial

from adjudicator.engine import limits
from adjudicator.engine.choices import Choice, Duty, odds_of_any
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import (
    dialogues,
    enemy_fire,
    enemy_movement,
    goliath,
    omissions,
    orders,
    reaction,
)
from adjudicator.titles.sabotage.base_rules import ENEMY_MOVE, ENEMY_SHOOT, REACTION_FIRE, REINFORCE_COUNT
from adjudicator.titles.sabotage.dice import to_hit
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_EXPLODE, GOLIATH_REACTION
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.reinforcements import arrivals_due, open_entrances, quota
from adjudicator.titles.sabotage.terms import D6, counted
from adjudicator.titles.sabotage.tiles import ANY_ROOM, free_spaces
from domain.titles.sabotage import MODEL
from domain.titles.sabotage.position import (
    LOCKED,
    MAUSER,
    MOVEMENT,
    MP40,
    PARATROOPER,
    REINFORCEMENTS,
    SHOOTING,
    WALL,
    Piece,
    SabotagePosition,
    Tile,
)

_ALL_MOVE = Choice("enemies move", "Move the enemies as the rules say")


def reaction_duties(position: SabotagePosition, options: Options) -> Iterator[Duty]:
    by_tile: dict[str, list[Piece]] = {}
    due = omissions.reactions_due(position)
    for owed in due:
        enemy = position.pieces[owed.enemy]
        if enemy.is_goliath:
            yield Duty(GOLIATH_REACTION.id, f"{enemy.name} must explode.", (_explode(enemy),))
        else:
            by_tile.setdefault(enemy.tile, []).append(enemy)
    for soldiers in by_tile.values():
        commando = position.pieces[due[0].commando]
        text = f"{listing(names_of(soldiers))} must fire at {commando.name} in reaction."
        yield Duty(REACTION_FIRE.id, text, tuple(_volleys(position, options, soldiers, [commando])))


def step_duties(position: SabotagePosition, options: Options) -> Iterator[Duty]:
    """What the enemy step under way still owes."""
    if position.phase == REINFORCEMENTS:
        for tile, missing in arrivals_due(position, options):
            text = f"{counted(missing, 'enemy', 'enemies')} must arrive at {tile.name}."
            yield Duty(REINFORCE_COUNT.id, text, (arrival(position, tile),))
    elif position.phase == MOVEMENT:
        yield from _movement_duties(position, options)
    elif position.phase == SHOOTING:
        for name in dict.fromkeys(piece.name for piece, _ in goliath.threatening(position) if piece.active):
            yield Duty(GOLIATH_EXPLODE.id, f"{name} must explode.", (_explode(position.pieces[name]),))
        for soldiers, targets in enemy_fire.shots_due(position, options):
            text = f"{listing(names_of(soldiers))} must shoot."
            yield Duty(ENEMY_SHOOT.id, text, tuple(_volleys(position, options, soldiers, targets)))


def _movement_duties(position: SabotagePosition, options: Options) -> Iterator[Duty]:
    due = orders.moves_due(position, options)
    if not due:
        return
    if _moves_are_forced(position, options):
        yield Duty(ENEMY_MOVE.id, f"{counted(len(due), 'enemy', 'enemies')} must move.", (_ALL_MOVE,))
        return
    # Once the open choices are made, one tap moves the rest.
    for enemy, ways in [(enemy, ways) for enemy, ways in due if len(ways) > 1] or due:
        text = f"{enemy.name} must move to {listing(ways, 'or')}."
        yield Duty(ENEMY_MOVE.id, text, tuple(_move(enemy, way) for way in ways))


def _moves_are_forced(position: SabotagePosition, options: Options) -> bool:
    movers = enemy_movement.movers_among(orders.unmoved(position))
    ways = [orders.passable_ways(position, enemy, order) for enemy, order in movers]
    tiles = {way for each in ways for way in each}
    if all(free_spaces(position, options, position.tiles[name]) == ANY_ROOM for name in tiles):
        return all(len(each) < 2 for each in ways)
    # Who finds room depends on who has left, which only making the moves shows.
    try:
        enemy_movement.move_all(Judging(MODEL.copy(position), options))
    except Ambiguous:
        return False
    return True


def optional_lines(position: SabotagePosition, options: Options) -> Iterator[Choice]:
    """Every single arrival or move that the step allows, owed or not."""
    if position.phase == REINFORCEMENTS:
        for tile in open_entrances(position, options):
            if position.arrivals.get(tile.name, 0) < quota(position, tile.terrain)[1]:
                yield arrival(position, tile)
    elif position.phase == MOVEMENT:
        for enemy, order in orders.unmoved(position):
            ways = orders.open_ways(position, options, enemy, order)
            if order.motive == orders.UNTOLD:
                barred = (WALL,) if enemy.is_soldier or order.unlocks else (WALL, LOCKED)
                links = position.tiles[enemy.tile].links
                ways = [way for way, link in links.items() if link.barrier not in barred]
            yield from (
                _move(enemy, way) for way in ways if free_spaces(position, options, position.tiles[way]) > 0
            )


def attempts(position: SabotagePosition, options: Options, enemy: Piece, target: str) -> Iterator[Choice]:
    if target in position.tiles and target != enemy.tile:
        yield _move(enemy, target)
    elif not target and enemy.is_goliath:
        yield _explode(enemy)
    elif target in position.pieces and enemy.is_soldier:
        victim = position.pieces[target]
        if victim.tile and (victim.is_friend or victim.is_barrel):
            yield _shot(position, options, [enemy], victim)


def arrival(position: SabotagePosition, tile: Tile) -> Choice:
    line = f"arrive {spell(tile.name)}"
    dialogue = partial(dialogues.arrival, position, line)
    return Choice(line, f"An enemy arrives at {tile.name}", target=tile.name, dialogue=dialogue)


def _move(enemy: Piece, tile: str) -> Choice:
    return Choice(f"{spell(enemy.name)} move {spell(tile)}", f"Move {enemy.name} to {tile}", enemy.name, tile)


def _explode(enemy: Piece) -> Choice:
    return Choice(f"{spell(enemy.name)} explode", f"{enemy.name} explodes", enemy.name)


def _volleys(
    position: SabotagePosition, options: Options, soldiers: Sequence[Piece], targets: Sequence[Piece]
) -> Iterator[Choice]:
    """The regulars of a tile together, then each soldier alone."""
    regulars = [soldier for soldier in soldiers if soldier.kind in (MAUSER, MP40)]
    together = (
        len(regulars) > 1 and sum(enemy_fire.dice_of(options, s)[0] or 0 for s in regulars) <= limits.DICE
    )
    for group in [regulars] * together + [[soldier] for soldier in soldiers]:
        yield from (_shot(position, options, group, target) for target in targets)


def _shot(position: SabotagePosition, options: Options, group: Sequence[Piece], target: Piece) -> Choice:
    lead, names = group[0], names_of(group)
    dice = sum(enemy_fire.dice_of(options, soldier)[0] or 0 for soldier in group) or None
    needed = to_hit(options, position.tile_of(lead if reaction.owed_by(position, lead) else target)).needed
    rerolls = lead.kind == PARATROOPER
    line = f"{' '.join(map(spell, names))} shoot {spell(target.name)}"
    return Choice(
        line,
        f"{listing(names)} {'shoots' if len(group) == 1 else 'shoot'} at {target.name}",
        lead.name,
        target.name,
        odds=odds_of_any(D6, dice + rerolls, needed) if dice else None,
        dialogue=partial(dialogues.enemy_shot, options, line, target, dice, needed, rerolls),
    )
