"""The other readings and assumed values under which a disputed step comes out otherwise."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.course import Course
from adjudicator.analysis.divergence import differences
from adjudicator.analysis.readings import cited_options, other_values, rejudge, retried
from adjudicator.analysis.replaying import options_read
from adjudicator.engine.catalogue import Kind, Option
from adjudicator.engine.errors import UnreadableRecord
from adjudicator.services.disputes.alternatives import OtherCourse
from adjudicator.services.disputes.claim_support import WeighedClaim, weigh
from adjudicator.services.disputes.disputed_step import DisputedStep

# How many steps back from the disputed one a reading is tried.
_LEAST_BACK = 60
_MOST_BACK = 400


@dataclass(frozen=True)
class Reading(OtherCourse):
    """Its `moment` ends at the disputed step. The rest of the game is replayed only when it is asked for."""

    option: Option
    value: str
    # The step from which it was tried, and the first that it changes.
    start: int
    first_step: int
    # What becomes of the claim under it, and whether that is another answer.
    holds: bool | None
    decides: bool

    @cached_property
    def whole(self) -> Course:
        steps = range(self.start, self.played.timeline.last + 1)
        return retried(self.played.course, self.option.name, self.value, steps)

    @property
    def played_value(self) -> str:
        return self.played.in_force[self.option.name]

    @property
    def is_open(self) -> bool:
        """False for a mere assumed number, and where the table or a judge has chosen already."""
        return self.option.kind is Kind.READING and self.option.name not in self.played.in_force.given


def start_of_trials(played: DisputedStep, weighed: WeighedClaim) -> int:
    """The turn before the step's, or an earlier cause that names an option. Play before that stands.

    Over a long game, any reading ends by changing every step, and that says nothing about this one.
    """
    number, outline = played.number, played.timeline.outline
    start = max(number - _LEAST_BACK, 0)
    while start and outline[start - 1].turn >= outline[number].turn - 1:
        start -= 1
    causes = (
        (link.step for link in weighed.explanation.because if link.options) if weighed.explanation else ()
    )
    return max(min([start, *causes]), number - _MOST_BACK)


def readings_of(played: DisputedStep, statement: str, start: int) -> Iterator[Reading]:
    """Each other reading, or neighbour of an assumed value, that changes the step or the claim."""
    options, number = played.options, played.number
    timeline = played.timeline.copy(through=number)
    # Judged anew, so that a later fix to a rule is not blamed on a reading.
    base = Course(rejudge(timeline, options, start), options)
    holds = weigh(DisputedStep(base.timeline, options, number), statement).holds
    cited, reads = cited_options(base.timeline), options_read(base, start)
    for name, option in options.catalogue.options.items():
        if option.kind is Kind.RECORD or (option.kind is not Kind.READING and name not in cited):
            continue
        for value in other_values(option, played.in_force[name]) if reads[name] else ():
            try:
                other = retried(base, name, value, reads[name], follow=False)
            except UnreadableRecord:
                # The set-up itself is impossible with this value.
                continue
            tried = DisputedStep(other.timeline, other.options, number)
            changed = [
                step.boards[0] for step in differences(base.timeline, other.timeline).steps if step.matters
            ]
            then = weigh(tried, statement).holds
            if then is not holds or number in changed:
                first = min(changed, default=number)
                yield Reading(played, tried, option, value, start, first, then, decides=then is not holds)
