"""Statements about where a piece is, and whether it is in play."""

from dataclasses import dataclass

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import PIECE_GONE, UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.ruleset import OPEN
from adjudicator.engine.unknown import Truth
from adjudicator.titles.sabotage import base_rules as base
from adjudicator.titles.sabotage import gas, knowledge, nest, whereabouts
from adjudicator.titles.sabotage.claim import PieceClaim
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import (
    PieceLeft,
    PieceMoved,
    PieceReturned,
)
from domain.titles.sabotage.position import (
    ELIMINATED,
    REMOVED,
    SabotagePosition,
)
from domain.titles.sabotage.turn_facts import CheckClosed, LootEarned, OrdersGiven


class _OfOneToken(PieceClaim):
    """It may be true of another token than the one that bears the name in the position."""

    def truth(self, position: SabotagePosition) -> Truth:
        return OPEN if knowledge.may_be_another(position, self.piece(position)) else self.as_named(position)

    def as_named(self, position: SabotagePosition) -> Truth:
        return super().truth(position)

    def impose(self, step: Step, true: bool, by: str) -> None:
        whereabouts.tell_apart(step, self.piece(step.position))
        super().impose(step, true, by)

    def observe(self, step: Step, true: bool) -> None:
        whereabouts.tell_apart(step, self.piece(step.position))
        super().observe(step, true)


@dataclass
class At(_OfOneToken):
    tile: str

    def holds(self, position: SabotagePosition) -> bool:
        return self.name in position.tiles[self.tile].pieces

    def as_named(self, position: SabotagePosition) -> Truth:
        return knowledge.stands(position, self.piece(position), self.tile)

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.place(self.name), subjects.life(self.name))

    def observe(self, step: Step, true: bool) -> None:
        position, piece = step.position, self.piece(step.position)
        if not true and piece.is_character and self.truth(position) is True:
            whereabouts.lose(
                step, (piece,), tuple(tile.name for tile in position.standing_tiles()), UNKNOWN_STEP
            )
        super().observe(step, true)

    def state(self, step: Step, true: bool) -> None:
        position, piece = step.position, self.piece(step.position)
        if not true and (piece.fate or whereabouts.rule_out(step, piece, self.tile)):
            return
        if not true and not piece.is_commando:
            step.keep(PieceLeft(self.name, ELIMINATED if piece.maybe_at else REMOVED, piece.tile))
            return
        if knowledge.gone(position, piece):
            step.keep(PieceReturned(self.name))
        step.keep(PieceMoved(self.name, piece.tile, self.tile if true else ""))
        if not true:
            step.keep(CheckClosed(self.name))
        if self.name in position.orders:
            # Its order was for another tile.
            others = {name: order for name, order in position.orders.items() if name != self.name}
            step.keep(OrdersGiven(others, position.quarry))
        # One that has just been seen active, or idle, stays so.
        if piece.is_goliath and not any(
            each.endswith(f"{spell(self.name)} active") for each in position.sightings
        ):
            nest.connect(step, piece)

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        piece = self.piece(position)
        if piece.fate:
            return PIECE_GONE, f"{self.name} has left play."
        instead = f", and is on {piece.tile}" if piece.on_board else ""
        return base.MOVE_ADJACENT, f"{self.name} has not moved to {self.tile}{instead}."


@dataclass
class Left(_OfOneToken):
    fate: str

    def holds(self, position: SabotagePosition) -> bool:
        return self.piece(position).fate == self.fate

    def as_named(self, position: SabotagePosition) -> Truth:
        can = self.fate == ELIMINATED or self.piece(position).is_friend
        return (
            can
            and self.fate not in position.ruled_out(subjects.life(self.name))
            and super().as_named(position)
        )

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.life(self.name),)

    def state(self, step: Step, true: bool) -> None:
        position, piece, life = step.position, self.piece(step.position), subjects.life(self.name)
        if true:
            step.keep(PieceLeft(self.name, self.fate, piece.tile))
        elif piece.is_friend and position.is_open(life) and not position.ruled_out(life):
            # He may still have left play in the other way.
            step.rule_out(life, (self.fate,))
        else:
            step.keep(PieceReturned(self.name))
            if len(piece.maybe_at) == 1:
                whereabouts.find(step, piece, piece.maybe_at[0])

    def follow(self, step: Step, true: bool, by: str) -> None:
        piece = self.piece(step.position)
        if true and self.fate == ELIMINATED and piece.is_soldier:
            step.keep(LootEarned(piece.tile, by))
        elif true and self.fate == ELIMINATED and piece.is_barrel:
            gas.release(step, piece, by)
        elif not true and piece.is_goliath:
            nest.connect(step, piece)

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        if self.fate == ELIMINATED:
            return base.SHOOT_HIT, f"No shot, knife, gas or blast has reached {self.name}."
        return base.MOVE_ENTER, f"{self.name} has not left by a trap door."
