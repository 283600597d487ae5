"""Points and figures, kept exact from what was typed to what is shown."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from adjudicator.engine.errors import Ambiguous, Unreadable
from domain.tournament.table import Mark

_GLYPHS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
_VULGAR = re.compile("(?<=[0-9])(?=[¼½¾])")
_DECIMAL = re.compile(r"[+-]?(\d{1,9}([.,]\d{0,17})?|[.,]\d{1,17})([eE][+-]0\d)?")
_FRACTION = re.compile(r"(?:(\d{1,9}) +)?(\d{1,4})[/⁄]([1-9]\d{0,3})")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,](?!000)\d{3}")


def read_number(typed: str) -> Fraction:
    """Reads 2, 2.0, 2,5, 1/2, ½ and 2½."""
    text = unicodedata.normalize("NFKC", _VULGAR.sub(" ", typed)).strip().replace("−", "-")
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Ambiguous(f"“{text}” could be thousands or decimals. Write it without the separator.")
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", "."))
    if match := _FRACTION.fullmatch(text):
        return int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))
    raise Unreadable(f"“{typed[:40]}” is not a number.")


def read_figure(name: str, typed: str) -> str:
    """A team's figure, such as its turns, in the form in which a result keeps it."""
    try:
        number = read_number(typed)
    except Unreadable as error:
        raise Unreadable(f"Under {name}: {error}") from error
    if number < 0:
        raise Unreadable(f"The number of {name} cannot be less than 0.")
    return str(number)


def read_scores(typed: Sequence[str], marks: Sequence[Mark]) -> tuple[str, ...]:
    """A game's own score, as in 14 and 9, or none. The winner's cannot be the lower."""
    if not any(each.strip() for each in typed):
        return ()
    if not len(typed) == len(marks) == 2 or not all(each.strip() for each in typed):
        raise Unreadable("Give both players' scores, or neither.")
    first, second = map(read_number, typed)
    if marks[0] is (Mark.WIN if first < second else Mark.LOSS) and first != second:
        raise Ambiguous("The winner has the lower score. Correct the result or the scores.")
    return str(first), str(second)


def is_number(typed: str) -> bool:
    try:
        read_number(typed)
    except Unreadable as error:
        return isinstance(error, Ambiguous)
    return True


def show_number(value: Fraction | int | str) -> str:
    """As players write scores: 2½, ½, 0."""
    number = Fraction(value)
    sign = "−" if number < 0 else ""
    whole, part = divmod(abs(number), 1)
    if not part:
        return f"{sign}{whole}"
    if part in _GLYPHS:
        return f"{sign}{whole or ''}{_GLYPHS[part]}"
    return f"{sign}{float(abs(number)):.2f}".rstrip("0").rstrip(".")


def plain_number(value: Fraction | str) -> int | float:
    """For JSON and spreadsheets, which have no fractions."""
    number = Fraction(value)
    return int(number) if number.denominator == 1 else float(number)
