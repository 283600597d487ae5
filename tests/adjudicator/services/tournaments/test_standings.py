import pytest

from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.services.tournaments.sheets.importing import import_sheet
from adjudicator.store.codec import Stamp
from domain.tournament.terms import Scoring, Terms, TieBreak


@pytest.fixture
def ranked(store):
    def ranked(*rows, head="round,player,opponent,result", **terms):
        tournament, _ = import_sheet(store, "\n".join([head, *rows]).encode(), Stamp(), Terms("", **terms))
        return standings_of(store, tournament.id).as_json()["standings"]

    return ranked


def places(rows):
    return [(row["rank"], row["player"], row["decided_by"]) for row in rows]


def test_head_to_head_comes_before_buchholz(ranked):
    rows = ranked("1,B,A,win", "1,C,D,win", "2,A,D,win", "2,C,B,win", "3,A,C,win", "3,B,D,win", "4,C,D,win")
    assert places(rows)[:3] == [(1, "C", "points"), (2, "B", "head-to-head"), (3, "A", "head-to-head")]


def test_two_who_split_two_games_fall_to_the_next_tie_break(ranked):
    rows = ranked("1,A,B,win", "2,A,B,loss", "3,A,C,win", "3,B,D,win", "1,D,C,win")
    assert places(rows)[:2] == [(1, "B", "buchholz"), (2, "A", "buchholz")]


def test_head_to_head_counts_every_meeting(ranked):
    rows = ranked("1,A,B,loss", "2,A,B,win", "3,A,B,win", "4,B,C,win")
    assert places(rows)[:2] == [(1, "A", "head-to-head"), (2, "B", "head-to-head")]


def test_head_to_head_is_passed_over_where_a_missing_game_could_change_it(ranked):
    rows = ranked("1,A,B,win", "2,B,X,win", "2,C,Y,win", tiebreaks=(TieBreak.HEAD_TO_HEAD,))
    assert places(rows)[:3] == [(1, "A", "tie"), (1, "B", "tie"), (1, "C", "tie")]


def test_whoever_beat_all_the_others_goes_first_though_they_have_not_met(ranked):
    rows = ranked("1,A,B,win", "2,A,C,win", "2,B,,", "3,B,,", "1,C,,", "3,C,,")
    assert places(rows) == [(1, "A", "head-to-head"), (2, "B", "tie"), (2, "C", "tie")]


def test_a_circle_shares_a_rank_and_the_next_is_skipped(ranked):
    rows = ranked("1,A,B,win", "2,B,C,win", "3,C,A,win", "1,D,,absent")
    assert places(rows) == [(1, "A", "tie"), (1, "B", "tie"), (1, "C", "tie"), (4, "D", "points")]


def test_the_order_of_tie_breaks_can_be_changed(ranked):
    games = ("1,A,C,win", "2,A,D,loss", "1,B,D,draw", "2,B,E,draw", "3,E,C,win")
    by_wins = places(ranked(*games, tiebreaks=(TieBreak.WINS, TieBreak.BUCHHOLZ)))
    assert places(ranked(*games))[2:4] == [(3, "B", "buchholz"), (4, "A", "buchholz")]
    assert by_wins[2:4] == [(3, "A", "wins"), (4, "B", "wins")]


def test_a_bye_scores_and_says_how_it_counted(ranked):
    first, second, _ = ranked("1,A,B,win", "1,C,,bye")
    assert (first["player"], first["decided_by"], second["points"], second["byes"]) == ("A", "wins", 1, 1)
    assert second["byes_counted"] == "1 bye: 1 point, and nothing in tie-breaks"


def test_a_default_scores_nothing_even_where_a_loss_scores(ranked):
    rows = ranked("1,A,B,loss", "1,C,D,forfeit", "1,E,F,0-0", "1,G,,", scoring=Scoring("3", "2", "1", "2"))
    assert {row["player"]: row["points"] for row in rows} == dict(
        zip("ABCDEFG", (1, 3, 0, 3, 0, 0, 2), strict=True)
    )


def test_points_are_added_exactly(ranked):
    draws = [f"{number},A,X{number},draw" for number in (1, 2, 3)]
    rows = ranked(*draws, "1,B,Y,win", scoring=Scoring("0.3", "0.1", "0", "0"), tiebreaks=())
    assert [(row["rank"], row["points"]) for row in rows[:2]] == [(1, 0.3), (1, 0.3)]


def test_teams_rank_by_result_and_then_by_the_columns_in_order(ranked):
    teams = ("Red,win,1,9", "Blue,win,2,7", "Gold,loss,0,3", "Grey,win,1,8", "Pink,loss,,")
    assert places(ranked(*teams, head="team,result,alarms,turns")) == [
        (1, "Grey", "turns"),
        (2, "Red", "turns"),
        (3, "Blue", "alarms"),
        (4, "Gold", "turns"),
        (5, "Pink", "turns"),
    ]


def test_a_column_can_rank_the_most_first(ranked):
    rows = ranked("Red,win,1", "Blue,win,3", head="Team,Result,Objectives (most)")
    assert places(rows) == [(1, "Blue", "objectives"), (2, "Red", "objectives")]


def test_objectives_rank_first_speed_ranks_only_wins_and_lasting_ranks_losses(ranked):
    teams = (
        "Quitter,loss,0,1,0",
        "Fighter,loss,3,6,2",
        "Stayer,loss,3,6,0",
        "Leaver,conceded,0,6,0",
        "Slow,win,0,9,2",
        "Quick,win,0,7,2",
    )
    assert places(ranked(*teams, head="team,result,commandos lost,turns,Objectives completed")) == [
        (1, "Quick", "turns"),
        (2, "Slow", "turns"),
        (3, "Fighter", "objectives"),
        (4, "Stayer", "played-on"),
        (5, "Leaver", "played-on"),
        (6, "Quitter", "turns"),
    ]


def test_buchholz_cut_1_drops_the_lowest_opponent(ranked):
    games = (
        "1,A,C,win",
        "2,A,D,win",
        "1,B,E,win",
        "2,B,F,win",
        "3,C,E,win",
        "4,C,F,win",
        "5,E,X,win",
        "6,F,X,win",
    )
    rows = {
        row["player"]: row for row in ranked(*games, tiebreaks=(TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT_1))
    }
    assert rows["A"]["tiebreaks"] == {"buchholz": 2, "buchholz-cut-1": 2}
    assert rows["B"]["tiebreaks"] == {"buchholz": 2, "buchholz-cut-1": 1}
    assert (rows["A"]["decided_by"], rows["A"]["rank"] + 1) == ("buchholz-cut-1", rows["B"]["rank"])


def test_score_difference_adds_up_the_games_own_scores(ranked):
    rows = ranked("1,A,C,14-9", "1,B,D,20:3", tiebreaks=(TieBreak.SCORE_DIFFERENCE,))
    assert [(row["player"], *row["tiebreaks"].values()) for row in rows] == [
        ("B", 17),
        ("A", 5),
        ("C", -5),
        ("D", -17),
    ]
