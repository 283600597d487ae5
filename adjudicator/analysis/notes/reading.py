"""Passages to phrases, one after another, with what the earlier ones have established."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from adjudicator.analysis.notes.chronology import in_order_of_play
from adjudicator.analysis.notes.clauses import ClauseReader
from adjudicator.analysis.notes.corrections import corrected
from adjudicator.analysis.notes.joints import segments
from adjudicator.analysis.notes.moods import RETOLD, mark_moods
from adjudicator.analysis.notes.names import abbreviations, aliases, habits
from adjudicator.analysis.notes.newcomers import newcomers
from adjudicator.analysis.notes.passages import Passage, Skimmed, speaker_of
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.references import Thread
from adjudicator.analysis.notes.segments import Segment
from adjudicator.analysis.notes.spelling import plain
from adjudicator.analysis.notes.standing import Standing
from adjudicator.analysis.notes.tagging import Tagger
from adjudicator.analysis.notes.turn_breaks import with_lone_numbers, with_turn_breaks
from adjudicator.engine.phrasing import Dialect, Kind, Token

_WRITER = "i"


class Reader:
    """`text` is searched for the players' own names for their pieces."""

    def __init__(self, dialect: Dialect[Any], position: Any, text: str) -> None:
        self.dialect = dialect
        self.thread = Thread()
        tagger, found = Tagger(dialect, position, {}, {}), aliases(text, dialect.actors(position))
        self.writer = found.pop(_WRITER, "")
        self.aliases = {
            alias: name
            for alias, name in found.items()
            if len(alias) < 3
            or all(
                t.kind is Kind.UNKNOWN or t.form == "guessed" or t.value == "unit"
                for t in tagger.tokens(alias)
            )
        }
        self._short = abbreviations(text, dialect.actors(position), tagger.tokens)
        self._habits = habits(text, dialect.actors(position), partial(dialect.place, position))._replace(
            newcomers=newcomers(text, tagger.tokens, partial(dialect.takes_newcomers, position))
        )
        self._standing = Standing(dialect)
        # The turns that the notes open by number.
        self.coming: list[int] = []
        self._speaker, self._turn = "", 0
        # Whom each speaker in a chat spoke of last.
        self._subjects: dict[str, list[Token]] = {}
        # A heading such as "Plan:", whose mood covers the list beneath it, and that list's latest line.
        self._heading: tuple[str, Passage] | None = None

    def arranged(self, passages: Sequence[Passage], position: Any) -> list[Passage]:
        """With the writer's corrections made, in the order of play, and with the turns that he left out."""

        @cache
        def skim(passage: Passage) -> Skimmed:
            found, text, _ = self._segments(passage, position)
            mark_moods(found, next_is_a_plan=False)
            return Skimmed(passage, found, len(passage.text) - len(text))

        passages = corrected(passages, self._tagger(position).tokens)
        notes = list(with_lone_numbers(list(map(skim, passages))))
        notes = list(map(skim, in_order_of_play(notes)))
        passages = with_turn_breaks(notes)
        for passage, note in zip(passages, notes, strict=True):
            self.thread.learn_women(note.segments, self.dialect.actors(position))
            turns = (passage.turn, *(each.turn for each in note.segments if each.opens_turn))
            self.coming += [int(turn) for turn in turns if turn.isdecimal()]
        return passages

    def phrases(self, passage: Passage, position: Any) -> tuple[list[Phrase], str]:
        """And the text that their places refer to."""
        found, text, speaker = self._segments(passage, position)
        thread = self.thread
        thread.actors, thread.props = self.dialect.actors(position), self.dialect.props(position)
        thread.led, thread.things = self.dialect.led(position), self.dialect.things(position)
        # "There" is never a place on an earlier line.
        thread.mentioned = [token for token in thread.mentioned if token.kind is not Kind.PLACE]
        if speaker and (piece := aliases(text, thread.actors).get(_WRITER)):
            self.aliases[speaker] = piece
        # A speaker who goes by a piece's name speaks of that piece, unless he names another.
        thread.namesake = next((name for name in thread.actors if plain(name) == speaker), "")
        if thread.namesake:
            self.aliases[speaker] = thread.namesake
        # One may finish what another began to tell.
        goes_on = bool(found) and found[0].joined_by("and", "but") and speaker not in self.aliases
        if goes_on:
            self._speaker = speaker
        elif speaker != self._speaker or thread.namesake:
            self._subjects[self._speaker], self._speaker = thread.subjects, speaker
            own = [Token(Kind.PIECE, self.aliases[speaker])] if speaker in self.aliases else []
            thread.mentioned = []
            thread.take_up(own or self._subjects.get(speaker, []))
        thread.speaker = self.aliases.get(speaker, "") if speaker else self.writer
        opened = (passage.turn, *(each.turn for each in found[:1] if each.opens_turn))
        turn = max([position.turn, *(int(each) for each in opened if each.isdecimal())])
        mark_moods(found, next_is_a_plan=turn + 1 in self.coming)
        if passage.turn.isdecimal() and int(passage.turn) != self._turn:
            self._turn = int(passage.turn)
            thread.begin_turn()
        if passage.is_heading and found and all(t.kind is Kind.UNKNOWN for t in found[0].tokens):
            thread.lose()
        self._cover(passage, found)
        self._standing.name(found, position, text, headed=thread.is_headed)
        for segment in found if passage.is_unticked else ():
            segment.mood = "would"
        for segment in found if passage.is_addendum else ():
            segment.mood = segment.mood or RETOLD
        return ClauseReader(self.dialect, thread).read(found), text

    def _tagger(self, position: Any) -> Tagger:
        return Tagger(self.dialect, position, self.aliases, self._short, self._habits)

    def _segments(self, passage: Passage, position: Any) -> tuple[list[Segment], str, str]:
        tagger = self._tagger(position)
        text, speaker = passage.text, passage.speaker
        name, rest = speaker_of(passage)
        if name and not speaker:
            speaks = plain(name) in self.aliases and any(
                t.word == _WRITER for t in tagger.tokens(text[rest:])
            )
            strange = all(token.kind is Kind.UNKNOWN for token in tagger.tokens(name))
            if speaks or (strange and not tagger.is_series(name)):
                text, speaker = text[rest:], name
        return segments(tagger.tokens(text)), text, plain(speaker.partition(" ")[0])

    def _cover(self, passage: Passage, found: list[Segment]) -> None:
        heading, self._heading = self._heading, None
        if not found:
            return
        if heading and not passage.turn and not found[0].opens_turn:
            mood, above = heading
            first = above.is_heading
            if first or (passage.line == above.line + 1 and passage.is_listed == above.is_listed):
                for segment in found:
                    segment.mood = mood
                self._heading = (mood, passage)
                return
        if passage.is_heading and found[-1].mood in ("if", "would", "earlier") and not found[0].opens_turn:
            self._heading = (found[-1].mood, passage)
