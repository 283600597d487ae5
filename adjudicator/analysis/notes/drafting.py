"""Loose notes to a record: each phrase becomes lines, or stays as a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Any
from unicodedata import normalize

from adjudicator.analysis.notes.choosing import (
    denies_the_result,
    is_impersonal,
    is_vague,
    may_move,
    offers,
    one_by_one,
    readings_of,
)
from adjudicator.analysis.notes.front import read_front
from adjudicator.analysis.notes.hindsight import Source
from adjudicator.analysis.notes.moods import LOST, MAYBE, RETOLD
from adjudicator.analysis.notes.passages import Passage, passages
from adjudicator.analysis.notes.phrase import Left, Phrase
from adjudicator.analysis.notes.reading import Reader
from adjudicator.analysis.notes.spelling import plain
from adjudicator.analysis.notes.transcript import Transcript
from adjudicator.analysis.notes.weak_signs import has_loose_tail, is_shaky, is_weak
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.decoding import decode, split_lines
from adjudicator.engine.notation.record import Line
from adjudicator.engine.notation.spelling import fold, tokenise
from adjudicator.engine.phrasing import Dialect, Kind, Reading, Token
from adjudicator.engine.referee import Referee

# Every phrase is tried on a copy of the position, so notes may be far shorter than a record.
NOTES_CHARACTERS = 50_000
_OFFERS = 6
# A terminal's colours and commands, which a draft must not pass on.
_CONTROLS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x01-\x08\x0e-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Drafted:
    record: str
    left: tuple[Left, ...]


@cache
def dialect_of(game: str) -> Dialect[Any]:
    dialect: Dialect[Any] = import_module(f"adjudicator.titles.{game}.notes").DIALECT
    return dialect


def draft(notes: str | bytes) -> Drafted:
    """A record of headers, a set-up and loose notes. Each note is a comment above its lines."""
    text = _CONTROLS.sub("", normalize("NFC", decode(notes)))
    if len(text) > NOTES_CHARACTERS:
        raise Unreadable(f"Notes have at most {NOTES_CHARACTERS:,} characters. Draft one game at a time.")
    front = read_front([Line(n, line.strip()) for n, line in enumerate(split_lines(text), 1) if line.strip()])
    drafter = _Drafter(front.referee, text)
    for stray in front.strays:
        drafter.leave(Left(stray.number, stray.text))
    drafter.read_all(front.notes)
    steps, left = drafter.transcript.finish()
    return Drafted("\n".join([*front.headers, "", *front.setup, *steps, ""]), left)


class _Drafter:
    def __init__(self, referee: Referee, text: str) -> None:
        self.dialect = dialect_of(referee.ruleset.catalogue.game)
        self.transcript = Transcript(referee, self.dialect)
        self.reader = Reader(self.dialect, referee.position, text)
        # The words that are left so far: where they start and end, and whether they need a gap.
        self._held: tuple[int, int, bool] | None = None
        self._unread: list[Phrase] = []
        self._marks_turns = False
        # The sentence of this passage that gave the latest line, and that line's first words.
        self._latest: tuple[int, list[str]] | None = None

    @property
    def _position(self) -> Any:
        return self.transcript.referee.position

    def read_all(self, lines: Sequence[Line]) -> None:
        names = {*map(plain, self.dialect.actors(self._position)), *self.reader.aliases}
        found = self.reader.arranged(list(passages(lines, names)), self._position)
        self._marks_turns = bool(self.reader.coming)
        for passage in found:
            self.transcript.comment = ""
            if passage.turn:
                self._begin(passage.turn, guessed=passage.turn_is_guessed)
            if not (passage.text and self._copy(passage.written, passage)):
                self._read(passage)

    def leave(self, left: Left) -> None:
        denies = any(denies_the_result(self.dialect, self._position, phrase) for phrase in self._unread)
        unread, self._unread = () if left.gap or self._is_out_of_play else tuple(self._unread), []
        vague = denies or any(is_vague(self.dialect, self._position, phrase) for phrase in unread)
        self.transcript.leave(Source(replace(left, is_vague=vague), unread))

    def _read(self, passage: Passage) -> None:
        self.transcript.comment, self._latest = passage.written, None
        phrases, text = self.reader.phrases(passage, self._position)
        if self._is_only_notation(passage, phrases) and self._copy(passage.text, passage, loosely=True):
            return
        start: int | None = 0
        for phrase in phrases:
            start = phrase.start if start is None else min(start, phrase.start)
            if phrase.leads_in:
                continue
            end = len(text) if phrase is phrases[-1] else phrase.end
            loose = self._cut_tail(phrase)
            readings = self._sure(phrase)
            gap = readings is None and self._needs_gap(phrase, phrases)
            found = (
                offers(self.dialect, self.transcript.table, phrase)
                if readings is None and not self._is_out_of_play
                else []
            )
            if readings is None and not found:
                before = self._held or (start, end, False)
                self._held = (before[0], max(end, before[1]), gap or before[2])
                self._unread.append(phrase)
            else:
                self._release(passage, text)
                left = Left(passage.line, _stretch(text, start, end), tuple(found[:_OFFERS]), gap)
                if readings is None:
                    self._unread.append(phrase)
                    self.leave(left)
                elif phrase.closes:
                    self._end(int(phrase.turn))
                elif phrase.turn:
                    self._begin(
                        phrase.turn, only_next=phrase.mood == MAYBE or self._is_afterthought(phrase, phrases)
                    )
                elif readings:
                    self._play_all(readings, phrase, phrases, passage, left)
                if loose and readings:
                    self._leave_tail(loose, phrases, passage, text)
            start = None
        self._release(passage, text)
        if not phrases and not passage.turn and not text.isascii():
            self.leave(Left(passage.line, text))
        if phrases and all(phrase.leads_in for phrase in phrases):
            self.transcript.write_comment(passage.written)

    def _play_all(
        self, readings: list[Reading], phrase: Phrase, phrases: list[Phrase], passage: Passage, left: Left
    ) -> None:
        lines, source = tuple(chain(*readings)), None
        if is_weak(phrase, lines):
            left = replace(left, readings=(lines,), gap=self._needs_gap(phrase, phrases))
            source = Source(left, is_weak=True)
        for reading in readings:
            self._play(reading, phrase, passage, source)

    def _play(self, reading: Reading, phrase: Phrase, passage: Passage, source: Source | None) -> None:
        actor = tokenise(reading[0])[0][0] if reading else ""
        self._make_room(reading, passage)
        self.transcript.play(reading, source)
        self._latest = (phrase.sentence, "".join(reading[-1:]).split()[:3])
        subject = phrase.clause and phrase.clause.subject
        if not subject:
            return
        is_area = subject.kind is Kind.ROLE and self.dialect.place(self._position, subject.word)
        if (is_area or subject.means(Kind.PRONOUN, "he")) and actor in self.dialect.actors(self._position):
            subject.kind, subject.value = Kind.PIECE, actor

    def _make_room(self, reading: Reading, passage: Passage) -> None:
        first = tokenise(reading[0])[0][0] if reading else ""
        skipped = passage.may_run_on and self.transcript.turn + 1 not in self.reader.coming
        anew = self.transcript.has_left(first) or first in self.dialect.openers
        if not self._marks_turns or (skipped and anew):
            self.transcript.make_room(reading)

    def _release(self, passage: Passage, text: str) -> None:
        if self._held:
            (start, end, gap), self._held = self._held, None
            whole = (start, end) == (0, len(text))
            self.leave(Left(passage.line, passage.text if whole else _stretch(text, start, end), (), gap))

    @property
    def _is_last_turn(self) -> bool:
        return all(turn <= self.transcript.turn for turn in self.reader.coming)

    @property
    def _is_out_of_play(self) -> bool:
        """What comes before the first turn, or after the result, is the players' talk about the game."""
        if not self.transcript.turn:
            return 1 in self.reader.coming
        return bool(self._position.result) and self._is_last_turn

    def _cut_tail(self, phrase: Phrase) -> list[Token]:
        """Takes off loose words that alone make a deed a mistake."""
        if not (clause := phrase.clause) or not clause.tail or not has_loose_tail(clause):
            return []
        table, tail = self.transcript.table, clause.tail
        broken = set(table.broken(tuple(chain(*self._sure(phrase) or ()))) or ())
        starts = [at for at, token in enumerate(tail) if not at or _starts_anew(tail[at - 1], token)]
        # After "actually", the first dice are no surer than the last.
        for at in [0] if clause.says(Kind.MARK, "instead") else reversed(starts):
            shorter = replace(phrase, clause=replace(clause, tail=tail[:at]))
            if (
                broken
                and (cut := tuple(chain(*self._sure(shorter) or ())))
                and broken - set(table.broken(cut) or ())
            ):
                phrase.clause = shorter.clause
                return tail[at:]
        return []

    def _leave_tail(self, tail: list[Token], phrases: list[Phrase], passage: Passage, text: str) -> None:
        """Its last words may be a phrase of their own too."""
        end = min([tail[-1].end, *(each.start for each in phrases if each.start >= tail[0].start)])
        if words := _stretch(text, tail[0].start, end).rstrip(",;:( "):
            self.leave(Left(passage.line, words))

    def _sure(self, phrase: Phrase) -> list[Reading] | None:
        """A reading for each of its actors, or None unless each has just one."""
        if phrase.turn:
            return []
        if not phrase.clause or phrase.mood not in ("", RETOLD) or self._is_out_of_play:
            return None
        table, sure = self.transcript.table, []
        for clause in one_by_one(self.dialect, table.position, phrase.clause):
            readings = readings_of(self.dialect, table, clause, phrase)
            if (
                len(readings) != 1
                or (phrase.by_stranger and not is_impersonal(self.dialect, table, clause))
                or (readings[0][:1] == ("finish",) and not self._is_last_turn)
                # A rule is not broken by our guess at a strange verb.
                or (phrase.strange and not phrase.has_verb and table.broken(readings[0]))
                or (readings[0] and is_shaky(phrase, clause, readings[0], table))
            ):
                return None
            if not self._is_retold(phrase, readings[0]):
                sure.append(readings[0])
                table = table.after(readings[0])
        return sure if any(sure) else None

    def _is_retold(self, phrase: Phrase, reading: Reading) -> bool:
        """Also "finds the uniform and takes it": twice in one breath, it would be a mistake or a blank."""
        if phrase.mood == RETOLD:
            return self.transcript.has_told(reading)
        if not (reading and (clause := phrase.clause) and self._latest):
            return False
        sentence, latest = self._latest
        same_thing = phrase.segment.says(Kind.PRONOUN, "it") and clause.act == "take"
        is_near = sentence == phrase.sentence or (same_thing and sentence + 1 == phrase.sentence)
        if latest != reading[0].split()[:3] or not is_near:
            return False
        if phrase.bracketed and not clause.says(Kind.NUMBER) and not clause.says(Kind.TIMES):
            return True
        aimed = clause.objects() and clause.act not in ("", "use")
        if aimed or any(map(clause.says, (Kind.NUMBER, Kind.TIMES, Kind.PLACE))):
            return False
        blank = "?" in reading[0].split()[3:]
        return same_thing or blank or bool(self.transcript.table.broken(reading))

    def _is_afterthought(self, turn: Phrase, phrases: list[Phrase]) -> bool:
        """A number that follows an action in its sentence is too weak a sign for turns to be skipped."""
        earlier = phrases[: phrases.index(turn)]
        return any(each.clause and each.sentence == turn.sentence for each in earlier)

    def _needs_gap(self, phrase: Phrase, phrases: list[Phrase]) -> bool:
        if phrase.mood == LOST:
            return True
        if not (clause := phrase.clause) or phrase.mood not in ("", MAYBE) or self._is_out_of_play:
            return False
        # "The French advance: fr1 to C3, …" tells no move of its own.
        later = [
            each.clause for each in phrases[phrases.index(phrase) + 1 :] if each.clause and not each.mood
        ]
        by_area = any(
            each.subject and self.dialect.place(self._position, each.subject.word) for each in later[:1]
        )
        is_group = (by_area and len(clause.subjects) > 1) or all(
            each.kind is Kind.ROLE for each in clause.subjects
        )
        if is_group and not clause.places() and any(each.places() for each in later):
            return False
        return may_move(self.dialect, self.transcript.table, clause, phrase)

    def _is_only_notation(self, passage: Passage, phrases: list[Phrase]) -> bool:
        """The grammar makes nothing of it, but the referee may."""
        table = self.transcript.table
        if not phrases or any(phrase.turn for phrase in phrases) or table.broken((passage.text,)) is None:
            return False
        return not any(offers(self.dialect, table, phrase) for phrase in phrases)

    def _copy(self, text: str, passage: Passage, *, loosely: bool = False) -> bool:
        """Writes a line that is in the notation already: letter for letter, unless `loosely`."""
        if text.startswith("expect "):
            # It spoke of a full log.
            self.transcript.write_comment(text)
            return True
        if fold(text.split()[0]) in ("turn", "void", *("note", "end") * loosely):
            return False
        try:
            judged = self.transcript.table.referee.trial(text)
        except Unreadable:
            return False
        if not loosely and tokenise(judged.text)[1] != tokenise(text)[1]:
            return False
        self._make_room((judged.text,), passage)
        self.transcript.play((judged.text,))
        if judged.actor:
            self.reader.thread.take_up([Token(Kind.PIECE, judged.actor)])
        return True

    def _end(self, turn: int) -> None:
        """Where the next turn has a heading, what follows "End of turn 3" is still a part of turn 3."""
        self._marks_turns = True
        if turn + 1 in self.reader.coming:
            self._begin(str(turn))
        else:
            self.transcript.end(turn)

    def _begin(self, turn: str, *, only_next: bool = False, guessed: bool = False) -> None:
        self._marks_turns = True
        following = self.transcript.turn + 1
        number = following if turn == "next" else int(turn)
        # Notes may start in the middle of a game.
        first = following == 1 and all(number <= each for each in self.reader.coming)
        if number == following or (number > following and (first or not only_next)):
            self.transcript.begin(number, guessed=guessed)


def _starts_anew(before: Token, token: Token) -> bool:
    """A row of dice is never cut in two."""
    return token.part != before.part and not before.kind is token.kind is Kind.NUMBER


def _stretch(text: str, start: int, end: int) -> str:
    """The words between two points, with the punctuation that clings to them."""
    while start > 0 and text[start - 1] in "([\"'“*_":
        start -= 1
    while end < len(text) and text[end] in ")]\"'”?!.*_":
        end += 1
    return text[start:end].strip()
