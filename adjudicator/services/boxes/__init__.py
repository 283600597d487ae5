"""What comes before a game: an owner's box, a saved set-up, and the draft that starts from them."""

from adjudicator.services.boxes.applying import amendment_for
from adjudicator.services.boxes.box import CARD, Box, Entry, contents_of, entry_for, entry_of, numbered
from adjudicator.services.boxes.drafts import Draft, from_record, from_step
from adjudicator.services.boxes.files import read_box, write_box
from adjudicator.services.boxes.saved import (
    NAME_CHARACTERS,
    PROFILES,
    SETUPS,
    Keepers,
    Listed,
    change_box,
    save_box,
    save_profile,
    save_setup,
)
from adjudicator.services.boxes.wants import Want, gain_between, most_wanted, wants_of

__all__ = [
    "CARD",
    "NAME_CHARACTERS",
    "PROFILES",
    "SETUPS",
    "Box",
    "Draft",
    "Entry",
    "Keepers",
    "Listed",
    "Want",
    "amendment_for",
    "change_box",
    "contents_of",
    "entry_for",
    "entry_of",
    "from_record",
    "from_step",
    "gain_between",
    "most_wanted",
    "numbered",
    "read_box",
    "save_box",
    "save_profile",
    "save_setup",
    "wants_of",
    "write_box",
]
