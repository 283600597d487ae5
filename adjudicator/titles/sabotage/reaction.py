"""The reactions that a visible commando's move draws."""

from adjudicator.engine.unknown import Truth
from adjudicator.titles.sabotage import knowledge, nest
from adjudicator.titles.sabotage.base_rules import REACTION_FIRE
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_REACTION
from adjudicator.titles.sabotage.knowledge import ANY_ENEMY
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Reaction, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import ReactionOwed

_REVEALED = "reaction.revealed"


def provoke(
    step: Step,
    commando: Piece,
    tile: Tile,
    *,
    leaving: bool = False,
    revealed: bool = False,
    seen: Truth = True,
) -> None:
    """`revealed` is true if he was stealthy as the move began, and `seen` is whether he was in sight."""
    position, name = step.position, commando.name
    if commando.critical:
        return
    if revealed and step.options[_REVEALED] == "no":
        if not leaving and seen is True:
            _explain_surprise(step, commando, tile)
        return
    sure = seen is True
    causes = (subjects.place(name), subjects.stealth(name))
    options = (_REVEALED,) if revealed else ()
    moved = f"{name} {'leaves' if leaving else 'enters'} {tile.name} in plain sight"
    for enemy in position.on(tile) if sure else ():
        owed = ReactionOwed(Reaction(enemy.name, name, leaving, revealed))
        if enemy.is_soldier:
            step.derive(owed, REACTION_FIRE, f"{enemy.name} must fire: {moved}.", causes, options=options)
        elif enemy.is_goliath and (active := knowledge.active(position, enemy)) is True:
            primed = (*causes, subjects.active(enemy.name))
            step.derive(
                owed, GOLIATH_REACTION, f"{enemy.name} must explode: {moved}.", primed, options=options
            )
        elif enemy.is_goliath and active:
            sure = False
        elif enemy.is_goliath:
            nest.explain_idle(step, (enemy,), "explode", (subjects.life(enemy.name), subjects.life(name)))
    if position.unknown and (
        knowledge.unseen_on(position, tile.name) if sure else knowledge.present(position, tile, ANY_ENEMY)
    ):
        may_provoke(step, commando, tile.name, leaving=leaving)


def may_provoke(step: Step, commando: Piece, tile: str, *, leaving: bool = True) -> None:
    """Whoever was on the tile may have reacted."""
    step.keep(ReactionOwed(Reaction("", commando.name, leaving, tile=tile)))


def _explain_surprise(step: Step, commando: Piece, tile: Tile) -> None:
    for enemy in step.position.on(tile):
        if enemy.is_soldier or enemy.active:
            rule = REACTION_FIRE if enemy.is_soldier else GOLIATH_REACTION
            text = f"{enemy.name} does not react: {commando.name} was stealthy as his move began."
            step.derive(Unchanged(), rule, text, options=(_REVEALED,))


def readings_at_stake(position: SabotagePosition) -> tuple[str, ...]:
    """The reading, if any, by which the move just made drew no reaction."""
    return (_REVEALED,) if any(_REVEALED in fact.options for fact in position.latest) else ()


def owed_by(position: SabotagePosition, enemy: Piece) -> Reaction | None:
    """The reaction that it owes or, failing that, one that it may owe."""
    if not position.reactions:
        return None
    possible = (
        each for each in position.reactions if not each.enemy and knowledge.stands(position, enemy, each.tile)
    )
    return next((each for each in position.reactions if each.enemy == enemy.name), None) or next(
        possible, None
    )
