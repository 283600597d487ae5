"""A passage of notes to its words, without the articles and stops that mean nothing by themselves."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from adjudicator.analysis.notes.english import ARTICLES, TURN_WORDS
from adjudicator.analysis.notes.signs import WORD
from adjudicator.analysis.notes.spelling import is_short_for, plain
from adjudicator.analysis.notes.vocabulary import Word, vocabulary_of
from adjudicator.analysis.word_counts import is_common
from adjudicator.engine.phrasing import MENTIONS, Dialect, Kind

_CONTRACTED = re.compile(r"(.+)['’](s|ll|d)", re.IGNORECASE)
# "ammo5", "roll3"
_MARKED = re.compile(r"(am|amm|ammo|dmg|dr|roll|rolled)(\d{1,4})")
_PARTICLES = ("up", "down", "off", "out", "on", "back", "dead", "over", "open")
_SLASHED = {"w/o": "without", "p/u": "grab"}
# These want more, so the stop after one ends no sentence.
_SHORTENED = frozenset(
    {"v", "vs", "f", "w", "ev", "evt", "mv", "sh", "thr", "kn", "att", "atk", "adv", "det", "ger", "arr"}
)


@dataclass
class Splitter:
    """`exact` holds the names in plain spelling, and `short` the writer's own, letter for letter."""

    dialect: Dialect[Any]
    position: Any
    exact: Mapping[str, tuple[Kind, str]]
    short: Mapping[str, str]

    def __post_init__(self) -> None:
        self.vocabulary, self.actors = vocabulary_of(self.dialect), self.dialect.actors(self.position)

    def words(self, text: str) -> list[Word]:
        return self._with_particles(list(self._with_series(self._without_points(list(self._words(text))))))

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
            elif (word.key in TURN_WORDS and len(word.key) < 4) or (
                word.key in ("no", "nr") and before.key.isalpha()
            ):
                kept += [stop] * (not after.key.isdecimal())
            elif not self._is_cut_short(word) or (
                (self._starts_anew(after) or (before.sort == "word" and self._is_finite(after)))
                and not self._is_aim(before, after)
            ):
                kept += [stop] * (after.typed not in ",;")
        return kept

    def _starts_anew(self, word: Word) -> bool:
        named = word.typed in self.short or self.exact.get(word.key, (None,))[0] is Kind.PIECE
        is_area = word.sort == "word" and bool(self.dialect.place(self.position, word.key))
        return named or word.sort == "arrow" or (word.typed[0].isupper() and not is_area)

    def _is_finite(self, word: Word) -> bool:
        found = self.vocabulary.longest([word]) if word.sort == "word" else None
        return found is not None and found[0].kind is Kind.ACT and found[1] == "s"

    def _is_aim(self, before: Word, after: Word) -> bool:
        """What follows a word cut short belongs to it: "gren. > Hall", ", mort. Hall"."""
        is_place = self.exact.get(after.key, (None,))[0] is Kind.PLACE
        # "fr1 pist. de1 3"
        at_a_piece = before.key in self.exact and self.exact.get(after.key, (None,))[0] is Kind.PIECE
        return (
            at_a_piece
            or after.sort == "arrow"
            or (is_place and before.sort != "word" and before.sort != "arrow")
        )

    def _is_cut_short(self, word: Word) -> bool:
        if not word.key.isalpha() or word.key in self.exact or is_common(word.key):
            return False
        # "gren" is short for its meaning, and "tnt" is not.
        found = self.vocabulary.longest([word])
        if not found:
            slip = self.vocabulary.near(word)
            return not slip or len(word.key) < len(slip.lemma)
        return found[0].kind in (Kind.THING, Kind.MARK) and is_short_for(word.key, found[0].value)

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
