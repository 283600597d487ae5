"""An enemy shot once it is fired: whom it may be aimed at, its dice, and its wounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from adjudicator.engine import limits
from adjudicator.engine.common_rules import FORGOTTEN, UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.unknown import no
from adjudicator.titles.sabotage import dice, enemy_fire, gas, knowledge, mortar, paratrooper
from adjudicator.titles.sabotage.base_rules import (
    ENEMY_SHOOT,
    ENEMY_VISIBLE,
    REACTION_FIRE,
    SHOOT_HIT,
    WOUND_CRITICAL,
)
from adjudicator.titles.sabotage.casualties import (
    Harm,
    may_be_wounded,
    most_wounds,
    presume_unhurt,
    spare,
    wound,
)
from adjudicator.titles.sabotage.dice import Report, Tally
from adjudicator.titles.sabotage.expansion_rules import BARREL_ENEMY_FIRE
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import ASSUMED, ENEMY_AT_LARGE, ENEMY_SIDE, Step, how_many
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Attacked
from domain.titles.sabotage.position import UNKNOWN, Piece, Reaction, Tile


class Volley(NamedTuple):
    """`reactions` are by shooter. `prey` is the commando who drew them, and who may have hidden since."""

    shooters: Sequence[Piece]
    aim: Piece | Tile
    tile: Tile
    reactions: Mapping[str, Reaction]
    prey: Piece | None


def check_aim(step: Step, volley: Volley) -> None:
    position, aim = step.position, volley.aim
    if isinstance(aim, Piece):
        _check_victim(step, aim, volley.prey)
    elif not any(
        knowledge.hunted(position, piece)
        for piece in (*position.on(aim), *knowledge.lost_on(position, aim.name))
    ):
        ignored = [piece for piece in position.on(aim) if piece.is_commando and piece.visible]
        if ignored:
            _check_victim(step, ignored[0], None)
        else:
            hidden = tuple(subjects.stealth(piece.name) for piece in position.on(aim) if piece.is_commando)
            step.flag(ENEMY_VISIBLE, f"No visible commando is on {aim.name} to shoot at.", causes=hidden)
    elif not any(knowledge.hunted(position, piece) is True for piece in position.on(aim)):
        step.unchecked(
            UNKNOWN_STEP, f"If no visible commando was on {aim.name}, there was nobody to shoot at."
        )


def _check_victim(step: Step, victim: Piece, prey: Piece | None) -> bool:
    """Whether he may have been a lawful target."""
    position, name = step.position, victim.name
    only = "Enemies shoot only at visible commandos, and"
    if victim.is_barrel:
        step.flag(BARREL_ENEMY_FIRE, f"Enemy shots cannot destroy {name}, which is a barrel.")
        return False
    absent = (
        not victim.is_commando or not (victim.tile or victim.maybe_at) or knowledge.gone(position, victim)
    )
    faults = (
        (absent, ENEMY_VISIBLE, f"{only} {name} is not a commando in play.", subjects.life),
        (
            victim is not prey and no(knowledge.visible(position, victim)),
            ENEMY_VISIBLE,
            f"{only} {name} is stealthy.",
            subjects.stealth,
        ),
        (
            knowledge.critical(position, victim),
            WOUND_CRITICAL,
            f"Enemies ignore {name}, who is in critical condition.",
            subjects.critical,
        ),
    )
    for given, rule, message, aspect in faults:
        if given:
            step.flag(
                rule, message, given=given, then="the enemy could not shoot at him", causes=(aspect(name),)
            )
        if given is True:
            return False
    return True


def fire(step: Step, volley: Volley, report: Report) -> None:
    shooters = volley.shooters
    for shooter in shooters:
        _announce(step, shooter.name, shooter.kind, shooter.tile, volley)
    if not shooters:
        _announce(step, ENEMY_AT_LARGE, UNKNOWN, "", volley)
    tiles = [_rolled_against(step, volley, shooter) for shooter in shooters or (None,)]
    tally = _roll(step, shooters, tiles, report)
    if report.victims:
        _check_claim(step, tally, report, tiles[0][0], volley)
    _strike(step, volley, tally, report)


def _rolled_against(step: Step, volley: Volley, shooter: Piece | None) -> list[Tile]:
    """The tiles whose number it may be, the easiest first. For a reaction it is the shooter's own."""
    position = step.position
    owed = volley.reactions.get(shooter.name) if shooter else next(iter(volley.reactions.values()), None)
    if not owed:
        return [volley.tile]
    if shooter and owed.enemy:
        return [position.tile_of(shooter)]
    # It may be no reaction at all.
    tiles = [volley.tile] * (not owed.enemy or step.options.from_memory)
    tiles += [
        position.tile_of(position.piece(each.enemy)) for each in volley.reactions.values() if each.enemy
    ]
    tiles += [
        position.tiles[r.tile] for r in position.reactions if not r.enemy and r.commando == owed.commando
    ]
    return sorted(tiles, key=lambda tile: dice.target_for(step, ENEMY_AT_LARGE, tile).needed)


