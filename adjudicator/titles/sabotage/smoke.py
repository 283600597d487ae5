"""Smoke grenades."""

from adjudicator.titles.sabotage import knowledge, stealth
from adjudicator.titles.sabotage.expansion_rules import SMOKE_HIDE, SMOKE_LASTS
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Tile


def hide_those_on(step: Step, tile: Tile) -> None:
    position = step.position
    for piece in (*position.on(tile), *knowledge.lost_on(position, tile.name)):
        if piece.is_commando and knowledge.visible(position, piece):
            causes = (subjects.smoke(tile.name), subjects.place(piece.name))
            there = bool(piece.tile) or knowledge.stands(position, piece, tile.name)
            stealth.hide(step, piece, SMOKE_HIDE, f"smoke lands on {tile.name}", causes, there)


def linger(step: Step) -> None:
    """At the end of a turn, say that smoke does not go as gas does."""
    for tile in step.position.tiles.values():
        if tile.smoke and step.binds(SMOKE_LASTS):
            about = (subjects.smoke(tile.name),)
            step.derive(Unchanged(about), SMOKE_LASTS, f"The smoke stays on {tile.name}.", about)
