"""The steps of a record as they are drafted, and the game that they make."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from adjudicator.analysis.notes.hindsight import Entry, Source, as_note, reconsidered
from adjudicator.analysis.notes.phrase import Left
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.quoting import QUOTE_MARK
from adjudicator.engine.notation.spelling import quote
from adjudicator.engine.phrasing import Dialect, Reading, Table
from adjudicator.engine.referee import Referee

_RECENT = 12
_LAST_TURN = 999
# A longer turn is left in the order in which it was written.
_MOST_REARRANGED = 60
# Comments on a turn's line, until a player has looked at it.
GUESSED = "The notes do not say where this turn begins, so this is a guess."
SKIPPED = "The notes skip a turn before this one, so lines above may be in the wrong turn."


class Transcript:
    """Notes are not written in the order of play, so their order alone must not make a mistake."""

    def __init__(self, referee: Referee, dialect: Dialect[Any]) -> None:
        self.referee, self.dialect = referee, dialect
        # The notes from which the next lines are made.
        self.comment = ""
        self._done: list[Entry] = []
        self._entries: list[Entry] = []
        self._at_set_up, self._at_start = referee.fork(), referee.fork()
        self._last_seen = dict(dialect.whereabouts(referee.position))
        self._recent: list[str] = []
        # Notes that wait for the first turn.
        self._early: list[Entry] = []
        # The turn that the next action opens, if it is not under way.
        self.due = 1

    @property
    def turn(self) -> int:
        return int(self.referee.position.turn)

    @property
    def table(self) -> Table[Any]:
        table = Table[Any](self.referee, _steps(self._entries[-_MOST_REARRANGED:]), self._last_seen)
        return table if self.turn >= self.due else table.after((f"turn {self.due}",))

    def begin(self, number: int, *, guessed: bool = False) -> None:
        if self.turn < number <= _LAST_TURN:
            remark = GUESSED if guessed else SKIPPED if 0 < self.turn < number - 1 else ""
            self._close_turn()
            early, self._early = self._early, []
            for entry in (Entry(f"turn {number}{f' # {remark}' * bool(remark)}"), *early):
                self._judge(entry)

    def play(self, reading: Reading, source: Source | None = None) -> None:
        for line in reading:
            if not line.startswith(("note ", "gap")):
                self.begin(self.due)
            try:
                self._add(Entry(line, self.comment, source=source))
            except Unreadable:
                # It fitted before the line above put the turn in another order.
                self.play((f"note {quote(line)}", "gap"))

    def leave(self, source: Source) -> None:
        for entry in as_note(source, self.comment):
            self._add(entry)

    def end(self, number: int) -> None:
        self.due = max(self.due, min(number + 1, _LAST_TURN))

    def make_room(self, reading: Reading) -> None:
        """Where notes do not mark it, a turn ends when it cannot hold an action that the next one can."""
        table, following = self.table, self.turn + 1
        if self.turn >= self.due and table.broken(reading):
            later = table.broken((f"turn {following}", *reading))
            if later is not None and len(later) < len(table.broken(reading) or ()):
                self.begin(following, guessed=True)

    def has_left(self, actor: str) -> bool:
        """Whether he has acted in this turn, and somebody else since."""
        actors = [entry.actor for entry in self._entries if entry.actor]
        return actor in actors and actors[-1] != actor

    def write_comment(self, comment: str) -> None:
        if self.turn:
            self._entries.append(Entry("", comment))

    def has_told(self, reading: Reading) -> bool:
        """Whether the same piece has lately done the same."""
        return any(line.split()[:3] == old.split()[:3] for line in reading for old in self._recent)

    def finish(self) -> tuple[list[str], tuple[Left, ...]]:
        """The record's lines from its first turn on, and the words that stayed notes."""
        self.begin(1)
        self._close_turn()
        entries = reconsidered(self._done, self._at_set_up, self.dialect)
        lines: list[str] = []
        above = ""
        for line, comment, *_ in entries:
            # A blank line parts a line with no notes from the notes above.
            heading = [f"{QUOTE_MARK} {comment}"] if comment else [""]
            lines += heading * (comment != above or line.startswith("turn ")) + [line] * bool(line)
            above = comment
        return lines, tuple(each.source.left for each in entries if each.source and not each.source.is_weak)

    def _add(self, entry: Entry) -> None:
        if self.turn:
            self._judge(entry)
        else:
            self._early.append(entry._replace(comment=""))

    def _judge(self, entry: Entry) -> None:
        judged = self.referee.judge(entry.line)
        self._entries.append(entry._replace(actor=judged.actor))
        self._recent = [*self._recent[-_RECENT:], entry.line]
        if judged.verdict.flagged and len(self._entries) <= _MOST_REARRANGED:
            self._adopt(self._with_openers_first(), self._without_markers())
        self._last_seen |= self.dialect.whereabouts(self.referee.position)

    def _close_turn(self) -> None:
        while self.dialect.in_any_order and self._adopt(*self._reorderings(), alike=True):
            pass
        self._done += self._entries
        self._entries, self._at_start = [], self.referee.fork()

    def _adopt(self, *others: list[Entry], alike: bool = False) -> bool:
        """Takes the first of these orders that breaks fewer rules. `alike`: and leaves all where they are."""
        start = Table[Any](self._at_start)
        others = tuple(each for each in others if each != self._entries)
        if not others or not (before := start.broken(_steps(self._entries))):
            return False
        for entries in others:
            broken = start.broken(_steps(entries))
            if broken is not None and len(broken) < len(before):
                referee = start.after(_steps(entries)).referee
                if not alike or self._standing(referee) == self._standing(self.referee):
                    self.referee, self._entries = referee, entries
                    return True
        return False

    def _standing(self, referee: Referee) -> list[str]:
        places = self.dialect.whereabouts(referee.position)
        return [places.get(name, "") for name in sorted(self.dialect.actors(referee.position))]

    def _with_openers_first(self) -> list[Entry]:
        verbs = ("turn", *self.dialect.openers)

        def rank(entry: Entry) -> int:
            return next((at for at, verb in enumerate(verbs) if verb in entry.line.split()[:2]), len(verbs))

        return sorted(self._entries, key=rank)

    def _without_markers(self) -> list[Entry]:
        kept: list[Entry] = []
        for entry in self._entries:
            note = entry._replace(line=f"note {quote(entry.comment or entry.line)}", source=None)
            if entry.line not in self.dialect.markers:
                kept.append(entry)
            elif note not in kept:
                kept.append(note)
        return kept

    def _reorderings(self) -> Iterator[list[Entry]]:
        """The turn with one actor's lines before an earlier actor's, but not across an enemy's line."""
        if len(self._entries) > _MOST_REARRANGED:
            return
        actors, owners = self.dialect.actors(self.referee.position), [""]
        for entry in self._entries:
            aside = not entry.line or entry.line.startswith(("note ", "set "))
            owners.append(owners[-1] if aside else entry.actor if entry.actor in actors else "")
        grouped = groupby(zip(owners[1:], self._entries, strict=True), lambda pair: pair[0])
        runs = [(owner, [entry for _, entry in run]) for owner, run in grouped]
        for late, (owner, _) in enumerate(runs):
            for early in reversed(range(late)):
                if not owner or runs[early][0] in ("", owner):
                    break
                order = [*runs[:early], runs[late], *runs[early:late], *runs[late + 1 :]]
                yield [entry for _, run in order for entry in run]


def _steps(entries: list[Entry]) -> Reading:
    return tuple(entry.line for entry in entries if entry.line)
