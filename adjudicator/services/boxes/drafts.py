"""A game that has not started yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.errors import LineError
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.engine.notation.record import Line, Record, read_record
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Report
from adjudicator.engine.ruleset import Ruleset
from adjudicator.services.boxes.box import Box
from adjudicator.services.boxes.files import write_box
from adjudicator.services.games.recording import options_of
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check_record
from domain.core.cards import Card
from domain.core.verdict import Finding
from domain.game.aggregate import Game


@dataclass(frozen=True)
class Draft:
    """`text` holds the set-up lines, and errors count its lines. A `turn` after 1 becomes the first step.

    A `box` adds the equipment and cards that the text does not define itself. Its options are not read.
    """

    game: str
    text: str
    scenario: str = ""
    given: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    players: str = ""
    turn: int = 1
    box: Box | None = None

    @property
    def ruleset(self) -> Ruleset[Any]:
        return ruleset_of(self.game)

    @cached_property
    def report(self) -> Report:
        numbered = enumerate(map(str.strip, split_lines(self.text)), 1)
        lines = [Line(number, line) for number, line in numbered if line]
        if len(lines) > limits.SETUP_LINES:
            message = f"A set-up has at most {limits.SETUP_LINES:,} lines."
            return Report(errors=[LineError(lines[limits.SETUP_LINES].number, message)])
        headers = {"game": self.game, "title": self.title, "players": self.players, "scenario": self.scenario}
        record = Record(
            headers={name: Line(0, " ".join(value.split())) for name, value in headers.items()},
            setup=lines,
            body=[Line(0, f"turn {self.turn}")] if self.turn > 1 else [],
        )
        box = write_box(Box(self.game, lines=self.box.lines)) if self.box else None
        return check_record(record, self.given, box=box)

    def showing(self, position: Any) -> "Draft":
        """With the text of another position. What the box lends stays out of it."""
        lines = self.ruleset.describe(position)
        return replace(self, text="\n".join(self.box.taken_out_of(lines, self.text) if self.box else lines))

    def cards_left_out(self) -> list[Card]:
        """Those of the box whose owners are not on this table."""
        return self.box.unowned(self.ruleset.pieces(self.report.timeline.position(0))) if self.box else []

    def position(self) -> Any:
        """The set-up, as a copy that the caller may change. Raises `UnreadableRecord`."""
        return self.ruleset.model.copy(self.report.timeline.position(0))

    def findings(self) -> tuple[Finding, ...]:
        """What the first turn will be flagged for: set-up rules are judged there."""
        referee = Referee(self.ruleset, self.report.require_readable(), self.position())
        return referee.judge(f"turn {self.turn}").findings


def from_record(text: str) -> Draft:
    """A readable record's set-up, scenario and options."""
    record = read_record(text)
    record.body = []
    report = check_record(record)
    options = report.require_readable()
    position = report.timeline.position(0)
    lines = ruleset_of(report.heading.game).describe(position)
    return Draft(report.heading.game, "\n".join(lines), position.scenario, options.given)


def from_step(game: Game, number: int) -> Draft:
    """The table as it stood after a step, at the start of that turn or, if that had ended, of the next."""
    position = game.position(number)
    lines = ruleset_of(game.heading.game).describe(position)
    given = options_of(game).changed(position.readings).given
    ended = game.timeline.outline[number].text == "end"
    turn = max(1, position.turn + ended)
    return Draft(game.heading.game, "\n".join(lines), position.scenario, given, turn=turn)
