"""What may be done next, in a form that serves `simulate` and a player's taps alike."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.words import Faces
from domain.core.judgement import faces_of


@dataclass(frozen=True)
class Dice:
    """Asks for exactly these dice. The answer is their faces, with None for "don't remember"."""

    prompt: str
    sides: int
    count: int
    needed: int | None = None


@dataclass(frozen=True)
class Pick:
    """Asks for one of several answers, given as value and label. The answer is the value."""

    prompt: str
    answers: Mapping[str, str]
    # The answer that goes without saying, unless the player has pointed at another.
    usual: str = ""


Question = Dice | Pick
# Yields questions, is sent their answers, and returns the whole line.
Dialogue = Generator[Question, Any, str]


@dataclass(frozen=True)
class Choice:
    """One thing to do. `line` tells it from all others; it is the whole line unless there is a dialogue."""

    line: str
    label: str
    # The piece and then the place or piece to tap, by their names in the position; "" for none.
    actor: str = ""
    target: str = ""
    cost: int | None = None
    # The chance of success, where dice decide.
    odds: float | None = None
    dialogue: Callable[[], Dialogue] | None = None
    # The lowest face that succeeds, where dice decide.
    needed: int | None = None
    verb: str = ""
    # Of a move, every place entered, in order.
    route: tuple[str, ...] = ()

    def answer(self, answers: Sequence[Any]) -> Question | str:
        """The next question after these answers or, when there is none, the whole line."""
        if self.dialogue is None:
            return self.line
        dialogue = self.dialogue()
        try:
            question = next(dialogue)
            for answer in answers:
                question = dialogue.send(_checked(question, answer))
        except StopIteration as finished:
            return str(finished.value)
        return question

    def at_random(self, chance: Random) -> str:
        answers: list[Any] = []
        while not isinstance(question := self.answer(answers), str):
            if isinstance(question, Dice):
                answers.append(roll(question, chance))
            else:
                answers.append(chance.choice(list(question.answers)))
        return question


@dataclass(frozen=True)
class Duty:
    """Something that the rules require before play moves on, and the ways to do it."""

    rule: str
    text: str
    choices: tuple[Choice, ...] = ()


def roll(dice: Dice, chance: Random) -> Faces:
    return tuple(chance.choice(faces_of(dice.sides)) for _ in range(dice.count))


def spell_faces(faces: Faces) -> str:
    return " ".join("?" if face is None else str(face) for face in faces)


def odds_of_any(sides: int, count: int, needed: int) -> float:
    """The chance that at least one die shows `needed` or more."""
    return 1 - (sum(face < needed for face in faces_of(sides)) / sides) ** count


def _checked(question: Question, answer: Any) -> Any:
    if isinstance(question, Pick):
        if not isinstance(answer, str) or answer not in question.answers:
            raise Refused(f"That is not an answer to “{question.prompt}”")
        return answer
    possible = faces_of(question.sides)
    if not (
        isinstance(answer, list | tuple)
        and len(answer) == question.count
        and all(face is None or (type(face) is int and face in possible) for face in answer)
    ):
        raise Refused(f"This roll needs {question.count} D{question.sides}.")
    return tuple(answer)
