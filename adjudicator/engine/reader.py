"""Feeding a record's lines to a referee."""

import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from adjudicator.engine import limits, ordering
from adjudicator.engine.errors import LineError, Unreadable
from adjudicator.engine.notation.quoting import quotes_by_line
from adjudicator.engine.notation.record import Line
from adjudicator.engine.notation.spelling import QUOTED, fold, is_turn
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Expectation, Report
from adjudicator.engine.unknown import Unknown
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Verdict

# Told how many lines are done, and of how many.
Progress = Callable[[int, int], None]

_VERDICTS = tuple(verdict.value for verdict in Verdict)
_LINES_PER_PROGRESS = 500
_LINES_AHEAD = 300


class Reader:
    """Feeds lines to a referee, and goes on past bad ones so that all are reported."""

    def __init__(self, referee: Referee, errors: list[LineError]) -> None:
        self.referee = referee
        self.errors = errors
        self.report = Report()
        # Names whose declaration failed: each later use is the same mistake, not a new one.
        self._undeclared: set[str] = set()
        # The notes among the set-up's lines, and those of them that turned out to be such lines.
        self.strays: Collection[Line] = ()
        self.read_strays: set[str] = set()
        self._parts: list[Judgement[Fact]] = []
        self._setup_text: list[str] = []
        # From memory: a referee at the start of the last two turns, with the number of steps before him.
        self._turns: deque[tuple[Referee, int]] = deque(maxlen=2)
        # By line, what another order excuses in this turn.
        self._excuses: dict[int, ordering.Excuse] | None = None

    def read_setup(self, lines: Sequence[Line], scenario: Line, box: Sequence[Line] = ()) -> None:
        referee = self.referee
        try:
            self._parts.append(
                referee.choose_scenario(referee.ruleset.catalogue.read_scenario(scenario.text))
            )
        except Unreadable as error:
            self.errors.append(LineError(scenario.number, str(error)))
        # A box's items come before the lines that use them, and any card after the piece that owns it.
        boxed_cards = [line for line in box if line.text.lower().startswith("card")]
        waiting = []
        for line in (*(line for line in box if line not in boxed_cards), *lines):
            if line.text[:4].lower() == "card" and self._lacks_owner(line):
                waiting.append(line)
            elif not self._read_setup_line(line):
                break
        else:
            if all(map(self._read_setup_line, waiting)):
                all(map(self._read_setup_line, self._lacking(boxed_cards)))
        self._parts.append(referee.finish_setup())
        facts = tuple(fact for part in self._parts for fact in part.facts)
        self.report.setup = Judgement("\n".join(self._setup_text), facts=facts, aside=True)

    def _lacking(self, boxed_cards: Sequence[Line]) -> list[Line]:
        """Those that the record does not define itself, less any whose owner is not in this game."""
        skipped = {*map(fold, self.referee.position.cards)}
        skipped |= {_head_of(line)[0] for line in boxed_cards if self._lacks_owner(line)}
        return [line for line in boxed_cards if _head_of(line)[0] not in skipped]

    def _lacks_owner(self, card: Line) -> bool:
        owner = _head_of(card)[1]
        return bool(owner) and not _is_piece(self.referee, owner)

    def _read_setup_line(self, line: Line) -> bool:
        """False when there are too many bad lines to go on."""
        referee, words = self.referee, None
        try:
            if line in self.strays:
                self._read_stray(line)
                return True
            words = Words(line.text)
            if words.peek() == "expect":
                words.take("expect")
                # What is derived from the set-up so far counts, and is derived again at its end.
                settled = referee.fork()
                settled.finish_setup()
                self._setup_text.append(self._expect(settled, line, words))
            elif not words.done:
                self._set_up(words)
            if words.comment:
                self._setup_text.append(f"# {words.comment}")
        except Unreadable as error:
            if words and words.at == 0 and len(words.keys) > 1:
                words.declared = words.keys[1].removeprefix(QUOTED)
            _read_as_meant(line, error, self._set_up)
            return self._refuse(line, words, error)
        return True

    def _set_up(self, words: Words) -> None:
        self._parts.append(self.referee.set_up(words))
        self._setup_text.append(words.canonical)

    def _read_stray(self, line: Line) -> None:
        """A note such as `nest: Barn` is a set-up line if it starts as one does."""
        name, _, rest = line.text.replace("：", ":").partition(":")
        refusals = []
        for text in (f"{name} {rest}", f"{name} at {rest}"):
            with suppress(Unreadable):
                words = Words(text)
                try:
                    self._set_up(words)
                except Unreadable as error:
                    refusals += [error] * bool(words.at)
                    continue
                self.read_strays.add(line.text)
                return
        if refusals:
            advice = "If this is only a note, move it above the set-up."
            raise Unreadable(f"This looks like a set-up line. {refusals[-1]} {advice}")

    def read_steps(self, lines: Sequence[Line], progress: Progress | None) -> None:
        report, referee = self.report, self.referee
        if len(self.errors) > limits.ERRORS or self._too_many(lines):
            return
        facts, quotes = 0, quotes_by_line(lines, _is_step)
        for done, line in enumerate(lines):
            if facts > limits.FACTS:
                message = f"A record has at most {limits.FACTS:,} consequences in all. Split it into several."
                self.errors.append(LineError(line.number, message))
                return
            if progress and done % _LINES_PER_PROGRESS == 0:
                progress(done, len(lines))
            words = None
            try:
                words = Words(line.text)
                if words.peek() == "expect":
                    words.take("expect")
                    self._margin(self._expect(referee, line, words))
                elif words.keys:
                    step = referee.judge(words)
                    if referee.options.from_memory:
                        step = self._allow_for_order(step, lines, done)
                    report.steps.append(step)
                    report.lines.append(line.number)
                    facts += len(report.steps[-1].facts)
                    if line.number in quotes:
                        report.margins[len(report.steps)] = list(quotes[line.number])
                if words.comment and (words.keys or line.number not in quotes):
                    self._margin(f"# {words.comment}")
            except Unreadable as error:
                _read_as_meant(line, error, referee.judge)
                if not self._refuse(line, words, error):
                    return

    def _allow_for_order(self, step: Judgement[Fact], lines: Sequence[Line], at: int) -> Judgement[Fact]:
        steps = self.report.steps
        if ordering.starts_turn(step.text):
            if not is_turn(step.text):
                self._turns.clear()
            self._turns.append((self.referee.fork(), len(steps) + 1))
            self._excuses = None
        elif self._turns and ordering.may_be_order(self.referee, step):
            if self._excuses is None:
                (start, first), (_, begun) = self._turns[0], self._turns[-1]
                told = [each.text for each in steps[first:]]
                places = [n for n in range(at, min(at + _LINES_AHEAD, len(lines))) if _is_step(lines[n])]
                rest = ordering.rest_of_turn(lines[n].text for n in places)
                before, earlier = told[: begun - first], told[begun - first :]
                found = ordering.excuses(start, before, [*earlier, *rest])
                self._excuses = {
                    places[n - len(earlier)]: why for n, why in found.items() if n >= len(earlier)
                }
            if at in self._excuses:
                return ordering.excuse(self.referee, step, self._excuses[at])
        return step

    def _too_many(self, lines: Sequence[Line]) -> bool:
        if len(lines) <= limits.STEPS:
            return False
        steps = list(filter(_is_step, lines))
        if len(steps) > limits.STEPS:
            message = f"A record has at most {limits.STEPS:,} steps. Split it into several."
            self.errors.append(LineError(steps[limits.STEPS].number, message))
        return len(steps) > limits.STEPS

    def _margin(self, text: str) -> None:
        self.report.margins.setdefault(len(self.report.steps), []).append(text)

    def _expect(self, referee: Referee, line: Line, words: Words) -> str:
        if words.peek(words.peek() == "not") in _VERDICTS:
            holds = self._expect_verdict(words)
        elif words.peek(words.peek() == "not") == "unknown" and not _is_piece(referee, "unknown"):
            true = not words.accept("not")
            words.take("unknown")
            holds = isinstance(referee.claim(words)[0].truth(referee.position), Unknown) == true
        else:
            statement, true = referee.claim(words)
            holds = statement.truth(referee.position) is true
        self.report.expectations.append(Expectation(line.number, words.canonical, holds))
        return words.canonical

    def _expect_verdict(self, words: Words) -> bool:
        true = not words.accept("not")
        verdict = words.keyword(_VERDICTS, "a verdict")
        rule = "" if words.done else words.keyword(self.referee.ruleset.catalogue.rules, "a rule")
        words.end()
        if not self.report.steps:
            if self.errors:
                return False
            raise Unreadable("There is no step before this line to have a verdict. Move it after one.")
        step = self.report.steps[-1]
        return true == (step.verdict == verdict and (not rule or any(f.rule == rule for f in step.findings)))

    def _refuse(self, line: Line, words: Words | None, error: Unreadable) -> bool:
        """Note a bad line. False when there are too many to go on."""
        if error.unknown not in self._undeclared:
            self.errors.append(LineError(line.number, str(error)))
        if words and words.declared:
            self._undeclared.add(words.declared)
        if len(self.errors) < limits.ERRORS:
            return True
        self.errors.append(LineError(line.number, f"Reading stopped after {limits.ERRORS} bad lines."))
        return False


def _is_step(line: Line) -> bool:
    return not line.text.lower().startswith(("#", "expect"))


def _read_as_meant(line: Line, error: Unreadable, read: Callable[[Words], object]) -> None:
    """Go on from a refused line as if its slip were mended, so that one slip gives one error."""
    word, meant = error.meant
    if meant:
        with suppress(Unreadable):
            read(Words(re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", lambda _: meant, line.text, count=1)))


def _head_of(card: Line) -> tuple[str, str]:
    """The title and the owner that a card's line gives, as they are compared."""
    try:
        keys = [key.removeprefix(QUOTED) for key in Words(card.text).keys] + [""] * 3
    except Unreadable:
        return "", ""
    return keys[1], keys[3] if keys[2] == "of" else ""


def _is_piece(referee: Referee, word: str) -> bool:
    return word in map(fold, referee.ruleset.pieces(referee.position))
