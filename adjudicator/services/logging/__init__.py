"""Keeping the log at the table: what to offer, the dice, undo and the line box."""

from adjudicator.services.logging.cards import Card, cards_played
from adjudicator.services.logging.completion import Completion, complete
from adjudicator.services.logging.offers import Pointer, attempts, choice_json, offers_json
from adjudicator.services.logging.retries import Logged, logged_by
from adjudicator.services.logging.server_dice import waiting_casts
from adjudicator.services.logging.taken_back import SetAside, set_aside
from adjudicator.services.logging.tapped_steps import Taps, Unfinished, log_taps
from adjudicator.services.logging.undoing import bar_to_undo, undo

__all__ = [
    "Card",
    "Completion",
    "Logged",
    "Pointer",
    "SetAside",
    "Taps",
    "Unfinished",
    "attempts",
    "bar_to_undo",
    "cards_played",
    "choice_json",
    "complete",
    "log_taps",
    "logged_by",
    "offers_json",
    "set_aside",
    "undo",
    "waiting_casts",
]
