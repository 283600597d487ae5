"""The hits that the mortar, grenades and bombardment spill onto friends."""

from collections.abc import Sequence

from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import no
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.casualties import spare, wounds_to_spare
from adjudicator.titles.sabotage.dice import Tally, explain_miss
from adjudicator.titles.sabotage.expansion_rules import MORTAR_HITS, MORTAR_STEALTHY
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER
from adjudicator.titles.sabotage.names import BOMBARDMENT, GRENADE, MORTAR, names_of
from adjudicator.titles.sabotage.terms import ASSUMED, Step, how_many
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import Piece

SPILLING = (MORTAR, GRENADE, BOMBARDMENT)


def clause_for(weapon: str) -> Authority | None:
    """What is printed for the mortar we only assume for grenades and bombardment."""
    return None if weapon == MORTAR else ASSUMED


def exposed(options: Options, present: Sequence[Piece], revealed: Piece | None = None) -> list[Piece]:
    """The friends on a tile who must take spare hits. `revealed` is one whom the shot will give away."""
    friends = [piece for piece in present if piece.is_friend and (piece.visible or piece is revealed)]
    return [friend for friend in friends if wounds_to_spare(options, friend)]


def share_out(options: Options, friends: Sequence[Piece], hits: int) -> list[Piece]:
    """One victim for each wound, if the players have no choice."""
    wounds = [friend for friend in friends for _ in range(wounds_to_spare(options, friend))]
    if len(friends) > 1 and 0 < hits < len(wounds):
        raise Ambiguous(
            f"{how_many(hits, 'hit').capitalize()} could go to {listing(names_of(friends), 'or')}. "
            "End the line with “hit” and a victim for each hit."
        )
    return wounds[:hits]


def check_shares(
    step: Step, weapon: str, tally: Tally, present: Sequence[Piece], named: Sequence[Piece]
) -> None:
    """Judge how a line that names its victims shares the hits between soldiers and friends."""
    options, clause = step.options, clause_for(weapon)
    soldiers = [piece for piece in present if piece.is_soldier]
    friends = exposed(options, present)
    for piece in named:
        if piece.is_friend and (hidden := no(knowledge.visible(step.position, piece))):
            message, causes = (
                f"The {weapon} cannot hit {piece.name}, who is stealthy.",
                (subjects.stealth(piece.name),),
            )
            step.flag(
                MORTAR_STEALTHY,
                message,
                given=hidden,
                then="he could not be hit",
                causes=causes,
                clause=clause,
            )

    taken = sum(piece in friends for piece in named)
    standing = [soldier.name for soldier in soldiers if soldier not in named]
    if taken and standing:
        step.flag(
            MORTAR_HITS, f"Hits go to the soldiers first, and {standing[0]} still stands.", clause=clause
        )
    elif taken and (unseen := knowledge.unseen_on(step.position, friends[0].tile, ANY_SOLDIER)):
        step.flag(MORTAR_HITS, "", given=unseen, then="the hits had to go to him first")
    due = min(tally.hits - len(soldiers), sum(wounds_to_spare(options, friend) for friend in friends))
    if taken < due and all(knowledge.visible(step.position, friend) is True for friend in friends):
        absorbed = sum(piece.is_barrel or piece.is_goliath for piece in named)
        step.flag(
            MORTAR_HITS,
            f"With no soldier left, {how_many(due, 'hit')} must go to {listing(names_of(friends), 'or')}.",
            given=no(knowledge.unseen_on(step.position, friends[0].tile, ANY_SOLDIER)),
            clause=ASSUMED if taken + absorbed >= due else clause,
            options=tally.target.options,
            number=tally.hit_number(len(soldiers) + taken + 1),
        )


def spare_friend(step: Step, weapon: str, tally: Tally, friend: Piece, causes: tuple[str, ...]) -> None:
    clause = clause_for(weapon)
    if not knowledge.visible(step.position, friend):
        reason = f"the {weapon} cannot hit a stealthy character"
        spare(step, friend, MORTAR_STEALTHY, reason, (*causes, subjects.stealth(friend.name)), clause=clause)
    elif not friend.critical:
        explain_miss(step, friend, tally, MORTAR_HITS, causes, clause)
