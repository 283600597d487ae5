"""A draft names no mistake that rests on its own reading of the notes. It asks the player instead."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from adjudicator.analysis.notes.choosing import guesses
from adjudicator.analysis.notes.phrase import Left, Phrase
from adjudicator.engine.notation.spelling import quote
from adjudicator.engine.phrasing import Dialect, Reading, Table
from adjudicator.engine.referee import Referee

# The comment on a note that would explain a later line, before the lines that it may mean.
PERHAPS = "A later line breaks a rule, unless this means: "
UNCLEAR = "This may tell of an action."
_LOOKED_BACK = 40
# Lines in all. A real game needs a few hundred.
_MOST_REPLAYED = 5_000


@dataclass(eq=False)
class Source:
    """The words behind some lines. `left` is how they stand as a note, or would."""

    left: Left
    # What a note was made of, where it may hold a deed.
    unread: tuple[Phrase, ...] = ()
    # They were drafted, though some signs spoke against it.
    is_weak: bool = False


class Entry(NamedTuple):
    """`line` is "" for a comment that stands alone."""

    line: str
    comment: str = ""
    actor: str = ""
    source: Source | None = None


def as_note(source: Source, comment: str, remark: str = "") -> list[Entry]:
    remark = remark or UNCLEAR * (source.left.is_doubtful and not source.left.gap)
    note = f"note {quote(source.left.words)}" + f" # {remark}" * bool(remark)
    return [Entry(note, comment, source=source), *[Entry("gap", comment)] * source.left.gap]


def reconsidered(entries: list[Entry], referee: Referee, dialect: Dialect[Any]) -> list[Entry]:
    """Puts a gap after a note that may explain a flagged line, or withdraws a weak line that causes one."""
    suspects: deque[tuple[int, Referee]] = deque(maxlen=_LOOKED_BACK)
    standing: set[str] = set()
    at, budget = 0, _MOST_REPLAYED
    while at < len(entries) and budget > 0:
        line, _, _, source = entries[at]
        if source and (source.unread or source.is_weak) and entries[at - 1].source is not source:
            suspects.append((at, referee.fork()))
        at += 1
        if not line:
            continue
        judged = referee.judge_or_void(line)
        flags = {each.message for each in judged.findings if each.verdict.flagged}
        if flags <= standing:
            continue
        for start, before in reversed(suspects):
            if (budget := budget - (at - start)) < 0:
                break
            if mended := next(_mended(entries[start:at], Table(before), dialect, judged.actor), None):
                rest = [each for each in entries[at:] if each.source is not entries[start].source]
                entries, at, referee = [*entries[:start], *mended, *rest], start, before
                while suspects and suspects[-1][0] >= start:
                    suspects.pop()
                break
        else:
            standing |= flags
    return entries


def _mended(
    stretch: list[Entry], table: Table[Any], dialect: Dialect[Any], actor: str
) -> Iterator[list[Entry]]:
    """Other ways to take the first of these entries, after which the last is not flagged."""
    _, comment, _, source = stretch[0]
    assert source
    others = [each for each in stretch if each.source is not source]
    rest: Reading = tuple(each.line for each in others if each.line)
    allowed = len(table.broken(tuple(each.line for each in stretch[:-1] if each.line)) or ())

    def fits(lines: Reading) -> bool:
        broken = table.broken(lines)
        return broken is not None and len(broken) <= allowed and broken == table.broken(lines[:-1])

    if source.is_weak:
        if stretch[-1].source is source or fits(rest):
            yield [*as_note(Source(source.left), comment), *others]
        return
    for guess in (each for phrase in source.unread for each in guesses(dialect, table, phrase, actor)):
        if fits((*guess, *rest)) and fits(("gap", *rest)):
            left = Left(source.left.line, source.left.words, (guess, *source.left.readings), gap=True)
            yield [*as_note(Source(left), comment, PERHAPS + "; ".join(guess)), *others]
