import csv
import io
import json
import zipfile
from datetime import datetime, time

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from adjudicator.cli import cli
from adjudicator.engine.errors import UnreadableRecord
from adjudicator.services.tournaments.exporting import as_csv, as_xlsx
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.services.tournaments.sheets.importing import import_sheet, read_sheet
from adjudicator.services.tournaments.sheets.roster import read_roster
from adjudicator.store.codec import Stamp
from tests.cases import FIXTURES

SHEETS = FIXTURES / "sheets"
HEAD = "round,player,opponent,result"
SWISS = (SHEETS / "swiss.csv").read_text(encoding="utf-8")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def games(data):
    tables = read_sheet(data if isinstance(data, bytes) else data.encode()).tables
    return [(each.round, *each.names, *(each.result.marks if each.result else ())) for each in tables]


def faults(data):
    with pytest.raises(UnreadableRecord) as refusal:
        games(data)
    return {error.line: error.message for error in refusal.value.errors}


def run(*arguments, **keywords):
    return CliRunner().invoke(cli, ["tournament", *map(str, arguments)], **keywords)


def test_the_commands_import_a_sheet_and_print_its_standings():
    imported = run("import", "-", input=SWISS.encode("utf-16"))
    rows = json.loads(run("standings", imported.stdout.strip(), "--json").stdout)["standings"]
    assert [(row["rank"], row["player"], row["points"], row["decided_by"]) for row in rows] == [
        (1, "Player 5", 2.5, "points"),
        (2, "Équipe Rouge", 2, "buchholz"),
        (3, "Grün", 2, "buchholz"),
        (4, "Player 2", 2, "buchholz"),
        (5, "Player 3", 0.5, "points"),
    ]
    assert "2½" in run("standings", imported.stdout.strip()).stdout


def test_the_command_orders_a_cooperative_sheets_criteria():
    imported = run("import", SHEETS / "cooperative.csv", "--criteria", "Alarms, turns")
    assert (
        run("sheet", imported.stdout.strip(), "-")
        .stdout.splitlines()[1]
        .startswith("1,Team Gold,1,0,11,alarms")
    )


def test_every_bad_row_is_named_and_nothing_is_stored(store):
    refused = run("import", "-", input=f"{HEAD}\n1,A,B,win\n\n1,C,D,maybe\nx,E,F,win\n")
    assert (refused.exit_code, refused.stdout, store.journal.head()) == (2, "", 0)
    assert "Row 4: “maybe”" in refused.stderr and "Row 5: “x” is not a round" in refused.stderr


