"""The other ways that a disputed step could have gone: by another reading, another line, or put right."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.differences import Differences, differences
from adjudicator.analysis.readings import other_values, rejudge, under_todays_rules
from adjudicator.catalogue import Kind, Option
from adjudicator.disputes.remedies import edit_of
from adjudicator.disputes.weighing import Moment, weigh
from adjudicator.errors import Refused, Unreadable
from adjudicator.games.revising import Amendment, preview
from domain.game import Game
from domain.revision import Occasion
from domain.ruling import Correct, Manner


@dataclass(frozen=True)
class Course:
    """The whole game as it would have gone, at the disputed step."""

    played: Moment
    moment: Moment

    @cached_property
    def differences(self) -> Differences:
        return differences(self.played.timeline, self.moment.timeline)

    @property
    def later_steps(self) -> int:
        """How many steps after the disputed one come out otherwise."""
        number = self.played.number
        return sum(each.matters and each.boards[0] > number for each in self.differences.steps)

    @property
    def stakes(self) -> str:
        """Whether it matters, as a sentence."""
        found, results = self.differences, self.played.options.catalogue.results
        if found.changes_result:
            before, after = (
                results.get(each, "no result") for each in (found.result_before, found.result_after)
            )
            return f"The result changes from “{before}” to “{after}”."
        later = self.later_steps
        steps = f"{later:,} later {'step comes' if later == 1 else 'steps come'} out otherwise"
        position = "the final position" if found.result_before else "the position now"
        moved = bool(found.position_lost or found.position_gained)
        effect = f"{steps if later else 'No later step changes'}, {'and' if bool(later) == moved else 'but'} "
        effect += f"{position} {'differs' if moved else 'is the same'}."
        return f"{effect} The result stays the same." if found.result_before else effect


@dataclass(frozen=True)
class Reading(Course):
    option: Option
    value: str
    # What becomes of the claim under it, and whether that is another answer.
    holds: bool | None
    decides: bool

    @property
    def played_value(self) -> str:
        return self.played.options[self.option.name]

    @property
    def is_open(self) -> bool:
        """False for a mere assumed number, and where the table or a judge has chosen already."""
        return self.option.kind is Kind.READING and self.option.name not in self.played.options.given


def readings_of(played: Moment, statement: str, cited: Collection[str]) -> Iterator[Reading]:
    """Each other reading, or neighbour of a `cited` assumed value, that changes the step or the claim."""
    options, number = played.options, played.number
    # Nothing after the step bears on it, so most readings are dismissed without replaying the rest.
    so_far = under_todays_rules(played.timeline.copy(through=number), options)
    holds = weigh(Moment(so_far, options, number), statement).holds
    for name, option in options.catalogue.options.items():
        for value in (
            other_values(option, options[name]) if option.kind is Kind.READING or name in cited else ()
        ):
            other = options.changed({name: value})
            tried = rejudge(so_far, other)
            if all(old.judgement == new.judgement for old, new in zip(so_far, tried, strict=True)):
                continue
            then = weigh(Moment(tried, other, number), statement).holds
            if then is not holds or any(
                s.matters and s.boards[0] == number for s in differences(so_far, tried).steps
            ):
                whole = Moment(rejudge(played.timeline, other), other, number)
                yield Reading(played, whole, option, value, then, decides=then is not holds)


def corrected(game: Game, played: Moment, corrections: Sequence[Correct]) -> Course | None:
    """None where the corrections do not fit the game."""
    try:
        timeline = preview(game, Amendment(Occasion.CORRECTION, "", list(map(edit_of, corrections)))).timeline
    except (Unreadable, Refused):
        return None
    number = timeline.number_of(played.timeline.outline[played.number].id)
    return Course(played, Moment(timeline, played.options, played.number - 1 if number is None else number))


def putting_right(played: Moment) -> list[Correct]:
    """The plainest correction of a flagged step, where there is one: add what it left out, or retract it."""
    outline, number = played.timeline.outline, played.number
    if played.is_deed:
        return [Correct(outline[number].id, manner=Manner.RETRACT)]
    return [Correct(outline[number - 1].id, line, Manner.INSERT) for line in played.missing_lines]
