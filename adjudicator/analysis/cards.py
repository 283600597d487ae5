"""A waived rule derives nothing, so no chain leads back to the card. Only playing on without it does."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from adjudicator.analysis.course import Course
from adjudicator.analysis.explanation import Link, Role
from adjudicator.analysis.fact_index import truth_in
from adjudicator.analysis.lines import split_card
from adjudicator.engine.common_rules import CARD, CARD_USE
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Statement
from adjudicator.titles import ruleset_of
from domain.core.facts import Withheld, card_subject
from domain.core.verdict import Authority
from domain.game.timeline import Timeline

_CARDS_TRIED = 8
_STEPS_BACK = 500


def decisive_cards(course: Course, claim: Statement[Any], number: int) -> Iterator[Link]:
    """A link for each recent card without whose waiver the statement would have gone the other way."""
    timeline = course.timeline
    is_so, told = truth_in(claim, timeline.position(number)), set()
    for played, title in islice(_waivers(timeline, number), _CARDS_TRIED):
        step, position = timeline.step(played), timeline.position(played - 1)
        defined = position.cards.pop(title, None)
        referee = Referee(ruleset_of(timeline.game), course.options, position)
        referee.judge_or_void(split_card(step.line)[0])
        for later in range(played + 1, number + 1):
            referee.judge_or_void(timeline.step(later).line)
        if title not in told and truth_in(claim, referee.position) != is_so:
            told.add(title)
            rule, authority = (CARD_USE, Authority.TABLE) if defined else (CARD, Authority.NONE)
            text = f"The card “{title}” waived a rule that would have made it otherwise."
            yield Link(0, Role.CAUSE, played, step.id, rule.id, authority, text, judgement=step.judgement)


def _waivers(timeline: Timeline, number: int) -> Iterator[tuple[int, str]]:
    """Each step at which a card lifted a rule, latest first, with the card's title."""
    family = card_subject("")
    for played in range(number, max(number - _STEPS_BACK, 0), -1):
        judgement = timeline.step(played).judgement
        causes = (cause for fact in judgement.facts if isinstance(fact, Withheld) for cause in fact.causes)
        titles = [cause.removeprefix(family) for cause in causes if cause.startswith(family)]
        if judgement.card and "waives" in split_card(judgement.text)[1].split():
            titles.append(judgement.card)
        yield from ((played, title) for title in dict.fromkeys(titles))
