"""The games in a cross-table's cells. Each stands there twice, and the two must agree."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import fold
from adjudicator.services.tournaments.loading import MOST_ROUNDS
from adjudicator.services.tournaments.numbers import is_number, read_number
from adjudicator.services.tournaments.pairing import cycle_length, scheduled
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.sheets.cross_table import SCALES, CrossTable
from adjudicator.services.tournaments.sheets.entries import Listed, Roll, result_of
from adjudicator.services.tournaments.sheets.grid import Remarks
from domain.tournament.table import BYE, Mark

_OPPOSITE = {Mark.WIN: Mark.LOSS, Mark.DRAW: Mark.DRAW, Mark.LOSS: Mark.WIN, Mark.ABSENT: Mark.WIN}
_LETTERS = {"w": Mark.WIN, "d": Mark.DRAW, "l": Mark.LOSS, "a": Mark.ABSENT, "f": Mark.ABSENT, "x": Mark.WIN}
_SIGNED = _LETTERS | {"+": Mark.WIN, "=": Mark.DRAW, "-": Mark.LOSS, "?": None}
_SCORED = {"1": Mark.WIN, "+": Mark.WIN, "0": Mark.LOSS, "-": Mark.ABSENT, "": None}
_SCORED |= dict.fromkeys(("½", "=", "0.5", "0,5", "1/2"), Mark.DRAW)
# The ways to write a round's game, each with what its results mean. One table keeps to one of them.
_STYLES = {
    # 3w1 is the opponent, the side and the score. There -1 is a point without an opponent.
    r"(?P<opponent>\d{1,4}) ?[wbs] ?(?P<result>1/2|0[.,]5|[10½=+-]|)": _SCORED,
    # W3, +3, +B3 and W3b.
    r"(?P<result>[wdlafx+=?-]) ?[wb]? ?(?P<opponent>\d{1,4}) ?\(?[wb]?\)?": _SIGNED,
    # 3W and 3+.
    r"(?P<opponent>\d{1,4}) ?(?P<result>[wdl+=-])": _SIGNED,
}
_SIGNS = re.compile(r"(?!.*[01½] ?- ?[01½])(?:[01½=+-] ?){1,4}")


class _Cell(NamedTuple):
    """One side's account of a game. It has no mark while the game goes on."""

    mark: Mark | None
    scores: tuple[Fraction, ...] = ()


def read_crossings(table: CrossTable, roll: Roll, remarks: Remarks, draw: str) -> list[Listed]:
    names: list[str] = []
    for row in table.rows:
        with remarks.reading(row):
            if (name := roll.read(table.name(row))) in names:
                raise Ambiguous(f"{name} has two rows. Two entrants need names that tell them apart.")
            names.append(name)
    remarks.require_no_faults()
    for row in table.left_out():
        remarks.leave_out(row, "is no part of the table")
    return list(
        _by_round(table, names, remarks, draw) if table.by_round else _by_opponent(table, names, remarks)
    )


def _by_round(table: CrossTable, names: Sequence[str], remarks: Remarks, draw: str) -> Iterator[Listed]:
    rows = {number: index for index, number in enumerate(table.numbers())}
    cells = [fold(row[place]) for row in table.rows for place in table.columns]
    style = max(_STYLES, key=lambda style: sum(bool(re.fullmatch(style, cell)) for cell in cells))
    for place, number in table.columns.items():
        met: dict[int, tuple[int, Mark | None]] = {}
        for index, row in enumerate(table.rows):
            with remarks.reading(row):
                match = re.fullmatch(style, text := fold(row[place]).rstrip("*"))
                if not match or not int(opponent := match["opponent"]):
                    yield from _unopposed(table, number, names[index], text, draw)
                elif rows.get(opponent.lstrip("0"), index) == index:
                    raise Unreadable(f"“{row[place]}” in round {number} names no other row of the table.")
                else:
                    met[index] = rows[opponent.lstrip("0")], _STYLES[style][match["result"]]
        for index, (other, mark) in met.items():
            with remarks.reading(table.rows[index]):
                if other not in met or met[other][0] != index:
                    raise Ambiguous(
                        f"{names[index]} meets {names[other]} in round {number}, whose row says otherwise."
                    )
                if index < other:
                    yield _game(number, (names[index], names[other]), _Cell(mark), _Cell(met[other][1]))


def _unopposed(table: CrossTable, number: int, name: str, text: str, draw: str) -> Iterator[Listed]:
    bare = re.sub("^0+(?=[+=])", "", text.strip("- ")).replace("=", "½")
    if not bare:
        return
    if table.of_teams and bare in (*"wdl", "?"):
        yield Listed(number, (name,), result_of([_LETTERS[bare]] if bare in _LETTERS else []))
    elif bare in ("a", "f", "absent"):
        yield Listed(number, (name,), result_of([Mark.ABSENT]))
    elif (
        (worth := wording.bye_worth(bare, draw)) or bare in ("b", "x", "1", "+") or wording.means_nobody(bare)
    ):
        yield Listed(number, (name,), BYE, worth)
    else:
        raise Unreadable(
            f"“{text[:40]}” in round {number} is not a game. Write W3, D3 or L3, with the opponent's number."
        )


