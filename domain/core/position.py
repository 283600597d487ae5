"""What every game's position has in common."""

from typing import Any

from msgspec import Struct


class Position(Struct, kw_only=True, omit_defaults=True):
    """All that judging remembers. Only facts change it.

    A game's subclass holds plain values, lists, dicts and structs, so that it survives a checkpoint.
    It holds no sets: their order varies between runs, and judging must not.
    """

    scenario: str = ""
    turn: int = 0
    phase: str = ""
    result: str = ""
    # Rule id to the title of the event card that waives it for this turn.
    waivers: dict[str, str] = {}
    # Options that a ruling changed in the middle of the game.
    readings: dict[str, str] = {}
    # The facts of the latest step, which a `set` may contradict.
    latest: tuple[Any, ...] = ()

    def begin_step(self) -> None:
        """Forget what holds for one step only. Not called for `set` and `note`."""
