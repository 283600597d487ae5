"""A passage of notes to its tokens: each word or phrase with its meaning."""

import re
from collections.abc import Iterator, Mapping
from string import digits
from typing import Any

from adjudicator.analysis.notes.english import ARTICLES, NUMBERS, TURN_WORDS
from adjudicator.analysis.notes.names import is_cut_short, is_mistyped, is_plural_or_part
from adjudicator.analysis.notes.signs import WORD, sign
from adjudicator.analysis.notes.spelling import is_short_for, plain
from adjudicator.analysis.notes.turn_words import read_turn
from adjudicator.analysis.notes.vocabulary import Entry, Word, vocabulary_of
from adjudicator.analysis.word_counts import is_common
from adjudicator.engine.phrasing import MENTIONS, NEWCOMER, Dialect, Kind, Token

_CONTRACTED = re.compile(r"(.+)['’](s|ll|d)", re.IGNORECASE)
# Within a sentence, r4 is a roll and no round.
_ROLLED = re.compile(r"r\d{1,4}")
# "ammo5", "roll3"
_MARKED = re.compile(r"(am|amm|ammo|dmg|roll|rolled)(\d{1,4})")
_LETTERED = re.compile(r"d\d")
_NAMED = (Kind.PIECE, Kind.PLACE, Kind.THING)
_PARTICLES = ("up", "down", "off", "out", "on", "back", "dead", "over", "open")
_SERIAL = re.compile(r"([a-z]*)(\d{1,2})")
_SLASHED = {"w/o": "without", "p/u": "grab"}
_LONGEST = 5
# These want more, so the stop after one ends no sentence.
_SHORTENED = frozenset(
    {"v", "vs", "f", "w", "ev", "evt", "mv", "sh", "thr", "kn", "att", "atk", "adv", "det", "ger"}
)


