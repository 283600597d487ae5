"""The steps of a record as they are drafted, and the game that they make."""

from typing import Any

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import quote
from adjudicator.engine.phrasing import Dialect, Reading, Table
from adjudicator.engine.referee import Referee

_RECENT = 12
_LAST_TURN = 999


class Transcript:
    def __init__(self, referee: Referee, dialect: Dialect[Any]) -> None:
        self.referee, self.dialect, self.markers = referee, dialect, dialect.markers
        self._last_seen = dict(dialect.whereabouts(referee.position))
        self.lines: list[str] = []
        # The comment that goes above the next line.
        self.comment = ""
        self._recent: list[str] = []
        # Notes that wait for the first turn.
        self._early: list[str] = []
        self._open_turn()

    @property
    def turn(self) -> int:
        return int(self.referee.position.turn)

    @property
    def table(self) -> Table[Any]:
        referee = self.referee
        if not self.turn:
            referee = referee.fork()
            referee.judge("turn 1")
        return Table(referee, self._this_turn, self._last_seen)

    def begin(self, number: int) -> None:
        if not self.turn < number <= _LAST_TURN:
            return
        self._open_turn()
        self.lines.append("")
        early, self._early = self._early, []
        for line in (f"turn {number}", *early):
            self._judge(line)

    def play(self, reading: Reading) -> None:
        for line in reading:
            if not self.turn and line.startswith(("note ", "gap")):
                self._early.append(line)
                continue
            self.begin(self.turn or 1)
            self.write_comment()
            self._judge(line)

    def write_comment(self) -> None:
        if self.comment and self.turn:
            self.lines.append(f"# {self.comment}")
        self.comment = ""

    def has_told(self, reading: Reading) -> bool:
        """Whether the same piece has lately done the same."""
        return any(line.split()[:3] == old.split()[:3] for line in reading for old in self._recent)

    def _open_turn(self) -> None:
        self._at_start, self._start = self.referee.fork(), len(self.lines)
        self._this_turn: list[str] = []

    def _judge(self, line: str) -> None:
        if any(each in self.markers for each in self._this_turn):
            self._drop_markers(line)
        self.referee.judge(line)
        self._last_seen |= self.dialect.whereabouts(self.referee.position)
        self.lines.append(line)
        self._this_turn.append(line)
        self._recent = [*self._recent[-_RECENT:], line]

    def _drop_markers(self, line: str) -> None:
        """Notes are not written in the order of play, so a marker must not make a mistake of a later line."""
        if not (broken := Table(self.referee).broken((line,))):
            return
        referee, kept = self._at_start.fork(), [each for each in self._this_turn if each not in self.markers]
        try:
            for each in kept:
                referee.judge(each)
        except Unreadable:
            return
        without = Table(referee).broken((line,))
        if without is not None and len(without) < len(broken):
            self.referee, self._this_turn = referee, kept
            written = self.lines[self._start :]
            self.lines[self._start :] = [
                f"note {quote(each)}" if each in self.markers else each for each in written
            ]
