"""The reactions that a visible commando's move draws."""

from adjudicator.titles.sabotage import nest
from adjudicator.titles.sabotage.base_rules import REACTION_FIRE
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_REACTION
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Reaction, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import ReactionOwed

_REVEALED = "reaction.revealed"


def provoke(
    step: Step, commando: Piece, tile: Tile, *, leaving: bool = False, revealed: bool = False
) -> None:
    """`revealed` is true if he was stealthy as the move began."""
    if commando.critical:
        return
    if revealed and step.options[_REVEALED] == "no":
        if not leaving:
            _explain_surprise(step, commando, tile)
        return
    name = commando.name
    causes = (subjects.place(name), subjects.stealth(name))
    options = (_REVEALED,) if revealed else ()
    moved = f"{name} {'leaves' if leaving else 'enters'} {tile.name} in plain sight"
    for enemy in step.position.on(tile):
        owed = ReactionOwed(Reaction(enemy.name, name, leaving, revealed))
        if enemy.is_soldier:
            step.derive(owed, REACTION_FIRE, f"{enemy.name} must fire: {moved}.", causes, options=options)
        elif enemy.active:
            both = (*causes, subjects.active(enemy.name))
            step.derive(owed, GOLIATH_REACTION, f"{enemy.name} must explode: {moved}.", both, options=options)
        elif enemy.is_goliath:
            nest.explain_idle(step, (enemy,), "explode", (subjects.life(enemy.name), subjects.life(name)))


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
    return next((reaction for reaction in position.reactions if reaction.enemy == enemy.name), None)
