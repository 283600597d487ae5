"""Holding an export's readable record to the one that its sealed events give."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

from adjudicator.engine.errors import Damaged, Unreadable
from adjudicator.engine.notation.record import Line, Record
from adjudicator.engine.notation.spelling import fold, tokenise
from adjudicator.engine.printable import printable
from adjudicator.store.chain import Alteration

_MARGIN = ("#", "expect ")


def require_same_record(found: Record, sealed: Record) -> None:
    if found.errors:
        raise Damaged(f"Line {found.errors[0].line} was changed: {found.errors[0].message}")
    for name in sorted({*found.headers, *sealed.headers} - {"format"}):
        if _folded(found.header(name)) != _folded(sealed.header(name)):
            raise Damaged(f"The header {name.title()} differs from the sealed events.")
    if [_words(line) for line in found.options] != [_words(line) for line in sealed.options]:
        raise Damaged("The Option headers differ from the sealed events.")
    if sorted(map(_folded, found.notes)) != sorted(map(_folded, sealed.notes)):
        raise Damaged("The notes among the headers differ from the sealed events.")
    _compare_lines(found.setup, sealed.setup, lambda index: "The set-up")

    def step_at(index: int) -> str:
        steps = sum(not line.text.startswith(_MARGIN) for line in sealed.body[:index])
        differing = [body[index].text for body in (found.body, sealed.body) if index < len(body)]
        if any(text.startswith(_MARGIN) for text in differing) and len(_steps(found)) == len(_steps(sealed)):
            return f"A comment or expectation after step {steps}"
        return f"Step {steps + 1}"

    _compare_lines(found.body, sealed.body, step_at)


def _steps(record: Record) -> list[Line]:
    return [line for line in record.body if not line.text.startswith(_MARGIN)]


def _compare_lines(found: Sequence[Line], sealed: Sequence[Line], place: Callable[[int], str]) -> None:
    for index, (ours, theirs) in enumerate(zip_longest(sealed, found)):
        if ours and theirs and (ours.text == theirs.text or _words(ours) == _words(theirs)):
            continue
        reads = f"line {theirs.number} reads “{theirs.text[:200]}”" if theirs else "the record stops"
        were = f"“{ours.text}”" if ours else "nothing more"
        done = _alteration(*([hash(_words(line)) for line in lines[index:]] for lines in (found, sealed)))
        raise Damaged(f"{place(index)} was {done}: {reads} where the sealed events have {were}.")


def _alteration(found: list[int], sealed: list[int]) -> Alteration:
    """What best explains lines that differ from the first on."""
    if Counter(found) == Counter(sealed):
        return Alteration.REORDERED
    if len(found) < len(sealed) and (not found or found[0] in sealed):
        return Alteration.REMOVED
    if len(found) > len(sealed) and (not sealed or sealed[0] in found):
        return Alteration.INSERTED
    return Alteration.CHANGED


def _words(line: Line) -> object:
    try:
        _, keys, comment = tokenise(printable(line.text))
    except Unreadable:
        return printable(line.text)
    return tuple(keys), fold(comment)


def _folded(text: str) -> str:
    """The command prints an export without its control characters."""
    return fold(" ".join(printable(text).split()))
