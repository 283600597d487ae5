"""What a record says of itself before the set-up."""

from msgspec import Struct


class Heading(Struct, frozen=True, omit_defaults=True):
    """All as typed: a date is never reinterpreted."""

    game: str
    title: str = ""
    date: str = ""
    players: str = ""
    scenario: str = ""
    notes: tuple[str, ...] = ()
