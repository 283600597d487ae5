"""Questions about a game, stored or not: why something is so, and what else might have been."""

from adjudicator.analysis.causes import why
from adjudicator.analysis.divergence import Differences, differences
from adjudicator.analysis.explanation import Explanation
from adjudicator.analysis.lines import victim_choices, with_dice, with_die
from adjudicator.analysis.questions import CHARACTERS, Question, from_example, ready_question
from adjudicator.analysis.readings import (
    Alternative,
    Comparison,
    cited_options,
    compare,
    other_values,
    rejudge,
    try_value,
    under_todays_rules,
)
from adjudicator.analysis.related import piece_named, questions_about
from adjudicator.analysis.unanswered import Unanswered, unanswered

__all__ = [
    "CHARACTERS",
    "Alternative",
    "Comparison",
    "Differences",
    "Explanation",
    "Question",
    "Unanswered",
    "cited_options",
    "compare",
    "differences",
    "from_example",
    "other_values",
    "piece_named",
    "questions_about",
    "ready_question",
    "rejudge",
    "try_value",
    "unanswered",
    "under_todays_rules",
    "victim_choices",
    "why",
    "with_dice",
    "with_die",
]
