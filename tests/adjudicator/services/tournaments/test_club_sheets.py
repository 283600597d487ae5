"""The layouts that clubs keep: one small round robin, written down in each of them."""

import csv
import shutil
import subprocess

import pytest

from adjudicator.engine.errors import UnreadableRecord
from adjudicator.services.tournaments import judge_desk, seating
from adjudicator.services.tournaments.exporting import as_csv, as_xlsx
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.services.tournaments.sheets.importing import import_sheet, read_sheet
from adjudicator.store.codec import Stamp
from domain.tournament.terms import Scoring, Terms, TieBreak
from tests.adjudicator.services.tournaments.event import Event
from tests.adjudicator.services.tournaments.test_sheets import HEAD, SHEETS, faults, games, run, workbook
from tests.skipping import skip_unless_ci

POINTS = {"B": 2.5, "A": 2, "C": 1.5, "D": 0}
SCORES = (SHEETS / "game-scores.csv").read_text()
GRID = (SHEETS / "cross-table.csv").read_text(encoding="utf-8")


@pytest.fixture
def imported(store):
    def imported(data, **terms):
        data = data if isinstance(data, bytes) else data.replace("/ ", "\n").encode()
        tournament, _ = import_sheet(store, data, Stamp(), Terms("", **terms))
        return {
            row["player"].removeprefix("Player "): row
            for row in standings_of(store, tournament.id).as_json()["standings"]
        }

    return imported


def points(rows):
    return {name: row["points"] for name, row in rows.items()}


@pytest.mark.parametrize(
    "sheet",
    [
        *((SHEETS / f"{name}.csv").read_bytes() for name in ("round-dot-table", "cross-table", "no-rounds")),
        SCORES,
        SCORES.replace("-", " : "),
        SCORES.replace("Result", "Player score,Opponent score").replace("-", ","),
        "Home,Score,Away,Score/ A,14,D,9/ B,1,C,1/ D,0,C,1/ A,2,B,3/ B,9,D,0/ C,1,A,2",
        "Rd;White;Black;Result/ R1,1;A;D;1-0/ 1-2;B;C;=/ Round 2, table 1;D;C;0-1/ "
        "2.10;A;B;0/ 3.1;B;D;1/ 3/2;C;A;0",
        workbook(Table=list(csv.reader(GRID.replace("2,5", "2.5").splitlines(), delimiter=";"))),
        ",A,B,C,D/ A,-,0,1,1/ B,1,-,0.5,1/ C,0,0.5,-,1/ D,0,0,0,-",
        "Name,1,2,3,4/ A,,L,W,W/ B,,,D,W/ C,,,,W/ D,,,,",
        "No,Name,1,2,3,4,Pts,SB/ 2,B,1,*,=,+,2½,2/ 1,A,*,0,1,1,2,1/ 3,C,0,=,*,1,1½,1/ "
        "4,D,0,-,0,*,0,0/ Played in May",
        "Player,A,B,C,D/ Player A,x,12-13,16-8,14-9/ Player B,13-12,x,11-11,20-3/ "
        "Player C,8-16,11-11,x,15-7/ Player D,9-14,3-20,7-15,x",
        "Name,1,2,3,4/ A,,0-1,1-0,1-0/ B,1-0,,½-½,1-0/ C,0-1,½-½,,1-0/ D,0-1,0-1,0-1,",
        "Round 4,Round 2,Round 3,Name/ W4,L2,W3,A/ D3,W1,W4,B/ D2,W4,L1,C/ L1,L3,L2,D",
        "Player,Elo,v A,v B,v C,v D/ A,1800,,L,W,W/ B,1700,W,,D,W/ C,1600,L,D,,W/ D,1500,L,L,L,",
        "Name,R1,R2,R3/ A,4W,2L,3W/ B,3D,1W,4W/ C,2D,4W,1L/ D,1L,3L,2L",
        "Name,1,2,3/ A,4+,2-,3+/ B,3=,1+,4+/ C,2=,4+,1-/ D,1-,3-,2-",
        "Name,1,2,3,4/ A,x,12,16,14/ B,13,x,11,20/ C,8,11,x,15/ D,9,3,7,x",
        "No.,Name,Rd 1,Rd 2,Rd 3,Total/ 1,A,W4,L2,W3,2/ 2,B,D3,W1,W4,2.5/ 3,C,D2,W4,L1,1.5/ 4,D,L1,L3,L2,0",
        "Rk.;Name;1.Rd;2.Rd;3.Rd;Pts./ 1;B;3w½;2b1;4w1;2,5/ 2;A;4w1;1w0;3b1;2/ "
        "3;C;1b½;4b1;2w0;1,5/ 4;D;2b0;3w0;1b0;0",
        "#,Name,1,2,3/ 1,A,+W4,-W2,+B3/ 2,B,=W3,+B1,+W4/ 3,C,=B2,+B4,-W1/ 4,D,-B1,-W3,-B2",
    ],
)
def test_the_same_standings_from_each_layout(imported, sheet):
    assert points(imported(sheet)) == POINTS


