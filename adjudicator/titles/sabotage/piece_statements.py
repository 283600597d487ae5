"""Statements about a piece's state, kind and equipment."""

from dataclasses import dataclass

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import SETUP, UNKNOWN_STEP
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.unknown import Truth, both, no
from adjudicator.titles.sabotage import base_rules as base
from adjudicator.titles.sabotage import knowledge, nest, stealth
from adjudicator.titles.sabotage.claim import PieceClaim
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_ACTIVATION
from adjudicator.titles.sabotage.knowledge import Wanted
from adjudicator.titles.sabotage.names import UNIFORM
from adjudicator.titles.sabotage.terms import Step, how_many
from domain.core.facts import TURN, presumed
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import (
    ConditionChanged,
    GoliathSwitched,
    ItemGained,
    ItemLost,
    KindChanged,
    ObjectiveUsed,
    PieceReturned,
    StealthChanged,
    UniformChanged,
    WoundsChanged,
)
from domain.titles.sabotage.position import (
    ENEMIES,
    OBJECTIVE,
    UNKNOWN,
    SabotagePosition,
)
from domain.titles.sabotage.turn_facts import ActionsSaved, ActionsSet


@dataclass
class Stealth(PieceClaim):
    visible: bool

    def holds(self, position: SabotagePosition) -> bool:
        piece = self.piece(position)
        return piece.is_friend and piece.visible == self.visible

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.stealth(self.name),)

    def state(self, step: Step, true: bool) -> None:
        step.keep(StealthChanged(self.friend(step).name, self.visible == true))

    def follow(self, step: Step, true: bool, by: str) -> None:
        piece = self.piece(step.position)
        if piece.visible and piece.is_commando and piece.on_board:
            stealth.spotted(step, piece)

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.STEALTH_TILE, f"Nothing has {'revealed' if self.visible else 'hidden'} {self.name}."


@dataclass
class Critical(PieceClaim):
    def holds(self, position: SabotagePosition) -> bool:
        return self.piece(position).critical

    def truth(self, position: SabotagePosition) -> Truth:
        return knowledge.critical(position, self.piece(position))

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.critical(self.name), subjects.wounds(self.name))

    def state(self, step: Step, true: bool) -> None:
        wounds = step.options.number("critical.wounds")
        if not true and step.position.is_open(subjects.wounds(self.name)):
            step.rule_out(subjects.wounds(self.name), (str(wounds),))
        else:
            step.keep(WoundsChanged(self.friend(step).name, wounds if true else wounds - 1))
        step.keep(ConditionChanged(self.name, step.position.turn if true else None))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.WOUND_CRITICAL, f"{self.name} has not been wounded."


@dataclass
class Count(PieceClaim):
    """`what` is `wounds`, `actions` or `saved`."""

    what: str
    number: int

    def holds(self, position: SabotagePosition) -> bool:
        return self.number == self._count(position) and (
            self.piece(position).is_friend or self.what != "actions"
        )

    def truth(self, position: SabotagePosition) -> Truth:
        return str(self.number) not in position.ruled_out(self.subjects(position)[0]) and super().truth(
            position
        )

    def observe(self, step: Step, true: bool) -> None:
        subject = self.subjects(step.position)[0]
        if true or self.truth(step.position) is False:
            super().observe(step, true)
            step.settle((presumed(subject),) * true)
        else:
            step.blur(() if step.position.is_open(subject) else (subject,), UNKNOWN_STEP)
            step.rule_out(subject, (str(self.number),))

    def _count(self, position: SabotagePosition) -> int:
        piece = self.piece(position)
        return {"actions": position.actions_of(piece), "wounds": piece.wounds, "saved": piece.saved}[
            self.what
        ]

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        if self.what == "actions":
            return (subjects.actions(self.name), subjects.wounds(self.name), TURN)
        return (subjects.wounds(self.name) if self.what == "wounds" else subjects.saved(self.name),)

    def state(self, step: Step, true: bool) -> None:
        piece = self.friend(step)
        if not true:
            raise Ambiguous(
                f"That leaves the number open. Say what it is, as in “{self.name} {self.what} 1”."
            )
        if self.what == "wounds":
            stated = step.position.actions_of(piece) if piece.spent and not step.position.turn else None
            step.keep(WoundsChanged(self.name, self.number))
            if stated is not None:
                # A set-up that gave his actions first still means them.
                step.keep(ActionsSet(self.name, step.position.actions_a_turn(piece) - self.number - stated))
        elif self.what == "saved":
            step.keep(ActionsSaved(self.name, self.number))
        else:
            step.keep(ActionsSet(self.name, step.position.actions_a_turn(piece) - piece.wounds - self.number))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        rule, noun = {
            "wounds": (base.WOUND_CRITICAL, "wound"),
            "actions": (base.ACTION_POINTS, "action"),
            "saved": (base.ACTION_SAVE, "saved action"),
        }[self.what]
        return rule, f"{self.name} has {how_many(self._count(position), noun)}."


