"""Which rules answer a question in plain words. It only ever points at rules, and composes nothing."""

import logging
from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import log
from typing import NamedTuple

from adjudicator.analysis.asking.entries import Entry
from adjudicator.analysis.asking.guide import common_guide, guide_of
from adjudicator.analysis.asking.terms import Terms, Vocabulary
from adjudicator.analysis.word_counts import share_of_english
from adjudicator.engine.catalogue import Catalogue, Rule
from adjudicator.engine.errors import Refused
from adjudicator.titles import ruleset_of
from domain.titles import GAMES

QUESTION_CHARACTERS = 500
MOST_RULES = 5

# These were tuned on fixtures/questions/tuning.tsv, and on phrasings left out of the index in turn.
_HINT_WEIGHT, _LIKENESS_WEIGHT = 0.4, 2.0
# A word in this share of a rule's phrasings is its subject. A question without it loses points.
_SUBJECT_SHARE, _SUBJECT_WEIGHT = 0.4, 0.5
_NEAR_BEST = 0.35
# What speaks for and against a question being about the rules at all, and how much must be left.
_SCORE, _COVERED, _JARGON, _STRANGE, _OFF_TOPIC, _ENOUGH = 3.37, 2.86, 0.16, -0.2, -5.87, 5.25
# The key in english.toml of the words that point away from the rules.
_ELSEWHERE = "elsewhere"


class Match(NamedTuple):
    entry: Entry
    score: float


class Index:
    """BM25 over one document a rule: its own text, and the phrasings that the guides give for it."""

    def __init__(self, catalogue: Catalogue) -> None:
        # With numpy it takes a fifth of a second to load, which only a search should pay.
        from bm25s import BM25

        # It would tell of each index in the server's log.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._catalogue = catalogue
        guides = (common_guide(), guide_of(catalogue.game))
        texts = {rule.id: list(_own_texts(catalogue, rule)) for rule in catalogue.rules.values()}
        for rule, lines in texts.items():
            lines += (line for guide in guides for line in guide.phrasings.get(rule, "").splitlines())
        self._vocabulary = Vocabulary(guides, (line for lines in texts.values() for line in lines))
        read = {rule: list(map(self._vocabulary.terms, lines)) for rule, lines in texts.items()}
        self._ids = list(read)
        self._subjects = {rule: _subjects(lines) for rule, lines in read.items()}
        self._phrasings = {rule: [set(line.words) for line in lines] for rule, lines in read.items()}
        self._counts = Counter(term for lines in read.values() for line in lines for term in line.words)
        self._elsewhere = self._vocabulary.terms(_ELSEWHERE).words[0]
        self._bm25 = BM25(k1=3)
        documents = [[term for line in lines for term in sorted(line.all)] for lines in read.values()]
        self._bm25.index(documents, show_progress=False)

    def search(self, question: str) -> list[Match]:
        catalogue, rules = self._catalogue, self._catalogue.rules
        if named := rules.get(question.strip().lower()):
            return [Match(Entry(catalogue, named), float("inf"))]
        terms = self._vocabulary.terms(question)
        scores = self._scores(terms)
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_RULES]
        if not self._bears(terms, ranked[0], scores[ranked[0]]):
            return []
        return [Match(Entry(catalogue, rules[rule]), scores[rule]) for rule in ranked]

    def _scores(self, terms: Terms) -> dict[str, float]:
        said = {*terms.words, *terms.kinds}
        scores = {}
        for rule, words, hints in zip(
            self._ids, self._match(said), self._match(set(terms.hints)), strict=True
        ):
            missing = sum(cost for subject, cost in self._subjects[rule].items() if subject not in said)
            likeness = _likeness(set(terms.words), self._phrasings[rule])
            scores[rule] = words + _HINT_WEIGHT * hints + _LIKENESS_WEIGHT * likeness**2 - missing
        return scores

    def _match(self, terms: set[str]) -> list[float]:
        known = self._bm25.get_tokens_ids(sorted(terms))
        scores: list[float] = self._bm25.get_scores_from_ids(known).tolist()
        return scores

    def _bears(self, terms: Terms, rule: str, score: float) -> bool:
        """Whether the best rule is about the question at all. The weights are a logistic regression's."""
        words = {word for word in terms.words if not word.isdecimal()}
        if score <= 0 or not words:
            return False
        signs = (
            _SCORE * log(1 + score),
            _COVERED * len(words & set().union(*self._phrasings[rule])) / len(words),
            _JARGON * sum(map(self._jargon, terms.typed)),
            _STRANGE * max(map(self._strangeness, terms.typed)),
            _OFF_TOPIC * (self._elsewhere in words),
        )
        return sum(signs) >= _ENOUGH

    def _strangeness(self, typed: str) -> float:
        """How rare in English a word is that nobody uses of this game: “brisket” tells more than “bad”."""
        words = self._vocabulary.terms(typed).words
        known = any(self._counts[w] or self._vocabulary.has_kind(w) or w.isdecimal() for w in words)
        return 0 if known or not words else -log(share_of_english(typed))

    def _jargon(self, typed: str) -> float:
        """How much commoner a word is in talk of this game than in English at large, as a logarithm."""
        here = sum(self._counts[word] for word in self._vocabulary.terms(typed).words)
        return max(0, log(here / self._counts.total() / share_of_english(typed))) if here else 0


def _own_texts(catalogue: Catalogue, rule: Rule) -> Iterator[str]:
    """Its sentence counts twice, so that a rule with no phrasings holds its own."""
    yield f"{rule.id} {rule.says}"
    yield rule.says
    yield from (clause.says for clause in rule.clauses)
    yield from (option.question for option in catalogue.options_of(rule.id))


def _likeness(words: set[str], phrasings: list[set[str]]) -> float:
    """The share of words in common with the nearest one. BM25 sees only all of them together."""
    return max(len(words & each) / (len(words | each) or 1) for each in phrasings)


def _subjects(lines: list[Terms]) -> dict[str, float]:
    """Each with what its absence costs. A rule with few phrasings has too few to tell its subject by."""
    counts = Counter(word for line in lines for word in {*line.words, *line.kinds})
    shares = {word: count / (len(lines) + 4) for word, count in counts.items()}
    return {
        word: -_SUBJECT_WEIGHT * log(1 - share) for word, share in shares.items() if share > _SUBJECT_SHARE
    }


@cache
def _index_of(game: str) -> Index:
    return Index(ruleset_of(game).catalogue)


def find_rules(question: str, game: str = "") -> list[Entry]:
    """Best first, and none where no rule bears on the question. With no game, among the rules of all."""
    if len(question) > QUESTION_CHARACTERS:
        raise Refused(f"Keep a question to {QUESTION_CHARACTERS} characters.")
    found = [match for each in ([game] if game else GAMES) for match in _index_of(each).search(question)]
    found.sort(key=lambda match: -match.score)
    return [match.entry for match in found[:MOST_RULES] if match.score >= found[0].score * _NEAR_BEST]


def prepare() -> None:
    """Builds now what the first question would wait for."""
    share_of_english("")
    for game in GAMES:
        _index_of(game)
