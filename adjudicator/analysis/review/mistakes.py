"""What each mistake cost: who gained, and whether the result rests on it."""

from msgspec import Struct

from adjudicator.analysis.review.chronicle import Chronicle
from adjudicator.engine.chronicle import Happening
from adjudicator.engine.notation.spelling import counted
from domain.core.mistakes import Mistake
from domain.core.verdict import Authority, Verdict


class Cost(Struct, frozen=True):
    """A mistake, and what came of it."""

    step: int
    step_id: str
    line: str
    rule: str
    authority: Authority
    verdict: Verdict
    message: str
    # The steps that are flagged only because of it.
    later: tuple[int, ...]
    # A side; None where the record cannot tell.
    gained: str | None
    changed_result: bool | None
    text: str

    @property
    def remark(self) -> str:
        return f"{'A mistake' if self.verdict is Verdict.ILLEGAL else 'Perhaps a mistake'}: {self.message}"


def cost_of(mistake: Mistake, chronicle: Chronicle) -> Cost:
    chronicler, step = chronicle.chronicler, chronicle.timeline.step(mistake.step)
    findings = chronicle.timeline.step(mistake.at).judgement.findings
    finding = next(each for each in findings if each.rule == mistake.rule)
    omission = bool(finding.owed)
    side = chronicler.gainer(mistake.rule, mistake.piece, step.judgement, omission=omission)
    if side is None:
        side = _favoured(chronicle, mistake.step)
    # A step's deed is not to be blamed on what it left undone, nor on a slip against the doer's own side.
    doer = None if step.judgement.aside else chronicler.named.get(step.judgement.actor)
    beside_the_deed = omission or (doer is not None and doer.side != side)
    own = (n for n in mistake.later if chronicle.timeline.step(n).judgement.actor == step.judgement.actor)
    following = [] if beside_the_deed else chronicle.following([mistake.step, *own])
    changed, bearing = _bearing(chronicle, side, following, mistake.step)
    name = chronicler.sides[side].name if side else ""
    gained = f"It favoured {name}." if side else "The record does not show who gained."
    return Cost(
        mistake.step,
        step.id,
        step.judgement.text if mistake.step else "",
        mistake.rule,
        finding.authority,
        mistake.verdict,
        mistake.message,
        tuple(number for number in mistake.later if number != mistake.at),
        chronicler.sides[side].key if side else None,
        changed,
        f"{gained} {bearing}".strip(),
    )


def _favoured(chronicle: Chronicle, number: int) -> str:
    """The side that the weightiest happening of a step is good for."""
    happenings = [node.happening for node in chronicle.nodes[number] if node.happening]
    weightiest = max((each for each in happenings if each.favours), key=lambda e: e.weight, default=None)
    return weightiest.favours if weightiest and number else ""


def _bearing(
    chronicle: Chronicle, side: str, following: list[Happening], number: int
) -> tuple[bool | None, str]:
    """The chain of causes shows what rests on a step, and never how play would have gone without it."""
    chronicler, result = chronicle.chronicler, chronicle.position.result
    gains = [each for each in following if each.favours == side and each.outcome] if side else []
    cost = ""
    if gain := max(gains, key=lambda each: each.weight, default=None):
        cost = f"It led to {gain.outcome}{f' at step {gain.step}' if gain.step != number else ''}. "
    if not result:
        return None, cost
    points = sum(each.points for each in following)
    winner = chronicler.winner(result)
    if side and winner == chronicler.opponent(side):
        return False, f"{cost}It did not change the result, which went against {chronicler.sides[side].name}."
    if points and (without := chronicler.result_without(points, chronicle.position)):
        worth = counted(abs(points), "point")
        if without == result:
            return False, f"{cost}The result would be the same without the {worth} that it was worth."
        instead = chronicler.catalogue.results[without]
        return True, f"{cost}Without the {worth} that it was worth, the result would be “{instead}”."
    if side and side == winner and chronicler.decides(following):
        return True, f"{cost}The result rests on it."
    return None, f"{cost}The record does not tie the result to it."
