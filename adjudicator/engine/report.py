"""The outcome of checking a record, and its JSON form."""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from adjudicator.engine.errors import LineError, UnreadableRecord
from adjudicator.engine.options import Options
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.mistakes import Mistake, find_mistakes
from domain.core.position import Position
from domain.core.verdict import Verdict
from domain.game.heading import Heading
from domain.game.step import SETUP_ID, LoggedStep, step_id
from domain.game.timeline import Timeline


@dataclass(frozen=True)
class Expectation:
    line: int
    text: str
    holds: bool


@dataclass
class Report:
    """With any `errors` the record was refused, and the rest is empty."""

    heading: Heading = field(default_factory=lambda: Heading(""))
    options: Options | None = None
    setup: Judgement[Fact] = field(default_factory=lambda: Judgement(""))
    # Step N is `steps[N - 1]`, and stands on line `lines[N - 1]`.
    steps: list[Judgement[Fact]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    margins: dict[int, list[str]] = field(default_factory=dict)
    expectations: list[Expectation] = field(default_factory=list)
    errors: list[LineError] = field(default_factory=list)
    result: str = ""

    @property
    def exit_status(self) -> int:
        if self.errors:
            return 2
        illegal = any(step.verdict is Verdict.ILLEGAL for step in self.steps)
        return int(illegal or not all(expectation.holds for expectation in self.expectations))

    @cached_property
    def timeline(self) -> Timeline:
        self.require_readable()
        steps = [LoggedStep(SETUP_ID, self.setup.text, self.setup)]
        for number, judgement in enumerate(self.steps, 1):
            margin, line = tuple(self.margins.get(number, ())), self.lines[number - 1]
            steps.append(LoggedStep(step_id(number), judgement.text, judgement, margin, source_line=line))
        return Timeline.of(self.heading.game, steps)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        flagged = (
            number for number in range(len(self.steps), 0, -1) if self.steps[number - 1].verdict.flagged
        )
        return find_mistakes((self.setup, *self.steps[: next(flagged, 0)]))

    def require_readable(self) -> Options:
        """Raises `UnreadableRecord` for a refused record; else gives the options that it was judged by."""
        if self.errors or self.options is None:
            raise UnreadableRecord(self.errors)
        return self.options

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.heading.game,
            "title": self.heading.title,
            "result": self.result or None,
            "steps": [
                step_json(number, line, judgement)
                for number, (line, judgement) in enumerate(zip(self.lines, self.steps, strict=True), 1)
            ],
            "mistakes": [vars(mistake) for mistake in self.mistakes],
            "expectations": [vars(expectation) for expectation in self.expectations],
            "errors": [vars(error) for error in self.errors],
        }


def step_json(number: int, line: int | None, judgement: Judgement[Fact]) -> dict[str, Any]:
    return {
        "step": number,
        "line": line,
        "text": judgement.text,
        "turn": judgement.turn,
        "phase": judgement.phase,
        "verdict": judgement.verdict.value,
        "card": judgement.card or None,
        "unheld": list(judgement.unheld),
        "findings": [
            {"rule": f.rule, "authority": f.authority.value, "message": f.message, "options": list(f.options)}
            for f in judgement.findings
        ],
        "effects": [
            {
                "rule": fact.rule,
                "text": fact.text,
                "authority": fact.authority and fact.authority.value,
                "options": list(fact.options),
            }
            for fact in judgement.effects
        ],
        "rolls": [
            {
                "purpose": roll.purpose,
                "sides": roll.sides,
                "faces": list(roll.faces),
                "needed": roll.needed,
                "hits": roll.hits,
                "reroll": roll.reroll,
            }
            for roll in judgement.rolls
        ],
    }


_PLAIN = {str, int, bool, type(None)}


def position_json(position: Position) -> dict[str, Any]:
    """A position as plain data, with every field present, and without the latest step's facts."""
    return {name: _plain(value) for name, value in asdict(position).items() if name != "latest"}


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, dict):
        return {str(key): item if type(item) in _PLAIN else _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if type(item) in _PLAIN else _plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value
