"""Enemy shots, in the shooting step and in reaction."""

from collections import Counter
from collections.abc import Iterator, Sequence

from adjudicator.engine import limits
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import dice, gas, mortar, omissions, paratrooper, reaction
from adjudicator.titles.sabotage.actions import put_back
from adjudicator.titles.sabotage.base_rules import (
    ENEMY_SHOOT,
    ENEMY_VISIBLE,
    REACTION_FIRE,
    SHOOT_HIT,
    TURN_ORDER,
    WOUND_CRITICAL,
)
from adjudicator.titles.sabotage.casualties import Harm, spare, wound, wounds_to_spare
from adjudicator.titles.sabotage.dice import Report, Tally
from adjudicator.titles.sabotage.expansion_rules import BARREL_ENEMY_FIRE, GOLIATH_EXPLODE
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import ASSUMED, ENEMY_SIDE, Step, counted, excused
from adjudicator.titles.sabotage.tiles import check_range, in_range
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Attacked
from domain.titles.sabotage.position import (
    MAUSER,
    MP40,
    PARATROOPER,
    SHOOTING,
    UNKNOWN,
    Piece,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import EnemiesActed, ReactionsClosed


def is_prey(piece: Piece) -> bool:
    """Enemies hunt and shoot visible commandos, but ignore critical ones."""
    return piece.visible and piece.is_commando and not piece.critical and piece.on_board


def dice_of(options: Options, soldier: Piece) -> tuple[int | None, str]:
    """How many dice he rolls (None if we cannot tell), and the option that assumes it, or ""."""
    if soldier.dice is not None:
        return soldier.dice, ""
    if soldier.kind in (MAUSER, MP40):
        number = f"{soldier.kind}.dice"
        return options.number(number), number
    return paratrooper.PARATROOPER_DICE if soldier.kind == PARATROOPER else None, ""


def shots_due(position: SabotagePosition, options: Options) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """For each tile, the soldiers who have yet to shoot in this step, and the commandos they may aim at."""
    targets: dict[str, list[Piece]] = {}
    for commando in filter(is_prey, position.pieces.values()):
        for name in in_range(position, commando.tile, options.number("weapon.range")):
            targets.setdefault(name, []).append(commando)
    for name, commandos in targets.items():
        on_tile = position.on(position.tiles[name])
        if soldiers := [piece for piece in on_tile if piece.is_soldier and piece.name not in position.acted]:
            yield soldiers, [commando for commando in commandos if commando.tile == name] or commandos


def close_shooting(step: Step) -> None:
    for soldiers, targets in shots_due(step.position, step.options):
        message = f"{listing(names_of(soldiers))} should have shot at {listing(names_of(targets), 'or')}."
        step.flag(ENEMY_SHOOT, message)


def shoot(step: Step, shooters: Sequence[Piece], aim: Piece | Tile, report: Report) -> None:
    position = step.position
    reactions = {shooter.name: owed for shooter in shooters if (owed := reaction.owed_by(position, shooter))}
    prey = None
    if reactions:
        step.keep(ReactionsClosed(tuple(reactions)))
        prey = position.piece(next(iter(reactions.values())).commando)
        if isinstance(aim, Tile) and aim.name in (prey.tile, shooters[0].tile):
            aim = prey
    else:
        omissions.close_reactions(step)
    tile = aim if isinstance(aim, Tile) else position.tile_of(aim)

    for shooter in shooters:
        put_back(step, shooter)
        if shooter.is_goliath:
            step.flag(GOLIATH_EXPLODE, f"{shooter.name} is a Goliath: it explodes instead of shooting.")
        elif shooter.name not in reactions:
            _check_right_to_shoot(step, shooter, tile)
        elif prey and aim is not prey:
            step.flag(REACTION_FIRE, f"{shooter.name}'s reaction must be aimed at {prey.name}.")
        _announce(step, shooter, aim, tile, reacting=shooter.name in reactions)
    if not isinstance(aim, Tile):
        _check_victim(step, aim, prey)
    elif not any(map(is_prey, position.on(tile))):
        _flag_no_prey(step, tile)

    tiles = [position.tile_of(shooter) if shooter.name in reactions else tile for shooter in shooters]
    tally = _roll(step, shooters, tiles, report)
    if report.victims:
        _check_claim(step, tally, report, tiles[0], tile)
    _strike(step, shooters, aim, tile, tally, report.victims, prey)


def _check_right_to_shoot(step: Step, shooter: Piece, tile: Tile) -> None:
    position, name = step.position, shooter.name
    if tile.name:
        check_range(step, shooter, tile)
    if position.phase != SHOOTING:
        if not excused(step, TURN_ORDER):
            step.flag(TURN_ORDER, f"{name} shoots outside the enemy shooting step.")
            message = f"No visible commando has just drawn a reaction from {name}."
            step.flag(REACTION_FIRE, message, options=reaction.readings_at_stake(position))
        return
    if name in position.acted:
        step.flag(ENEMY_SHOOT, f"{name} has already shot in this step.")
    if shooter.tile != tile.name:
        for nearer in filter(is_prey, position.on(position.tile_of(shooter))):
            step.flag(
                ENEMY_SHOOT, f"{name} must shoot at his own tile first, where {nearer.name} is visible."
            )
    step.keep(EnemiesActed((name,)))


def _announce(step: Step, shooter: Piece, aim: Piece | Tile, tile: Tile, *, reacting: bool) -> None:
    causes: tuple[str, ...] = (subjects.place(shooter.name),)
    if isinstance(aim, Piece):
        causes += (subjects.stealth(aim.name), subjects.place(aim.name))
    rule, fires = (REACTION_FIRE, "fires in reaction") if reacting else (ENEMY_SHOOT, "shoots")
    shot = Attacked(shooter.name, shooter.kind, shooter.tile, tile.name)
    step.enact(shot, rule, f"{shooter.name} {fires} at {aim.name}.", causes)
    if reacting and shooter.tile != tile.name:
        text = f"{shooter.name} rolls against the number of his own tile, {shooter.tile}."
        step.derive(Unchanged(), REACTION_FIRE, text, clause=ASSUMED)


def _check_victim(step: Step, victim: Piece, prey: Piece | None) -> bool:
    """`prey` is the commando who drew the reaction, and who may have hidden since."""
    if victim.is_barrel:
        step.flag(BARREL_ENEMY_FIRE, f"Enemy shots cannot destroy {victim.name}, which is a barrel.")
    elif not (victim.is_commando and victim.on_board and (victim.visible or victim is prey)):
        why = "is stealthy" if victim.is_commando and victim.on_board else "is not a commando in play"
        step.flag(ENEMY_VISIBLE, f"Enemies shoot only at visible commandos, and {victim.name} {why}.")
    elif victim.critical:
        step.flag(WOUND_CRITICAL, f"Enemies ignore {victim.name}, who is in critical condition.")
    else:
        return True
    return False


def _flag_no_prey(step: Step, tile: Tile) -> None:
    ignored = [piece for piece in step.position.on(tile) if piece.is_commando and piece.visible]
    if ignored:
        _check_victim(step, ignored[0], None)
    else:
        step.flag(ENEMY_VISIBLE, f"No visible commando is on {tile.name} to shoot at.")


def _roll(step: Step, shooters: Sequence[Piece], tiles: Sequence[Tile], report: Report) -> Tally:
    """`tiles` gives the tile whose number each shooter rolls against."""
    each = [dice_of(step.options, shooter) for shooter in shooters]
    counts = [count for count, _ in each if count is not None]
    total = sum(counts) if len(counts) == len(shooters) else None
    who = listing(names_of(shooters))
    if any(shooter.kind == UNKNOWN and shooter.dice is None for shooter in shooters):
        step.unchecked(FORGOTTEN, "Nobody remembers this enemy's kind, so we cannot count his dice.")
    number = next((number for _, number in each if number), "")
    dice.check_count(step, report.faces, total, f"{who} should roll", number)

    lead, faces = shooters[0].name, report.faces
    if len(faces) == total and any(tile is not tiles[0] for tile in tiles):
        tally = Tally(dice.to_hit(step.options, tiles[0]))
        for shooter, count, tile in zip(shooters, counts, tiles, strict=True):
            tally = tally.plus(dice.throw(step, faces[:count], tile, "shot", shooter.name, ENEMY_SIDE))
            faces = faces[count:]
    else:
        tally = dice.throw(step, faces, tiles[0], "shot", lead, ENEMY_SIDE, dice=total or limits.DICE)
    paratrooper.check_dice(step, shooters, report, tally)
    if report.rerolls:
        tally = tally.plus(
            dice.throw(step, report.rerolls, tiles[0], "reroll", lead, ENEMY_SIDE, reroll=True)
        )
        # A reroll replaces a die, and adds none.
        tally = tally._replace(hits=min(tally.hits, max(len(report.faces), total or 0)))
    return tally


def _check_claim(step: Step, tally: Tally, report: Report, rolled_against: Tile, aimed_at: Tile) -> None:
    """The two tiles differ in a reaction from the tile that the commando left."""
    claimed = len(report.victims or ())
    needed = dice.to_hit(step.options, aimed_at).needed
    by_his_tile = sum(face is None or face >= needed for face in (*report.faces, *report.rerolls))
    if rolled_against is not aimed_at and tally.hits + tally.forgotten < claimed <= by_his_tile:
        message = f"A reaction is rolled against {rolled_against.name}'s number, not {aimed_at.name}'s."
        step.flag(REACTION_FIRE, message, clause=ASSUMED)
    else:
        dice.check_claim(step, tally, claimed, rolled_against)


def _strike(
    step: Step,
    shooters: Sequence[Piece],
    aim: Piece | Tile,
    tile: Tile,
    tally: Tally,
    named: list[Piece] | None,
    prey: Piece | None,
) -> None:
    present = step.position.on(tile)
    targets = [aim] if isinstance(aim, Piece) else list(filter(is_prey, present))
    if named is not None:
        victims = named
        _check_named(step, tile, tally, targets, named, prey)
    elif isinstance(aim, Piece):
        victims = [aim] * tally.hits
    else:
        victims = mortar.share_out(step.options, targets, tally.hits)

    causes = tuple(subjects.attack(shooter.name) for shooter in shooters)
    for piece in present:
        if piece not in victims:
            _explain_escape(step, piece, tally, causes, aimed_at=piece in targets)
    target = tally.target
    options = (*target.options, target.number) if tally.hit_number(len(victims)) else target.options
    for name, hits in Counter(names_of(victims)).items():
        victim = step.position.piece(name)
        lawful = len(victims) <= tally.hits and (is_prey(victim) or victim is prey)
        harm = Harm(WOUND_CRITICAL, "from enemy fire", causes, options=options, lawful=lawful)
        harm = harm._replace(named=named is not None or not lawful)
        if victim.is_friend:
            wound(step, victim, hits, harm)
        else:
            gas.destroy(step, [(victim, harm._replace(rule=SHOOT_HIT, how="by enemy fire"))])


def _check_named(
    step: Step, tile: Tile, tally: Tally, targets: Sequence[Piece], named: Sequence[Piece], prey: Piece | None
) -> None:
    for victim in named:
        if _check_victim(step, victim, prey) and victim.tile != tile.name:
            step.flag(SHOOT_HIT, f"{victim.name} is not on {tile.name}, where the shot lands.")
    due = min(tally.hits, sum(wounds_to_spare(step.options, piece) for piece in targets if piece.is_commando))
    if due and not named:
        dice.flag_false_miss(step, tally)
    elif len(named) < due:
        step.flag(WOUND_CRITICAL, f"Each hit is a wound, and the dice give {counted(tally.hits, 'hit')}.")


def _explain_escape(
    step: Step, piece: Piece, tally: Tally, causes: tuple[str, ...], *, aimed_at: bool
) -> None:
    if piece.is_barrel:
        spare(step, piece, BARREL_ENEMY_FIRE, "enemy shots cannot destroy a barrel", causes)
    elif aimed_at:
        dice.explain_miss(step, piece, tally, SHOOT_HIT, causes)
    elif piece.is_commando and not piece.visible:
        hidden = (*causes, subjects.stealth(piece.name))
        spare(step, piece, ENEMY_VISIBLE, "enemies do not shoot at a stealthy commando", hidden)
