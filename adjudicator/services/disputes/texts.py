"""What people write in a dispute, tidied and kept within bounds."""

import re

from adjudicator.engine import limits
from adjudicator.engine.errors import Refused

CHARACTERS = 4_000

# Control characters and half surrogates, which no page shows and not every database stores.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def prose(text: str, what: str, *, required: bool = True, limit: int = CHARACTERS) -> str:
    """`what` names the text in a refusal, as in "the reason"."""
    text = _UNPRINTABLE.sub("", text).strip()
    if required and not text:
        raise Refused(f"Give {what}.")
    if len(text) > limit:
        raise Refused(f"Shorten {what}: it has {len(text):,} characters, and at most {limit:,} fit.")
    return text


def name(text: str, what: str) -> str:
    return prose(" ".join(text.split()), what, limit=limits.NAME_CHARACTERS)
