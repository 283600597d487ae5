"""A player's answers, put to a choice's dialogue."""

from collections.abc import Sequence
from typing import Any

from adjudicator.engine.choices import Choice, Dice, Pick, Question
from adjudicator.engine.errors import Refused


class Answers:
    """`aim` is the piece that was pointed at: it answers the first pick that offers it and is not answered.

    Answers that were given `ahead`, to a forecast, may not suit the questions that are really asked.
    Those that do are kept, and the rest is asked again.
    """

    def __init__(self, given: Sequence[Any], aim: str = "", *, ahead: bool = False) -> None:
        self._aim = aim
        self._ahead = ahead
        self.used: list[Any] = []
        self.left = list(given)

    def converse(self, choice: Choice) -> tuple[Question | str, list[Any]]:
        """The whole line or the first open question, and all the answers that lead to it."""
        answers: list[Any] = []
        while not isinstance(question := choice.answer(answers), str):
            answer = self.pick(question) if isinstance(question, Pick) else self._roll(question)
            if answer is None:
                break
            answers.append(answer)
        return question, answers

    def pick(self, question: Pick) -> Any:
        """None if the player must be asked."""
        for index, answer in enumerate(self.left):
            if isinstance(answer, str) and answer in question.answers:
                return self._take(index)
            if not self._ahead and not question.usual:
                raise Refused(f"That is not an answer to “{question.prompt}”")
            if not self._ahead or not isinstance(answer, str):
                break
        if self._aim in question.answers:
            aim, self._aim = self._aim, ""
            return aim
        self._drop_picks()
        return question.usual or None

    def _roll(self, question: Dice) -> Any:
        self._drop_picks()
        if not self.left:
            return None
        faces = self.left[0]
        if self._ahead and isinstance(faces, list | tuple) and len(faces) != question.count:
            del self.left[0]
            return None
        return self._take(0)

    def _take(self, index: int) -> Any:
        self.used.append(self.left[index])
        del self.left[: index + 1]
        return self.used[-1]

    def _drop_picks(self) -> None:
        while self._ahead and self.left and isinstance(self.left[0], str):
            del self.left[0]