@dataclass
class Has(PieceClaim):
    item: str

    def holds(self, position: SabotagePosition) -> bool:
        return self.item in self.piece(position).items

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.held(self.name, self.item),)

    def state(self, step: Step, true: bool) -> None:
        piece = self.friend(step)
        step.settle(self.subjects(step.position))
        if true:
            if self.item not in piece.items:
                step.keep(ItemGained(self.name, self.item))
            return
        while self.item in piece.items:
            step.keep(ItemLost(self.name, self.item))
        if self.item == UNIFORM and piece.disguised:
            step.keep(UniformChanged(self.name, worn=False))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.EQUIPMENT_HELD, f"{self.name} has never taken or been given the {self.item}."


@dataclass
class Is(PieceClaim):
    kind: str

    def holds(self, position: SabotagePosition) -> bool:
        return Wanted(self.kind).is_kind(self.piece(position).kind)

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.kind(self.name),)

    def state(self, step: Step, true: bool) -> None:
        piece = self.piece(step.position)
        if not piece.is_enemy or self.kind not in ENEMIES or (self.kind == UNKNOWN and not true):
            raise Unreadable("Only an enemy can change its kind: to mp40, mauser, paratrooper or goliath.")
        step.keep(KindChanged(self.name, self.kind if true else UNKNOWN))
        if piece.is_goliath:
            nest.connect(step, piece)

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return SETUP, f"{self.name} came into the game as a {self.piece(position).kind}."


@dataclass
class Active(PieceClaim):
    def holds(self, position: SabotagePosition) -> bool:
        piece = self.piece(position)
        return piece.active and not piece.fate

    def truth(self, position: SabotagePosition) -> Truth:
        piece = self.piece(position)
        return piece.is_goliath and both(
            knowledge.active(position, piece), no(knowledge.gone(position, piece))
        )

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        piece = self.piece(position)
        if not piece.is_goliath:
            return (subjects.kind(self.name),)
        return (subjects.life(self.name) if piece.fate else subjects.active(self.name),)

    def state(self, step: Step, true: bool) -> None:
        piece = self.piece(step.position)
        if not piece.is_goliath or piece.fate:
            raise Unreadable(f"Only a Goliath in play can be active, and {self.name} is not one.")
        if true and knowledge.gone(step.position, piece):
            step.keep(PieceReturned(self.name))
        step.keep(GoliathSwitched(self.name, true))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return (
            GOLIATH_ACTIVATION,
            f"{self.name} is not active: {nest.why_idle(position, self.piece(position))}.",
        )


@dataclass
class Disguised(PieceClaim):
    def holds(self, position: SabotagePosition) -> bool:
        return self.piece(position).disguised

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.uniform(self.name),)

    def state(self, step: Step, true: bool) -> None:
        step.keep(UniformChanged(self.friend(step).name, true))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.STEALTH_UNIFORM, f"{self.name} has not put on a uniform."


@dataclass
class Used(PieceClaim):
    def holds(self, position: SabotagePosition) -> bool:
        return self.piece(position).used

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.used(self.name),)

    def state(self, step: Step, true: bool) -> None:
        if self.piece(step.position).kind != OBJECTIVE:
            raise Unreadable(f"Only an objective can be used, and {self.name} is not one.")
        step.keep(ObjectiveUsed(self.name, true))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.OBJECTIVE_USE, f"No commando has used {self.name}."
