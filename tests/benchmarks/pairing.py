"""Pairing a Swiss round of 512 against one of 128, and reading a workbook of many styles."""

import io
import zipfile
from fractions import Fraction
from functools import partial
from random import Random

from openpyxl import Workbook, load_workbook

from adjudicator.services.tournaments.pairing import History, swiss
from adjudicator.services.tournaments.sheets.importing import read_sheet
from domain.tournament.table import Table
from tests.benchmarks.measuring import Row, faster, ms, seconds, side_by_side

_ROUNDS = 9
_STYLES = 60_000


def rows(folder):
    large, small = (max(_swiss(count)) for count in (512, 128))
    yield Row(
        f"Swiss pairing of 512, slowest of {_ROUNDS} rounds",
        ms(large),
        f"128 players {ms(small)}",
        "2 s",
        large < 2,
    )
    data = _styled_workbook()
    ours, theirs = side_by_side(
        partial(read_sheet, data), partial(load_workbook, io.BytesIO(data), True), runs=3
    )
    yield faster(f"Reading a workbook of {_STYLES:,} styles", ours, "openpyxl", theirs, 3)


def _swiss(count):
    """The seconds that each round takes to pair."""
    chance, tables = Random(1), []
    points = {f"e{number}": Fraction(0) for number in range(count)}
    for number in range(1, _ROUNDS + 1):
        ranking, seatings = sorted(points, key=points.__getitem__, reverse=True), []
        yield seconds(
            lambda ranking=ranking, into=seatings: into.extend(swiss(ranking, points, History.of(tables)))
        )
        for index, (one, other) in enumerate(seatings, 1):
            tables.append(Table(number, index, (one, other)))
            share = Fraction(chance.choice((0, 0, 1, 2, 2)), 2)
            points[one] += share
            points[other] += 1 - share


def _styled_workbook():
    book = Workbook()
    for row in (["round", "player", "opponent", "result"], [1, "A", "B", "win"]):
        book.active.append(row)
    book.save(plain := io.BytesIO())
    style = b'<xf numFmtId="0" fontId="0" fillId="0" borderId="0"><alignment indent="%d"/></xf>'
    styles = b"".join(style % (number % 250) for number in range(_STYLES)) + b"</cellXfs>"
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(styled := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</cellXfs>", styles))
    return styled.getvalue()
