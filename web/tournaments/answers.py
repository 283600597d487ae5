"""What the tournament API answers. Each schema dumps the objects themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import Scoreboard, Stage, TableState
from adjudicator.store.codec import now
from domain.tournament.aggregate import Round, Tournament
from domain.tournament.table import Result, Table
from domain.tournament.terms import Conditions
from web.http.schemas import described


@dataclass(frozen=True)
class AtTable:
    tournament: Tournament
    state: TableState

    @property
    def table(self) -> Table:
        return self.state.table

    def told(self, result: Result | None) -> str | None:
        return service.tell_result(self.tournament, self.table, result) if result else None

    @property
    def seats(self) -> list[dict[str, object]]:
        return [
            {
                "entrant": entrant,
                "name": self.tournament.entrants[entrant].name,
                "side": side,
                "mark": self.state.mark_of(entrant),
                "confirmed": entrant in self.state.confirmed_by,
            }
            for entrant, side in zip(
                self.table.entrants, service.sides_at(self.tournament, self.table), strict=True
            )
        ]


@dataclass(frozen=True)
class InRound:
    round: Round
    conditions: Conditions
    tables: list[AtTable]

    @classmethod
    def of(cls, board: Scoreboard, number: int) -> "InRound":
        round_ = service.round_of(board.tournament, number)
        return cls(
            round_, round_.conditions, [AtTable(board.tournament, each) for each in board.in_round(number)]
        )


class Points(fields.Float):
    """Kept as an exact fraction, and written as 2 or 2.5."""

    def _serialize(self, value: Any, *arguments: Any, **keywords: Any) -> Any:
        return None if value in (None, "") else service.plain_number(value)


def _worked_out(field: fields.Field[Any], get: Callable[[Any], object]) -> fields.Field[Any]:
    """Unlike `fields.Function`, this keeps its type in the OpenAPI description."""
    vars(field)["get_value"] = lambda whole, *arguments, **keywords: get(whole)
    return field


def _many(schema: type[Schema], **settings: Any) -> fields.Field[Any]:
    return fields.List(fields.Nested(schema), **settings)


def _texts(**settings: Any) -> fields.Field[Any]:
    return fields.List(fields.String(), **settings)


class _UnderConditions(Schema):
    options = _worked_out(
        fields.Dict(fields.String(), fields.String()), lambda it: dict(it.conditions.options)
    )
    scenario = fields.String(attribute="conditions.scenario")
    setup = fields.String(attribute="conditions.setup")
    turn_limit = fields.Integer(attribute="conditions.turn_limit")
    minutes = fields.Integer(attribute="conditions.minutes")
    at_time = fields.String(attribute="conditions.at_time")
    box = fields.String(attribute="conditions.box")
    cards = fields.String(attribute="conditions.cards")


class _Placed(Schema):
    round = fields.Integer(attribute="table.round")
    number = fields.Integer(attribute="table.number", data_key="table")
    game = _worked_out(
        fields.String(allow_none=True, metadata=described("Null also where the game is private.")),
        lambda it: it.table.game or None,
    )


class ScoringSchema(Schema):
    win = Points()
    draw = Points()
    loss = Points()
    bye = Points()


class EntrantSchema(Schema):
    id = fields.String()
    name = fields.String()
    joined = fields.Integer()
    withdrawn = fields.Boolean()


class _Reasoned(Schema):
    reason = fields.String()
    judge = fields.String()
    time = fields.String()


class OutrightPenaltySchema(_Reasoned):
    id = fields.String()
    entrant = fields.String()
    points = Points()
    lifted = fields.Boolean()


class ReadingForLaterRoundsSchema(_Reasoned):
    option = fields.String()
    value = fields.String()
    first_round = fields.Integer()


class RequestedByeSchema(Schema):
    round = fields.Integer()
    entrant = fields.String()
    points = Points()


class TournamentSchema(_UnderConditions):
    id = fields.String()
    title = fields.String()
    game = fields.String(attribute="terms.game")
    cooperative = fields.Boolean(attribute="terms.cooperative")
    system = fields.String(attribute="terms.system")
    planned = fields.Integer(attribute="terms.rounds", data_key="rounds")
    scoring = fields.Nested(ScoringSchema, attribute="terms.scoring")
    tiebreaks = _texts(attribute="terms.tiebreaks")
    criteria = _worked_out(_texts(), lambda it: map(service.say_criterion, service.team_criteria(it.terms)))
    annuls_leavers = fields.Boolean(attribute="terms.annuls_leavers")
    created = fields.String()
    finished = fields.Boolean()
    paired = _worked_out(fields.List(fields.Integer()), lambda it: sorted(it.rounds))
    entrants = _worked_out(_many(EntrantSchema), lambda it: it.entrants.values())
    judges = _texts()
    penalties = _worked_out(_many(OutrightPenaltySchema), lambda it: it.penalties.values())
    readings = _many(ReadingForLaterRoundsSchema)
    requested_byes = _worked_out(
        _many(RequestedByeSchema),
        lambda it: [
            {"round": key[0], "entrant": key[1], "points": points}
            for key, points in it.requested_byes.items()
        ],
    )
    version = fields.Integer()
    seal = fields.String()


class ImportedTournamentSchema(TournamentSchema):
    """Describes the answer only: the notices are added to what `TournamentSchema` dumps."""

    notices = _texts(metadata=described("What was left out, or decided for the reader."))


class ListedTournamentSchema(Schema):
    id = fields.String()
    created = fields.String()
    title = fields.String()
    game = fields.String()
    cooperative = _worked_out(fields.Boolean(), lambda it: bool(it.cooperative))
    entrants = fields.Integer()
    rounds = fields.Integer()
    finished = _worked_out(fields.Boolean(), lambda it: bool(it.finished))


class TournamentListSchema(Schema):
    tournaments = _many(ListedTournamentSchema)
    more = fields.Boolean()


class TableSeatSchema(Schema):
    entrant = fields.String()
    name = fields.String()
    side = fields.String()
    mark = fields.String(allow_none=True)
    confirmed = fields.Boolean()


class RecordedResultSchema(Schema):
    revision = fields.Integer()
    version = fields.Integer()
    seal = fields.String()


class TournamentTableSchema(_Placed):
    seats = _many(TableSeatSchema)
    stage = _worked_out(
        fields.Enum(Stage, by_value=True), lambda it: service.stage_of(it.tournament, it.state)
    )
    result = _worked_out(fields.String(allow_none=True), lambda it: it.told(it.state.result))
    claim = _worked_out(
        fields.String(
            allow_none=True, metadata=described("A result that a player set, which does not count yet.")
        ),
        lambda it: it.told(it.state.claimed),
    )
    ending = fields.String(attribute="state.result.ending", dump_default=None, allow_none=True)
    figures = _worked_out(
        fields.Dict(fields.String(), Points()),
        lambda it: dict(it.state.result.figures if it.state.result else ()),
    )
    scores = fields.List(Points(), attribute="state.result.scores", dump_default=list)
    from_log = fields.Boolean(attribute="state.logged")
    provisional = fields.Boolean(attribute="state.provisional")
    fingerprint = fields.String(attribute="state.fingerprint")
    recorded = fields.Nested(RecordedResultSchema, attribute="table.receipt", allow_none=True)


class TournamentRoundSchema(_UnderConditions):
    number = fields.Integer(attribute="round.number", data_key="round")
    seconds_left = _worked_out(fields.Integer(), lambda it: service.seconds_left(it.round, now()))
    clock_running = _worked_out(fields.Boolean(), lambda it: service.is_running(it.round))
    time_called = _worked_out(fields.Boolean(), lambda it: bool(it.round.time_called))
    tables = _many(TournamentTableSchema)


class WaitingDisputeSchema(_Placed):
    id = fields.String(attribute="what.id")
    step = fields.Integer(attribute="what.number", data_key="number")
    line = fields.String(attribute="what.line")
    claim = fields.String(attribute="what.claim")
    author = fields.String(attribute="what.author")
    time = fields.String(attribute="what.time")
    appealed = fields.Boolean(attribute="what.appealed")


class JudgeCallSchema(_Placed):
    reason = fields.String(attribute="what")


class FlaggedStepSchema(Schema):
    step = fields.String()
    number = fields.Integer()
    line = fields.String()
    verdict = fields.String()


class FlaggedTableSchema(_Placed):
    count = _worked_out(fields.Integer(), lambda it: it.game.flagged)
    steps = _worked_out(_many(FlaggedStepSchema), lambda it: it.game.flags)


class RuledReadingSchema(_Placed):
    ruling = fields.String(attribute="what.ruling")
    option = fields.String(attribute="what.option")
    value = fields.String(attribute="what.value")


class RuledWarningSchema(_Placed):
    entrant = fields.String()
    ruling = fields.String()
    reason = fields.String()
    judge = fields.String()


class JudgingQueueSchema(Schema):
    disputes = _many(WaitingDisputeSchema)
    calls = _many(JudgeCallSchema)
    flagged = _many(FlaggedTableSchema)
    readings = _many(RuledReadingSchema)
    warnings = _many(RuledWarningSchema)


class StandingSchema(Schema):
    rank = fields.Integer()
    player = fields.String()
    points = Points()
    decided_by = fields.String()
    id = fields.String()
    wins = fields.Integer()
    draws = fields.Integer()
    losses = fields.Integer()
    defaults = fields.Integer()
    byes = fields.Integer()
    byes_counted = fields.String()
    penalty = Points()
    tiebreaks = fields.Dict(fields.String(), Points(allow_none=True))
    provisional = fields.Boolean()
    without_log = fields.Integer()
    withdrawn = fields.Boolean()
    annulled = fields.Boolean()


class StandingsSchema(Schema):
    """Dump `Standings.as_json()`, which the command line prints too."""

    id = fields.String()
    title = fields.String()
    rounds = fields.Integer()
    final = fields.Boolean()
    provisional = fields.Boolean()
    order = _texts()
    standings = _many(StandingSchema)
