"""What every line of a commando shares: his right to act, its cost, and how it is offered."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Self

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import actions, equipment, knowledge, omissions, whereabouts
from adjudicator.titles.sabotage.base_rules import ACTION_COST, ACTION_POINTS, MOVE_ENTER, WOUND_CRITICAL
from adjudicator.titles.sabotage.terms import Step, how_many
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, SabotagePosition, Tile


@dataclass
class Action(Verb[SabotagePosition]):
    """A subclass gives `check` and `carry_out`. `here` has no name if he is on no tile that we know."""

    # In actions, or the option that assumes it.
    price: ClassVar[int | str] = 1
    # Whether he may do it from off the board, and whether it matters where he is.
    enters: ClassVar[bool] = False
    local: ClassVar[bool] = True
    # Whether it turns on where the enemy is, who may have moved before he spent a saved action.
    meets_enemy: ClassVar[bool] = False

    commando: Piece
    stated_cost: int | None = field(default=None, kw_only=True)

    @abstractmethod
    def check(self, step: Step, here: Tile) -> None: ...

    @abstractmethod
    def carry_out(self, step: Step, here: Tile) -> None: ...

    def usual_cost(self, step: Step) -> int | str:
        return self.price

    def cost(self, step: Step) -> tuple[int, str]:
        """In actions, and the option that assumes it, or ""."""
        if self.stated_cost is not None:
            return self.stated_cost, ""
        if step.hand and (by_card := self.cost_by_card(step)) is not None:
            return by_card, ""
        usual = self.usual_cost(step)
        return (step.options.number(usual), usual) if isinstance(usual, str) else (usual, "")

    def cost_by_card(self, step: Step) -> int | None:
        return step.cost(self.word)

    def prepare(self, step: Step) -> None:
        whereabouts.put_back(step, self.commando)

    def checks(self, step: Step) -> None:
        position, commando = step.position, self.commando
        name = commando.name
        omissions.check(step)
        if commando.maybe_at and self.local:
            step.unchecked(UNKNOWN_STEP, f"The record does not show where {name} was.")
        elif not (commando.tile or commando.maybe_at or self.enters):
            message = f"{name} has not entered play: he must move onto a trap door first."
            step.flag(MOVE_ENTER, message, causes=(subjects.place(name),))
        if critical := knowledge.critical(position, commando):
            message, causes = f"{name} is in critical condition and cannot act.", (subjects.critical(name),)
            step.flag(WOUND_CRITICAL, message, given=critical, then="he could not act", causes=causes)
        self.check_cost(step)
        self.check(step, position.tile_of(commando))

    def check_cost(self, step: Step) -> None:
        if self.stated_cost is not None and self.stated_cost != self.cost_by_card(step):
            step.unchecked(
                ACTION_COST, f"The line says that this cost {how_many(self.stated_cost, 'action')}."
            )
        actions.check_cost(step, self.commando, *self.cost(step))

    def effects(self, step: Step) -> None:
        position, commando = step.position, self.commando
        omissions.close(step)
        if position.unknown and position.is_open(subjects.critical(commando.name)):
            step.settle((subjects.critical(commando.name),))
        spending = actions.pay(step, commando, self.cost)
        self.carry_out(step, position.tile_of(commando))
        # He pays first, but the deed is told first.
        if spending:
            step.enact(Unchanged((subjects.actions(commando.name),)), ACTION_POINTS, spending)

    def choice(self, step: Step, words: str, label: str, target: str = "") -> Choice:
        name = self.commando.name
        return Choice(f"{spell(name)} {words}", label, name, target, self.cost(step)[0])


class Solo(Action):
    """An action that takes no words after its verb, and is aimed at nothing."""

    label: ClassVar[str]
    # What its line must go on with.
    noun: ClassVar[str] = ""

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        if cls.noun:
            words.keyword((cls.noun,), f"“{cls.noun}”")
        return cls(actor)

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        if not target and (not cls.noun or cls.noun in equipment.at_hand(step, actor)):
            yield cls(actor)

    def offer(self, step: Step) -> Choice:
        return self.choice(step, f"{self.word} {self.noun}".strip(), self.label)


@dataclass
class OnPiece(Action):
    """An action on another piece, which is tapped as its target."""

    # With `{}` for the piece.
    label: ClassVar[str]

    other: Piece

    @staticmethod
    @abstractmethod
    def suits(piece: Piece) -> bool: ...

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        return [name for name, piece in step.position.pieces.items() if cls.suits(piece)]

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        if (other := step.position.pieces.get(target)) and cls.suits(other):
            yield cls(actor, other)

    def offer(self, step: Step) -> Choice:
        name = self.other.name
        return self.choice(step, f"{self.word} {spell(name)}", self.label.format(name), name)

    def take_as_there(self, step: Step, piece: Piece) -> None:
        """The two share a tile, if they can: the one that the record knows."""
        whereabouts.find(step, piece, self.commando.tile)
        if self.commando.maybe_at and (
            tile := piece.tile or (len(piece.maybe_at) == 1 and piece.maybe_at[0])
        ):
            step.unchecked(UNKNOWN_STEP, f"If {self.commando.name} was not on {tile}, he could not do this.")
            whereabouts.find(step, self.commando, tile)
            whereabouts.find(step, piece, tile)

    def check_there(self, step: Step, piece: Piece, here: Tile, rule: Rule, message: str) -> None:
        if not self.commando.maybe_at and (absent := no(knowledge.stands(step.position, piece, here.name))):
            causes = (subjects.life(piece.name) if piece.fate else subjects.place(piece.name),)
            step.flag(rule, message, given=absent, then="he could not do this", causes=causes)
