"""A comment that starts `#>` quotes the notes from which the steps below it were made."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from adjudicator.engine import limits
from adjudicator.engine.notation.record import Line
from adjudicator.engine.notation.spelling import is_turn
from domain.game.step import QUOTE

QUOTE_MARK = f"#{QUOTE}"


def quotes_by_line(lines: Sequence[Line], is_step: Callable[[Line], bool]) -> dict[int, tuple[str, ...]]:
    """Each step's quotes, as its margin keeps them. A quote that a step has taken is listed with none."""
    found: dict[int, tuple[str, ...]] = {}
    if not any(line.text.startswith(QUOTE_MARK) for line in lines):
        return found
    run: list[Line] = []
    # Each step has its own copy, so that a correction of one leaves the others theirs.
    room = limits.RECORD_BYTES
    for before, line in pairwise([Line(0, ""), *lines]):
        is_quote = line.text.startswith(QUOTE_MARK)
        is_another = is_quote and not before.text.startswith(QUOTE_MARK)
        if is_another or line.number > before.number + 1 or is_turn(line.text):
            run = []
        if is_quote:
            run.append(line)
        elif run and is_step(line):
            if (room := room - sum(len(each.text) for each in run)) < 0:
                break
            found[line.number] = tuple(each.text[1:] for each in run)
            found |= dict.fromkeys((each.number for each in run), ())
    return found
