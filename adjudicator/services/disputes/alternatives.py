"""Another way that a disputed step could have gone, and whether that matters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.course import Course
from adjudicator.analysis.divergence import Differences, differences
from adjudicator.analysis.unanswered import unanswered
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.disputes.disputed_step import DisputedStep
from adjudicator.services.disputes.remedies import edit_of
from adjudicator.services.games.revising import Amendment, preview
from domain.core.facts import Fact
from domain.game.aggregate import Game
from domain.game.revision import Occasion
from domain.game.ruling import Correct, Manner


@dataclass(frozen=True)
class OtherCourse:
    """The whole game as it would have gone, at the disputed step."""

    played: DisputedStep
    moment: DisputedStep

    @cached_property
    def whole(self) -> Course:
        return self.moment.course

    @cached_property
    def differences(self) -> Differences:
        return differences(self.played.timeline, self.whole.timeline)

    @property
    def gone(self) -> list[str]:
        """The later lines that only recorded what followed from the step as it was played."""
        removed = (each.before for each in self.differences.steps if each.after is None)
        return [each.judgement.text for each in removed if each and each.number > self.played.number]

    @property
    def later_steps(self) -> int:
        """How many steps after the disputed one come out otherwise."""
        number = self.played.number
        return sum(each.matters and each.boards[0] > number for each in self.differences.steps)

    @property
    def stakes(self) -> str:
        """Whether it matters, as a sentence."""
        found, results = self.differences, self.played.options.catalogue.results
        if asked := unanswered(self.played.course, self.whole, found):
            return f"That depends on what the record does not give. {asked[0].text}"
        if found.changes_result:
            before, after = (
                results.get(each, "no result") for each in (found.result_before, found.result_after)
            )
            return f"The result changes from “{before}” to “{after}”."
        later = self.later_steps
        steps = f"{later:,} later {'step comes' if later == 1 else 'steps come'} out otherwise"
        position = "the final position" if found.result_before else "the latest position"
        moved = bool(found.position_lost or found.position_gained)
        effect = f"{steps if later else 'No later step changes'}, {'and' if bool(later) == moved else 'but'} "
        effect += f"{position} {'differs' if moved else 'is the same'}."
        return f"{effect} The result stays the same." if found.result_before else effect


def corrected(game: Game, played: DisputedStep, corrections: Sequence[Correct]) -> OtherCourse | None:
    """None where the corrections do not fit the game."""
    try:
        timeline = preview(game, Amendment(Occasion.CORRECTION, "", list(map(edit_of, corrections)))).timeline
    except (Unreadable, Refused):
        return None
    number = timeline.number_of(played.timeline.outline[played.number].id)
    return OtherCourse(
        played, DisputedStep(timeline, played.options, played.number - 1 if number is None else number)
    )


def putting_right(played: DisputedStep) -> list[Correct]:
    """The plainest correction of a flagged step, where there is one."""
    outline, number = played.timeline.outline, played.number
    if played.lawful_outcomes:
        return [Correct(outline[number].id, played.lawful_outcomes[0].text)]
    if played.is_deed:
        return [Correct(outline[number].id, manner=Manner.RETRACT)]
    return [Correct(outline[number - 1].id, line, Manner.INSERT) for line in played.missing_lines]


def own_effects(moment: DisputedStep, others: Iterable[DisputedStep]) -> list[Fact]:
    """What follows from a step in this course of the game, and not in all the others."""
    lost: list[Fact] = []
    for other in others:
        found = differences(*(each.timeline.copy(through=each.number) for each in (moment, other)))
        lost += (
            fact for step in found.steps if step.boards[0] == moment.number for fact in step.effects_lost
        )
    return [fact for fact in moment.judgement.effects if fact in lost]
