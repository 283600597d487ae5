"""The steps of one revision of a game, and the position after any of them. No rule runs here."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any

import msgspec

from domain.core.facts import Fact
from domain.core.mistakes import Mistake, find_mistakes
from domain.core.verdict import FLAGGED, Verdict
from domain.game.step import LoggedStep
from domain.titles import any_fact, model_of

STEPS_PER_CHECKPOINT = 32
_STEPS_WORTH_FREEZING = 2


class Outline(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a list of steps shows, known without decoding the step."""

    id: str
    text: str
    verdict: Verdict
    turn: int
    phase: str


@cache
def _step_decoder() -> msgspec.msgpack.Decoder[LoggedStep[Fact]]:
    return msgspec.msgpack.Decoder(LoggedStep[any_fact()])  # type: ignore[misc]


class Timeline(msgspec.Struct, dict=True):
    """Step 0 is the set-up. Whoever did not just make or `copy` a timeline only reads it."""

    game: str
    outline: list[Outline] = []
    # A step is bytes when it came from a snapshot and nobody has looked at it yet.
    steps: list[Any] = []
    # Frozen positions by step number, made as they are needed.
    checkpoints: dict[int, bytes] = {}

    @classmethod
    def of(cls, game: str, steps: Iterable[LoggedStep[Fact]]) -> "Timeline":
        timeline = cls(game)
        for step in steps:
            timeline.insert(len(timeline.steps), step)
        return timeline

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @cached_property
    def _newest(self) -> list[tuple[int, bytes]]:
        """One more checkpoint, at what was lately the last step, where play goes on. Never stored."""
        return []

    @cached_property
    def _mistakes(self) -> dict[int, list[Mistake]]:
        """By the latest flagged step, since legal play adds none. Never stored."""
        return {}

    def __iter__(self) -> Iterator[LoggedStep[Fact]]:
        return map(self.step, range(len(self.steps)))

    def step(self, number: int) -> LoggedStep[Fact]:
        if not 0 <= number < len(self.steps):
            raise self._lacks(number)
        step: LoggedStep[Fact] | bytes = self.steps[number]
        if isinstance(step, bytes):
            step = self.steps[number] = _step_decoder().decode(step)
        return step

    def flagged(self) -> list[int]:
        """The numbers of the illegal and doubtful steps."""
        return [number for number, step in enumerate(self.outline) if step.verdict in FLAGGED]

    def mistakes(self) -> list[Mistake]:
        """The caller only reads them."""
        latest = max(self.flagged(), default=-1)
        if (found := self._mistakes.get(latest)) is None:
            found = find_mistakes(self.step(number).judgement for number in range(latest + 1))
            self._mistakes.clear()
            self._mistakes[latest] = found
        return found

    def number_of(self, step_id: str) -> int | None:
        """None for a step that was retracted, or never was."""
        for number in range(self.last, -1, -1):
            if self.outline[number].id == step_id:
                return number
        return None

    def position(self, number: int) -> Any:
        """The position after this step, which is the caller's to keep or change."""
        if not 0 <= number < len(self.steps):
            raise self._lacks(number)
        model = model_of(self.game)
        start = number - number % STEPS_PER_CHECKPOINT
        while start >= 0 and start not in self.checkpoints:
            start -= STEPS_PER_CHECKPOINT
        frozen = self.checkpoints.get(start)
        start, frozen = next((each for each in self._newest[:] if start < each[0] <= number), (start, frozen))
        position = model.thaw(frozen) if frozen else model.empty()
        for passed in range(max(start + 1, 0), number + 1):
            self.step(passed).judgement.apply(position)
            if passed % STEPS_PER_CHECKPOINT == 0:
                self.checkpoints[passed] = model.freeze(position)
        # Not for a short game, which is cheap to replay and often read only once, for a list.
        if number == self.last and 0 < start < number - _STEPS_WORTH_FREEZING:
            self._newest[:] = [(number, model.freeze(position))]
        return position

    def copy(self, through: int | None = None) -> "Timeline":
        """A timeline that can be changed, ending at step `through` if that is given."""
        if through is None:
            whole = Timeline(self.game, self.outline.copy(), self.steps.copy(), self.checkpoints.copy())
            whole._newest[:] = self._newest
            whole._mistakes.update(self._mistakes.copy())
            return whole
        kept = {number: frozen for number, frozen in self.checkpoints.copy().items() if number <= through}
        return Timeline(self.game, self.outline[: through + 1], self.steps[: through + 1], kept)

    def packed(self) -> "Timeline":
        """The form that a snapshot keeps: every checkpoint made, and each step decoded only on demand."""
        self.position(self.last)
        encode = msgspec.msgpack.Encoder().encode
        steps = [step if isinstance(step, bytes) else encode(step) for step in self.steps]
        return Timeline(self.game, self.outline, steps, self.checkpoints.copy())

    def insert(self, number: int, step: LoggedStep[Fact]) -> None:
        if number < len(self.steps):
            self._forget_from(number)
        self.steps.insert(number, step)
        self.outline.insert(number, _outline(step))

    def replace(self, number: int, step: LoggedStep[Fact]) -> None:
        self._forget_from(number)
        self.steps[number] = step
        self.outline[number] = _outline(step)

    def remove(self, number: int) -> None:
        self._forget_from(number)
        del self.steps[number], self.outline[number]

    def _forget_from(self, number: int) -> None:
        self._newest.clear()
        self._mistakes.clear()
        # Checkpoints are made in order, so the newest is last.
        while self.checkpoints and next(reversed(self.checkpoints)) >= number:
            self.checkpoints.popitem()

    def _lacks(self, number: int) -> IndexError:
        return IndexError(f"There is no step {number}: this game has {self.last}.")


def _outline(step: LoggedStep[Fact]) -> Outline:
    judgement = step.judgement
    return Outline(step.id, judgement.text, judgement.verdict, judgement.turn, judgement.phase)