def test_scores_are_kept(imported):
    rows = imported(SCORES, tiebreaks=(TieBreak.SCORE_DIFFERENCE,))
    assert {name: row["tiebreaks"]["score-difference"] for name, row in rows.items()} == {
        "A": 12,
        "B": 18,
        "C": 0,
        "D": -30,
    }


def test_among_scores_a_goalless_game_is_a_draw_and_says_so():
    sheet = read_sheet(f"{HEAD}\n1,A,B,2-1\n1,C,D,0-0\n2,A,C,L 3-1\n2,B,D,1-0".encode())
    assert [each.result.scores for each in sheet.tables] == [("2", "1"), ("0", "0"), ("1", "3"), ("1", "0")]
    assert "counts as a draw" in sheet.notices[0]


def test_byes_with_their_own_points(imported):
    assert points(imported((SHEETS / "half-point-byes.csv").read_bytes())) == {
        "C": 1.5,
        "D": 1.5,
        "A": 1,
        "B": 0,
    }


@pytest.mark.parametrize(
    ("worth", "rows"),
    [
        (
            1,
            "A,,½|A,,0.5|A,,1/2|A,,H|A,,Half bye|A,,bye (½)|A,bye,draw|A,BYE,½-0|A,half-point bye,|bye,A,½-½",
        ),
        (0, "A,,0|A,,Z|A,,zero-point bye|A,,0-point bye|A,bye,0-1|A,bye,loss|A,-,0"),
        (2, "A,,full-point bye|A,,1|A,bye,1-0"),
    ],
)
def test_a_half_point_bye_scores_as_a_draw(imported, worth, rows):
    for row in rows.split("|"):
        assert points(imported(f"{HEAD}\n1,{row}", scoring=Scoring("3", "1", "0", "2"))) == {"A": worth}, row


def test_a_double_round_robin_and_three_points_for_a_win_in_a_grid(imported):
    assert points(imported("Name,1,2,3,Pts/ A,xx,1 ½,11,3½/ B,0 ½,xx,01,1½/ C,00,10,xx,1")) == {
        "A": 3.5,
        "B": 1.5,
        "C": 1,
    }
    assert points(imported("Team,1,2,3,Pts/ A,x,3,1,4/ B,0,x,3,3/ C,1,0,x,1")) == {"A": 4, "B": 3, "C": 1}


@pytest.mark.parametrize(
    ("sheet", "row", "cause"),
    [
        (GRID.replace(";2,5", ";3"), 4, "Player B has 3 points, but the games give 2½"),
        (GRID.replace("X;0;1;1", "X;1;1;1"), 3, "Player A and Player B disagree"),
        (GRID.replace("X;½", "X;what"), 4, "“what” is not a result"),
        ("Name,R1\nA,W2\nB,L3\nC,W2", 2, "whose row says otherwise"),
        ("Name,1,2\nA,1,0\nB,0,1\nC,1,1", 1, "no column headed"),
        ("Name,R1\nA,W7\nB,", 2, "names no other row"),
        ("Player,Opponent,Result\nA,B,win\nA,C,win\nB,A,loss", 4, "meet in row 2 too"),
    ],
)
def test_what_does_not_add_up_is_refused_with_its_row(sheet, row, cause):
    assert cause in faults(sheet)[row]


