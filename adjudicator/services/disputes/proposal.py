"""The finding that is proposed for a dispute. It is never surer than the weakest thing that it rests on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from adjudicator.analysis.explanation import Explanation
from adjudicator.analysis.why_phrases import Topic
from adjudicator.analysis.why_questions import topics_in
from adjudicator.engine.common_rules import COMMON_RULES
from adjudicator.engine.notation.spelling import listing
from adjudicator.services.disputes.alternatives import OtherCourse, corrected, putting_right
from adjudicator.services.disputes.cited_rules import Ground, on_values
from adjudicator.services.disputes.claim_support import WeighedClaim, still_owed, weigh
from adjudicator.services.disputes.claims import WRONG, claimed_in
from adjudicator.services.disputes.disputed_step import DisputedStep
from adjudicator.services.disputes.readings import Reading, readings_of, start_of_trials
from adjudicator.services.games.locating import number_of
from adjudicator.services.games.recording import options_of
from domain.core.verdict import Authority
from domain.game.aggregate import Game
from domain.game.dispute import Claim, Dispute
from domain.game.ruling import Correct


class Conclusion(StrEnum):
    UPHELD = "upheld"
    REJECTED = "rejected"
    READING = "depends on a reading"
    RECORD = "depends on what happened"
    OUTSIDE = "outside the rules that we hold"


@dataclass(frozen=True)
class Version:
    """What one side says was really played."""

    claim: Claim
    course: OtherCourse


@dataclass(frozen=True)
class Proposal:
    """`game` is the revision that was disputed, and `played` its step."""

    game: Game
    dispute: Dispute
    played: DisputedStep
    # The claim that raised the dispute. One in words alone is taken to say that the step breaks a rule.
    weighed: WeighedClaim
    # Each claim's statement, in order; None for a claim that has none.
    statements: tuple[WeighedClaim | None, ...]
    versions: tuple[Version, ...]
    readings: tuple[Reading, ...]
    # The step from which they were tried.
    start: int
    # The game with a flagged step put right.
    mended: OtherCourse | None
    # What the first claim's words were read as, where it has no statement; and what they mention.
    read_as: str = ""
    topics: tuple[Topic, ...] = ()

    @property
    def in_words_alone(self) -> bool:
        return not (self.dispute.claims[0].statement or self.read_as)

    @property
    def deciding(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.decides and reading.is_open]

    @property
    def conclusion(self) -> Conclusion:
        if self.versions:
            return Conclusion.RECORD
        if self.deciding:
            return Conclusion.READING
        if self.weighed.holds is None:
            return Conclusion.OUTSIDE
        return Conclusion.UPHELD if self.weighed.holds else Conclusion.REJECTED

    @property
    def summary(self) -> str:
        if self.versions:
            return "The record itself is contested, and no rule can say which version was played."
        if self.deciding:
            return f"The rules can be read in more than one way. {self.deciding[0].option.question}"
        return self.weighed.account

    @property
    def grounds(self) -> list[Ground]:
        """Weakest first."""
        grounds = list(self.weighed.grounds)
        # A number that turns the answer is relied on, however far back it had its say.
        grounds += on_values(
            (each.option.name for each in self.readings if each.decides), self.played.options
        )
        for version in self.versions:
            grounds += weigh(version.course.moment, WRONG.text).grounds
        return sorted(dict.fromkeys(grounds), key=lambda ground: ground.authority.strength)

    @property
    def weakest(self) -> Ground | None:
        return next(iter(self.grounds), None)

    @property
    def certainty(self) -> Authority | None:
        """None where the record says so outright, and no rule had a part."""
        if self.conclusion is Conclusion.OUTSIDE:
            return Authority.NONE
        return self.weakest.authority if self.weakest else None

    @property
    def other_course(self) -> OtherCourse | None:
        """What the dispute would change if it went against the record."""
        if self.versions:
            return self.versions[0].course
        turning = [reading for reading in self.readings if reading.decides]
        return self.deciding[0] if self.deciding else self.mended or next(iter(turning), None)

    @property
    def rules(self) -> list[str]:
        """Every rule that has a part in it, those at issue first."""
        rules = [*self.rules_at_issue, *(finding.rule for finding in self.played.judgement.findings)]
        rules += (ground.rule for ground in self.grounds)
        return [rule for rule in dict.fromkeys(rules) if rule in self.played.options.catalogue.rules]

    @property
    def rules_at_issue(self) -> list[str]:
        """For a ruling to cite, and for finding precedents."""
        judgement, catalogue = self.played.judgement, self.played.options.catalogue
        rules = [breach.rule for breach in WRONG.breaches(judgement)]
        rules += (rule for reading in self.deciding for rule in reading.option.rules)
        if self.in_words_alone:
            # The narrowest first: a mask says more than the gas.
            for topic in sorted(
                self.topics, key=lambda topic: any(each.endswith(".") for each in topic.rules)
            ):
                rules += [fact.rule for fact in judgement.effects if topic.covers(fact)][:1]
        if explanation := self.weighed.explanation:
            rules += explanation.rules[:1]
        for version in self.versions:
            for step in version.course.differences.steps[:1]:
                rules += [fact.rule for fact in (*step.effects_lost, *step.effects_gained) if fact.derived][
                    :1
                ]
        rules = rules or [fact.rule for fact in judgement.effects][:1]
        held = (catalogue.rules.get(rule) for rule in dict.fromkeys(rules))
        return [
            rule.id
            for rule in held
            if rule and (rule.authority is not Authority.NONE or rule not in COMMON_RULES)
        ]

    @property
    def causes(self) -> list[Explanation]:
        """The chain behind each statement. A statement and its denial have the same one."""
        chains = (each.explanation for each in self.statements if each and each.explanation)
        return list({chain.statement.removeprefix("not "): chain for chain in chains}.values())

    @property
    def cautions(self) -> Iterator[str]:
        """What a judge should know before relying on it."""
        if self.read_as:
            yield f"The claim’s words are taken to mean “{self.read_as}”. Check that they do."
        elif self.in_words_alone and not self.versions:
            yield "The claim is in words alone, which only a judge can weigh. This checks the step itself."
        options = self.played.in_force
        for name in dict.fromkeys(fact.rule for fact in self.played.judgement.effects):
            if name in options.catalogue.rules and options.is_off(options.catalogue.rules[name]):
                yield f"This game switched {name} off, so the step was not checked against it."
        if unheld := self.played.judgement.unheld:
            yield f"The step was not checked against {listing(unheld)}, which we do not hold."
        for duty in still_owed(self.played, self.weighed):
            yield f"What comes next may change the answer, so look at the later steps too. {duty.text}"
        cited = {ground.rule for ground in self.weighed.grounds}
        for breach in WRONG.breaches(self.played.judgement):
            if breach.message not in self.summary:
                yield f"As it was logged, the step is {breach.verdict} as well: {breach.message}"
        for doubt in self.weighed.explanation.doubts if self.weighed.explanation else ():
            if doubt.step != self.played.number and doubt.rule not in cited:
                yield doubt.text


def propose(game: Game, dispute: Dispute) -> Proposal:
    """`game` must still hold the step: see `as_disputed`."""
    played = DisputedStep(game.timeline, options_of(game), number_of(game, dispute.step))
    first = dispute.claims[0]
    asked = (
        None if first.statement or first.instead else claimed_in(played.course, played.number, first.words)
    )
    read_as = asked.claim if asked else ""
    claimed = (first.statement or read_as, *(claim.statement for claim in dispute.claims[1:]))
    statements = tuple(weigh(played, statement) if statement else None for statement in claimed)
    weighed = statements[0] or weigh(played, WRONG.text)
    start = start_of_trials(played, weighed)
    readings = tuple(readings_of(played, weighed.statement, start))
    if not statements[0] and not played.judgement.verdict.flagged:
        # Words may be about the step's outcome as well as its verdict, so any reading that changes it counts.
        readings = tuple(replace(reading, decides=True, holds=True) for reading in readings)
    versions = tuple(
        Version(claim, course)
        for claim in {claim.instead: claim for claim in reversed(dispute.claims) if claim.instead}.values()
        if (course := corrected(game, played, [Correct(dispute.step, claim.instead)]))
    )
    corrections = putting_right(played)
    mended = corrected(game, played, corrections) if corrections else None
    topics = tuple(topics_in(played.referee(), first.words))
    return Proposal(
        game, dispute, played, weighed, statements, versions[::-1], readings, start, mended, read_as, topics
    )
