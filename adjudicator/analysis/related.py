"""What else there is to ask about a piece. The game's own grammar says what can be stated of it."""

from collections.abc import Iterator
from typing import Any

from adjudicator.analysis.fact_index import FactIndex
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.ruleset import Ruleset, Statement
from adjudicator.titles import ruleset_of
from domain.game.timeline import Timeline

# A statement about a piece is its name and at most this many words.
_WORDS = 2
# Tried where a statement goes on and the grammar names no words for it.
_COUNTS = tuple(map(str, range(10)))


def piece_named(timeline: Timeline, number: int, text: str) -> str | None:
    """The piece whose name opens a statement, or is all of it."""
    words = Words(text)
    words.accept("not")
    return words.find(ruleset_of(timeline.game).pieces(timeline.position(number)))


def questions_about(timeline: Timeline, number: int, piece: str) -> list[str]:
    """Statements that hold after this step, one for each aspect of the piece that has a story."""
    position = timeline.position(number)
    index = FactIndex(timeline, number)
    stated = dict(_statements(ruleset_of(timeline.game), position, spell(piece), _WORDS))
    questions: dict[tuple[str, ...], str] = {}
    for text, statement in sorted(stated.items(), key=lambda item: item[1].truth(position) is not True):
        subjects, truth = statement.subjects(position), statement.truth(position)
        # Of the many places, counts and things that are not so, none is worth asking about.
        worth_asking = truth is True or (truth is False and len(Words(text).keys) == 2)
        has_story = any(spot.step or index.fact(spot).derived for spot in index.about(subjects))
        if worth_asking and has_story:
            questions.setdefault(subjects, text if truth else f"not {text}")
    return list(questions.values())


def _statements(
    ruleset: Ruleset[Any], position: Any, start: str, more: int
) -> Iterator[tuple[str, Statement[Any]]]:
    words = Words(start)
    try:
        statement = ruleset.statement(position, words)
        words.end()
    except Unreadable as error:
        if more and words.done:
            for word in dict.fromkeys((*words.offered, *error.expected) or _COUNTS):
                yield from _statements(ruleset, position, f"{start} {word}", more - 1)
    else:
        yield words.canonical, statement
