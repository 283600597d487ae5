"""What comes before a game: its draft, and the profiles and saved set-ups that a draft may start from."""

from adjudicator.services.boxes.drafts import Draft, from_record, from_step
from adjudicator.services.boxes.files import read_profile, write_profile
from adjudicator.services.boxes.saved import (
    NAME_CHARACTERS,
    PROFILES,
    SETUPS,
    Keepers,
    Listed,
    save_profile,
    save_setup,
)

__all__ = [
    "NAME_CHARACTERS",
    "PROFILES",
    "SETUPS",
    "Draft",
    "Keepers",
    "Listed",
    "from_record",
    "from_step",
    "read_profile",
    "save_profile",
    "save_setup",
    "write_profile",
]
