"""Whether the rules bear a claim out, and all that the answer rests on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from adjudicator.analysis.causes import why
from adjudicator.analysis.explanation import Explanation, Link, Role
from adjudicator.engine.catalogue import Option
from adjudicator.engine.choices import Duty
from adjudicator.engine.common_rules import SET, UNKNOWN_STEP, UNRECORDED
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from adjudicator.services.disputes.cited_rules import Ground, on_chain, on_effects, on_finding
from adjudicator.services.disputes.claims import WRONG, PositionClaim, VerdictClaim, read_claim
from adjudicator.services.disputes.disputed_step import DisputedStep
from domain.core.verdict import Authority, Verdict

# Of a duty's choices, and of the dice for each.
_TRIES = 12


@dataclass(frozen=True)
class WeighedClaim:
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


def weigh(moment: DisputedStep, statement: str) -> WeighedClaim:
    try:
        claim = read_claim(moment.referee(), statement)
    except Unreadable as error:
        return WeighedClaim(statement, None, f"The statement no longer fits the game. {error}")
    return (
        _weigh_verdict(moment, claim) if isinstance(claim, VerdictClaim) else _weigh_position(moment, claim)
    )


def still_owed(moment: DisputedStep, weighed: WeighedClaim) -> list[Duty]:
    """What the rules require after the step, and could yet change the answer to a claim about the board."""
    claim = read_claim(moment.referee(), weighed.statement) if weighed.holds is not None else None
    return [duty for duty in moment.owed if isinstance(claim, PositionClaim) and _turns(moment, duty, claim)]


def _weigh_verdict(moment: DisputedStep, claim: VerdictClaim) -> WeighedClaim:
    judgement, options = moment.judgement, moment.in_force
    holds = claim.holds(judgement)
    if breaches := claim.breaches(judgement):
        # The surest broken rule is enough by itself.
        return WeighedClaim(claim.text, holds, breaches[0].message, on_finding(breaches[0], options))
    gaps = [finding for finding in judgement.findings if not finding.verdict.flagged]
    if [gap.rule for gap in gaps] == [SET.id] and (repeated := _repeated(moment)):
        return WeighedClaim(
            claim.text, holds, f"The step only repeats what was so. {repeated.account}", repeated.grounds
        )
    if gaps:
        told = holds if claim.verdict is Verdict.UNCHECKED else None
        return WeighedClaim(claim.text, told, gaps[0].message, on_finding(gaps[0], options))
    if (limit := moment.missing_limit) and claim.rule in ("", *limit.rules):
        return _for_want_of(limit, claim.text)
    grounds = tuple(on_effects((fact for fact in judgement.effects if fact.rule != SET.id), options))
    if rule := options.catalogue.rules.get(claim.rule):
        if rule.authority is Authority.NONE or options.is_off(rule):
            account = f"We hold no rule {rule.id}, or this game switched it off."
            return _cannot_tell(claim.text, account, rule.id, rule.says)
        grounds = (Ground(options.authority(rule), rule.id, rule.says), *grounds)
    if not grounds:
        return WeighedClaim(claim.text, None, "No rule that we hold bears on this step.")
    account = (
        f"The step does not break {claim.rule}." if claim.rule else "The step breaks no rule that we hold."
    )
    return WeighedClaim(claim.text, holds, account, grounds)


def _weigh_position(moment: DisputedStep, claim: PositionClaim) -> WeighedClaim:
    """The position follows the table, so what is so on the board is not yet what the rules say."""
    explanation = why(moment.timeline, moment.options, claim.text, moment.number)
    holds = explanation.holds
    if holds is None:
        account = " ".join(link.text for link in explanation.because if not link.depth)
        return replace(
            _cannot_tell(claim.text, account, UNKNOWN_STEP.id, UNKNOWN_STEP.says), explanation=explanation
        )
    root = next((link for link in explanation.because if link.role is not Role.SINCE), None)
    cause = DisputedStep(moment.timeline, moment.options, root.step if root else 0)
    weighed = (
        _after_a_breach(cause, claim, holds)
        or _after_an_omission(moment, claim, holds)
        or _beyond_the_rules(cause, claim, holds)
        or _not_recorded(moment, claim, root)
    )
    if weighed is None:
        relied = [*on_chain(explanation, cause.in_force)]
        if root and root.authority is None and cause.number:
            relied += on_effects(cause.judgement.effects, cause.in_force)
        told = None if root and root.authority is Authority.NONE else holds
        weighed = WeighedClaim(
            claim.text, told, root.text if root else "The set-up has it so.", tuple(relied)
        )
    return replace(weighed, grounds=tuple(dict.fromkeys(weighed.grounds)), explanation=explanation)


def _after_a_breach(cause: DisputedStep, claim: PositionClaim, holds: bool) -> WeighedClaim | None:
    """The claim, had a flagged step been played rightly or, if it was not allowed at all, left out."""
    if not cause.is_deed:
        return None
    breach = WRONG.breaches(cause.judgement)[0]
    courses = [[each.text] for each in cause.lawful_outcomes] if cause.misplayed else [[]]
    answers = {_holds_at(_after(cause, lines), claim) for lines in courses}
    if len(answers) != 1 or None in answers:
        unknown = f"No rule can say how step {cause.number} would have gone if it had been played rightly."
        return _cannot_tell(claim.text, f"{breach.message} {unknown}", "", unknown)
    if answers == {holds}:
        return None
    instead = [f for each in cause.lawful_outcomes for f in each.effects if f not in cause.judgement.effects]
    grounds = (*on_finding(breach, cause.in_force), *on_effects(instead, cause.in_force))
    account = f"The board is as it is only because step {cause.number} broke a rule. {breach.message}"
    return WeighedClaim(claim.text, not holds, account, grounds)


def _after_an_omission(moment: DisputedStep, claim: PositionClaim, holds: bool) -> WeighedClaim | None:
    """The claim, had what the step passed over been played before it."""
    if not moment.omitted:
        return None
    breach = WRONG.breaches(moment.judgement)[0]
    if not moment.missing_lines:
        unknown = "No rule can say how what was left out would have gone."
        return None if holds else _cannot_tell(claim.text, f"{breach.message} {unknown}", "", unknown)
    referee = moment.referee(before=True)
    effects = [fact for line in moment.missing_lines for fact in referee.judge_or_void(line).effects]
    referee.judge_or_void(moment.timeline.step(moment.number).line)
    if _holds_at(referee, claim) in (holds, None):
        return None
    grounds = (*on_finding(breach, moment.in_force), *on_effects(effects, moment.in_force))
    return WeighedClaim(
        claim.text, not holds, f"Something was left out before this step. {breach.message}", grounds
    )


def _beyond_the_rules(cause: DisputedStep, claim: PositionClaim, holds: bool) -> WeighedClaim | None:
    """The step behind the claim is unchecked, or a rule that we lack has the last word on it."""
    for gap in cause.judgement.findings:
        if not gap.verdict.flagged and gap.rule != UNRECORDED.id:
            account = f"It rests on step {cause.number}. {gap.message}"
            return WeighedClaim(claim.text, None, account, on_finding(gap, cause.in_force))
    if cause.missing_limit and _holds_at(cause.referee(before=True), claim) is not holds:
        return _for_want_of(cause.missing_limit, claim.text)
    for duty in cause.owed:
        rule = cause.options.catalogue.rules[duty.rule]
        lacking = rule.authority is Authority.NONE and rule.id not in cause.in_force.given
        if lacking and _turns(cause, duty, claim):
            return _cannot_tell(claim.text, f"No rule that we hold can say. {rule.says}", rule.id, rule.says)
    return None


def _not_recorded(moment: DisputedStep, claim: PositionClaim, root: Link | None) -> WeighedClaim | None:
    """That nothing happened is no answer where the record leaves out part of the turn."""
    gap = next((each for each in moment.judgement.findings if each.rule == UNRECORDED.id), None)
    if gap and root and root.role is Role.ABSENCE:
        return WeighedClaim(claim.text, None, f"{root.text} {gap.message}", on_finding(gap, moment.in_force))
    return None


def _turns(moment: DisputedStep, duty: Duty, claim: PositionClaim) -> bool:
    """Whether some way of doing what is owed would change the answer."""
    referee, chance = moment.referee(), Random(0)
    holds = _holds_at(referee, claim)
    for line in {each.at_random(chance) for each in duty.choices[:_TRIES] for _ in range(_TRIES)}:
        trial = referee.fork()
        trial.judge_or_void(line)
        if _holds_at(trial, claim) is not holds:
            return True
    return False


def _after(moment: DisputedStep, lines: Iterable[str]) -> Referee:
    """With these lines in place of the step."""
    referee = moment.referee(before=True)
    for line in lines:
        referee.judge_or_void(line)
    return referee


def _for_want_of(limit: Option, statement: str) -> WeighedClaim:
    account = f"No rule that we hold forbids it, but we lack one that may. {limit.question}"
    return _cannot_tell(statement, account, limit.rules[0], limit.question)


def _cannot_tell(statement: str, account: str, rule: str, lacking: str) -> WeighedClaim:
    return WeighedClaim(statement, None, account, (Ground(Authority.NONE, rule, lacking),))


def _repeated(moment: DisputedStep) -> WeighedClaim | None:
    """What a `set` states, if the rules had already made it so."""
    before = DisputedStep(moment.timeline, moment.options, moment.number - 1)
    referee, words = before.referee(), Words(moment.judgement.text.removeprefix("set "))
    words.accept("not")
    try:
        referee.ruleset.statement(referee.position, words)
    except Unreadable:
        return None
    weighed = weigh(before, words.canonical)
    return weighed if weighed.holds and weighed.explanation and weighed.explanation.holds else None


def _holds_at(referee: Referee, claim: PositionClaim) -> bool | None:
    """Nothing is so of a piece that is not in the game yet."""
    try:
        statement, _ = referee.claim(Words(claim.text))
    except Unreadable:
        return not claim.true
    return replace(claim, statement=statement).holds(referee.position)
