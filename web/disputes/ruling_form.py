"""The form in which a judge rules: from a suggested ruling to its fields, and from those to a ruling."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from marshmallow import Schema, fields
from werkzeug.datastructures import MultiDict

from adjudicator.engine.errors import Refused
from adjudicator.services.disputes import AS_PLAYED, Order, Proposal, changed_in, drafts_of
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
from web.disputes.forms import CorrectionFormSchema, CorrectionRow, Form, add_row, load, saying


def _text() -> fields.String:
    return fields.String(load_default="")


def _ticks() -> fields.List[str]:
    return fields.List(fields.String(), load_default=list)


class RulingFormSchema(Schema):
    """The fields of a remedy count only if it is ticked in `remedies`."""

    decision = fields.Enum(
        Decision,
        by_value=True,
        required=True,
        error_messages=saying("Say whether the claim is upheld, rejected or left undecided."),
    )
    appeal = _text()
    take_back = fields.Boolean(load_default=False)
    reason = _text()
    rules = _ticks()
    remedies = _ticks()
    rewind = _text()
    reading = _text()
    setting = _text()
    scope = _text()
    result = _text()
    warned = _ticks()
    penalised = _ticks()


class _PointsSchema(Schema):
    points = fields.Integer(required=True, error_messages=saying("Give the points as a whole number."))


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


def order_from(form: Form, dispute: Dispute) -> Order:
    sent = load(RulingFormSchema(), form)
    if dispute.appeal and not sent["appeal"]:
        raise Refused("Say whether the earlier ruling is confirmed or overturned.")
    overturns = sent["appeal"] == "overturn"
    remedies = [remedy for kind in dict.fromkeys(sent["remedies"]) for remedy in _remedies(kind, sent, form)]
    if overturns and sent["take_back"]:
        remedies = [TakeBack(), *(remedy for remedy in remedies if remedy != LetStand())]
    return Order(sent["decision"], sent["reason"], remedies, list(filter(None, sent["rules"])), overturns)


def _form_from(order: Order, game: Game, proposal: Proposal) -> Form:
    """Each remedy that the order lacks has its likeliest values, ready for when it is ticked."""
    number = anchor_of(game, proposal.dispute.step)
    form: Form = MultiDict({"decision": order.decision.value, "reason": order.reason, "points": "1"})
    form["rewind"] = game.timeline.outline[max(number - 1, 0)].id
    form.setlist("rules", order.rules)
    for remedy in order.remedies:
        if isinstance(remedy, Correct):
            found = game.timeline.number_of(remedy.step)
            if found is None:
                continue
            add_row(
                form,
                CorrectionRow(
                    remedy.step, remedy.manner.value, remedy.line or game.timeline.step(found).line
                ),
            )
        elif isinstance(remedy, Adopt):
            form["setting" if remedy.value.isdecimal() else "reading"] = f"{remedy.option} = {remedy.value}"
            form["scope"] = "game" if remedy.whole_game else "step"
        form.add("remedies", remedy.kind)
    if "step" not in form:
        add_row(form, _likeliest_correction(game, proposal, number))
    return form


def _likeliest_correction(game: Game, proposal: Proposal, number: int) -> CorrectionRow:
    """The start of a line that was left out, for the judge to finish; else the step's own line."""
    missing = (choice.line for duty in proposal.played.omitted for choice in duty.choices)
    if number and (line := next(missing, "")):
        return CorrectionRow(game.timeline.outline[number - 1].id, Manner.INSERT.value, line)
    claimed = (version.claim.instead for version in proposal.versions)
    return CorrectionRow(
        game.timeline.outline[number].id, line=next(claimed, game.timeline.step(number).line)
    )


def _remedies(kind: str, sent: dict[str, Any], form: Form) -> Iterator[Remedy]:
    match kind:
        case "stand":
            yield LetStand()
        case "correct":
            if not (corrections := load(CorrectionFormSchema(), form)):
                raise Refused("Say which step to correct, and how.")
            yield from corrections
        case "rewind":
            if not sent["rewind"]:
                raise Refused("Choose the last step to keep.")
            yield Rewind(sent["rewind"])
        case "adopt":
            option, _, value = (sent["setting"].strip() or sent["reading"]).partition("=")
            if not value:
                raise Refused("Pick the reading to adopt, or give an option as NAME = VALUE.")
            yield Adopt(option.strip(), value.strip(), sent["scope"] == "game")
        case "result":
            yield SetResult(sent["result"])
        case "warning":
            # With nobody ticked, the empty name gets the refusal that asks for one.
            yield from map(Warn, sent["warned"] or [""])
        case "penalty":
            points = load(_PointsSchema(), form)["points"]
            yield from (Penalise(against, points) for against in sent["penalised"] or [""])
        case _:
            raise Refused("That is not a remedy.")
