"""The form in which a judge rules: from a suggested ruling to its fields, and from those to a ruling."""

from collections.abc import Iterator

from werkzeug.datastructures import MultiDict

from adjudicator.disputes.locating import anchor_of
from adjudicator.disputes.ruling import Heard, Order
from adjudicator.errors import Refused
from domain.dispute import Dispute
from domain.game import Game
from domain.ruling import (
    Adopt,
    Correct,
    Decision,
    LetStand,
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


def form_from(order: Order, game: Game, dispute: Dispute) -> Form:
    """Each remedy that the order lacks has its likeliest values, ready for when it is ticked."""
    number = anchor_of(game, dispute.step)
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
        add_row(form, CorrectionRow(str(number), line=game.timeline.step(number).line))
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
        remedies.insert(0, TakeBack())
    rules = [rule for rule in form.getlist("rules") if rule]
    return Order(Decision(form["decision"]), form.get("reason", ""), remedies, rules, overturns)


def heard_in(form: Form) -> Heard:
    return Heard(seen_in(form), whole_number(form.get("version", "")) or 0)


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
