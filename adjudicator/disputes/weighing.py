"""Whether the rules bear a claim out, and all that the answer rests on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.causes import why
from adjudicator.analysis.doubts import BEYOND_THE_RULES
from adjudicator.analysis.explanation import Explanation, Role
from adjudicator.catalogue import Kind
from adjudicator.choices import Duty
from adjudicator.common_rules import SET, UNRECORDED
from adjudicator.disputes.claims import PositionClaim, VerdictClaim, read_claim
from adjudicator.errors import Unreadable
from adjudicator.notation.words import Words
from adjudicator.options import Options
from adjudicator.referee import Referee
from adjudicator.ruleset import ruleset_of
from domain.facts import Fact
from domain.judgement import Judgement
from domain.timeline import Timeline
from domain.verdict import Authority, Finding, Verdict

WRONG = VerdictClaim("illegal", True, Verdict.ILLEGAL)


@dataclass(frozen=True)
class Ground:
    """A rule or an assumed value that an answer rests on. `rule` is "" where there is none to name."""

    authority: Authority
    rule: str
    text: str


@dataclass(frozen=True)
class Weighed:
    """`holds` is None where the rules that we hold cannot tell."""

    statement: str
    holds: bool | None
    account: str
    grounds: tuple[Ground, ...] = ()
    explanation: Explanation | None = None

    @property
    def weakest(self) -> Ground | None:
        """None where the record says so outright, and no rule had a part."""
        return min(self.grounds, key=lambda ground: ground.authority.strength, default=None)


@dataclass(frozen=True)
class Moment:
    """One step of one course of a game."""

    timeline: Timeline
    options: Options
    number: int

    @property
    def judgement(self) -> Judgement[Fact]:
        return self.timeline.step(self.number).judgement

    def referee(self, *, before: bool = False) -> Referee:
        position = self.timeline.position(max(self.number - before, 0))
        return Referee(ruleset_of(self.timeline.game), self.options, position)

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

    def _verb_of(self, line: str) -> str:
        return next((word for word in Words(line).raw if word not in self.pieces), "")


def weigh(moment: Moment, statement: str) -> Weighed:
    try:
        claim = read_claim(moment.referee(), statement)
    except Unreadable as error:
        return Weighed(statement, None, f"The statement no longer fits the game. {error}")
    return (
        _weigh_verdict(moment, claim) if isinstance(claim, VerdictClaim) else _weigh_position(moment, claim)
    )


def _weigh_verdict(moment: Moment, claim: VerdictClaim) -> Weighed:
    judgement, options = moment.judgement, moment.options
    holds = claim.holds(judgement)
    if breaches := claim.breaches(judgement):
        # The surest broken rule is enough by itself.
        return Weighed(claim.text, holds, breaches[0].message, _on_finding(breaches[0], options))
    gaps = [finding for finding in judgement.findings if not finding.verdict.flagged]
    if [gap.rule for gap in gaps] == [SET.id] and (repeated := _repeated(moment)):
        return Weighed(
            claim.text, holds, f"The step only repeats what was so. {repeated.account}", repeated.grounds
        )
    if gaps:
        told = holds if claim.verdict is Verdict.UNCHECKED else None
        return Weighed(claim.text, told, gaps[0].message, _on_finding(gaps[0], options))
    grounds = tuple(_on_step(judgement, options))
    if rule := options.catalogue.rules.get(claim.rule):
        if rule.authority is Authority.NONE or options.is_off(rule):
            account = f"We hold no rule {rule.id}, or this game switched it off."
            return Weighed(claim.text, None, account, (Ground(Authority.NONE, rule.id, rule.says),))
        grounds = (Ground(options.authority(rule), rule.id, rule.says), *grounds)
    if not grounds:
        return Weighed(claim.text, None, "No rule that we hold bears on this step.")
    account = (
        f"The step does not break {claim.rule}." if claim.rule else "The step breaks no rule that we hold."
    )
    return Weighed(claim.text, holds, account, grounds)


def _weigh_position(moment: Moment, claim: PositionClaim) -> Weighed:
    """The position follows the table, so what is so on the board is not yet what the rules say."""
    options = moment.options
    explanation = why(moment.timeline, options, claim.text, moment.number)
    holds = explanation.holds
    root = next((link for link in explanation.because if link.role is not Role.SINCE), None)
    cause = Moment(moment.timeline, options, root.step if root else 0)

    def answer(told: bool | None, account: str, grounds: Iterable[Ground]) -> Weighed:
        return Weighed(claim.text, told, account, tuple(dict.fromkeys(grounds)), explanation)

    if cause.is_deed and _holds_at(cause.referee(before=True), claim) is not holds:
        breach = WRONG.breaches(cause.judgement)[0]
        account = f"The board is as it is only because step {cause.number} broke a rule. {breach.message}"
        return answer(not holds, account, _on_finding(breach, options))
    if moment.missing_lines and (made_good := _made_good(moment, claim)).holds is not holds:
        breach = WRONG.breaches(moment.judgement)[0]
        grounds = (*_on_finding(breach, options), *made_good.grounds)
        return answer(made_good.holds, f"Something was left out before this step. {breach.message}", grounds)
    if not holds and moment.omitted and not moment.missing_lines:
        breach = WRONG.breaches(moment.judgement)[0]
        unknown = "No rule can say how what was left out would have gone."
        return answer(None, f"{breach.message} {unknown}", [Ground(Authority.NONE, "", unknown)])
    for gap in cause.judgement.findings:
        if not gap.verdict.flagged and gap.rule != UNRECORDED.id:
            return answer(None, f"It rests on step {cause.number}. {gap.message}", _on_finding(gap, options))
    relied = [*_on_chain(explanation, options)]
    if root and root.authority is None and cause.number:
        relied += _on_step(cause.judgement, options)
    told = None if root and root.authority is Authority.NONE else holds
    return answer(told, root.text if root else "The set-up has it so.", relied)


def _repeated(moment: Moment) -> Weighed | None:
    """What a `set` states, if the rules had already made it so."""
    before = Moment(moment.timeline, moment.options, moment.number - 1)
    referee, words = before.referee(), Words(moment.judgement.text.removeprefix("set "))
    words.accept("not")
    try:
        referee.ruleset.statement(referee.position, words)
    except Unreadable:
        return None
    weighed = weigh(before, words.canonical)
    return weighed if weighed.holds and weighed.explanation and weighed.explanation.holds else None


def _holds_at(referee: Referee, claim: PositionClaim) -> bool:
    """Nothing is so of a piece that is not in the game yet."""
    try:
        statement, _ = referee.claim(Words(claim.text))
    except Unreadable:
        return not claim.true
    return statement.holds(referee.position) == claim.true


def _made_good(moment: Moment, claim: PositionClaim) -> Weighed:
    """The claim, had the missing lines been played before the step."""
    referee = moment.referee(before=True)
    played = [referee.judge_or_void(line) for line in moment.missing_lines]
    referee.judge_or_void(moment.timeline.step(moment.number).line)
    grounds = tuple(ground for judgement in played for ground in _on_step(judgement, moment.options))
    return Weighed(claim.text, _holds_at(referee, claim), "", grounds)


def _on_finding(finding: Finding, options: Options) -> tuple[Ground, ...]:
    rule = options.catalogue.rules.get(finding.rule)
    ground = Ground(finding.authority, finding.rule, rule.says if rule else finding.message)
    return (*on_values(finding.options, options), ground)


def _on_step(judgement: Judgement[Fact], options: Options) -> Iterator[Ground]:
    for fact in judgement.effects:
        rule = options.catalogue.rules.get(fact.rule)
        if rule and (fact.authority or rule.authority is not Authority.NONE):
            yield from on_values(fact.options, options)
            yield Ground(fact.authority or options.authority(rule), rule.id, rule.says)


def _on_chain(explanation: Explanation, options: Options) -> Iterator[Ground]:
    rules = options.catalogue.rules
    grounds = [*on_values(explanation.options, options)]
    grounds += (
        Ground(Authority.NONE, d.rule, d.text) for d in explanation.doubts if d.kind in BEYOND_THE_RULES
    )
    for link in explanation.because:
        if link.authority and link.role is not Role.SINCE:
            grounds.append(
                Ground(link.authority, link.rule, rules[link.rule].says if link.rule in rules else link.text)
            )
    yield from grounds
    if all(ground.authority.strength > explanation.authority.strength for ground in grounds) and grounds:
        yield Ground(explanation.authority, "", "A cause further back than the chain shows.")


def on_values(names: Iterable[str], options: Options) -> Iterator[Ground]:
    for name in names:
        option = options.catalogue.options.get(name)
        if option and option.kind is not Kind.READING:
            given = name in options.given
            text = (
                f"{option.question} {'This table chose' if given else 'We assume'} {name} = {options[name]}."
            )
            yield Ground(Authority.TABLE if given else Authority.ASSUMED, option.rules[0], text)
