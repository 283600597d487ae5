"""The rulings that a proposal suggests, for a judge to start from."""

from adjudicator.services.disputes.alternatives import putting_right
from adjudicator.services.disputes.proposal import Conclusion, Proposal
from adjudicator.services.disputes.readings import Reading
from adjudicator.services.disputes.ruling import Order
from domain.game.ruling import Adopt, Correct, Decision, LetStand

AS_PLAYED = "played"
_DECISIONS = {True: Decision.UPHELD, False: Decision.REJECTED, None: Decision.UNDECIDED}


def drafts_of(proposal: Proposal) -> dict[str, Order]:
    """By a key that a link can carry. The first follows the proposal, or the record where that is open."""
    rules = proposal.rules_at_issue
    drafts = {AS_PLAYED: _as_played(proposal, rules)}
    for count, version in enumerate(proposal.versions, 1):
        claim = version.claim
        decision = _DECISIONS[claim.party == proposal.dispute.claims[0].party]
        reason = f"I find that the step was played as {claim.party} says, and was logged wrongly."
        drafts[f"version-{count}"] = Order(
            decision, reason, [Correct(proposal.dispute.step, claim.instead)], rules
        )
    for reading in proposal.readings:
        for value, holds in ((reading.played_value, proposal.weighed.holds), (reading.value, reading.holds)):
            drafts[reading_key(reading.option.name, value)] = _adopting(reading, value, holds)
    return drafts


def reading_key(option: str, value: str) -> str:
    return f"{option}={value}"


def _as_played(proposal: Proposal, rules: list[str]) -> Order:
    holds = proposal.weighed.holds
    if proposal.conclusion is Conclusion.RECORD:
        decision = _DECISIONS[not proposal.dispute.claims[0].instead]
        return Order(decision, "I find that the step was played as it was logged.", [LetStand()], rules)
    if proposal.conclusion is Conclusion.READING:
        reading = proposal.deciding[0]
        return _adopting(reading, reading.played_value, holds)
    remedies = putting_right(proposal.played) if proposal.mended else []
    reason = "" if proposal.conclusion is Conclusion.OUTSIDE else proposal.summary
    return Order(_DECISIONS[holds], reason, remedies or [LetStand()], rules)


def _adopting(reading: Reading, value: str, holds: bool | None) -> Order:
    option = reading.option
    reason = f"{option.question} I rule: {option.answers.get(value, value).rstrip('.')}."
    # From this step on would be too late for a reading that does its work before it.
    adopt = Adopt(option.name, value, whole_game=reading.first_step < reading.played.number)
    return Order(_DECISIONS[holds], reason, [adopt], option.rules)