def _announce(step: Step, name: str, kind: str, origin: str, volley: Volley) -> None:
    aim, owed = volley.aim, volley.reactions.get(name)
    causes: tuple[str, ...] = () if name == ENEMY_AT_LARGE else (subjects.place(name),)
    if isinstance(aim, Piece):
        causes += (subjects.stealth(aim.name), subjects.place(aim.name))
    rule, fires = (REACTION_FIRE, "fires in reaction") if owed and owed.enemy else (ENEMY_SHOOT, "shoots")
    who = "The enemy" if name == ENEMY_AT_LARGE else name
    step.enact(Attacked(name, kind, origin, volley.tile.name), rule, f"{who} {fires} at {aim.name}.", causes)
    if rule is REACTION_FIRE and origin != volley.tile.name:
        text = f"{name} rolls against the number of his own tile, {origin}."
        step.derive(Unchanged(), REACTION_FIRE, text, clause=ASSUMED)


def _count_dice(step: Step, shooters: Sequence[Piece], faces: Faces) -> list[int]:
    """Flags the wrong number. Gives each one's dice, if all are known."""
    each = [enemy_fire.dice_of(step, shooter) for shooter in shooters]
    counts = [count for count, _ in each if count is not None]
    total = sum(counts) if shooters and len(counts) == len(shooters) else None
    number = next((number for _, number in each if number), "")
    dice.check_count(step, faces, total, f"{listing(names_of(shooters))} should roll", number)
    return [] if total is None else counts


def _roll(step: Step, shooters: Sequence[Piece], tiles: Sequence[list[Tile]], report: Report) -> Tally:
    """`tiles` gives for each shooter those whose number he may roll against."""
    if any(shooter.kind == UNKNOWN and shooter.dice is None for shooter in shooters):
        step.unchecked(FORGOTTEN, "Nobody remembers this enemy's kind, so we cannot count his dice.")
    counts = _count_dice(step, shooters, report.faces)
    total = sum(counts) if counts else None
    if step.hand:
        step.try_events(partial(_count_dice, shooters=shooters, faces=report.faces))

    lead, faces = shooters[0].name if shooters else ENEMY_AT_LARGE, report.faces
    if len(faces) == total and any(each != tiles[0] for each in tiles):
        tally = Tally(dice.target_for(step, lead, tiles[0][0]))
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


def _check_claim(step: Step, tally: Tally, report: Report, rolled_against: Tile, volley: Volley) -> None:
    """A reaction from the tile that the commando left is rolled against another number than his."""
    claimed, aimed_at = len(report.victims or ()), volley.tile
    needed = dice.to_hit(step.options, aimed_at).needed
    by_his_tile = sum(face is None or face >= needed for face in (*report.faces, *report.rerolls))
    short = tally.hits + tally.forgotten < claimed
    if short and rolled_against is not aimed_at and claimed <= by_his_tile:
        message = f"A reaction is rolled against {rolled_against.name}'s number, not {aimed_at.name}'s."
        step.flag(REACTION_FIRE, message, clause=ASSUMED)
    else:
        counts = (enemy_fire.dice_of(step, shooter)[1] for shooter in volley.shooters)
        assumed = next(filter(None, counts), "") if report.faces == dice.WHOLE_ROLL else ""
        dice.check_claim(step, tally, claimed, rolled_against, assumed)


