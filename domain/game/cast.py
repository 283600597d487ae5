"""A roll that the server has made, and that no step holds."""

from msgspec import Struct

from domain.core.judgement import Roll


class Cast(Struct, frozen=True):
    """It waits for the rest of its step. If play moves on without it, it was abandoned."""

    # That of the event which stored it.
    version: int
    # The id of the last step before it, notes and `set` lines aside.
    follows: str
    # The choice that it was made for.
    choice: str
    label: str
    actor: str
    target: str
    # Which of that choice's rolls it is, from 0.
    place: int
    roll: Roll
    author: str
    time: str