@pytest.mark.parametrize(
    "data",
    [
        *(SWISS.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(SWISS.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(SWISS.replace("½", "0.5").encode(encoding) for encoding in ("mac_roman", "cp850")),
        SWISS.replace("\n", "\r"),
        "sep=~\r\n" + SWISS.replace(",", "~"),
        "Club night, 3 May; results\n,,,\n\n" + SWISS.replace("\n", "\n\n"),
        SWISS + "\nTotal,,,9\nNote: table 2 began late, again\n",
        SWISS.replace(HEAD, "Rd.,Player Name,VS,Result (W/L/D)").replace("2,Player 2", "2.0,PLAYER  2"),
        SWISS.replace("3,Player 5,Grün", "Round 3,Player 5,gru\u0308n\xa0"),
        SWISS.replace("2,Équipe", f"{HEAD}\n2,Équipe"),
        "\n".join(",".join(["x", *line.split(",")[::-1]]) for line in SWISS.splitlines()),
        (SHEETS / "round-written-once.csv").read_bytes(),
        (SHEETS / "listed-from-both-sides.csv").read_bytes(),
        workbook(Notes=[["Bring dice"]], Results=[["Club night"], [], *csv.reader(SWISS.splitlines())]),
    ],
)
def test_a_sheet_reads_the_same_however_it_is_kept(data):
    assert games(data) == games(SWISS)


@pytest.mark.parametrize(
    ("marks", "spellings"),
    [
        (("win", "loss"), "win|WON|W|1-0|1:0|1 – 0|1|1.0|'1-0|ｗｉｎ|Player A"),
        (("loss", "win"), "loss|Lost.|l|0-1|0:1|0|0,0|player b"),
        (("draw", "draw"), "draw|Tie|½-½|0.5-0.5|0,5:0,5|1/2-1/2|1/2|½|.5|="),
        (("absent", "win"), "absent|Forfeit|no-show|-/+|0-1 ff"),
        (("win", "absent"), "win by forfeit|+/-|1-0 (forfeit)"),
        (("absent", "absent"), "0-0|0:0|double forfeit"),
    ],
)
def test_results_as_people_write_them(marks, spellings):
    for spelling in spellings.split("|"):
        assert games(f'{HEAD}\n1,Player A,Player B,"{spelling}"') == [(1, "Player A", "Player B", *marks)], (
            spelling
        )


@pytest.mark.parametrize(
    "row", ["1,A", "1,A,,", "1,A,,bye", "1,A,,win", "1,A,BYE,1-0", "1,A,-,", "1,bye,A,0-1"]
)
def test_byes(row):
    assert games(f"{HEAD}\n{row}") == [(1, "A", "bye")]


@pytest.mark.parametrize(
    ("first", "second", "marks"),
    [
        ("win", "0-1", ("win", "loss")),
        ("win", "absent", ("win", "absent")),
        ("forfeit", "win", ("absent", "win")),
        ("absent", "absent", ("absent", "absent")),
        ("", "draw", ("draw", "draw")),
    ],
)
def test_a_game_listed_from_both_sides_counts_once(first, second, marks):
    assert games(f"{HEAD}\n1,A,B,{first}\n1,b,a,{second}") == [(1, "A", "B", *marks)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,B,A,win", "disagrees with row 2"),
        ("1,B,A,0-0", "disagrees with row 2"),
        ("1,A,C,win", "A is in round 1 twice"),
        ("1,C,c,win", "both the player and the opponent"),
        ("1,C,D,", "is missing"),
        ("1,C,D,bye", "yet D is the opponent"),
        ("1,C,,loss", "has no opponent"),
        ("1,,D,win", "player is missing"),
        ("1,C,D,2-1-1", "a date or a time"),
        ("1,C,D,win?", "not a result"),
        ("1,C,D,Jan-00", "a date or a time"),
        ("1,C,D,1:00", "a date or a time"),
        ("1,C,D,0,5", "more cells than there are headings"),
        ('1,C,D,win,"note', "never closed"),
        ("1,C,absent,win", "Who defaulted"),
        ("1,#REF!,D,win", "formula"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_row(row, cause):
    found = faults(f"{HEAD}\n1,A,B,win\n{row}\n1,Y,Z,win")
    assert list(found) == [3] and cause in found[3]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("round,player,result\n1,A,win", "no column headed opponent"),
        (f"{HEAD},result\n1,A,B,win,loss", "Two columns could be the result"),
        ("team,result,foe\nRed,win,Blue\nBlue,loss,Red", "names other teams"),
        ("team,result,turns\nRed,win,", "number of turns is missing"),
        ("team,result,turns\nRed,win,7\nred,win,8", "another result in row 2"),
        ("team,result,turns\nRed,win,7\nBlue,,", "result is missing"),
        (HEAD, "no results"),
        ("", "empty"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(sheet, cause):
    assert cause in "".join(faults(sheet).values())


def test_what_is_left_out_or_may_be_a_slip_gets_a_notice():
    notices = read_sheet(f"{HEAD}\n1,Grün,B,win\n2,Grun,B,win\nTotal,,,2".encode()).notices
    assert "row 4" in notices[0] and "Grün and Grun count as different" in notices[1]


def test_a_cooperative_sheet_may_list_players_totals_and_notes():
    sheet = "Players,Team,Result,Turns\nA & B,Red,win,7\n,Total,,7\n,Judged by the club"
    assert games(sheet) == [(1, "Red", "win")]
    assert read_roster(sheet.partition("\n,")[0].replace("Result", "Paid").encode(), teams=True).names == [
        "Red"
    ]


def test_a_workbook_may_have_a_worksheet_for_each_round():
    head = ["White", "Black", "Score"]
    data = workbook(Round_1=[head, ["A", "B", 1]], Round_2=[head, ["B", "A", 0.5]])
    assert games(data) == [(1, "A", "B", "win", "loss"), (2, "B", "A", "draw", "draw")]


def test_a_workbooks_dates_and_empty_formulas_are_not_taken_for_results():
    rows = [[1, "A", "B", datetime(2026, 1, 2)], [1, "C", "D", time(1, 0)], [1, "E", None, "=A1"]]
    found = faults(workbook(Results=[HEAD.split(","), *rows]))
    assert "a date" in found[2] and "a time" in found[3] and "formula" in found[4]


def test_a_workbook_that_unpacks_too_far_is_not_opened():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(41 << 20))
    assert "unpacks to over" in faults(file.getvalue())[1]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Drużyna Łódź", "cp1250"), ("Команда Один", "cp1251"), ("Æ-lag Ø", "cp1252")]
)
def test_names_in_other_code_pages(name, encoding):
    assert games(f"{HEAD}\n1,{name},B,win".encode(encoding))[0][1] == name


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([HEAD, "team,result,turns", "player;opponent;result;round"]),
    st.lists(
        st.sampled_from([*',,,;\n\n"AB012-/½ ', "win", "bye", "Round ", "Total", "\ue000"]), max_size=30
    ),
)
def test_any_sheet_is_read_or_refused_by_row(head, pieces):
    try:
        assert games(f"{head}\n{''.join(pieces)}")
    except UnreadableRecord as refusal:
        assert all(error.line >= 1 for error in refusal.errors)


@pytest.mark.parametrize(
    "sheet",
    [
        f"{HEAD}\n1,=1+1,@B,win\n1,+C,-D,0-0\n1,E,,\n2,E,@B,absent\n2,+C,=1+1,pending\n2,-D,,absent",
        f"{HEAD}\n1,=1+1,B,14-9\n1,C,,½\n2,B,C,3-3\n2,=1+1,,0",
        "team,result,alarms,most goals\n=1+1,win,1,2\n@B,win,1,3\n+C,loss,,\n-D,absent,,",
    ],
)
def test_exports_keep_names_as_text_and_import_again(store, sheet):
    def imported(data):
        return standings_of(store, import_sheet(store, data, Stamp())[0].id)

    def rows(ranked):
        return [row.as_json() | {"id": ""} for row in ranked.rows]

    ranked = imported(sheet.encode())
    for name in ("standings", "results", "cross-table"):
        cells = [
            cell for row in csv.reader(as_csv(ranked, name).decode("utf-8-sig").splitlines()) for cell in row
        ]
        assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)
    for each in load_workbook(io.BytesIO(as_xlsx(ranked))):
        assert {cell.data_type for row in each for cell in row if cell.value == "=1+1"} == {"s"}
    assert rows(imported(as_csv(ranked, "results"))) == rows(imported(as_xlsx(ranked))) == rows(ranked)
