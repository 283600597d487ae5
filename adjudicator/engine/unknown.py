"""Truth with a third value, for what the record leaves open."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Unknown:
    """It counts as true, so that `if truth:` asks "could this hold?".

    Its two clauses follow an "If", and say what would settle it each way: "a soldier was in the nest".
    """

    so: str
    not_so: str


Truth = bool | Unknown


def no(truth: Truth) -> Truth:
    return Unknown(truth.not_so, truth.so) if isinstance(truth, Unknown) else not truth


def both(one: Truth, other: Truth) -> Truth:
    if one is True or other is False:
        return other
    if other is True or one is False:
        return one
    return Unknown(f"{one.so} and {other.so}", f"{one.not_so} or {other.not_so}")


def either(one: Truth, other: Truth) -> Truth:
    return no(both(no(one), no(other)))


def some(truths: Iterable[Truth]) -> Truth:
    """Of several that are open, the first speaks for all."""
    found: Truth = False
    for truth in truths:
        if truth is True:
            return True
        found = found or truth
    return found
