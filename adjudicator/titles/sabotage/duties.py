"""What the rules require now, and the lines that do it."""

from collections.abc import Iterator, Sequence

from adjudicator.engine import limits
from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.verbs import Trial
from adjudicator.titles.sabotage import enemy_fire, goliath, knowledge, omissions, orders, reinforcements
from adjudicator.titles.sabotage.base_rules import (
    ENEMY_MOVE,
    ENEMY_SHOOT,
    REACTION_FIRE,
    REINFORCE_COUNT,
    STEALTH_CHECK,
)
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_EXPLODE, GOLIATH_REACTION
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import how_many
from adjudicator.titles.sabotage.verbs.arrive import Arrive
from adjudicator.titles.sabotage.verbs.check import StealthCheck
from adjudicator.titles.sabotage.verbs.enemies_move import EnemiesMove, are_forced
from adjudicator.titles.sabotage.verbs.enemy_move import EnemyMove
from adjudicator.titles.sabotage.verbs.enemy_shoot import EnemyShoot
from adjudicator.titles.sabotage.verbs.explode import Explode
from domain.titles.sabotage.position import (
    MAUSER,
    MOVEMENT,
    MP40,
    REINFORCEMENTS,
    SHOOTING,
    Piece,
    SabotagePosition,
)


def duties(step: Trial[SabotagePosition]) -> Iterator[Duty]:
    position = step.position
    reactions = list(_reactions(step))
    yield from reactions
    if any(step.binds(step.options.catalogue.rules[duty.rule]) for duty in reactions):
        # Any other line would pass them over.
        return
    for name, check in position.checks.items():
        if check.enemies:
            text = f"{name} must make a stealth check against {listing(check.enemies)}."
            yield Duty(STEALTH_CHECK.id, text, (step.choice(StealthCheck(position.pieces[name])),))
    if position.phase == REINFORCEMENTS:
        for tile, missing in reinforcements.arrivals_due(step):
            text = f"{how_many(missing, 'enemy', 'enemies')} must arrive at {tile.name}."
            yield Duty(REINFORCE_COUNT.id, text, (step.choice(Arrive(tile)),))
    elif position.phase == MOVEMENT:
        yield from _moves(step)
    elif position.phase == SHOOTING:
        primed = {
            machine.name: machine
            for machine, commando in goliath.threatening(position)
            if knowledge.active(position, machine) is True and knowledge.hunted(position, commando) is True
        }
        for name, machine in primed.items():
            yield Duty(GOLIATH_EXPLODE.id, f"{name} must explode.", (step.choice(Explode(machine)),))
        for soldiers, targets in enemy_fire.shots_due(step):
            yield Duty(
                ENEMY_SHOOT.id,
                f"{listing(names_of(soldiers))} must shoot.",
                _volleys(step, soldiers, targets),
            )


def _reactions(step: Trial[SabotagePosition]) -> Iterator[Duty]:
    position = step.position
    by_tile: dict[str, list[Piece]] = {}
    due = omissions.reactions_due(position)
    for owed in due:
        enemy = position.pieces[owed.enemy]
        if enemy.is_goliath:
            yield Duty(GOLIATH_REACTION.id, f"{enemy.name} must explode.", (step.choice(Explode(enemy)),))
        else:
            by_tile.setdefault(enemy.tile, []).append(enemy)
    for soldiers in by_tile.values():
        commando = position.pieces[due[0].commando]
        text = f"{listing(names_of(soldiers))} must fire at {commando.name} in reaction."
        yield Duty(REACTION_FIRE.id, text, _volleys(step, soldiers, [commando]))


def _moves(step: Trial[SabotagePosition]) -> Iterator[Duty]:
    position = step.position
    due = orders.moves_due(position, step.options)
    if due and are_forced(step):
        yield Duty(
            ENEMY_MOVE.id,
            f"{how_many(len(due), 'enemy', 'enemies')} must move.",
            (step.choice(EnemiesMove()),),
        )
        return
    # Once the open choices are made, one tap moves the rest.
    for enemy, ways in [(enemy, ways) for enemy, ways in due if len(ways) > 1] or due:
        moves = tuple(step.choice(EnemyMove(enemy, position.tiles[way])) for way in ways)
        yield Duty(ENEMY_MOVE.id, f"{enemy.name} must move to {listing(ways, 'or')}.", moves)


def _volleys(
    step: Trial[SabotagePosition], soldiers: Sequence[Piece], targets: Sequence[Piece]
) -> tuple[Choice, ...]:
    """The regulars of a tile together, then each soldier alone."""
    regulars = [soldier for soldier in soldiers if soldier.kind in (MAUSER, MP40)]
    together = (
        len(regulars) > 1 and sum(enemy_fire.dice_of(step, each)[0] or 0 for each in regulars) <= limits.DICE
    )
    groups = [regulars] * together + [[soldier] for soldier in soldiers]
    return tuple(step.choice(EnemyShoot(group, target)) for group in groups for target in targets)
