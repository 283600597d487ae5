"""Reading a question as players ask it. Every word is understood, or the question is refused."""

import re
from contextlib import suppress

from adjudicator.analysis.course import Course
from adjudicator.analysis.why_grammar import Asked, Grammar, NoQuestion
from adjudicator.analysis.why_phrases import (
    ARTICLES,
    Part,
    Topic,
    phrasebook,
    phrases_in,
    spelt_out,
)
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import QUOTED, quote, tokenise
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee

# One that stands alone is a word of the notation.
_QUESTION_MARK = re.compile(r"(?<=\S)\?\s*$")
_AS_NOTATION = {
    "have": "has",
    "had": "has",
    "on": "at",
    "in": "at",
    "no": "not",
    "not": "not",
} | dict.fromkeys(
    (
        *ARTICLES,
        "why",
        "how",
        "come",
        "is",
        "was",
        "are",
        "were",
        "do",
        "does",
        "did",
        "there",
        "still",
        "only",
    ),
    "",
)


def read_question(course: Course, text: str, number: int) -> Asked:
    """Raises `Unreadable`, and `NotFound` for a turn or a step that the game lacks."""
    referee = course.referee(number)
    words = Words(_QUESTION_MARK.sub("", text))
    try:
        referee.claim(words)
    except Unreadable:
        if not words.keys:
            raise
        if statement := _in_the_notation(referee, text):
            return Asked(number, statement, words=" ".join(text.split()))
        with suppress(NoQuestion):
            return Grammar(course, text, number).asked()
        raise
    return (
        Grammar(course, text.replace("#", " "), number).asked()
        if words.comment
        else Asked(number, words.canonical)
    )


def _in_the_notation(referee: Referee, text: str) -> str:
    """A statement that was merely put as a question, as in "why does Scout not have 2 wounds"; or ""."""
    raw, keys, comment = tokenise(spelt_out(text))
    words = [
        quote(word) if key.startswith(QUOTED) else _AS_NOTATION.get(key, word)
        for word, key in zip(raw, keys, strict=True)
    ]
    line = " ".join(word for word in words if word not in ("", "not"))
    line = re.sub(r" has (\d+) (\w+?)s?$", r" \2s \1", line)
    with suppress(Unreadable):
        referee.claim(statement := Words("not " * (words.count("not") % 2) + line))
        return "" if comment else statement.canonical
    return ""


def topics_in(referee: Referee, text: str) -> list[Topic]:
    """Those that any words mention, whatever else they say."""
    # Words only, so that no quotation mark is left open.
    plain = " ".join(re.findall(r"[\w-]+", text))
    book, phrases = phrasebook(referee.ruleset.catalogue.game), phrases_in(referee, plain)
    return [
        topic
        for each in phrases
        if (topic := each.senses.get(Part.TOPIC) or book.topic_of(each.senses.get(Part.TRAIT)))
    ]
