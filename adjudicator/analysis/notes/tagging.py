"""A passage of notes to its tokens: each word or phrase with its meaning."""

import re
from collections.abc import Iterator, Mapping
from copy import copy
from string import digits
from typing import Any

from adjudicator.analysis.notes.english import NUMBERS, PARTS_OF_A_TURN
from adjudicator.analysis.notes.names import NO_HABITS, Habits, is_cut_short, is_mistyped, is_plural_or_part
from adjudicator.analysis.notes.signs import sign
from adjudicator.analysis.notes.spelling import plain
from adjudicator.analysis.notes.splitting import Splitter
from adjudicator.analysis.notes.turn_words import read_turn
from adjudicator.analysis.notes.vocabulary import Entry, Word, vocabulary_of
from adjudicator.engine.phrasing import NEWCOMER, TOWARDS, Dialect, Kind, Token

# Within a sentence, r4 is a roll and no round.
_ROLLED = re.compile(r"r\d{1,4}")
_LETTERED = re.compile(r"d\d")
_NAMED = (Kind.PIECE, Kind.PLACE, Kind.THING)
_SERIAL = re.compile(r"([a-z]*)(\d{1,2})")
_LONGEST = 5


class Tagger:
    """Knows the names of one position. `aliases` are the players' own names for pieces.

    So are the keys of `short`, letter for letter.
    """

    def __init__(
        self,
        dialect: Dialect[Any],
        position: Any,
        aliases: Mapping[str, str],
        short: Mapping[str, str],
        habits: Habits = NO_HABITS,
    ) -> None:
        self.dialect, self.position, self.short = dialect, position, short
        self.vocabulary = vocabulary_of(dialect)
        self.habits = habits
        self._guesses: dict[tuple[str, bool], Token | None] = {}
        self.actors = dialect.actors(position)
        self.names = {kind: list(names) for kind, names in dialect.names(position).items()}
        self.exact = {alias: (Kind.PIECE, name) for alias, name in aliases.items()}
        self.exact |= {plain(name): (kind, name) for kind, names in self.names.items() for name in names}
        self._splitter = Splitter(dialect, position, self.exact, short)

    def tokens(self, text: str) -> list[Token]:
        words = self._splitter.words(text)
        tokens: list[Token] = []
        at = 0
        while at < len(words):
            ahead = words[at : at + _LONGEST]
            token, length = self._read(ahead, tokens[-1] if tokens else None)
            first, last = ahead[0], ahead[length - 1]
            token.word = " ".join(word.key for word in ahead[:length])
            token.start, token.end = first.start, last.end
            token.article, token.possessive = first.article, last.possessive
            tokens.append(token)
            at += length
        return list(self._with_ranges(tokens, text))

    def is_series(self, word: str) -> bool:
        """As "fr" is, of fr1 and fr2."""
        return any(name != (stem := name.rstrip(digits)) and stem == plain(word) for name in self.exact)

    def _is_next_in_series(self, word: Word) -> bool:
        """Beside r1 and r2, r4 is one more man."""
        return self.is_series(word.key.rstrip(digits))

    def _with_ranges(self, tokens: list[Token], text: str) -> Iterator[Token]:
        """ "fr1-fr3" and "fr1-3" are three men."""
        for before, token in zip([None, *tokens], tokens, strict=False):
            first = before and before.kind is Kind.PIECE and _SERIAL.fullmatch(before.word)
            last = _SERIAL.fullmatch(token.word)
            if (
                before
                and first
                and last
                and last[1] in ("", first[1])
                and text[before.end : token.start] == "-"
                and token.kind is not Kind.PLACE
            ):
                found = (self.exact.get(f"{first[1]}{n}") for n in range(int(first[2]) + 1, int(last[2]) + 1))
                if names := [each[1] for each in found if each]:
                    yield from (
                        Token(Kind.PIECE, name, plain(name), token.start, token.end, form="listed")
                        for name in names
                    )
                    continue
            yield token

    def _read(self, words: list[Word], before: Token | None) -> tuple[Token, int]:
        first = words[0]
        if first.sort != "word":
            named = first.sort == "quote" and self.exact.get(plain(first.typed))
            return Token(*named) if named else sign(first), 1
        if first.typed.lower() in ("she'd", "she’d"):
            # It is no Shed.
            return Token(Kind.PRONOUN, "he"), 1
        opening = before is None or before.kind in (Kind.BREAK, Kind.TURN)
        if self._is_short_name(words, before, opening):
            return Token(Kind.PIECE, self.short[first.typed]), 1
        run = words[: next((at for at, word in enumerate(words) if word.sort != "word"), len(words))]
        phrase = self.vocabulary.longest(run)
        name, length = self._name(run, known=phrase is not None)
        place = self.dialect.place(self.position, first.key)
        # Beside a man called f3, F3 is the area.
        is_area = name and name.value != first.typed == place and before and not (opening and words[1:])
        if is_area or (place and self.habits.is_area(first.typed)):
            name = None
        if name and (
            not phrase or length >= len(phrase[0].words) or (first.article and phrase[0].kind is Kind.HEDGE)
        ):
            return name, length
        rolled = _ROLLED.fullmatch(first.key) and before and before.value != "." and not place
        if (rolled and not self._is_next_in_series(first)) or (
            self.habits.letters_dice and _is_lettered_face(words, before) and not _is_die(run, before)
        ):
            return Token(Kind.NUMBER, first.key[1:]), 1
        turn = read_turn(words, before, self.position.turn, self.exact) if opening or not place else None
        if turn and not (words[1:] and words[1].key != ":" and self._is_next_in_series(first)):
            return turn
        if _is_die(run, before):
            return Token(Kind.MARK, "roll"), 1
        if place:
            return Token(Kind.PLACE, place), 1
        if first.key.isdecimal() or (first.key in NUMBERS and not (phrase and len(phrase[0].words) > 1)):
            return Token(Kind.NUMBER, str(NUMBERS.get(first.key, first.key))), 1
        alone = (
            len(run) == 1
            and before
            and before.value in TOWARDS
            and (first.typed.istitle() or before.value == "arrow")
        )
        if alone and (guess := self._guess(first, opening)) and guess.kind is Kind.PLACE:
            return guess, 1
        if phrase and not (opening and self._heads_a_line(words, phrase[0])):
            return phrase[0].token(phrase[1]), len(phrase[0].words)
        if first.key in self.habits.newcomers and not first.article:
            return Token(Kind.ROLE, first.typed, form=NEWCOMER), 1
        guess = self._guess(first, opening)
        if guess and guess.kind is Kind.PLACE and opening and self._is_followed_as_a_subject(words):
            # Doc is somebody, not the Dock.
            guess = None
        if guess := guess or self.vocabulary.near(first):
            return guess, 1
        serial = _SERIAL.fullmatch(first.key)
        if serial and any(
            (known := _SERIAL.fullmatch(plain(name))) and len(known[1]) > 0 for name in self.actors
        ):
            return Token(Kind.ROLE, first.typed, form=NEWCOMER), 1
        return Token(Kind.UNKNOWN, first.typed), 1

    def _is_short_name(self, words: list[Word], before: Token | None, opening: bool) -> bool:
        """ "off" is the Officer where it starts a clause, but not in "alarm off"."""
        first = words[0]
        if first.typed not in self.short or first.key in self.exact:
            return False
        if before and before.value in ("at", "to") and not self.vocabulary.longest([first]):
            return True
        if opening:
            return first.typed.istitle() or (len(words) > 1 and words[1].sort != "stop")
        # In "HALL W STEN" it is "with".
        return first.typed.istitle() and not (first.key == "w" and self._is_thing(words[1:]))

    def _is_thing(self, words: list[Word]) -> bool:
        return bool(words) and words[0].sort == "word" and self._read(words[:1], None)[0].kind is Kind.THING

    def _name(self, run: list[Word], *, known: bool) -> tuple[Token | None, int]:
        """A name, however its parts are spaced: Guard-Room, guard room, fr 1."""
        for length in range(len(run), 0, -1):
            last = run[length - 1]
            # In "mauser 2" and "fr1 0" the number is a die.
            if (
                length > 1
                and last.key.isdecimal()
                and (run[0].key[-1].isdigit() or (known and not last.joined))
            ):
                continue
            if found := self.exact.get("".join(word.key for word in run[:length])):
                return Token(*found), length
        return None, 0

    def _heads_a_line(self, words: list[Word], entry: Entry) -> bool:
        """Whether a common word is a name cut short here, as in "But: Shed" and "Gun -> Road"."""
        first = words[0]
        if len(entry.words) > 1 or len(words) < 2 or entry.kind in (Kind.ACT, Kind.ROLE):
            return False
        if first.key in PARTS_OF_A_TURN or not any(plain(name).startswith(first.key) for name in self.actors):
            return False
        after = self.vocabulary.longest(words[1:]) if words[1].sort == "word" else None
        acts = bool(after and (after[0].value == "to" or after[0].kind is Kind.ACT))
        return (
            words[1].sort == "arrow"
            or words[1].key == ":"
            or (acts and (first.typed[0].isupper() or len(first.key) == 1) and entry.kind is not Kind.PRONOUN)
        )

    def _is_followed_as_a_subject(self, words: list[Word]) -> bool:
        after = self.vocabulary.longest(words[1:]) if words[1:] and words[1].sort == "word" else None
        acts = bool(after and after[0].kind in (Kind.ACT, Kind.PREPOSITION, Kind.BE, Kind.HEDGE))
        return acts or any(word.key == ":" for word in words[1:2])

    def _guess(self, word: Word, opening: bool) -> Token | None:
        if (word.typed, opening) not in self._guesses:
            self._guesses[word.typed, opening] = self._near_name(word, opening)
        return copy(self._guesses[word.typed, opening])

    def _near_name(self, word: Word, opening: bool) -> Token | None:
        """A name cut short or mistyped. At the start of a clause a piece is likelier, and later a place."""
        order = _NAMED if opening else (Kind.PLACE, Kind.PIECE, Kind.THING)
        for fits in (is_plural_or_part, is_cut_short, is_mistyped):
            found = [
                (kind, [name for name in self.names.get(kind, ()) if fits(word, name)]) for kind in order
            ]
            for kind, names in found:
                if kind is Kind.PIECE and fits is is_cut_short:
                    names = [name for name in names if name in self.actors] or names * (len(word.key) > 2)
                if names and (kind is not Kind.THING or len(word.key) > 2):
                    return Token(kind, names[0], others=tuple(names[1:]), form="guessed")
        return None


def _is_lettered_face(words: list[Word], before: Token | None) -> bool:
    """ "shoots fr1 d4", but neither "to d4" nor "d6=4"."""
    stands_alone = before is not None and before.kind is not Kind.PREPOSITION
    return (
        stands_alone and bool(_LETTERED.fullmatch(words[0].typed)) and all(w.key != "=" for w in words[1:2])
    )


def _is_die(run: list[Word], before: Token | None) -> bool:
    """ "fires at de1 d6 4": not the area D6."""
    rolled = run[0].key in ("d6", "d10") and len(run) > 1 and run[1].key.isdecimal()
    return rolled and before is not None and before.kind in (Kind.PIECE, Kind.PLACE, Kind.BREAK)
