"""How sure a rule is, and what follows from breaking it."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class Authority(StrEnum):
    """Where a rule comes from, strongest first."""

    PRINTED = "printed"
    TABLE = "table"
    REPORTED = "reported"
    ASSUMED = "assumed"
    NONE = "none"

    @property
    def strength(self) -> int:
        return _STRENGTH[self]


class Verdict(StrEnum):
    """The worst finding on a step, best first."""

    LEGAL = "legal"
    UNCHECKED = "unchecked"
    DOUBTFUL = "doubtful"
    ILLEGAL = "illegal"

    @property
    def flagged(self) -> bool:
        return self in FLAGGED


FLAGGED = (Verdict.DOUBTFUL, Verdict.ILLEGAL)
_STRENGTH = {authority: strength for strength, authority in enumerate(reversed(Authority))}
_SEVERITY = {verdict: severity for severity, verdict in enumerate(Verdict)}
_VERDICTS = dict.fromkeys(Authority, Verdict.ILLEGAL)
_VERDICTS |= {Authority.ASSUMED: Verdict.DOUBTFUL, Authority.NONE: Verdict.UNCHECKED}


# How an omission's message starts, since it is shown on the line that moved past it.
EARLIER = "Before this line, "


class Finding(Struct, frozen=True, omit_defaults=True, gc=False):
    """A rule that a step breaks or, with no authority, something that cannot be checked."""

    rule: str
    authority: Authority
    message: str
    options: tuple[str, ...] = ()
    # The subjects through which alone it holds.
    causes: tuple[str, ...] = ()
    # For an omission, each piece that owed it ("" for none), and the subject of the fact that made it owed.
    owed: tuple[tuple[str, str], ...] = ()

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self.authority]


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=_SEVERITY.__getitem__, default=Verdict.LEGAL)


def weakest(authorities: Iterable[Authority]) -> Authority:
    return min(authorities, key=_STRENGTH.__getitem__, default=Authority.PRINTED)
