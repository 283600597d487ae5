"""What could come next in a line that is being typed, or built word by word."""

from collections.abc import Iterable
from dataclasses import dataclass

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import fold
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.verdict import Verdict

_ASIDES = ("set", "note")
_WORDS = 200


@dataclass(frozen=True)
class Completion:
    """Any of `words` may follow `stem`. A line that can be logged has a verdict; any other, a problem."""

    stem: str
    words: list[str]
    verdict: Verdict | None = None
    problem: str = ""


def complete(referee: Referee, text: str) -> Completion:
    stem, space, begun = text.rpartition(" ")
    stem += space
    words = [word for word in _following(referee, stem) if fold(word).lstrip('"').startswith(fold(begun))]
    try:
        verdict = referee.trial(text).verdict
    except Unreadable as error:
        return Completion(stem, words[:_WORDS], problem=str(error))
    return Completion(stem, words[:_WORDS], verdict)


def _following(referee: Referee, stem: str) -> Iterable[str]:
    try:
        words = Words(stem)
    except Unreadable:
        return ()
    first = words.done
    try:
        referee.trial(words)
    except Unreadable:
        if not words.done:
            return ()
    return dict.fromkeys([*words.offered, *(_ASIDES if first else ())])
