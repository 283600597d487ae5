"""What a table keeps from one game to the next: named profiles of options, and saved set-ups."""

from domain.core.events import Aggregate


class Profile(Aggregate):
    """A game copies the answers as it starts, so changing a profile changes no game."""

    kind = "profile"

    game: str = ""
    name: str = ""
    # The id of the link that first saved it.
    keeper: str = ""
    discarded: bool = False
    given: dict[str, str] = {}


class SavedSetup(Aggregate):
    kind = "setup"

    game: str = ""
    name: str = ""
    keeper: str = ""
    discarded: bool = False
    scenario: str = ""
    text: str = ""
