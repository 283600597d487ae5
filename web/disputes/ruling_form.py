"""The form in which a judge rules: from a suggested ruling to its fields, and from those to a ruling."""

from collections.abc import Iterator
from dataclasses import replace

from werkzeug.datastructures import MultiDict

from adjudicator.engine.errors import Refused
from adjudicator.services.disputes import AS_PLAYED, Heard, Order, Proposal, changed_in, drafts_of
from adjudicator.services.games import anchor_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from domain.game.ruling import (
    Adopt,
    Correct,
    Decision,
    LetStand,
    Manner,
    Penalise,
    Remedy,
    Rewind,
    SetResult,
    TakeBack,
    Warn,
)
from web.disputes.forms import (
    CorrectionRow,
    Form,
    add_row,
    corrections_in,
    seen_in,
    step_numbered,
    whole_number,
)


def starting_form(game: Game, proposal: Proposal, start: str) -> Form:
    """From the suggested ruling named `start`, else the proposal. An appeal starts from no change."""
    drafts, dispute = drafts_of(proposal), proposal.dispute
    order, blank = drafts[AS_PLAYED], list[str]()
    if start in drafts:
        order = drafts[start]
    elif earlier := game.rulings_on(dispute.id):
        order = Order(order.decision, "", [LetStand()], [each.rule for each in earlier[-1].citations])
        blank = ["decision"]
    elif proposal.versions or proposal.deciding:
        # The rules favour neither side, so nor does the form.
        blank = ["decision", "reason", "remedies"]
    elif changed_in(game, dispute):
        # The proposed correction is of a line that is no longer there.
        order = replace(order, remedies=[LetStand()])
    form = _form_from(order, game, proposal)
    for field in blank:
        del form[field]
    form["take_back"] = "on"
    return form


def order_from(form: Form, game: Game, dispute: Dispute) -> Order:
    if form.get("decision") not in tuple(Decision):
        raise Refused("Say whether the claim is upheld, rejected or left undecided.")
    if dispute.appeal and not form.get("appeal"):
        raise Refused("Say whether the earlier ruling is confirmed or overturned.")
    overturns = form.get("appeal") == "overturn"
    remedies = [
        remedy for kind in dict.fromkeys(form.getlist("remedies")) for remedy in _remedies(kind, form, game)
    ]
    if overturns and form.get("take_back"):
        remedies = [TakeBack(), *(remedy for remedy in remedies if remedy != LetStand())]
    rules = [rule for rule in form.getlist("rules") if rule]
    return Order(Decision(form["decision"]), form.get("reason", ""), remedies, rules, overturns)


def heard_in(form: Form) -> Heard:
    return Heard(seen_in(form), whole_number(form.get("version", "")) or 0)


def _form_from(order: Order, game: Game, proposal: Proposal) -> Form:
    """Each remedy that the order lacks has its likeliest values, ready for when it is ticked."""
    number = anchor_of(game, proposal.dispute.step)
    form: Form = MultiDict({"decision": order.decision.value, "reason": order.reason, "points": "1"})
    form["rewind"] = str(max(number - 1, 0))
    form.setlist("rules", order.rules)
    for remedy in order.remedies:
        if isinstance(remedy, Correct):
            found = game.timeline.number_of(remedy.step)
            if found is None:
                continue
            add_row(
                form,
                CorrectionRow(str(found), remedy.manner.value, remedy.line or game.timeline.step(found).line),
            )
        elif isinstance(remedy, Adopt):
            form["setting" if remedy.value.isdecimal() else "reading"] = f"{remedy.option} = {remedy.value}"
            form["scope"] = "game" if remedy.whole_game else "step"
        form.add("remedies", remedy.kind)
    if "number" not in form:
        add_row(form, _likeliest_correction(game, proposal, number))
    return form


def _likeliest_correction(game: Game, proposal: Proposal, number: int) -> CorrectionRow:
    """The start of a line that was left out, for the judge to finish; else the step's own line."""
    missing = (choice.line for duty in proposal.played.omitted for choice in duty.choices)
    if number and (line := next(missing, "")):
        return CorrectionRow(str(number - 1), Manner.INSERT.value, line)
    claimed = (version.claim.instead for version in proposal.versions)
    return CorrectionRow(str(number), line=next(claimed, game.timeline.step(number).line))


def _remedies(kind: str, form: Form, game: Game) -> Iterator[Remedy]:
    match kind:
        case "stand":
            yield LetStand()
        case "correct":
            if not (corrections := list(corrections_in(form, game))):
                raise Refused("Say which step to correct, and how.")
            yield from corrections
        case "rewind":
            yield Rewind(step_numbered(game, form.get("rewind", "")))
        case "adopt":
            option, _, value = (form.get("setting", "").strip() or form.get("reading", "")).partition("=")
            if not value:
                raise Refused("Pick the reading to adopt, or give an option as NAME = VALUE.")
            yield Adopt(option.strip(), value.strip(), form.get("scope") == "game")
        case "result":
            yield SetResult(form.get("result", ""))
        case "warning":
            yield from map(Warn, _named(form, "warned"))
        case "penalty":
            points = whole_number(form.get("points", "")) or 0
            yield from (Penalise(against, points) for against in _named(form, "penalised"))
        case _:
            raise Refused("That is not a remedy.")


def _named(form: Form, field: str) -> list[str]:
    """With nobody named, the one empty name gets the refusal that asks for one."""
    return [name for name in form.getlist(field) if name.strip()] or [""]
