"""What can be done with a stored game."""

from adjudicator.services.games.branching import (
    TITLE_CHARACTERS,
    Departure,
    Supposition,
    WhatIf,
    branch_title,
    keep_branch,
    what_if,
)
from adjudicator.services.games.exchange import Imported, export_game, import_record, record_of
from adjudicator.services.games.listing import Listed, list_games, listed, search_words
from adjudicator.services.games.locating import anchor_of, number_of
from adjudicator.services.games.naming import amend_listing
from adjudicator.services.games.origins import origin_id
from adjudicator.services.games.recording import Seen, Stale, log_step, options_of, referee_at, start_game
from adjudicator.services.games.revising import Amendment, Replace, at_revision, preview, revise

__all__ = [
    "TITLE_CHARACTERS",
    "Amendment",
    "Departure",
    "Imported",
    "Listed",
    "Replace",
    "Seen",
    "Stale",
    "Supposition",
    "WhatIf",
    "amend_listing",
    "anchor_of",
    "at_revision",
    "branch_title",
    "export_game",
    "import_record",
    "keep_branch",
    "list_games",
    "listed",
    "log_step",
    "number_of",
    "options_of",
    "origin_id",
    "preview",
    "record_of",
    "referee_at",
    "revise",
    "search_words",
    "start_game",
    "what_if",
]