class Tagger:
    """Knows the names of one position. `aliases` are the players' own names for pieces.

    So are the keys of `short`, letter for letter. With `letters_dice`, "d4" is a die.
    """

    def __init__(
        self,
        dialect: Dialect[Any],
        position: Any,
        aliases: Mapping[str, str],
        short: Mapping[str, str],
        *,
        letters_dice: bool = False,
    ) -> None:
        self.dialect, self.position, self.short = dialect, position, short
        self.vocabulary = vocabulary_of(dialect)
        self.letters_dice = letters_dice
        self.actors = dialect.actors(position)
        self.names = {kind: list(names) for kind, names in dialect.names(position).items()}
        self.exact = {alias: (Kind.PIECE, name) for alias, name in aliases.items()}
        self.exact |= {plain(name): (kind, name) for kind, names in self.names.items() for name in names}

    def tokens(self, text: str) -> list[Token]:
        words = self._with_particles(list(self._with_series(self._without_points(list(self._words(text))))))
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

    def _without_points(self, words: list[Word]) -> list[Word]:
        """Less each stop that only ends a word cut short: "Off. to Hall", "Rd. 3", "arr. pit"."""
        edge = Word("", "", 0, 0, "stop")
        kept: list[Word] = []
        for stop, after in zip(words, [*words[1:], edge], strict=False):
            before, word = [edge, edge, *kept[-2:]][-2:]
            if stop.typed != "." or word.sort != "word" or word.end != stop.start or after is edge:
                kept.append(stop)
            elif word.typed in self.short:
                opens = before.sort != "word" or before.key.isdecimal()
                kept += [stop] * (not opens and self._starts_anew(after))
            elif word.key in _SHORTENED and (word.typed.islower() or word.key[1:]):
                continue
            elif word.key in TURN_WORDS and len(word.key) < 4:
                kept += [stop] * (not after.key.isdecimal())
            elif not self._is_cut_short(word) or (self._starts_anew(after) and after.sort == "word"):
                kept += [stop] * (after.typed not in ",;")
        return kept

    def _starts_anew(self, word: Word) -> bool:
        named = word.typed in self.short or self.exact.get(word.key, (None,))[0] is Kind.PIECE
        is_area = word.sort == "word" and bool(self.dialect.place(self.position, word.key))
        return named or word.sort == "arrow" or (word.typed[0].isupper() and not is_area)

    def _is_cut_short(self, word: Word) -> bool:
        if not word.key.isalpha() or word.key in self.exact or is_common(word.key):
            return False
        # "gren" is short for its meaning, and "tnt" is not.
        found = self.vocabulary.longest([word])
        return not found or (
            found[0].kind in (Kind.THING, Kind.MARK) and is_short_for(word.key, found[0].value)
        )

    def _with_series(self, words: list[Word]) -> Iterator[Word]:
        """ "FR: 1 to C4, 2 fires": each number that starts a clause is a man of that series."""
        series = words[0].key if words[1:] and words[1].key == ":" else ""
        for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
            starts = before and before.key in (":", ",", ";") and after and after.sort in ("word", "arrow")
            is_man = series and starts and word.key.isdecimal() and series + word.key in self.exact
            yield word._replace(key=series + word.key) if is_man else word

    def _with_particles(self, words: list[Word]) -> list[Word]:
        """ "picks it up" as "picks up it"."""
        for at in range(len(words) - 2):
            verb, noun, particle = words[at : at + 3]
            if particle.key in _PARTICLES and noun.sort == "word" and verb.key not in self.exact:
                whole, thing = self.vocabulary.longest(words[at : at + 3]), self.vocabulary.longest([noun])
                phrase = self.vocabulary.longest([verb, particle])
                named = self.exact.get(noun.key, (thing and thing[0].kind,))[0] in (*MENTIONS, Kind.THING)
                governs = particle.key == "on" and any(
                    word.sort == "word" and word.key != "and" for word in words[at + 3 : at + 4]
                )
                if (
                    named
                    and not governs
                    and phrase
                    and len(phrase[0].words) == 2
                    and not (whole and len(whole[0].words) > 1)
                ):
                    words[at + 1 : at + 3] = [
                        particle._replace(start=verb.end, end=verb.end),
                        noun._replace(end=particle.end),
                    ]
        return words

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

    def _words(self, text: str) -> Iterator[Word]:
        article: re.Match[str] | None = None
        matches = list(WORD.finditer(text))
        for match, following in zip(matches, [*matches[1:], None], strict=False):
            typed, sort = match[0], (match.lastgroup or "").replace("initials", "word")
            key = _SLASHED.get(typed.lower(), plain(typed)) if sort == "word" else typed
            if sort == "word" and self._is_article(typed, following):
                article = article or match
                continue
            start, before = (article.start(), article[0].lower()) if article else (match.start(), "")
            article = None
            short = _CONTRACTED.fullmatch(typed) if sort == "word" and key not in self.exact else None
            if (marked := _MARKED.fullmatch(key)) and key not in self.exact:
                yield Word(marked[1], marked[1], start, match.start() + marked.end(1))
                yield Word(marked[2], marked[2], match.start() + marked.end(1), match.end())
            elif short and key != "lets":
                owns = short[2] == "s" and plain(short[1]) not in ("he", "she", "it", "that", "there")
                yield Word(short[1], plain(short[1]), start, match.end(), sort, before, owns)
                if not owns:
                    meant = "is" if short[2] == "s" else "would"
                    yield Word(meant, meant, match.end(), match.end())
            else:
                yield Word(
                    typed, key, start, match.end(), sort, before, joined=text[start - 1 : start] == "-"
                )

    def _is_article(self, typed: str, following: re.Match[str] | None) -> bool:
        if not following or following.lastgroup not in ("word", "quote"):
            return False
        key, after = typed.lower(), plain(following[0])
        known = self.vocabulary.longest([Word(after, after, 0, 0)])
        if key == "her":
            loose = (Kind.BREAK, Kind.PREPOSITION, Kind.TIMES, Kind.RESULT)
            return after in self.exact or not (after in _PARTICLES or (known and known[0].kind in loose))
        if typed == "A" and any(name[0] in "Aa" for name in self.actors):
            # "A shoots", "A to Hall": an initial.
            acts = known and (
                known[0].kind is Kind.PREPOSITION or (known[0].kind is Kind.ACT and after != "shot")
            )
            return not acts and self.exact.get(after, (None,))[0] is not Kind.PLACE
        return key in ARTICLES

    def _read(self, words: list[Word], before: Token | None) -> tuple[Token, int]:
        first = words[0]
        if first.sort != "word":
            named = first.sort == "quote" and self.exact.get(plain(first.typed))
            return Token(*named) if named else sign(first), 1
        opening = before is None or before.kind in (Kind.BREAK, Kind.TURN)
        # "off" is the Officer where it starts a clause, but not in "alarm off".
        heads = first.typed.istitle() or (opening and words[1:] and words[1].sort != "stop")
        is_object = before and before.value in ("at", "to") and not self.vocabulary.longest([first])
        # But in "HALL W STEN" it is "with".
        heads = heads and (opening or first.key != "w" or not self._is_thing(words[1:]))
        if first.typed in self.short and first.key not in self.exact and (heads or is_object):
            return Token(Kind.PIECE, self.short[first.typed]), 1
        run = words[: next((at for at, word in enumerate(words) if word.sort != "word"), len(words))]
        phrase = self.vocabulary.longest(run)
        name, length = self._name(run, known=phrase is not None)
        # Beside a man called f3, F3 is the area.
        if name and name.value != first.typed == self.dialect.place(self.position, first.key) and not opening:
            name = None
        if name and (
            not phrase or length >= len(phrase[0].words) or (first.article and phrase[0].kind is Kind.HEDGE)
        ):
            return name, length
        is_place = bool(self.dialect.place(self.position, first.key))
        rolled = _ROLLED.fullmatch(first.key) and before and before.value != "." and not is_place
        if rolled or (self.letters_dice and _is_lettered_face(words, before) and not _is_die(run, before)):
            return Token(Kind.NUMBER, first.key[1:]), 1
        if (opening or not is_place) and (turn := read_turn(words, before, self.position.turn, self.exact)):
            return turn
        if _is_die(run, before):
            return Token(Kind.MARK, "roll"), 1
        if place := self.dialect.place(self.position, first.key):
            return Token(Kind.PLACE, place), 1
        if first.key.isdecimal() or (first.key in NUMBERS and not (phrase and len(phrase[0].words) > 1)):
            return Token(Kind.NUMBER, str(NUMBERS.get(first.key, first.key))), 1
        alone = (
            len(run) == 1
            and before
            and before.value in ("to", "arrow")
            and (first.typed.istitle() or before.value == "arrow")
        )
        if alone and (guess := self._guess(first, opening)) and guess.kind is Kind.PLACE:
            return guess, 1
        if phrase and not (opening and self._heads_a_line(words, phrase[0])):
            return phrase[0].token(phrase[1]), len(phrase[0].words)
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
        if not any(plain(name).startswith(first.key) for name in self.actors):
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