def _by_opponent(table: CrossTable, names: Sequence[str], remarks: Remarks) -> Iterator[Listed]:
    texts = {
        (index, other): fold(row[place])
        for index, row in enumerate(table.rows)
        for place, other in table.columns.items()
        if other != index
    }
    for place, index in table.columns.items():
        if wording.result_in(own := table.rows[index][place]) in (wording.WON, wording.DREW):
            remarks.fault(
                table.rows[index], f"{names[index]} scores “{own}” against {names[index]}. Is a cell missing?"
            )
    games = _split(texts)
    scale = _scale(text for cell in games.values() for text in cell)
    if not scale and _adds_up_games(texts):
        remarks.fault(table.rows[0], "Each cell seems to add up several games. Write each game, as in “1 ½”.")
    remarks.notice("A cross-table has no rounds, so the games are put in those of the Berger tables.")
    cycle = cycle_length(len(names))
    for turn in range(cycle):
        pairs = (tuple(map(int, pair)) for pair in scheduled(list(map(str, range(len(names)))), turn))
        for one, other in (sorted(pair) for pair in pairs if len(pair) == 2):
            with remarks.reading(table.rows[one]):
                for meeting, cells in enumerate(
                    zip_longest(games[one, other], games[other, one], fillvalue="")
                ):
                    if (number := meeting * cycle + turn + 1) > MOST_ROUNDS:
                        raise Unreadable(f"These games need more than {MOST_ROUNDS} rounds.")
                    if accounts := _accounts(*cells, scale):
                        yield _game(number, (names[one], names[other]), *accounts)


def _adds_up_games(texts: Mapping[tuple[int, int], str]) -> bool:
    """Every pair shares the same few points, with halves among them. Games' own scores would not."""
    points = {pair: read_number(text) for pair, text in texts.items() if is_number(text)}
    shared = {each + points[pair[::-1]] for pair, each in points.items() if pair[::-1] in points}
    return len(shared) == 1 and any(each.denominator == 2 for each in points.values())


def _split(texts: Mapping[tuple[int, int], str]) -> dict[tuple[int, int], list[str]]:
    """A double round robin has two games in a cell, as in “1 ½” or “10”."""
    if all(_SIGNS.fullmatch(text) for text in texts.values() if text):
        signs = {pair: list(text.replace(" ", "")) for pair, text in texts.items()}
        if all(len(signs[pair]) == len(signs[pair[::-1]]) for pair in signs):
            return signs
    return {pair: re.sub(" ?([-:]) ?(?=[0-9½])", r"\1", text).split() for pair, text in texts.items()}


def _scale(texts: Iterable[str]) -> dict[Fraction, Mark]:
    """What the numbers mean. Empty where they are the games' own scores."""
    numbers = set()
    for text in texts:
        with suppress(Unreadable):
            numbers.add(read_number(text))
    scales = (
        dict(zip(map(Fraction, each), (Mark.WIN, Mark.DRAW, Mark.LOSS), strict=True)) for each in SCALES
    )
    return next((scale for scale in scales if numbers <= scale.keys()), {})


def _accounts(own: str, theirs: str, scale: Mapping[Fraction, Mark]) -> tuple[_Cell, _Cell] | None:
    """None where the two have not met."""
    if "+" in (own, theirs):
        own, theirs = ({"+": "win", "-": "absent"}.get(each, each) for each in (own, theirs))
    if not scale and is_number(own) and is_number(theirs):
        own, theirs = f"{own}-{theirs}", f"{theirs}-{own}"
    first, second = _cell(own, scale), _cell(theirs, scale)
    if first and second:
        return first, second
    if known := first or second:
        mirror = _Cell(known.mark and _OPPOSITE[known.mark], known.scores[::-1])
        return (known, mirror) if first else (mirror, known)
    return None


def _cell(text: str, scale: Mapping[Fraction, Mark]) -> _Cell | None:
    if wording.is_blank(text) or text in (".", "*", "?"):
        return None
    if is_number(text) and (mark := scale.get(read_number(text))):
        return _Cell(mark)
    if scores := wording.scores_in(text):
        return _Cell(wording.by_scores(*scores).own, scores)
    if (mark := wording.read_result(text, "Write 1, ½ or 0, or the score.").own) is Mark.BYE:
        return None
    return _Cell(mark)


def _game(number: int, names: tuple[str, str], own: _Cell, theirs: _Cell) -> Listed:
    marks = (own.mark, theirs.mark)
    neither_scores = {Mark.LOSS, Mark.ABSENT}.issuperset(marks)
    fits = (
        marks == (None, None)
        or neither_scores
        or any(one and _OPPOSITE[one] is other for one, other in (marks, marks[::-1]))
    )
    if not fits or own.scores != theirs.scores[::-1]:
        raise Ambiguous(
            f"The rows of {names[0]} and {names[1]} disagree about their game. Correct one of them."
        )
    return Listed(number, names, result_of([mark for mark in marks if mark], own.scores))
