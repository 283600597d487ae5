"""A table's life cycle, and who may do what at each stage. Every write to a table or its game asks here.

playing → reported → confirmed, and from any of these to ruled or closed. Only a judge leads back.
"""

from enum import StrEnum

from adjudicator.engine.errors import Refused
from adjudicator.services.tournaments.loading import require_open
from adjudicator.services.tournaments.table_state import TableState
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Ending, Mark


class Stage(StrEnum):
    PLAYING = "playing"
    # The log has a result, or a player claims one, and the players may still mend the log.
    REPORTED = "reported"
    # By all who play there, or by a concession.
    CONFIRMED = "confirmed"
    # A judge entered the result, agreed to it, or changed the game.
    RULED = "ruled"
    # Time was called, the next round is paired, or the tournament is finished.
    CLOSED = "closed"

    @property
    def settled(self) -> bool:
        return self not in (Stage.PLAYING, Stage.REPORTED)


class Act(StrEnum):
    # A step, a roll or an undo.
    PLAY = "play"
    # A correction, a ruling's remedy, a rejudgement or a box.
    REVISE = "revise"
    CONFIRM = "confirm"
    CONCEDE = "concede"
    AGREE = "agree"
    ENTER = "enter"
    WITHDRAW_ENTRY = "withdraw the entry"
    LINK = "link"
    UNLINK = "unlink"
    RESEAT = "reseat"


def stage_of(tournament: Tournament, state: TableState) -> Stage:
    table = state.table
    if tournament.finished or table.bye:
        return Stage.CLOSED
    if state.result:
        if not state.logged:
            return _stage_of_entry(state)
        if state.game and (state.game.result_ruled or table.ruled_at == (state.revision, state.game.steps)):
            return Stage.RULED
        if state.confirmed:
            return Stage.CONFIRMED
    if tournament.rounds[table.round].time_called or (state.result and table.round < tournament.last_round):
        return Stage.CLOSED
    return Stage.REPORTED if state.result or state.claimed else Stage.PLAYING


def why_settled(tournament: Tournament, state: TableState) -> str:
    """Empty while the players may still change their game."""
    match stage_of(tournament, state):
        case Stage.CONFIRMED:
            return "This table's result is confirmed"
        case Stage.RULED:
            return "A judge has decided this table's result"
        case Stage.CLOSED if tournament.finished:
            return "The tournament is finished"
        case Stage.CLOSED if tournament.rounds[state.table.round].time_called:
            return "Time has been called"
        case Stage.CLOSED:
            return "This round is over"
    return ""


def permit(
    act: Act, tournament: Tournament, state: TableState, *, judge: bool = False, reason: str = ""
) -> None:
    """Raises `Refused`, unless the table's stage allows it. Disputes and comments are always allowed."""
    if act not in (Act.PLAY, Act.REVISE, Act.CONFIRM):
        require_open(tournament)
    if refusal := _refusal(act, why_settled(tournament, state), state, judge, reason.strip()):
        raise Refused(refusal)


def _refusal(act: Act, settled: str, state: TableState, judge: bool, reason: str) -> str:
    table = state.table
    match act:
        case Act.RESEAT if state.under_way:
            return f"Play has begun at table {table.number}. First withdraw its result and unlink its game."
        case Act.CONFIRM | Act.CONCEDE | Act.ENTER | Act.LINK if table.bye:
            return "A bye has no game, and no result to enter."
        case Act.PLAY | Act.REVISE if settled and not judge:
            return f"{settled}, so only a judge can change the game. If it is wrong, dispute a step."
        case Act.PLAY | Act.REVISE if settled and not reason:
            return f"{settled}, so a change needs your reason. To a step, add it as a comment, after #."
        case Act.REVISE if not judge:
            return "In a tournament only a judge can correct a game or change its rules."
        case Act.CONFIRM if not (state.result or state.claimed):
            return "There is no result to confirm yet."
        case Act.CONFIRM if state.claimed and len(table.entrants) == 1:
            return "A result that a team sets counts once a judge agrees. Call one to your table."
        case Act.CONCEDE if state.result:
            return "This table has its result already. Ask a judge to change it."
        case Act.CONCEDE if settled:
            return f"{settled}, so a judge decides this table."
        case Act.AGREE if not state.claimed:
            return "Nobody claims a result at this table."
        case Act.ENTER if state.result and not reason:
            return "Give a reason: this table has a result already."
        case Act.LINK if table.game:
            return "This table has a game already. Unlink that one first."
    return ""


def _stage_of_entry(state: TableState) -> Stage:
    if state.result and state.result.ending is Ending.TIME:
        return Stage.CLOSED
    conceded = state.result and state.result.ending is Ending.CONCEDED
    by_the_loser = any(state.mark_of(entrant) is Mark.LOSS for entrant in state.confirmed_by)
    return Stage.CONFIRMED if conceded and by_the_loser else Stage.RULED
