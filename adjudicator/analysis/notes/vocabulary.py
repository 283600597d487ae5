"""Looking words and phrases up in the lexicons."""

from functools import cache
from typing import Any, NamedTuple

from adjudicator.analysis.notes.english import ARTICLES, LEXICON, NUMBERS
from adjudicator.analysis.notes.spelling import forms, is_short_for, is_slip, stems
from adjudicator.analysis.word_counts import is_common, is_english
from adjudicator.engine.phrasing import Dialect, Kind, Token

_NEVER_CUT_SHORT = {"same", "finish", "win", "lose", "look", "wait"}
_INFLECTED = (Kind.ACT, Kind.RESULT, Kind.HEDGE, Kind.ROLE, Kind.THING, Kind.MARK)


class Word(NamedTuple):
    typed: str
    key: str
    start: int
    end: int
    # Which of `WORD`'s groups it is.
    sort: str = "word"
    article: str = ""
    possessive: bool = False
    # A hyphen ties it to the word before.
    joined: bool = False


class Entry(NamedTuple):
    words: tuple[str, ...]
    kind: Kind
    value: str

    def token(self, form: str) -> Token:
        return Token(self.kind, self.value, lemma=" ".join(self.words), form=form)


class Vocabulary:
    """The shared words and one game's, which override them."""

    def __init__(self, dialect: Dialect[Any]) -> None:
        entries = {}
        for lexicon in (LEXICON, dialect.lexicon):
            for kind, meanings in lexicon.items():
                for value, phrases in meanings.items():
                    for phrase in phrases.split(","):
                        words = tuple(word for word in phrase.split() if word not in ARTICLES)
                        entries[words] = Entry(words, kind, value)
        self.by_first: dict[str, list[Entry]] = {}
        for entry in entries.values():
            self.by_first.setdefault(entry.words[0], []).append(entry)
        self.verbs = {entry.value for entry in entries.values() if entry.kind is Kind.ACT} - _NEVER_CUT_SHORT
        self.things = {entry.value for entry in entries.values() if entry.kind is Kind.THING}
        # Only a meaning's main words are looked for behind a slip: the rarer are near too many others.
        self.spellings = {
            form: word
            for lexicon in (LEXICON, dialect.lexicon)
            for kind in (*_INFLECTED, Kind.TIMES, Kind.WAY)
            for value, phrases in lexicon.get(kind, {}).items()
            for word in map(
                str.strip, phrases.split(",")[: {"would": 20, "enter": 7, "soldier": 4}.get(value, 3)]
            )
            if " " not in word and len(word) > 3
            for form in forms(word)
        }

    def longest(self, words: list[Word]) -> tuple[Entry, str] | None:
        """The longest phrase that these words begin with, and its verb's form. An exact word comes first."""
        found = [
            (entry, form)
            for stem, form in stems(words[0].key).items()
            for entry in self.by_first.get(stem, ())
            if (not form or entry.kind in _INFLECTED)
            # "hands grenade" is no hand grenade.
            and not (form and entry.kind is Kind.THING and entry.words[1:] and entry.words[1] != "of")
            and len(entry.words) <= len(words)
            # "saved an action" is no "saved action".
            and not (entry.kind is Kind.MARK and any(w.article == "an" for w in words[1 : len(entry.words)]))
            and all(_is_form_of(word, part) for part, word in zip(entry.words[1:], words[1:], strict=False))
        ]
        return max(found, key=lambda pair: len(pair[0].words), default=None)

    def near(self, word: Word) -> Token | None:
        """What a mistyped word means, or a verb or thing that is cut short, if only one thing fits."""
        key = word.key
        meant = [form for form in self.spellings if len(key) > 3 and is_slip(key, form)]
        if not meant and len(key) > 3 and not is_english(key):
            # Two letters change places in any word.
            swapped = (key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(1, len(key) - 1))
            meant = [each for each in swapped if is_common(each) and self._is_verb(word._replace(key=each))]
        if not meant and len(key) > 1 and (len(key) < 4 or not set(key) & set("aeiouy")):
            meant = [verb for verb in self.verbs if is_short_for(key, verb)]
        if not meant and len(key) > 2 and not is_english(key):
            meant = [thing for thing in self.things if is_short_for(key, thing)]
        found = filter(None, (self.longest([word._replace(key=form)]) for form in sorted(meant)))
        tokens = [entry.token(form) for entry, form in found]
        if len({token.value for token in tokens}) == 1:
            return tokens[0]
        # But Joly is somebody.
        is_adverb = key.endswith("ly") and (not word.typed.istitle() or (is_english(key) and len(key) > 5))
        return Token(Kind.FILL, "") if is_adverb or key.startswith(("haha", "hehe", "lolol")) else None

    def _is_verb(self, word: Word) -> bool:
        found = self.longest([word])
        return found is not None and found[0].kind is Kind.ACT


def _is_form_of(word: Word, part: str) -> bool:
    """ "Got a one" is a die, and "got one" a hit."""
    return part in stems(word.key) and not (word.key in NUMBERS and word.article in ("a", "an"))


vocabulary_of = cache(Vocabulary)