def test_without_rounds_a_pairs_second_row_is_a_rematch_or_the_other_side():
    assert len(games("Player,Opponent,Result\nA,B,win\nB,A,loss\nA,C,draw\nC,A,draw")) == 2
    assert len(games("Player,Opponent,Result\nA,B,win\nB,A,win")) == 2
    assert [each[0] for each in games("White,Black,Result\nA,B,1-0\nB,A,0-1")] == [1, 2]


def test_a_list_of_winners_and_losers():
    assert games("Winner,Loser,Score\nD,L,3-1") == [(1, "D", "L", "win", "loss")]


def test_an_encoding_is_told_from_the_names_or_chosen():
    assert read_sheet((SHEETS / "windows-1250.csv").read_bytes()).names == ["Plzeň", "Brno", "Győr", "Pécs"]
    sheet = f"{HEAD}\n1,Tőnu,B,win".encode("cp1250")
    unclear = run("import", "-", input=sheet)
    assert unclear.exit_code == 2 and "“Tőnu” (Central European, cp1250)" in unclear.stderr
    assert "Tőnu" in run("standings", run("import", "-", "--encoding", "cp1250", input=sheet).stdout).stdout


@pytest.fixture
def exported(store):
    event = Event(
        store, ["bye", "-", "None", "Total", "=1+1", "Plzeň", "007"], scoring=Scoring("3", "1", "0", "3")
    )
    event.do(seating.request_bye, 2, "e1", "1")
    results = iter(["first-wins", "draw", "second-forfeits", "abandoned", "second-wins", "first-concedes"])
    for _ in range(2):
        for table in event.pair():
            if not table.bye:
                event.enter(table, next(results))
    return event


def test_each_of_our_exports_imports_again_whatever_the_names(store, imported, exported):
    ranked = standings_of(store, exported.id)
    assert points(imported(as_csv(ranked, "cross-table"))) == exported.points
    for data in (as_csv(ranked, "results"), as_xlsx(ranked)):
        assert points(imported(data, scoring=exported.tournament.terms.scoring)) == exported.points


def test_our_cross_table_with_a_penalty_imports_with_a_notice(store, exported):
    exported.do(judge_desk.penalise, "e6", "1", "Late.")
    (notice, _) = read_sheet(as_csv(standings_of(store, exported.id), "cross-table")).notices
    assert notice.startswith("Plzeň has") and "penalty" in notice


def test_libreoffice_shows_our_workbook_as_we_meant_it_and_we_read_its_own(
    store, imported, exported, tmp_path
):
    if not (office := shutil.which("soffice")):
        skip_unless_ci("LibreOffice is not installed.")
    ranked = standings_of(store, exported.id)
    (tmp_path / "ours.xlsx").write_bytes(as_xlsx(ranked))
    for kind in ("csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1", "xlsx"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [office, profile, "--headless", "--convert-to", kind, "--outdir", "out", "ours.xlsx"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    with (tmp_path / "out" / "ours-Standings.csv").open(encoding="utf-8") as shown:
        assert {row["player"]: float(row["points"]) for row in csv.DictReader(shown)} == exported.points
    saved = (tmp_path / "out" / "ours.xlsx").read_bytes()
    assert points(imported(saved, scoring=exported.tournament.terms.scoring)) == exported.points


def test_a_second_groups_table_is_not_lost_in_silence():
    group = "Group {}\nNo;Name;1;2;3;Pts\n1;{};X;1;1;2\n2;{};0;X;1;1\n3;{};0;0;X;0\n\n"
    sheet = read_sheet((group.format("A", *"PQR") + group.format("B", *"STU")).encode())
    assert (sheet.terms.title, sheet.names) == ("Group B", list("STU"))
    assert all(any(f" {name} " in notice for notice in sheet.notices) for name in "PQR")


def test_cells_that_add_up_two_games_are_not_taken_for_scores():
    with pytest.raises(UnreadableRecord, match="add up several games"):
        read_sheet("No;Name;1;2;3;Pts\n1;P;X;2;½;2,5\n2;Q;0;X;1½;1,5\n3;R;1½;½;X;2".encode())


def test_annulled_games_do_not_count_again():
    rows = "round,player,opponent,result,remarks\n1,A,D,win,annulled\n1,B,C,win,no log\n2,B,,bye,annulled"
    sheet = read_sheet(rows.encode())
    assert ([each.names for each in sheet.tables], len(sheet.notices)) == ([("B", "C")], 2)
