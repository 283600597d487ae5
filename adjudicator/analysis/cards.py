"""A waived rule derives nothing, so no fact shows the card's part. Only playing on without it does."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from adjudicator.analysis.explanation import Link, Role
from adjudicator.analysis.fact_index import truth_in
from adjudicator.analysis.lines import split_card
from adjudicator.engine.common_rules import CARD
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Statement
from adjudicator.titles import ruleset_of
from domain.core.verdict import Authority
from domain.game.timeline import Timeline

_CARDS_TRIED = 8
_STEPS_BACK = 500


def decisive_cards(
    timeline: Timeline, options: Options, claim: Statement[Any], number: int
) -> Iterator[Link]:
    """A link for each recent card without whose waiver the statement would have gone the other way."""
    is_so = truth_in(claim, timeline.position(number))
    for played in islice(_waivers(timeline, number), _CARDS_TRIED):
        step = timeline.step(played)
        referee = Referee(ruleset_of(timeline.game), options, timeline.position(played - 1))
        referee.judge_or_void(split_card(step.line)[0])
        for later in range(played + 1, number + 1):
            referee.judge_or_void(timeline.step(later).line)
        if truth_in(claim, referee.position) != is_so:
            text = f"The card “{step.judgement.card}” waived a rule that would have made it otherwise."
            yield Link(
                0, Role.CAUSE, played, step.id, CARD.id, Authority.NONE, text, judgement=step.judgement
            )


def _waivers(timeline: Timeline, number: int) -> Iterator[int]:
    for played in range(number, max(number - _STEPS_BACK, 0), -1):
        judgement = timeline.step(played).judgement
        if judgement.card and "waives" in split_card(judgement.text)[1].split():
            yield played
