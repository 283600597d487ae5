"""The profiles and saved set-ups of whoever is asking."""

from adjudicator.services.boxes import (
    NAME_CHARACTERS,
    PROFILES,
    SETUPS,
    Keepers,
    Listed,
    read_profile,
    save_profile,
)
from domain.box.aggregate import Profile, SavedSetup
from web.http.context import store
from web.http.guard import Need, stamp, visitor


def keeper() -> str:
    """The link in whose name something new is kept."""
    link = visitor().link
    return link.id if link else ""


def profiles_shown(game: str = "") -> list[Listed]:
    return PROFILES.listed(store(), _keepers(), game)


def setups_shown(game: str = "") -> list[Listed]:
    return SETUPS.listed(store(), _keepers(), game)


def my_profile(profile_id: str) -> Profile:
    return PROFILES.get(store(), profile_id, _keepers())


def my_setup(setup_id: str) -> SavedSetup:
    return SETUPS.get(store(), setup_id, _keepers())


def import_profile(source: str | bytes, file_name: str = "") -> Profile:
    """Always as a new profile, so that it overwrites none."""
    game, title, given = read_profile(source)
    name = (title or file_name.strip() or "Imported profile")[:NAME_CHARACTERS]
    return save_profile(store(), game, name, given, keeper(), stamp())


def _keepers() -> Keepers:
    return None if visitor().may(Need.OWNER) else [link.id for link in visitor().links]
