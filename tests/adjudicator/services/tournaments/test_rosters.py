import pytest

from adjudicator.engine.errors import UnreadableRecord
from adjudicator.services.tournaments.sheets.roster import read_roster, typed_roster
from tests.adjudicator.services.tournaments.test_sheets import SHEETS, workbook


@pytest.mark.parametrize(
    "data",
    [
        "Player One\nPlayer Two\n",
        "1,Player One\n2,Player Two\n",
        "1. Player One\n2. Player Two\n",
        "Entries\n\nNo;NAME;Paid\n1;Player One;yes\n;;\n2;Player Two;no\nTotal;2;\n",
        "Last name,First name\nOne,Player\nTwo,Player\n",
        "Name;Surname\nPlayer;One\nPlayer Two;Two\n",
        "Name;Vorname\nOne;Player\nTwo;Player\n",
        "Prénom;Nom\nPlayer;One\nPlayer;Two\n",
        "Players\nName;Surname\nPlayer;One\nPlayer;Two\n",
        "Players\nName\nPlayer One\nPlayer Two\n",
        "No;Name;;No;Name\n1;Player One;;2;Player Two\n",
        "Thursday at the Crown\nPlayer One\nPlayer Two\n",
        "Spring Open\nPlayer One\nPlayer Two\nTotal\n",
        "The Shed\n\nPlayer One\nPlayer Two\n\nNote: bring dice\n",
        "The Shed\n1;Player One\n2;Player Two\n",
        workbook(Roster=[["Team", "Club"], ["Player One", "North"], ["Player Two", "South"]]),
    ],
)
def test_rosters(data):
    assert read_roster(data if isinstance(data, bytes) else data.encode()).names == [
        "Player One",
        "Player Two",
    ]


def test_a_comma_in_the_only_column_is_part_of_the_name():
    assert read_roster(b"Name\nRed, Upper\nRed, Lower\n").names == ["Red, Upper", "Red, Lower"]


def test_nobody_is_lost_to_a_gap_or_to_their_name():
    roster = read_roster((SHEETS / "roster-with-gaps.csv").read_bytes())
    assert roster == (["Player A", "Count", "Player B", "Player C"], [])
    assert read_roster(b"Name\nA\n\nThe Third Player\nCount").names == ["A", "The Third Player", "Count"]


def test_each_row_that_is_left_out_is_named():
    notices = read_roster(b"Spring Open\nName;Club\nA;North\n;South\nTotal;1").notices
    assert [each.partition("“")[2] for each in notices] == ["Spring Open”.", "South”.", "Total 1”."]


def test_a_typed_roster_keeps_commas_and_refuses_a_name_twice():
    assert typed_roster("Red, the Second\r\n\r\n Blue ").names == ["Red, the Second", "Blue"]
    with pytest.raises(UnreadableRecord, match="Row 3: “RED” is in row 1 too"):
        typed_roster("Red\nBlue\nRED")
