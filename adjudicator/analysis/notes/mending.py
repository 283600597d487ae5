"""A record that is being mended: its lines beside their notes, and the doubtful ones with their readings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice, takewhile
from textwrap import shorten
from typing import Any, NamedTuple

from adjudicator.analysis.notes.choosing import denies_the_result, joined, offers
from adjudicator.analysis.notes.drafting import dialect_of
from adjudicator.analysis.notes.hindsight import PERHAPS, UNCLEAR
from adjudicator.analysis.notes.moods import MAYBE
from adjudicator.analysis.notes.passages import Passage
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.reading import Reader
from adjudicator.analysis.notes.transcript import GUESSED, SKIPPED
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.engine.notation.quoting import QUOTE_MARK
from adjudicator.engine.notation.record import read_record
from adjudicator.engine.notation.spelling import fold, quote, tokenise
from adjudicator.engine.notation.words import Words
from adjudicator.engine.phrasing import Kind, Reading, Table, Token
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Report
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.core.facts import Fact, ResultReached
from domain.core.judgement import Judgement

# The comment with which a player settles a note.
REMARK = "only a remark"
_ROUNDS = 4
_OFFERED = 40
_READINGS = 6
_QUOTED = 70


class Mend(NamedTuple):
    """A button: these lines take the place of the doubtful ones."""

    label: str
    lines: Reading
    # Where it replaces others than those: the first line, and how many.
    span: tuple[int, int] | None = None


@dataclass(frozen=True)
class Doubt:
    """`count` lines from `line` on; with none, the mend goes in before that line."""

    line: int
    count: int
    words: str
    message: str
    mends: tuple[Mend, ...] = ()
    # The record cannot be stored while it stands.
    refused: bool = False


class Row(NamedTuple):
    line: int
    text: str
    # None for a line that cannot be read, and for an `expect`.
    judgement: Judgement[Fact] | None


class Group(NamedTuple):
    """A line of the notes, and the lines made from it."""

    notes: str
    rows: list[Row]


def is_notes(text: str) -> bool:
    """Whether a text is loose notes, rather than a record with a few slips."""
    record, errors = read_record(text), check(text).errors
    if not errors or record.events:
        return False
    if "game" not in record.headers or not record.body:
        return True
    wrong, steps = (
        {error.line for error in errors},
        [line for line in record.body if not line.text.startswith("#")],
    )
    if any(line.number in wrong for line in (*record.headers.values(), *record.options)):
        return False
    remembered = any(fold(line.text).replace(" ", "") == "log=memory" for line in record.options)
    # Notes that head their first turns in some other way look like a set-up with many bad lines.
    return len(wrong) > 1 and len(wrong) * (2 if remembered else 3) > len(steps)


class Mending:
    def __init__(self, text: str, last: int | None = None) -> None:
        """Steps below the line `last` are left out."""
        self.lines = split_lines(text)
        self.record = read_record(text)
        if last is not None and self.record.body:
            self.lines = self.lines[: max(last, self.record.body[0].number - 1)]
            text = "\n".join(self.lines)
        self.report: Report = check(text)
        self.errors = {error.line: error.message for error in reversed(self.report.errors)}
        # What can be read is judged without the rest, so that there is a board to look at.
        kept = list(self.lines)
        for _ in range(_ROUNDS):
            if not self.report.errors or "game" not in self.record.headers:
                break
            for error in self.report.errors:
                if 0 < error.line <= len(kept):
                    kept[error.line - 1] = "turn 1" if self._opens_play(error.line) else ""
            self.report = check("\n".join(kept))

    def _opens_play(self, line: int) -> bool:
        return bool(self.record.body) and self.record.body[0].number == line

    @property
    def game(self) -> str:
        """ "" if not even the set-up can be read."""
        return self.report.heading.game

    @property
    def lacks_lines(self) -> bool:
        return bool(self.game) and any(self._missing())

    def step_at(self, line: int) -> int:
        """The latest step on or above a line."""
        return sum(number <= line for number in self.report.lines)

    def referee_before(self, line: int) -> Referee:
        ruleset = ruleset_of(self.game)
        position = ruleset.model.copy(self.report.timeline.position(self.step_at(line - 1)))
        return Referee(ruleset, self.report.require_readable(), position)

    def groups(self) -> Iterator[Group]:
        judged = dict(zip(self.report.lines, self.report.steps, strict=True))
        group = Group("", [])
        for number, text in self.record.body:
            comment, heading = text.startswith("#"), fold(text).startswith("turn ")
            if comment or heading or (group.rows and number > group.rows[-1].line + 1):
                yield from [group] * bool(group.rows or group.notes)
                group = Group(_words_of(text) if comment else "", [])
            if not comment:
                group.rows.append(Row(number, text, None if number in self.errors else judged.get(number)))
        yield from [group] * bool(group.rows or group.notes)

    @cached_property
    def doubts(self) -> list[Doubt]:
        errors = sorted(self.errors.items())
        found = [
            self._refused(line, message, offer=at < _OFFERED) for at, (line, message) in enumerate(errors)
        ]
        if self.game:
            notes = (
                (self._noted if step.text.startswith("note ") else self._dated)(line, step)
                for line, step in zip(self.report.lines, self.report.steps, strict=True)
                if step.text.startswith(("note ", "turn "))
            )
            found += [*self._missing(), *islice(filter(None, notes), _OFFERED)]
        return sorted(found, key=lambda doubt: doubt.line)

    def _missing(self) -> Iterator[Doubt]:
        missing = dialect_of(self.game).missing_lines(self.report.timeline.position(0))
        for line, (reason, after) in missing.items():
            places = [
                each.number
                for each in self.record.setup
                if fold(after) in tokenise(each.text.partition("#")[0])[1][1:2]
            ]
            if places and not any(fold(each.text).startswith(line) for each in self.record.setup):
                yield Doubt(
                    self._end_of_kind(places[0]) + 1, 0, "", reason, (Mend(f"Add “{line}”", (line,)),)
                )

    def _end_of_kind(self, line: int) -> int:
        """The last of the lines that follow this one and begin with the same word."""
        word = self.lines[line - 1].split()[0]
        while self.lines[line:] and self.lines[line].split()[:1] == [word]:
            line += 1
        return line

    def _refused(self, line: int, message: str, *, offer: bool) -> Doubt:
        words = self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""
        mends: list[Mend] = []
        if offer and self.game and words:
            in_play = bool(self.record.body) and line >= self.record.body[0].number
            readings = self._step_readings(line, words) if in_play else self._setup_readings(line, words)
            mends = [Mend("; ".join(reading), reading) for reading in readings[:_READINGS]]
            aside = f"note {quote(words)} # {REMARK}" if in_play else f"# {words}"
            mends += [Mend("Only a remark", (aside,))] * (not self._opens_play(line))
        return Doubt(line, 1, words, message, tuple(mends), refused=True)

    def _noted(self, line: int, step: Judgement[Fact]) -> Doubt | None:
        (_, words), _, comment = tokenise(self.lines[line - 1].strip())
        gap = self.lines[line:][:1] == ["gap"]
        if comment == REMARK:
            return None
        phrases, table = self._phrases(line, words)
        readings = self._drafted(phrases, table)
        if explains := comment.startswith(PERHAPS):
            guess = tuple(comment.removeprefix(PERHAPS).split("; "))
            fits = table.broken(guess) is not None
            readings = list(dict.fromkeys([*[guess] * fits, *readings]))
        if not (readings or gap or comment == UNCLEAR):
            return None
        mends = [Mend("; ".join(reading), reading) for reading in readings[:_READINGS]]
        mends.append(Mend("Only a remark", (f"{step.text} # {REMARK}",)))
        if gap:
            mends.append(Mend("Nobody remembers", (f"{step.text} # {REMARK}", "gap")))
        message = (
            "Which was it?"
            if len(readings) > 1
            else "Did this happen?"
            if readings
            else "What happened here?"
        )
        if any(denies_the_result(dialect_of(self.game), table.position, phrase) for phrase in phrases):
            message = f"The lines above give another result. {self._result_told(line)} Is a line missing?"
        elif stranger := next(filter(None, (phrase.stranger for phrase in phrases)), ""):
            message = f"No piece is called {stranger}. {message}"
        message += " If it is only a remark, a later line breaks a rule." * explains
        message += " Until you say, any piece may be anywhere." * gap
        return Doubt(line, 1 + gap, words, message, tuple(mends))

    def _result_told(self, line: int) -> str:
        facts = (
            fact
            for step in (self.report.setup, *self.report.steps[: self.step_at(line)])
            for fact in step.facts
        )
        return [fact.text for fact in facts if isinstance(fact, ResultReached)][-1]

    def _dated(self, line: int, step: Judgement[Fact]) -> Doubt | None:
        """A turn's start moves by one line of the notes, and stays a guess until it is called right."""
        heading, comment = self.lines[line - 1], tokenise(self.lines[line - 1].strip())[2]
        if comment not in (GUESSED, SKIPPED):
            return None
        above, below = self._notes_from(line, -1), self._notes_from(line, 1)
        # The turn before keeps its first note.
        moved = [each for each in self.lines[above[0] - 1 : line - 1] if each.strip()] if above[1:] else []
        mends = [Mend("It begins here" if comment == GUESSED else "No turn is missing", (step.text,))]
        if moved and comment == SKIPPED:
            missing = f"turn {step.turn - 1} # {GUESSED}"
            span = (above[0], line - above[0] + 1)
            mends.append(Mend(f"Add turn {step.turn - 1}", ("", missing, *moved, "", step.text), span))
        elif moved:
            mends.append(Mend("Earlier", ("", heading, *moved), (above[0], line - above[0] + 1)))
        if below[1:] and comment == GUESSED:
            mends.append(
                Mend("Later", (*self.lines[line : below[1] - 1], "", heading), (line, below[1] - line))
            )
        first = "".join(
            f" It opens with “{shorten(_words_of(self.lines[at - 1]), _QUOTED)}”" for at in below[:1]
        )
        return Doubt(line, 1, step.text, comment + first * (comment == GUESSED), tuple(mends))

    def _notes_from(self, line: int, way: int) -> list[int]:
        """The lines that hold the notes of the turn below this heading, or above it, the nearest first."""
        numbers = range(line + way, len(self.lines) + 1 if way > 0 else 0, way)
        turn = takewhile(lambda at: not self.lines[at - 1].startswith("turn "), numbers)
        return [at for at in turn if self.lines[at - 1].startswith(QUOTE_MARK)]

    def _phrases(self, line: int, words: str) -> tuple[list[Phrase], Table[Any]]:
        dialect, table = dialect_of(self.game), Table[Any](self.referee_before(line))
        reader, actors = (
            Reader(dialect, table.position, "\n".join(self.lines[:line]).replace(QUOTE_MARK, "#")),
            dialect.actors(table.position),
        )
        acted = [step.actor for step in self.report.steps[: self.step_at(line - 1)] if step.actor in actors]
        reader.thread.subjects = [Token(Kind.PIECE, actor) for actor in acted[-1:]]
        return reader.phrases(Passage(line, words, words), table.position)[0], table

    def _drafted(self, phrases: list[Phrase], table: Table[Any]) -> list[Reading]:
        parts = [found for phrase in phrases if (found := offers(dialect_of(self.game), table, phrase))]
        # Of "to Yard or Shed" only one happened.
        unsure = sum(phrase.mood == MAYBE for phrase in phrases) > 1
        return [each for part in parts for each in part] if unsure else joined(table, parts)

    def _step_readings(self, line: int, words: str) -> list[Reading]:
        referee = self.referee_before(line)
        respelt = _respelt(words, lambda each: referee.trial(each))
        readings = [*self._drafted(*self._phrases(line, words)), *((each,) for each in respelt)]
        return [each for each in dict.fromkeys(readings) if Table(referee).broken(each) is not None]

    def _setup_readings(self, line: int, words: str) -> list[Reading]:
        referee = Referee(ruleset_of(self.game), self.report.require_readable())
        for each in self.record.setup:
            if (
                each.number < line
                and each.number not in self.errors
                and not each.text.startswith(("#", "expect"))
            ):
                try:
                    referee.set_up(Words(each.text))
                except Unreadable:
                    continue
        return [(each,) for each in _respelt(words, lambda each: referee.fork().set_up(Words(each)))]


def _words_of(comment: str) -> str:
    return comment.removeprefix(QUOTE_MARK).lstrip("# ")


def _respelt(line: str, read: Callable[[str], Judgement[Fact]], slips: int = 2) -> list[str]:
    """The readable lines that differ from this one by a near word or two."""
    try:
        return [read(line).text]
    except Unreadable as error:
        slip, meant = error.meant
        known = {fold(word): word for word in error.expected}
        near = [meant] * bool(meant) + [
            known[word] for word in get_close_matches(error.unknown, known, 3, 0.5)
        ]
        words, wrong = line.split(), fold(slip) or error.unknown
    at = next((at for at, word in enumerate(words) if fold(word).strip(",.") == wrong), None)
    if at is None or not slips:
        return []
    tries = (" ".join([*words[:at], word, *words[at + 1 :]]) for word in dict.fromkeys(near))
    return [each for attempt in tries for each in _respelt(attempt, read, slips - 1)]
