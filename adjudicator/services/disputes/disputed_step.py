"""A disputed step, and what the rules would have had in its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.course import Course
from adjudicator.analysis.lines import outcomes
from adjudicator.engine.catalogue import Kind, Option
from adjudicator.engine.choices import Duty
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.services.disputes.claims import WRONG
from adjudicator.titles import ruleset_of
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.timeline import Timeline


@dataclass(frozen=True)
class DisputedStep:
    """One step of one course of a game."""

    timeline: Timeline
    options: Options
    number: int

    @property
    def judgement(self) -> Judgement[Fact]:
        return self.timeline.step(self.number).judgement

    @property
    def course(self) -> Course:
        return Course(self.timeline, self.options)

    def referee(self, *, before: bool = False) -> Referee:
        return self.course.referee(max(self.number - before, 0))

    @cached_property
    def in_force(self) -> Options:
        """The options, with any reading that was adopted on the way here."""
        return self.referee().options

    @cached_property
    def pieces(self) -> Sequence[str]:
        return ruleset_of(self.timeline.game).pieces(self.timeline.position(self.number))

    @cached_property
    def omitted(self) -> list[Duty]:
        """What the step is flagged for passing over."""
        if not (broken := {finding.rule for finding in WRONG.breaches(self.judgement)}):
            return []
        referee = self.referee(before=True)
        verb = self._verb_of(self.judgement.text)
        # A line that does what was owed, but does it wrongly, leaves nothing out.
        return [
            duty
            for duty in referee.ruleset.owed(referee.position, referee.options)
            if duty.rule in broken and all(self._verb_of(choice.line) != verb for choice in duty.choices)
        ]

    @property
    def missing_lines(self) -> list[str]:
        """The lines that were passed over, where they leave no choice and need no dice."""
        choices = [duty.choices for duty in self.omitted]
        plain = all(len(each) == 1 and each[0].dialogue is None for each in choices)
        return [each[0].line for each in choices] if plain else []

    @property
    def is_deed(self) -> bool:
        """Whether the step's own line is what breaks a rule, and not something that it left out."""
        judgement = self.judgement
        return judgement.verdict.flagged and bool(judgement.actor or judgement.aside) and not self.omitted

    @cached_property
    def misplayed(self) -> bool:
        """Whether the rules allowed the deed, and only its dice or its outcome broke one."""
        if not self.is_deed:
            return False
        referee = self.referee(before=True)
        deed = self.judgement.text.partition(" roll ")[0]
        lawful = referee.ruleset.choices(referee.position, referee.options)
        return any(choice.dialogue and f"{choice.line} ".startswith(f"{deed} ") for choice in lawful)

    @cached_property
    def lawful_outcomes(self) -> list[Judgement[Fact]]:
        """What the dice of a misplayed step could have given. Empty if the dice themselves were wrong."""
        possible = outcomes(self.referee(before=True), self.judgement.text) if self.misplayed else ()
        return [judgement for judgement in possible if not judgement.verdict.flagged]

    @cached_property
    def missing_limit(self) -> Option | None:
        """A number that we do not hold, and that would forbid this step if it were low enough."""
        if not self.number or self.judgement.verdict.flagged:
            return None
        for name, option in self.options.catalogue.options.items():
            if option.kind is Kind.MISSING and not option.parse and name not in self.in_force.given:
                strict = DisputedStep(
                    self.timeline, self.options.changed({name: str(option.low)}), self.number
                )
                if strict.referee(before=True).judge_or_void(self.judgement.text).verdict.flagged:
                    return option
        return None

    @property
    def owed(self) -> list[Duty]:
        """What the rules still require after the step."""
        return self.course.owed(self.number)

    def _verb_of(self, line: str) -> str:
        return next((word for word in Words(line).raw if word not in self.pieces), "")
