"""How sheets word rounds, results and byes."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import fold
from adjudicator.services.tournaments.loading import MOST_ROUNDS
from adjudicator.services.tournaments.numbers import read_figure, read_number
from adjudicator.services.tournaments.sheets.workbook import UNCALCULATED
from domain.tournament.table import Mark


class Said(NamedTuple):
    """What a row says of the player and of the opponent. Neither has a mark while the game goes on."""

    own: Mark | None
    other: Mark | None

    def reversed(self) -> "Said":
        return Said(self.other, self.own)


WON, DREW, LOST = Said(Mark.WIN, Mark.LOSS), Said(Mark.DRAW, Mark.DRAW), Said(Mark.LOSS, Mark.WIN)
DEFAULTED, WALKED_OVER = Said(Mark.ABSENT, Mark.WIN), Said(Mark.WIN, Mark.ABSENT)
BOTH_DEFAULTED, BOTH_LOST = Said(Mark.ABSENT, Mark.ABSENT), Said(Mark.LOSS, Mark.LOSS)
HAD_BYE, PENDING = Said(Mark.BYE, None), Said(None, None)

# The first of each is the one that our exports write.
WORDS = {
    WON: "win, won, wins, w, victory, winner, success",
    DREW: "draw, drew, drawn, draws, d, tie, tied, t, remis",
    LOST: "loss, lost, lose, loses, l, defeat, loser, fail, failed, failure, conceded, concede, resigned, "
    "quit, gave up, retired, time, timeout, out of time",
    DEFAULTED: "absent, forfeit, forfeited, forfeits, ff, default, defaulted, no show, noshow, dns, "
    "did not play, did not show, loss by forfeit, lost by forfeit, forfeit loss, loss forfeit, "
    "loss by default",
    WALKED_OVER: "win by forfeit, won by forfeit, forfeit win, win forfeit, win by default, won by default, "
    "default win, opponent absent, opponent forfeit, opponent forfeited",
    BOTH_DEFAULTED: "both absent, double forfeit, both forfeit, double default, abandoned",
    BOTH_LOST: "both lose, both lost, double loss",
    HAD_BYE: "bye, free round, freilos, full point bye, full bye, bye 1, 1 bye",
    PENDING: "pending, in play, in progress, unfinished",
}
_BY_WORDS = {words: said for said, phrases in WORDS.items() for words in phrases.split(", ")}
_BY_SIGNS = {"=": DREW, "=-=": DREW, "*": PENDING}
_BY_SIGNS |= {f"+{mark}-": WALKED_OVER for mark in "/:"} | {f"-{mark}+": DEFAULTED for mark in "/:"}
_BY_SIGNS |= {f"-{mark}-": BOTH_DEFAULTED for mark in "/:"} | {"+-": WALKED_OVER, "-+": DEFAULTED}
_HALF = Fraction(1, 2)
_BY_SCORE: dict[tuple[Fraction | int, ...], Said] = {
    (1,): WON,
    (_HALF,): DREW,
    (0,): LOST,
    (1, 0): WON,
    (_HALF, _HALF): DREW,
    (0, 1): LOST,
    (0, 0): BOTH_DEFAULTED,
}
_BY_FORFEIT = {WON: WALKED_OVER, LOST: DEFAULTED, BOTH_DEFAULTED: BOTH_DEFAULTED}
_FORFEIT = re.compile(r"\(?(?:forfeit|default|ff|f)\)?")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE_OR_TIME = re.compile(
    rf"\d{{1,4}}([-/.:])\d\d?\1\d{{1,4}}.*|\d\d?[-/.]?{_MONTH}.*|{_MONTH}[-/.]?\d+|\d\d?:(?:0\d|\d\d[ap]m)"
)
_ROUND = re.compile(
    r"(?:round|runde|ronde|ronda|rnd|rd|r)?[ .#:-]*(\d{1,9})"
    # A table's number may follow, as in 2.1 and “round 2, table 1”.
    r"(?:[.,]0*|e\+00|st|nd|rd|th"
    r"|(?:[.,/-]|[ ,./-]*(?:table|board|t|b) ?)(\d{1,3})(?:e\+00)?)?(?: ?(?:round|runde|rd))?\.?:?"
)
_GAVE_UP = {"conceded", "concede", "resigned", "quit", "gave up", "retired"}
_NUMBER = r"\d{1,6}(?:[.,]\d{1,2}|[½¼¾])?|[½¼¾]"
_SCORE = re.compile(
    rf"(?P<before>[a-z]*)[ (]*(?P<own>{_NUMBER}) ?[-:] ?(?P<other>{_NUMBER})[ )]*(?P<after>[a-z]*)"
)
_HALF_BYE = re.compile(r"h|hb|hpb|(?:bye )?(?:half|1 2|0 5)(?: ?(?:point|pt)s?)?(?: bye)?")
_ZERO_BYE = re.compile(r"[zu]|zpb|unpaired|not paired|(?:bye )?(?:zero|no|0)(?: ?(?:point|pt)s?)?(?: bye)?")
_BYE_WORTH = re.compile(r"bye worth (.+)")
_NOBODY = {
    "",
    "bye",
    "none",
    "nobody",
    "no one",
    "no opponent",
    "n a",
    "null",
    "free",
    "freilos",
    "spielfrei",
}

EXPECTED = (
    "Write win, loss, draw, 1-0, 0-1, ½-½, a score such as 14-9, bye, absent or 0-0, from the player's side."
)


def _words(cell: str) -> str:
    return " ".join(re.findall(r"\w+", fold(unicodedata.normalize("NFKC", cell))))


def is_blank(cell: str) -> bool:
    """A dash is how people leave a cell empty."""
    return fold(cell) in ("", "-", "--", "n/a")


def means_nobody(cell: str) -> bool:
    return _words(cell) in _NOBODY and (bool(_words(cell)) or not fold(cell).strip("-/(). "))


def round_in(cell: str) -> int | None:
    match = _ROUND.fullmatch(fold(unicodedata.normalize("NFKC", cell)))
    return int(match[1]) if match else None


def table_in(cell: str) -> int:
    """The 1 of round 2.1; else 0."""
    match = _ROUND.fullmatch(fold(unicodedata.normalize("NFKC", cell)))
    return int(match[2] or 0) if match else 0


def read_round(cell: str) -> int:
    if not cell:
        raise Unreadable("The round is missing.")
    number = round_in(cell)
    if number is None or not 1 <= number <= MOST_ROUNDS:
        raise Unreadable(f"“{cell[:40]}” is not a round. Write a number from 1 to {MOST_ROUNDS}.")
    return number


def gave_up(cell: str) -> bool:
    return _words(cell) in _GAVE_UP


def bye_worth(cell: str, draw: str) -> str:
    """The points of a bye that has its own, such as a half-point bye, which scores as a draw. Else empty."""
    if stated := _BYE_WORTH.fullmatch(fold(cell)):
        return read_figure("points", stated[1])
    words = _words(cell.replace("½", " half "))
    return draw if _HALF_BYE.fullmatch(words) else "0" if _ZERO_BYE.fullmatch(words) else ""


def scores_in(cell: str) -> tuple[Fraction, Fraction] | None:
    """As in 14-9, the player's first. In “L 14-9” the word says whose is the higher."""
    match = _SCORE.fullmatch(fold(cell).removeprefix("'"))
    if not match or _DATE_OR_TIME.fullmatch("".join(match[0].split())):
        return None
    own, other = read_number(match["own"]), read_number(match["other"])
    if not (word := match["before"] + match["after"]):
        return own, other
    return next(
        (pair for pair in ((own, other), (other, own)) if by_scores(*pair) == _BY_WORDS.get(word)), None
    )


