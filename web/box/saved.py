"""The boxes and saved set-ups of whoever is asking."""

from dataclasses import replace

from adjudicator.engine.errors import Refused
from adjudicator.services.boxes import NAME_CHARACTERS, PROFILES, SETUPS, Keepers, Listed, read_box, save_box
from domain.access.aggregate import Role
from domain.box.aggregate import Profile, SavedSetup
from web.http.context import store
from web.http.guard import Need, stamp, visitor

FIRST_NAME = "My box"


def keeper() -> str:
    """The link in whose name something new is kept."""
    link = visitor().link
    return link.id if link else ""


def own_keepers() -> list[str]:
    """The links whose things are the visitor's own. The owner is given a new one at each start."""
    held = [link.id for link in visitor().links]
    if not visitor().may(Need.OWNER):
        return held
    return [*held, "", *(link.id for link in visitor().access.links.values() if link.role is Role.OWNER)]


def profiles_shown(game: str = "") -> list[Listed]:
    """The visitor's own come first: the owner sees everybody's."""
    own = own_keepers()
    return sorted(PROFILES.listed(store(), _keepers(), game), key=lambda each: each.keeper not in own)


def own_boxes(game: str) -> list[Listed]:
    return PROFILES.listed(store(), own_keepers(), game)


def usual_box(game: str) -> str:
    """The id of the box that is meant where none is chosen: the visitor's only one for that game, or ""."""
    own = own_boxes(game)
    return own[0].id if len(own) == 1 else ""


def setups_shown(game: str = "") -> list[Listed]:
    return SETUPS.listed(store(), _keepers(), game)


def my_profile(profile_id: str, game: str = "") -> Profile:
    """With a `game`, one for another game is refused."""
    profile = PROFILES.get(store(), profile_id, _keepers())
    if game not in ("", profile.game):
        raise Refused(f"The box “{profile.name}” is for another game.")
    return profile


def my_setup(setup_id: str) -> SavedSetup:
    return SETUPS.get(store(), setup_id, _keepers())


def import_box(source: str | bytes, file_name: str = "") -> Profile:
    """Always as a new box, so that it overwrites none."""
    box = read_box(source)
    name = (box.name or file_name.strip() or "Imported box")[:NAME_CHARACTERS]
    return save_box(store(), replace(box, name=name), keeper(), stamp())


def _keepers() -> Keepers:
    return None if visitor().may(Need.OWNER) else [link.id for link in visitor().links]
