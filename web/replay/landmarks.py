"""The places in a game that a viewer steers by: where turns begin, and the mistakes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from domain.core.mistakes import Mistake
from domain.core.verdict import Verdict, worst
from domain.game.timeline import Outline

# The slider is drawn this many units wide, which also bounds its marks in a game of any length.
SLIDER_UNITS = 400
_MOST_TURN_TICKS = 60


class Landmarks:
    """A mistake counts once, at the step where it was made. What follows from it is no landmark."""

    def __init__(self, outline: Sequence[Outline], mistakes: Sequence[Mistake]) -> None:
        self.last = len(outline) - 1
        steps = enumerate(pairwise(outline), 1)
        self.turns = [number for number, (old, new) in steps if number == 1 or new.turn != old.turn]
        self.mistakes = mistakes
        # By step: the mistakes made there, and the earlier ones because of which it is flagged.
        self.roots: dict[int, list[Mistake]] = {}
        self.origins: dict[int, list[Mistake]] = {}
        for mistake in mistakes:
            self.roots.setdefault(mistake.step, []).append(mistake)
            for number in mistake.later:
                self.origins.setdefault(number, []).append(mistake)
        self._stops = sorted(self.roots)

    def count(self, verdict: str) -> int:
        return sum(mistake.verdict == verdict for mistake in self.mistakes)

    def standing(self, number: int, verdict: Verdict) -> str:
        if number in self.roots:
            return worst(mistake.verdict for mistake in self.roots[number])
        return "follows" if number in self.origins else verdict

    def jumps(self, number: int) -> dict[str, int | None]:
        """Where each control leads from this step; None where it leads nowhere."""
        at_start, at_end = number == 0, number == self.last
        return {
            "first": None if at_start else 0,
            "previous": None if at_start else number - 1,
            "next": None if at_end else number + 1,
            "last": None if at_end else self.last,
            "previous-turn": _before(self.turns, number),
            "next-turn": _after(self.turns, number),
            "previous-flag": _before(self._stops, number),
            "next-flag": _after(self._stops, number),
        }

    def ticks(self) -> dict[str, list[int]]:
        """The slider's marks, by kind."""
        turns = self.turns if len(self.turns) <= _MOST_TURN_TICKS else []
        kinds = {"turn": turns}
        for verdict in (Verdict.DOUBTFUL, Verdict.ILLEGAL):
            kinds[verdict] = [mistake.step for mistake in self.mistakes if mistake.verdict is verdict]
        return {
            kind: sorted({round(number * SLIDER_UNITS / max(self.last, 1)) for number in numbers})
            for kind, numbers in kinds.items()
        }


def _before(numbers: Sequence[int], number: int) -> int | None:
    index = bisect_left(numbers, number)
    return numbers[index - 1] if index else None


def _after(numbers: Sequence[int], number: int) -> int | None:
    index = bisect_right(numbers, number)
    return numbers[index] if index < len(numbers) else None
