"""What a changed step calls for, and the record does not give: the damage of a miss that became a hit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from adjudicator.analysis.course import Course
from adjudicator.analysis.divergence import Alteration, Differences, Placed, StepDifference
from adjudicator.analysis.lines import answers
from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.common_rules import LOG
from domain.game.timeline import Timeline

_STEPS_ASKED_ABOUT = 20
_ANSWERS = 12


@dataclass(frozen=True)
class Unanswered:
    """Each answer is a line, with its label, to insert after the step whose id is `after`."""

    number: int
    after: str
    text: str
    answers: dict[str, str]


def unanswered(played: Course, other: Course, found: Differences) -> list[Unanswered]:
    asked, courses = [], (played, other)
    for step in islice(filter(_may_call_for_more, found.steps), _STEPS_ASKED_ABOUT):
        was, number = step.boards
        # A record from memory owes nothing, but it does give the damage.
        played, other = (
            _in_full(each) if _hits(step.after) > _hits(step.before) else each for each in courses
        )
        end = _past_asides(other.timeline, number)
        known = {(duty.rule, duty.text) for duty in played.owed(_past_asides(played.timeline, was))}
        known.update((duty.rule, duty.text) for duty in other.owed(number - 1) if not _hits(step.after))
        following = [each.text for each in other.timeline.outline[end + 1 : end + 2]]
        for duty in other.owed(end):
            if (duty.rule, duty.text) not in known and not any(answers(line, duty) for line in following):
                lines = (each for choice in duty.choices for each in _lines(choice, ()))
                after = _latest_common(played.timeline, other.timeline, end)
                asked.append(Unanswered(number, after, duty.text, dict(islice(lines, _ANSWERS))))
    return list({(each.after, each.text): each for each in asked}.values())


def _in_full(course: Course) -> Course:
    return course._replace(options=course.options.changed({LOG.name: LOG.default}))


def _may_call_for_more(step: StepDifference) -> bool:
    if step.after is None or not step.after.number:
        return False
    return step.kind in (Alteration.ADDED, Alteration.REPLACED) or _hits(step.after) > _hits(step.before)


def _hits(step: Placed | None) -> int:
    return sum(roll.hits for roll in step.judgement.rolls) if step else 0


def _past_asides(timeline: Timeline, number: int) -> int:
    while number < timeline.last and timeline.step(number + 1).judgement.aside:
        number += 1
    return number


def _latest_common(played: Timeline, other: Timeline, number: int) -> str:
    """An answer goes before any notes. And an added step has no id in the game as played."""
    outline = (other.outline[at] for at in range(number, -1, -1))
    ids = (each.id for each in outline if not each.text.startswith("note "))
    return next(step for step in ids if played.number_of(step) is not None)


def _lines(choice: Choice, given: Sequence[Any], label: str = "") -> Iterator[tuple[str, str]]:
    """Every way through a choice's questions. Nobody has rolled its dice, so they are `?`."""
    question = choice.answer(given)
    if isinstance(question, str):
        yield question, f"{choice.label}: {label}" if label else choice.label
    elif isinstance(question, Dice):
        yield from _lines(choice, [*given, (None,) * question.count], label)
    else:
        for value, words in question.answers.items():
            yield from _lines(choice, [*given, value], words)
