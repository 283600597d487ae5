"""Smoke grenades."""

from adjudicator.titles.sabotage import knowledge, stealth
from adjudicator.titles.sabotage.expansion_rules import SMOKE_HIDE, SMOKE_LASTS
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Tile


def hide_those_on(step: Step, tile: Tile) -> None:
    for piece in step.position.on(tile):
        if piece.is_commando and knowledge.visible(step.position, piece):
            causes = (subjects.smoke(tile.name), subjects.place(piece.name))
            stealth.hide(step, piece, SMOKE_HIDE, f"smoke lands on {tile.name}", causes)


def linger(step: Step) -> None:
    """At the end of a turn, say that smoke does not go as gas does."""
    for tile in step.position.tiles.values():
        if tile.smoke and step.binds(SMOKE_LASTS):
            about = (subjects.smoke(tile.name),)
            step.derive(Unchanged(about), SMOKE_LASTS, f"The smoke stays on {tile.name}.", about)
