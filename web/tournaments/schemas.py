"""What the tournament API accepts."""

from typing import Any

from marshmallow import Schema, fields, validate
from msgspec.structs import replace

from adjudicator.services.tournaments import (
    CLOCK_ACTIONS,
    HEAD_TO_HEAD_RESULTS,
    MOST_ENTRANTS,
    TEAM_RESULTS,
    read_criterion,
)
from domain.tournament.terms import AtTime, Conditions, System, Terms, TieBreak
from web.http.schemas import described

Json = dict[str, Any]


class Exact(fields.String):
    """A number, or a fraction as text, such as "1/3"."""

    def _deserialize(self, value: Any, *arguments: Any, **keywords: Any) -> str:
        return super()._deserialize(
            str(value) if isinstance(value, int | float) else value, *arguments, **keywords
        )


def _names(**keywords: Any) -> fields.List[str]:
    return fields.List(fields.String(), validate=validate.Length(max=MOST_ENTRANTS), **keywords)


class TournamentScoringSchema(Schema):
    win = Exact()
    draw = Exact()
    loss = Exact()
    bye = Exact()


class TournamentTermsSchema(Schema):
    title = fields.String(required=True)
    game = fields.String(required=True, metadata=described("Empty where only results are kept."))
    system = fields.Enum(System, by_value=True)
    rounds = fields.Integer(metadata=described("0 leaves the number open."))
    scoring = fields.Nested(TournamentScoringSchema)
    tiebreaks = fields.List(fields.Enum(TieBreak, by_value=True), validate=validate.Length(max=20))
    criteria = fields.List(
        fields.String(),
        validate=validate.Length(max=20),
        metadata=described("For teams, such as “fewest turns”."),
    )
    options = fields.Dict(fields.String(), Exact())
    scenario = fields.String()
    setup = fields.String(metadata=described("Set-up lines, or a whole record whose steps are left out."))
    turn_limit = fields.Integer()
    minutes = fields.Integer()
    at_time = fields.Enum(AtTime, by_value=True)
    box = fields.String(
        validate=validate.Length(max=120), metadata=described("The name of the box that all tables use.")
    )
    cards = fields.String(
        metadata=described("The box's set-up lines for cards and items. Its tables are `options`.")
    )
    annuls_leavers = fields.Boolean(
        metadata=described("Annul whoever leaves a round robin before half of it.")
    )


class NewTournamentSchema(TournamentTermsSchema):
    entrants = _names(load_default=list)


class TournamentListQuerySchema(Schema):
    page = fields.Integer(load_default=1, validate=validate.Range(1, 1_000_000))


class NewEntrantsSchema(Schema):
    names = _names(required=True)


class EntrantChangeSchema(Schema):
    name = fields.String()
    withdrawn = fields.Boolean()


class JudgeNameSchema(Schema):
    name = fields.String(required=True)


class NewRoundSchema(Schema):
    number = fields.Integer(
        required=True, metadata=described("The next round's, so that a retry pairs nothing.")
    )
    tables = fields.List(
        _names(), load_default=None, metadata=described("Entrants' ids, in place of the pairing.")
    )
    despite_unfinished = fields.Boolean(load_default=False)


class SeatSwapSchema(Schema):
    one = fields.String(required=True)
    other = fields.String(required=True)


class SeatingSchema(Schema):
    entrants = _names(required=True, metadata=described("Ids, first side first. One alone has a bye."))


class SheetQuerySchema(Schema):
    encoding = fields.String(load_default="", metadata=described("Such as cp1250, where it is unclear."))


class ByeRequestSchema(Schema):
    points = Exact(required=True)


class ClockOrderSchema(Schema):
    action = fields.String(required=True, validate=validate.OneOf(CLOCK_ACTIONS))
    minutes = fields.Integer(load_default=0)


class EnteredResultSchema(Schema):
    result = fields.String(required=True, validate=validate.OneOf(HEAD_TO_HEAD_RESULTS | TEAM_RESULTS))
    figures = fields.Dict(fields.String(), Exact(), load_default=dict)
    scores = fields.List(Exact(), load_default=list, metadata=described("The game's own, first seat first."))
    reason = fields.String(load_default="")
    fingerprint = fields.String(
        load_default="", metadata=described("If given, a table that has changed is refused.")
    )


class TableGameSchema(Schema):
    game = fields.String(load_default="", metadata=described("A stored game's id."))
    record = fields.String(load_default="", metadata=described("Or a record, which is stored as a new game."))
    first = fields.String(load_default="", metadata=described("The entrant who played the first side."))


class UnlinkingSchema(Schema):
    reason = fields.String(required=True)


class ResultConfirmationSchema(Schema):
    fingerprint = fields.String(required=True, metadata=described("The table's, as it was seen."))


class NewPenaltySchema(Schema):
    entrant = fields.String(required=True)
    points = Exact(required=True)
    reason = fields.String(required=True)
    request = fields.String(load_default="", validate=validate.Length(max=64))


class LaterReadingSchema(Schema):
    option = fields.String(required=True)
    value = Exact(required=True)
    reason = fields.String(required=True)


class FinishingSchema(Schema):
    finished = fields.Boolean(required=True)


def terms_from(body: Json, before: Terms) -> Terms:
    """What the body leaves out stays as it was."""
    given = dict(body)
    given.pop("entrants", None)
    if "options" in given:
        given["options"] = tuple(given["options"].items())
    conditions = {name: given.pop(name) for name in Conditions.__struct_fields__ if name in given}
    return replace(
        before,
        scoring=replace(before.scoring, **given.pop("scoring", {})),
        tiebreaks=tuple(given.pop("tiebreaks", before.tiebreaks)),
        criteria=tuple(map(read_criterion, given.pop("criteria")))
        if "criteria" in given
        else before.criteria,
        conditions=replace(before.conditions, **conditions),
        **given,
    )