def by_scores(own: Fraction, other: Fraction) -> Said:
    return WON if own > other else LOST if own < other else DREW


def is_game_score(cell: str) -> bool:
    """Whether it is more than a way to write who won, as 1-0 is."""
    scores = scores_in(cell)
    return scores is not None and scores not in _BY_SCORE


def result_in(cell: str) -> Said | None:
    text = "".join(fold(unicodedata.normalize("NFKC", cell)).split()).removeprefix("'")
    if said := _BY_SIGNS.get(text) or (None if "?" in text else _BY_WORDS.get(_words(cell))):
        return said
    if _DATE_OR_TIME.fullmatch(text):
        return None
    score, forfeits = _FORFEIT.subn("", text)
    with suppress(Unreadable):
        parts = re.split("[-:]", {"1/0": "1-0", "0/1": "0-1"}.get(score, score))
        said = _BY_SCORE.get(tuple(map(read_number, parts)))
    if said is None and (scores := scores_in(cell)):
        return by_scores(*scores)
    return _BY_FORFEIT.get(said) if said and forfeits else said


def read_result(cell: str, expected: str = EXPECTED) -> Said:
    if said := result_in(cell):
        return said
    if cell == UNCALCULATED:
        raise Unreadable("The result is a formula with no value. Open the sheet and save it again.")
    if _DATE_OR_TIME.fullmatch("".join(fold(cell).split())):
        raise Ambiguous(
            f"The result “{cell[:40]}” is a date or a time: a spreadsheet makes one of 1-0 or 1/2. "
            "Write win, loss or draw instead, or format the column as text and type it again."
        )
    raise Unreadable(f"“{cell[:40]}” is not a result. {expected}")


def word_for(said: Said) -> str:
    return WORDS[said].partition(",")[0]


def bye_word(points: str) -> str:
    return f"bye worth {points}"
