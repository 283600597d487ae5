"""Where the hits of a commando's shot go."""

from collections import Counter
from collections.abc import Sequence

from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import gas, knowledge, mortar
from adjudicator.titles.sabotage.base_rules import SHOOT_HIT
from adjudicator.titles.sabotage.casualties import (
    Harm,
    eliminate,
    imperil_unseen,
    may_be_wounded,
    presume_unhurt,
    spare,
    wound,
)
from adjudicator.titles.sabotage.dice import Tally, check_claim, explain_miss, flag_false_miss
from adjudicator.titles.sabotage.expansion_rules import BARREL_TARGET, GOLIATH_IMMUNE, MORTAR_HITS
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER
from adjudicator.titles.sabotage.names import MORTAR, all_alike, names_of
from adjudicator.titles.sabotage.terms import ASSUMED, REPORTED, Step, how_many
from adjudicator.titles.sabotage.whereabouts import imperil, mix_names
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import OBJECTIVE, Piece, Tile


def strike(
    step: Step, shooter: Piece, weapon: str, tile: Tile, tally: Tally, named: list[Piece] | None
) -> None:
    present = step.position.on(tile)
    if named is None and _is_open(step, tile, tally, present):
        _strike_blind(step, shooter, weapon, tile, tally)
        return
    if named is None:
        victims = _unnamed_victims(step, weapon, tally, present)
    else:
        victims = named
        _check_victims(step, weapon, tile, tally, present, named)

    causes = (subjects.attack(shooter.name),)
    for piece in present:
        if named == [] and tally.forgotten and piece.is_soldier:
            spare(step, piece, SHOOT_HIT, "the shot is remembered as a miss", causes)
        elif piece not in victims and (piece is not shooter or weapon in mortar.SPILLING):
            _explain_escape(step, weapon, tally, piece, causes)

    target = tally.target
    harm = Harm(
        SHOOT_HIT,
        f"by {shooter.name}'s {weapon}",
        causes,
        shooter.name,
        ASSUMED,
        (*target.options, target.number) if tally.hit_number(len(victims)) else target.options,
        named=named is not None,
        lawful=len(victims) <= tally.hits,
    )
    for name, hits in Counter(piece.name for piece in victims if piece.is_friend).items():
        friend = step.position.piece(name)
        if weapon in mortar.SPILLING and friend.visible and friend in present:
            number = tally.hit_number(len(victims))
            spilt = harm._replace(rule=MORTAR_HITS, clause=mortar.clause_for(weapon), number=number)
            wound(step, friend, hits, spilt)
        else:
            wound(step, friend, hits, harm._replace(lawful=False))
    gas.destroy(step, [(piece, _harm_to(piece, present, harm)) for piece in victims if not piece.is_friend])


def _is_open(step: Step, tile: Tile, tally: Tally, present: Sequence[Piece]) -> bool:
    """Whether the record leaves it open whom a shot hit that names no victim."""
    if tally.forgotten or not tally.hits:
        return bool(tally.forgotten)
    soldiers = [piece for piece in present if piece.is_soldier]
    unsaid = step.options.from_memory and tally.hits < len(soldiers) and not all_alike(soldiers)
    unsure = any(isinstance(knowledge.visible(step.position, piece), Unknown) for piece in present)
    return (
        unsaid
        or bool(knowledge.unseen_on(step.position, tile.name, ANY_SOLDIER))
        or (unsure and tally.hits > len(soldiers))
    )


