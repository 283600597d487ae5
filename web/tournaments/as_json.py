"""What the tournament API answers."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from adjudicator.services.tournaments import (
    Queue,
    Scoreboard,
    TableState,
    is_running,
    plain_number,
    round_of,
    say_criterion,
    seconds_left,
    sides_at,
    tell_result,
)
from adjudicator.store.codec import now
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Table
from domain.tournament.terms import Conditions

Json = dict[str, Any]


def tournament_json(tournament: Tournament) -> Json:
    terms = tournament.terms
    return {
        "id": tournament.id,
        "title": terms.title,
        "game": terms.game,
        "cooperative": terms.cooperative,
        "system": terms.system,
        "rounds": terms.rounds,
        "scoring": {name: plain_number(points) for name, points in asdict(terms.scoring).items()},
        "tiebreaks": terms.tiebreaks,
        "criteria": [say_criterion(criterion) for criterion in terms.criteria],
        **_conditions_json(terms.conditions),
        "created": tournament.created,
        "finished": tournament.finished,
        "paired": sorted(tournament.rounds),
        "entrants": to_builtins(list(tournament.entrants.values())),
        "judges": tournament.judges,
        "penalties": [
            asdict(each) | {"points": plain_number(each.points)} for each in tournament.penalties.values()
        ],
        "readings": to_builtins(tournament.readings),
        "version": tournament.version,
        "seal": tournament.seal,
    }


def round_json(board: Scoreboard, number: int) -> Json:
    round_ = round_of(board.tournament, number)
    return {
        "round": number,
        **_conditions_json(round_.conditions),
        "seconds_left": seconds_left(round_, now()),
        "clock_running": is_running(round_),
        "time_called": bool(round_.time_called),
        "tables": [table_json(board.tournament, state) for state in board.in_round(number)],
    }


def table_json(tournament: Tournament, state: TableState) -> Json:
    table, result = state.table, state.result
    receipt = table.receipt
    return {
        **_place_json(table),
        "seats": [
            {
                "entrant": entrant,
                "name": tournament.entrants[entrant].name,
                "side": side,
                "mark": state.mark_of(entrant),
                "confirmed": entrant in state.confirmed_by,
            }
            for entrant, side in zip(table.entrants, sides_at(tournament, table), strict=True)
        ],
        "result": tell_result(tournament, table, result) if result else None,
        "ending": result.ending if result else None,
        "figures": {name: plain_number(value) for name, value in result.figures} if result else {},
        "from_log": state.logged,
        "provisional": state.provisional,
        "fingerprint": state.fingerprint,
        "recorded": receipt
        and {"revision": receipt.revision, "version": receipt.version, "seal": receipt.seal},
    }


def queue_json(queue: Queue) -> Json:
    return {
        "disputes": [_place_json(table) | asdict(dispute) for table, dispute in queue.disputes],
        "calls": [_place_json(table) | {"reason": reason} for table, reason in queue.calls],
        "flagged": [
            _place_json(state.table) | {"count": state.game.flagged, "steps": to_builtins(state.game.flags)}
            for state in queue.flagged
            if state.game
        ],
        "readings": [_place_json(table) | asdict(reading) for table, reading in queue.readings],
    }


def _place_json(table: Table) -> Json:
    return {"round": table.round, "table": table.number, "game": table.game or None}


def _conditions_json(conditions: Conditions) -> Json:
    return asdict(conditions) | {"options": dict(conditions.options)}
