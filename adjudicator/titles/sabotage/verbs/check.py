"""Scout check roll 5 3"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from adjudicator.engine import limits
from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, odds_of_any, spell_faces
from adjudicator.engine.common_rules import FORGOTTEN, UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.titles.sabotage import actions, dice, knowledge, omissions, reaction, stealth, unrecorded
from adjudicator.titles.sabotage.base_rules import STEALTH_CHECK, STEALTH_UNIFORM
from adjudicator.titles.sabotage.dice import WHOLE_ROLL
from adjudicator.titles.sabotage.terms import ASSUMED, COMMANDO_SIDE, D6, Step, how_many
from adjudicator.titles.sabotage.verbs.action import Action
from domain.core.judgement import Roll
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import StealthChanged
from domain.titles.sabotage.position import MOVEMENT, Check, Piece, Tile
from domain.titles.sabotage.turn_facts import CheckClosed

_FAILS_ON = "stealth.fails-on"


@dataclass
class StealthCheck(Action):
    word = "check"
    price = 0

    faces: Faces = ()
    outcome: str | None = None

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        if actor.name not in step.position.checks:
            # The enemy may have come to him.
            unrecorded.pass_to(step, MOVEMENT)
        return cls(actor, dice.read_faces(step, words), words.accept("passed", "failed"))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        return () if target else (cls(actor),)

    def offer(self, step: Step) -> Choice:
        name = self.commando.name
        owed = step.position.checks.get(name)
        count, needed = max(_dice(step, owed), 1) if owed else 1, step.options.number(_FAILS_ON) + 1
        choice = self.choice(step, "check", f"{name}: stealth check")
        ask = partial(_ask, choice.line, count, needed)
        return replace(choice, odds=odds_of_any(D6, 1, needed) ** count, needed=needed, dialogue=ask)

    def checks(self, step: Step) -> None:
        """It is no action, and passes over nobody else's check."""
        omissions.check_reactions(step)
        if self.stated_cost is not None:
            self.check_cost(step)
        self.check(step, step.position.tile_of(self.commando))

    def check(self, step: Step, here: Tile) -> None:
        position, commando = step.position, self.commando
        name, owed = commando.name, position.checks.get(commando.name)
        seen = knowledge.visible(position, commando)
        if (owed and owed.unsure) or (
            not owed and seen is not True and (commando.maybe_at or knowledge.unseen_on(position, here.name))
        ):
            step.unchecked(
                UNKNOWN_STEP, f"The record does not show whom {name} met, or whether he was stealthy."
            )
        elif not owed:
            causes = (subjects.stealth(name) if seen else subjects.check(name),)
            if commando.disguised and not seen:
                step.flag(STEALTH_UNIFORM, f"{name} is in uniform and makes no checks.", causes=causes)
            why = "is already visible" if seen is True else "has met no new enemy"
            step.flag(
                STEALTH_CHECK, f"{name} {why}, so he has no dice to roll.", causes=causes, clause=ASSUMED
            )

    def effects(self, step: Step) -> None:
        omissions.close_reactions(step)
        if self.stated_cost is not None:
            actions.pay(step, self.commando, self.cost)
        self.carry_out(step, step.position.tile_of(self.commando))

    def carry_out(self, step: Step, here: Tile) -> None:
        position, commando = step.position, self.commando
        owed = position.checks.get(commando.name)
        self._count_dice(step, owed)
        if owed:
            step.keep(CheckClosed(commando.name))
        if self._fails(step, owed):
            stealth.spotted(step, commando)
            if owed and owed.entering:
                reaction.provoke(step, commando, here, revealed=True)

    def _count_dice(self, step: Step, owed: Check | None) -> None:
        name, faces = self.commando.name, self.faces
        if faces:
            step.roll(
                Roll("stealth check", D6, faces, step.options.number(_FAILS_ON) + 1, name, COMMANDO_SIDE)
            )
        if None in faces:
            step.unchecked(FORGOTTEN, f"Nobody remembers all the dice of {name}'s check.")
        if (
            owed
            and faces != WHOLE_ROLL
            and len(faces) != (due := _dice(step, owed))
            and not (owed.unsure and len(faces) > due)
        ):
            rolls = f"should roll {how_many(due, 'die', 'dice')}, not {len(faces)}"
            message = f"{name} has met {listing(owed.enemies)} and {rolls}."
            step.flag(STEALTH_CHECK, message, number="stealth.dice")

    def _fails(self, step: Step, owed: Check | None) -> bool:
        """Apply the dice, or the outcome that the line states. True if he turns visible."""
        commando, faces, outcome = self.commando, self.faces, self.outcome
        name, causes = commando.name, (subjects.check(commando.name),) if owed else ()
        low = [face for face in faces if face is not None and face <= step.options.number(_FAILS_ON)]
        rolled = "failed" if low else None if None in faces or not faces else "passed"
        if outcome and rolled and outcome != rolled:
            step.flag(STEALTH_CHECK, f"With those dice {name} {rolled} his check.", number=_FAILS_ON)
        if knowledge.visible(step.position, commando) is True:
            return False
        if (outcome or rolled) == "passed" and owed:
            step.settle(owed.hanging)
        if outcome == "failed":
            step.enact(StealthChanged(name, visible=True), STEALTH_CHECK, f"{name} fails his check.", causes)
        elif outcome == "passed" and rolled != outcome:
            step.enact(
                Unchanged((subjects.stealth(name),)), STEALTH_CHECK, f"{name} passes his check.", causes
            )
        elif low:
            reason = f"his check shows a {low[0]}"
            return bool(stealth.reveal(step, commando, STEALTH_CHECK, reason, causes, number=_FAILS_ON))
        elif rolled:
            stealth.stays(step, commando, STEALTH_CHECK, "he passes his check", causes, number=_FAILS_ON)
            # A die that only just passes does so by our assumption.
            narrowly = step.options.number(_FAILS_ON) + 1 in faces and _FAILS_ON not in step.options.given
            if narrowly and knowledge.visible(step.position, commando) is False:
                step.settle((subjects.stealth(name),), _FAILS_ON)
        elif faces:
            stealth.may_be_spotted(step, commando, STEALTH_CHECK, f"Nobody remembers whether {name} passed.")
        return outcome == "failed"


def _dice(step: Step, owed: Check) -> int:
    return len(owed.enemies) * step.options.number("stealth.dice")


def _ask(line: str, count: int, needed: int) -> Dialogue:
    if count > limits.DICE:
        faces: Faces = (None,)
    else:
        faces = yield Dice(
            f"Roll the stealth check: every die must show {needed} or more.", D6, count, needed
        )
    line = f"{line} roll {spell_faces(faces)}"
    if None in faces and all(face is None or face >= needed for face in faces):
        outcome = yield Pick("How did the check go?", {"passed": "Passed", "failed": "Failed"})
        return f"{line} {outcome}"
    return line
