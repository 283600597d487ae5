"""A dialogue's questions written out ahead, so that a phone can ask them with no network.

A script is only a forecast. The server puts the answers to the dialogue itself, and asks what was missed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from adjudicator.engine.choices import Choice, Dice, Pick, Question
from domain.core.judgement import faces_of

# The key of a question that follows whatever the answer.
ANY = "*"

_QUESTIONS = 40


@dataclass
class Script:
    """`following` is keyed by a pick's answer or, for dice, by "HITS/FORGOTTEN"."""

    question: Question
    following: dict[str, "Script"] = field(default_factory=dict)


def script_of(choice: Choice, answers: Sequence[Any] = ()) -> Script | None:
    """The questions that follow these answers, nearest first as far as there is room. None if none does."""
    leading, first = _next_asked(choice, answers)
    if isinstance(first, str):
        return None
    written = [(Script(first), leading)]
    # The loop goes on to what it appends.
    for script, given in written:
        if len(written) >= _QUESTIONS:
            break
        for key, (leading, question) in _follow_ups(choice, given, script.question).items():
            script.following[key] = Script(question)
            written.append((script.following[key], leading))
    return written[0][0]


def _next_asked(choice: Choice, answers: Sequence[Any]) -> tuple[list[Any], Question | str]:
    """Goes past the picks that need no asking, and gives the answers with theirs."""
    leading = list(answers)
    while isinstance(question := choice.answer(leading), Pick) and question.usual:
        leading.append(question.usual)
    return leading, question


def _follow_ups(choice: Choice, given: Sequence[Any], asked: Question) -> dict[str, tuple[Any, Question]]:
    """By key, a question that may come next and the answers that lead to it."""
    samples = _picks(choice, given, asked) if isinstance(asked, Pick) else _rolls(asked)
    replies = ((key, *_next_asked(choice, [*given, sample])) for key, sample in samples.items())
    return {key: (leading, reply) for key, leading, reply in replies if not isinstance(reply, str)}


def _picks(choice: Choice, given: Sequence[Any], pick: Pick) -> dict[str, Any]:
    """Where the first and the last answer lead the same way, those between are taken to as well."""
    answers = list(pick.answers)
    first, last = (_next_asked(choice, [*given, answer])[1] for answer in (answers[0], answers[-1]))
    if first == last or (isinstance(first, str) and isinstance(last, str)):
        return {ANY: answers[0]}
    return {answer: answer for answer in answers}


def _rolls(dice: Dice) -> dict[str, Any]:
    """One roll for each number of hits, and one that nobody remembers."""
    lowest, *_, highest = faces_of(dice.sides)
    counts = range(dice.count + 1) if dice.needed is not None else (0,)
    rolls: dict[str, Any] = {f"{n}/0": (highest,) * n + (lowest,) * (dice.count - n) for n in counts}
    return rolls | {f"0/{dice.count}": (None,) * dice.count}