def _strike(step: Step, volley: Volley, tally: Tally, report: Report) -> None:
    position, aim, prey, named = step.position, volley.aim, volley.prey, report.victims
    present = position.on(volley.tile)
    targets = (
        [aim] if isinstance(aim, Piece) else [piece for piece in present if knowledge.hunted(position, piece)]
    )
    if named is not None:
        victims = named
        _check_named(step, volley, tally, targets, named)
    elif isinstance(aim, Piece):
        victims = [aim] * tally.hits
    else:
        victims = mortar.share_out(step.options, targets, tally.hits)

    causes = tuple(subjects.attack(name) for name in names_of(volley.shooters) or (ENEMY_AT_LARGE,))
    unsure = named is None and tally.forgotten
    # From memory his wounds are as they are written, unless dice that are written may have hit.
    as_written = step.options.from_memory and None in report.faces
    for piece in present:
        if piece not in victims and not (unsure and piece in targets and not as_written):
            _explain_escape(step, piece, tally, causes, aimed_at=piece in targets)
    target = tally.target
    options = (*target.options, target.number) if tally.hit_number(len(victims)) else target.options
    for name, count in Counter(names_of(victims)).items():
        victim = position.piece(name)
        lawful = len(victims) <= tally.hits and bool(knowledge.hunted(position, victim) or victim is prey)
        harm = Harm(
            WOUND_CRITICAL,
            "from enemy fire",
            causes,
            options=options,
            named=named is not None or not lawful,
            lawful=lawful,
        )
        if victim.is_friend:
            wound(step, victim, count, harm)
        else:
            gas.destroy(step, [(victim, harm._replace(rule=SHOOT_HIT, how="by enemy fire"))])
    for piece in (each for each in targets if unsure and each.is_friend):
        if as_written:
            presume_unhurt(step, piece, tally.forgotten)
        else:
            text = f"Nobody remembers whether {piece.name} was hit."
            may_be_wounded(step, piece, tally.forgotten, text, causes)


def _check_named(
    step: Step, volley: Volley, tally: Tally, targets: Sequence[Piece], named: Sequence[Piece]
) -> None:
    tile = volley.tile.name
    for victim in named:
        if (
            _check_victim(step, victim, volley.prey)
            and tile
            and not knowledge.stands(step.position, victim, tile)
        ):
            step.flag(SHOOT_HIT, f"{victim.name} is not on {tile}, where the shot lands.")
    room = sum(
        max(0, step.options.number("critical.wounds") - most_wounds(step, p))
        for p in targets
        if p.is_commando
    )
    due = min(tally.hits, room)
    if due and not named:
        dice.flag_false_miss(step, tally)
    elif len(named) < due:
        step.flag(WOUND_CRITICAL, f"Each hit is a wound, and the dice give {how_many(tally.hits, 'hit')}.")


def _explain_escape(
    step: Step, piece: Piece, tally: Tally, causes: tuple[str, ...], *, aimed_at: bool
) -> None:
    if piece.is_barrel:
        spare(step, piece, BARREL_ENEMY_FIRE, "enemy shots cannot destroy a barrel", causes)
    elif aimed_at:
        dice.explain_miss(step, piece, tally, SHOOT_HIT, causes)
    elif piece.is_commando and not knowledge.visible(step.position, piece):
        hidden = (*causes, subjects.stealth(piece.name))
        spare(step, piece, ENEMY_VISIBLE, "enemies do not shoot at a stealthy commando", hidden)