def _strike_blind(step: Step, shooter: Piece, weapon: str, tile: Tile, tally: Tally) -> None:
    position, causes = step.position, (subjects.attack(shooter.name),)
    present = position.on(tile)
    soldiers = [piece for piece in present if piece.is_soldier]
    sure = tally.hits >= len(soldiers) and not knowledge.unseen_on(position, tile.name, ANY_SOLDIER)
    given = sure or Unknown("a hit went to him", "no hit went to him")
    imperil_unseen(step, tile.name, ANY_SOLDIER, SHOOT_HIT, causes)
    for piece in soldiers:
        eliminate(
            step,
            piece,
            Harm(SHOOT_HIT, f"by {shooter.name}'s {weapon}", causes, shooter.name, ASSUMED, given=given),
        )
    # With no soldier to aim at, he may well have chosen a barrel.
    for barrel in (piece for piece in present if piece.is_barrel and tally.forgotten and not soldiers):
        imperil(step, barrel, BARREL_TARGET, f"The shot may have destroyed {barrel.name}.", causes)
        gas.may_fill(step, tile, BARREL_TARGET)
    spare_hits = tally.hits + tally.forgotten - len(soldiers)
    if weapon in mortar.SPILLING and spare_hits > 0:
        for piece in present:
            if not (piece.is_friend and knowledge.visible(position, piece)):
                continue
            if step.options.from_memory:
                presume_unhurt(step, piece, spare_hits)
            else:
                may_be_wounded(step, piece, spare_hits, f"Spare hits may have gone to {piece.name}.", causes)


def _harm_to(piece: Piece, present: Sequence[Piece], harm: Harm) -> Harm:
    if piece.is_barrel and piece in present:
        return harm._replace(rule=BARREL_TARGET, clause=None)
    return harm if piece.is_soldier and piece in present else harm._replace(lawful=False)


def _unnamed_victims(step: Step, weapon: str, tally: Tally, present: Sequence[Piece]) -> list[Piece]:
    soldiers = [piece for piece in present if piece.is_soldier]
    if 0 < tally.hits < len(soldiers) and not all_alike(soldiers):
        raise Ambiguous(
            f"{how_many(tally.hits, 'hit').capitalize()} could go to {listing(names_of(soldiers), 'or')}. "
            f"Say who was hit, as in “hit {soldiers[0].name}”."
        )
    mix_names(step, soldiers, tally.hits)
    victims = soldiers[: tally.hits]
    if weapon in mortar.SPILLING and (spare_hits := tally.hits - len(victims)):
        friends = mortar.exposed(step.options, present)
        if friends and not step.waived(MORTAR_HITS):
            victims += mortar.share_out(step.options, friends, spare_hits)
    return victims


def _check_victims(
    step: Step, weapon: str, tile: Tile, tally: Tally, present: Sequence[Piece], named: Sequence[Piece]
) -> None:
    number = check_claim(step, tally, len(named), tile)
    if number is not None and weapon == MORTAR and not step.excused(SHOOT_HIT):
        step.flag(MORTAR_HITS, "The mortar's hits are counted as for a shot.", number=number)
    if not named and tally.hits and any(piece.is_soldier for piece in present):
        flag_false_miss(step, tally)
    for piece in named:
        if piece not in present:
            message = f"{piece.name} is not on {tile.name}, where the shot lands."
            step.flag(SHOOT_HIT, message, causes=(subjects.place(piece.name), subjects.life(piece.name)))
        if piece.is_goliath:
            step.flag(GOLIATH_IMMUNE, f"The {weapon} cannot destroy {piece.name}, which is a Goliath.")
        elif piece.kind == OBJECTIVE:
            step.flag(SHOOT_HIT, f"Hits go to enemies, and {piece.name} is an objective.", clause=ASSUMED)
        elif piece.is_friend and weapon not in mortar.SPILLING:
            step.flag(SHOOT_HIT, f"A commando's bullets cannot hit {piece.name}.", clause=REPORTED)
    if weapon in mortar.SPILLING:
        mortar.check_shares(step, weapon, tally, present, named)


def _explain_escape(step: Step, weapon: str, tally: Tally, piece: Piece, causes: tuple[str, ...]) -> None:
    if piece.is_goliath:
        spare(step, piece, GOLIATH_IMMUNE, f"the {weapon} cannot destroy a Goliath", causes)
    elif piece.is_friend and weapon in mortar.SPILLING:
        mortar.spare_friend(step, weapon, tally, piece, causes)
    elif piece.is_friend:
        spare(step, piece, SHOOT_HIT, "a commando's bullets never hit his own side", causes, clause=REPORTED)
    elif piece.is_barrel and tally.hits:
        spare(step, piece, BARREL_TARGET, "a barrel is hit only if the player chooses", causes)
    elif piece.kind != OBJECTIVE:
        explain_miss(step, piece, tally, SHOOT_HIT, causes)
