"""Text without what could steer a terminal."""

import re

_CONTROL = re.compile(r"(\x1b\[[0-9;]*m)|\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Colour codes are dropped. Every other control character but tabs and line ends is shown as “�”."""
    return _CONTROL.sub(lambda found: "" if found[1] else "\N{REPLACEMENT CHARACTER}", text)
