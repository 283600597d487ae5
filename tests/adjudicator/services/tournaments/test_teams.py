"""Teams that play One wire too many, under the defaults."""

import pytest
from msgspec.structs import replace

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.record import read_record
from adjudicator.services.tournaments import clock, judge_desk, organising, reporting
from adjudicator.services.tournaments.loading import change_tournament
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import examples
from domain.tournament.events import TermsAmended
from domain.tournament.terms import AtTime
from tests.adjudicator.services.tournaments.event import Event
from web.tournaments.terms_form import default_terms

(RECORD,) = (each.text for each in examples() if "one-wire-too-many" in each.id)
STEPS = [line.text for line in read_record(RECORD).body if not line.text.startswith(("#", "expect"))]


def evening(store, names, **conditions):
    event = Event(
        store, names, "sabotage", {"setup": RECORD} | conditions, criteria=default_terms("sabotage").criteria
    )
    return event, event.pair(games=True)


def play_until_both_objectives(event, table, name):
    for line in STEPS:
        event.log(table, line, by=name)
        if dict(event.state(table.number).game.figures)["objectives"] == "2":
            return
    raise AssertionError("The example completes both objectives.")


def test_progress_outranks_quitting_and_time_keeps_the_figures(store):
    event, (quitter, idle, fighter, timed) = evening(store, ["Quitter", "Idle", "Fighter", "Timed"])
    event.log(quitter, "turn 1", "finish", by="Quitter")
    play_until_both_objectives(event, timed, "Timed")
    play_until_both_objectives(event, fighter, "Fighter")
    event.log(fighter, "turn 9", "set result loss")
    event.do(clock.call_time, 1)
    assert list(event.rows) == ["Fighter", "Timed", "Quitter", "Idle"]
    assert (
        event.rows["Timed"]["tiebreaks"]["objectives"] == 2
        and None not in event.rows["Timed"]["tiebreaks"].values()
    )
    assert event.state(idle.number).result.figures == ()


def test_giving_up_goes_below_a_loss_that_lasted_as_long(store):
    event, (one, other, third) = evening(store, ["Conceded", "Finished", "Played"])
    for table in (one, other, third):
        event.log(table, "turn 1", "turn 2")
    event.do(reporting.concede, (1, 1), "e1")
    event.log(other, "finish", by="Finished")
    event.do(clock.call_time, 1)
    assert [(name, row["rank"]) for name, row in event.rows.items()] == [
        ("Played", 1),
        ("Conceded", 2),
        ("Finished", 2),
    ]


def test_logging_nothing_earns_no_draw_at_time(store):
    event, (table, _) = evening(store, ["Playing", "Idle"], at_time=AtTime.DRAW)
    event.log(table, "turn 1", by="Playing")
    event.do(clock.call_time, 1)
    assert event.points == {"Playing": 0.5, "Idle": 0}


def test_a_team_cannot_confirm_the_win_that_it_sets(store):
    event, (table,) = evening(store, ["Red"])
    event.log(table, "turn 1", "set result win", by="Red")
    with pytest.raises(Refused, match="once a judge agrees"):
        event.confirm(table, "Red")
    event.do(reporting.agree, (1, 1), event.state().fingerprint)
    assert event.points == {"Red": 1}


def test_a_tournament_of_format_1_keeps_its_ranking_even_when_its_terms_are_saved_again(store):
    event, (early, late) = evening(store, ["Early", "Late"])
    terms = event.tournament.terms
    change_tournament(
        store, event.id, lambda _: [TermsAmended(replace(terms, ranks_progress=False))], Stamp()
    )
    event.log(early, "turn 1", "finish")
    event.log(late, "turn 1", "turn 2", "finish")
    event.do(organising.amend_terms, terms)
    assert list(event.rows) == ["Early", "Late"] and "objectives" not in dict(event.state().result.figures)


def test_turns_after_the_loss_count_for_nothing_and_skipped_ones_go_to_a_judge(store):
    event, (padded, skipped) = evening(store, ["Padded", "Skipped"])
    event.log(padded, "turn 1", "finish", "turn 2", "turn 3", by="Padded")
    event.log(skipped, "turn 50", "finish", by="Skipped")
    assert dict(event.state(padded.number).result.figures)["turns"] == "1"
    assert [call.table.number for call in judge_desk.queue_of(event.board).calls] == [skipped.number]
