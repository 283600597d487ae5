"""Tournaments: pairings, results that follow from the logged games, and standings."""

from adjudicator.services.tournaments.clock import is_running, seconds_left, work_clock
from adjudicator.services.tournaments.exporting import SHEETS, as_csv, as_xlsx
from adjudicator.services.tournaments.games import (
    link_game,
    link_record,
    setup_faults,
    start_games,
    tournament_id_of,
    unlink_game,
)
from adjudicator.services.tournaments.judge_desk import Queue, adopt_reading, lift_penalty, penalise, queue_of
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
    concede,
    confirm,
    enter_result,
    record_results,
    results_for,
    withdraw_entry,
)
from adjudicator.services.tournaments.results import Scoreboard, TableState, scoreboard, state_at
from adjudicator.services.tournaments.rounds import cancel_round, pair_round, repeats, seat, swap
from adjudicator.services.tournaments.sheets.grid import MOST_BYTES
from adjudicator.services.tournaments.sheets.importing import import_sheet
from adjudicator.services.tournaments.sheets.roster import read_roster, typed_roster
from adjudicator.services.tournaments.tabulating import crossings
from adjudicator.services.tournaments.terms import figure_names, read_criterion, read_tiebreaks, say_criterion
from adjudicator.services.tournaments.wording import (
    AT_TIME,
    TIEBREAKS,
    criterion_label,
    short_result,
    tell_result,
)

__all__ = [
    "AT_TIME",
    "HEAD_TO_HEAD_RESULTS",
    "MOST_BYTES",
    "MOST_ENTRANTS",
    "SHEETS",
    "TEAM_RESULTS",
    "TIEBREAKS",
    "Place",
    "Queue",
    "Scoreboard",
    "Standings",
    "TableState",
    "adopt_reading",
    "amend_terms",
    "appoint_judge",
    "as_csv",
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
    "results_for",
    "round_of",
    "say_criterion",
    "scoreboard",
    "seat",
    "seconds_left",
    "set_withdrawn",
    "setup_faults",
    "short_result",
    "show_number",
    "sides_at",
    "standings",
    "standings_of",
    "start_games",
    "state_at",
    "swap",
    "table_at",
    "tell_result",
    "tournament_id_of",
    "typed_roster",
    "unlink_game",
    "withdraw_entry",
    "work_clock",
]
