"""Tournaments: pairings, results that follow from the logged games, and standings."""

from adjudicator.services.tournaments.clock import CLOCK_ACTIONS, is_running, seconds_left, work_clock
from adjudicator.services.tournaments.exporting import SHEETS, as_csv, as_xlsx
from adjudicator.services.tournaments.games import (
    link_game,
    link_record,
    setup_warnings,
    start_games,
    tournament_id_of,
    tournament_of,
    unlink_game,
)
from adjudicator.services.tournaments.judge_desk import Queue, adopt_reading, lift_penalty, penalise, queue_of
from adjudicator.services.tournaments.life_cycle import Stage, stage_of, why_settled
from adjudicator.services.tournaments.listing import list_tournaments
from adjudicator.services.tournaments.loading import (
    MOST_ENTRANTS,
    Place,
    entrant_of,
    get_tournament,
    round_of,
    sides_at,
    table_at,
)
from adjudicator.services.tournaments.names import checked_name, entrant_named
from adjudicator.services.tournaments.numbers import plain_number, show_number
from adjudicator.services.tournaments.organising import (
    amend_terms,
    appoint_judge,
    create_tournament,
    enter,
    finish,
    release_judge,
    rename,
    reopen,
    set_withdrawn,
)
from adjudicator.services.tournaments.ranking import Standings, standings, standings_of
from adjudicator.services.tournaments.reporting import (
    HEAD_TO_HEAD_RESULTS,
    TEAM_RESULTS,
    agree,
    concede,
    confirm,
    enter_result,
    record_results,
    results_for,
    withdraw_entry,
)
from adjudicator.services.tournaments.results import Scoreboard, as_read_by, scoreboard
from adjudicator.services.tournaments.rounds import may_pair, pair_round, repeats
from adjudicator.services.tournaments.seating import cancel_round, request_bye, seat, swap
from adjudicator.services.tournaments.sheets.grid import MOST_BYTES
from adjudicator.services.tournaments.sheets.importing import import_sheet
from adjudicator.services.tournaments.sheets.roster import Roster, read_roster, typed_roster
from adjudicator.services.tournaments.table_state import TableState, state_at
from adjudicator.services.tournaments.tabulating import crossings
from adjudicator.services.tournaments.terms import (
    OBJECTIVES,
    figure_names,
    new_terms,
    read_criterion,
    read_tiebreaks,
    say_criterion,
    team_criteria,
)
from adjudicator.services.tournaments.wording import (
    AT_TIME,
    TIEBREAKS,
    criterion_label,
    short_result,
    tell_result,
)

__all__ = [
    "AT_TIME",
    "CLOCK_ACTIONS",
    "HEAD_TO_HEAD_RESULTS",
    "MOST_BYTES",
    "MOST_ENTRANTS",
    "OBJECTIVES",
    "SHEETS",
    "TEAM_RESULTS",
    "TIEBREAKS",
    "Place",
    "Queue",
    "Roster",
    "Scoreboard",
    "Stage",
    "Standings",
    "TableState",
    "adopt_reading",
    "agree",
    "amend_terms",
    "appoint_judge",
    "as_csv",
    "as_read_by",
    "as_xlsx",
    "cancel_round",
    "checked_name",
    "concede",
    "confirm",
    "create_tournament",
    "criterion_label",
    "crossings",
    "enter",
    "enter_result",
    "entrant_named",
    "entrant_of",
    "figure_names",
    "finish",
    "get_tournament",
    "import_sheet",
    "is_running",
    "lift_penalty",
    "link_game",
    "link_record",
    "list_tournaments",
    "may_pair",
    "new_terms",
    "pair_round",
    "penalise",
    "plain_number",
    "queue_of",
    "read_criterion",
    "read_roster",
    "read_tiebreaks",
    "record_results",
    "release_judge",
    "rename",
    "reopen",
    "repeats",
    "request_bye",
    "results_for",
    "round_of",
    "say_criterion",
    "scoreboard",
    "seat",
    "seconds_left",
    "set_withdrawn",
    "setup_warnings",
    "short_result",
    "show_number",
    "sides_at",
    "stage_of",
    "standings",
    "standings_of",
    "start_games",
    "state_at",
    "swap",
    "table_at",
    "team_criteria",
    "tell_result",
    "tournament_id_of",
    "tournament_of",
    "typed_roster",
    "unlink_game",
    "why_settled",
    "withdraw_entry",
    "work_clock",
]
