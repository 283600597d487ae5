"""Keeping the log at the table: what to offer, the dice, undo and the line box."""

from adjudicator.services.logging.cards import Card, cardless_words
from adjudicator.services.logging.completion import Completion, complete
from adjudicator.services.logging.offers import Offer, Pointer, attempts, legal, owed
from adjudicator.services.logging.outlook import outlook_of
from adjudicator.services.logging.retries import Logged, logged_by
from adjudicator.services.logging.taken_back import SetAside, set_aside
from adjudicator.services.logging.tapped_steps import Taps, log_taps
from adjudicator.services.logging.undoing import bar_to_undo, undo

__all__ = [
    "Card",
    "Completion",
    "Logged",
    "Offer",
    "Pointer",
    "SetAside",
    "Taps",
    "attempts",
    "bar_to_undo",
    "cardless_words",
    "complete",
    "legal",
    "log_taps",
    "logged_by",
    "outlook_of",
    "owed",
    "set_aside",
    "undo",
]
