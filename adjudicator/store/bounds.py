"""The limits that every event meets, whether it is written here or comes sealed from elsewhere."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from adjudicator.engine import limits
from adjudicator.store.chain import STEP_OPENERS
from domain.core.seal import Sealed

# Leaves room for the headers, so that whatever is stored can be exported and imported.
HISTORY_BYTES = limits.EXPORT_BYTES - 2 * limits.RECORD_BYTES

_LARGEST = 999_999
_LARGEST_OF = {"version": 2**31, "seconds": 2**31, "source_line": 2**31}
# Of each line of the text. A canonical line, or a reason that quotes one, may be longer than what was typed.
_LONGEST_OF = dict.fromkeys(
    ("line", "reason", "words", "name", "author", "request"), 5 * limits.LINE_CHARACTERS
)
_LONGEST_OF |= dict.fromkeys(("title", "date", "players", "scenario"), limits.LINE_CHARACTERS)

# Shows at a glance that an event has no number of seven digits, as nearly none has.
_SHAPES = bytes.maketrans(b"123456789,[- \t\r\n", b"000000000:::::::")
_LONG_NUMBER = b":0000000"
# A quotation mark within a text has a backslash before it, so this one begins or ends a text.
_LINE_END = re.compile(rb'[^\\](?:"|\\n)')
_BESIDE_THE_JSON = 110
_TWICE = frozenset(STEP_OPENERS)


def exported_size(events: Sequence[Sealed]) -> int:
    """At least the bytes that they add to an export, where a step's line stands in the record too."""
    sizes = [len(event.payload) * 2 if event.topic in _TWICE else len(event.payload) for event in events]
    return sum(sizes) + _BESIDE_THE_JSON * len(events)


def excess_in(event: Sealed) -> str:
    """What it holds that could not have been typed, such as "the number 1,000,000 as its turn"; or ""."""
    payload = event.payload
    if (
        b"\\u0000" not in payload
        and _LONG_NUMBER not in payload.translate(_SHAPES)
        and (len(payload) <= limits.LINE_CHARACTERS or _has_short_lines(payload))
    ):
        return ""
    try:
        return next(_excesses(msgspec.json.decode(payload), ""), "")
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return "something that cannot be read"


def _has_short_lines(payload: bytes) -> bool:
    """Without decoding it, which would double the cost of storing a set-up."""
    # A longer line would cover one of these stretches.
    half = limits.LINE_CHARACTERS // 2
    return all(_LINE_END.search(payload, at, at + half) for at in range(0, len(payload) - half + 1, half))


def _excesses(value: Any, name: str) -> Iterator[str]:
    if isinstance(value, str):
        if "\0" in value:
            yield f"a NUL in its {name}"
        elif len(value) > _LONGEST_OF.get(name, len(value)) < max(map(len, value.split("\n"))):
            yield f"more than {_LONGEST_OF[name]:,} characters as its {name}"
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _excesses(inner, key[:40])
    elif isinstance(value, list):
        for inner in value:
            yield from _excesses(inner, name)
    elif isinstance(value, int) and abs(value) > _LARGEST_OF.get(name, _LARGEST):
        yield f"the number {value:,} as its {name}"
