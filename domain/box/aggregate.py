"""What a table keeps from one game to the next: its boxes, and saved set-ups."""

from domain.core.events import Aggregate


class Profile(Aggregate):
    """A box as it is stored, under its older name. A game copies it, so changing it changes no game."""

    kind = "profile"

    game: str = ""
    name: str = ""
    # The id of the link that first saved it.
    keeper: str = ""
    discarded: bool = False
    given: dict[str, str] = {}
    # Its equipment and cards, as set-up lines.
    lines: tuple[str, ...] = ()


class SavedSetup(Aggregate):
    kind = "setup"

    game: str = ""
    name: str = ""
    keeper: str = ""
    discarded: bool = False
    scenario: str = ""
    text: str = ""
    given: dict[str, str] = {}
