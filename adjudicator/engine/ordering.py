"""From memory, the order in which pieces took their go may be missing. One step cannot show that, so a
flagged one is tried against its whole turn. Its facts stay those of the order written.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Authority, Finding, Verdict

# No real turn is longer, and each order that is tried judges all of it again.
_MOST_LINES, _MOST_PIECES = 60, 8


def starts_turn(line: str) -> bool:
    """Or adopts a reading, which no line may be moved across."""
    return line.lower().startswith(("turn ", "adopt "))


def may_be_order(referee: Referee, judgement: Judgement[Fact]) -> bool:
    """Whether the step that the referee has just judged is worth trying in another order."""
    return (
        referee.options.from_memory
        and judgement.verdict.flagged
        and judgement.actor in referee.ruleset.unordered(referee.position)
    )


def rest_of_turn(lines: Iterable[str]) -> list[str]:
    return list(islice(takewhile(lambda line: not starts_turn(line), lines), _MOST_LINES + 1))


def excuses(start: Referee, lines: Sequence[str]) -> dict[int, str]:
    """By their place among a turn's lines, those that are flagged only in the order written, and why."""
    goes = _goes(start, lines) if len(lines) <= _MOST_LINES else []
    pieces = list(dict.fromkeys(filter(None, goes)))
    if not 1 < len(pieces) <= _MOST_PIECES:
        return {}
    as_written = _flagged(start, lines, range(len(lines)))
    found: dict[int, str] = {}
    for piece, when, order in _other_orders(goes, pieces):
        if (flagged := _flagged(start, lines, order)) < as_written:
            found |= dict.fromkeys(as_written - flagged, f"If {piece} did not have his go {when}")
    return found


def excused(judgement: Judgement[Fact], condition: str) -> Judgement[Fact]:
    breaches = [finding.message for finding in judgement.findings if finding.verdict.flagged]
    open_points = [each.message for each in judgement.findings if each.rule == UNKNOWN_STEP.id]
    message = " ".join((f"{condition} in this turn, this broke a rule:", *breaches, *open_points))
    others = [
        each for each in judgement.findings if not each.verdict.flagged and each.rule != UNKNOWN_STEP.id
    ]
    findings = (Finding(UNKNOWN_STEP.id, Authority.NONE, message), *others)
    return replace(judgement, verdict=Verdict.UNCHECKED, findings=findings)


def _goes(start: Referee, lines: Sequence[str]) -> list[str]:
    """Whose go each line belongs to; "" for those before the first, and after the last."""
    names = start.ruleset.unordered(start.position)
    goes = [_actor(line, names) for line in lines]
    last = max((at for at, piece in enumerate(goes) if piece), default=0)
    for at in range(1, last):
        goes[at] = goes[at] or goes[at - 1]
    return goes


def _actor(line: str, names: Sequence[str]) -> str:
    try:
        return Words(line).find(names) or ""
    except Unreadable:
        return ""


def _other_orders(goes: Sequence[str], pieces: Sequence[str]) -> Iterator[tuple[str, str, list[int]]]:
    """Each piece first, and each last: that puts any two in either order."""
    movable = [at for at, piece in enumerate(goes) if piece]
    before, after = range(movable[0]), range(movable[-1] + 1, len(goes))
    for piece in pieces:
        own, others = ([at for at in movable if (goes[at] == piece) is his] for his in (True, False))
        yield piece, "last", [*before, *others, *own, *after]
        yield piece, "first", [*before, *own, *others, *after]


def _flagged(start: Referee, lines: Sequence[str], order: Iterable[int]) -> set[int]:
    """A line that no longer fits counts as flagged."""
    referee, flagged = start.fork(), set()
    for at in order:
        try:
            if referee.judge(lines[at]).verdict.flagged:
                flagged.add(at)
        except Unreadable:
            flagged.add(at)
    return flagged
