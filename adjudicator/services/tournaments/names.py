"""The names of players, teams and judges, and the other words that people type."""

import unicodedata

from adjudicator.engine import limits
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import fold
from domain.tournament.aggregate import Entrant, Tournament

REASON_CHARACTERS = 500

# Scripts and emoji need these two, of all the characters that are not drawn.
_JOINERS = "\u200c\u200d"


def tidy(typed: str) -> str:
    """On one line, with single spaces and nothing invisible."""
    text = " ".join(typed.split())
    if text.isascii() and text.isprintable():
        return text
    seen = (c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs", "Cn"))
    return unicodedata.normalize("NFC", " ".join("".join(seen).split()))


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or Unicode form are one name."""
    return "".join(fold(unicodedata.normalize("NFKC", name)).split())


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not name.strip(_JOINERS):
        raise Refused("A name is missing.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refused(f"“{name[:30]}…” is too long: a name has at most {limits.NAME_CHARACTERS} characters.")
    return name


def checked_reason(typed: str, *, required: bool = False) -> str:
    reason = tidy(typed)
    if required and not reason:
        raise Refused("Give a reason: it is kept with the tournament.")
    if len(reason) > REASON_CHARACTERS:
        raise Refused(f"A reason has at most {REASON_CHARACTERS} characters.")
    return reason


def entrant_named(tournament: Tournament, name: str) -> Entrant | None:
    key = name_key(name)
    return next((each for each in tournament.entrants.values() if name_key(each.name) == key), None)
