"""What a tap on a die's face sends. templates/analysis/_dice.html writes it."""

import re

from adjudicator.engine.errors import Refused

_DIE = re.compile(r"(\d{1,6}):(\d{1,3}):([\d?])", re.ASCII)


def read_die(tap: str) -> tuple[int, int, str]:
    """The step's number, which of its dice was tapped, and the new face."""
    match = _DIE.fullmatch(tap)
    if not match:
        raise Refused("That is not a face of one of the dice.")
    return int(match[1]), int(match[2]), match[3]
