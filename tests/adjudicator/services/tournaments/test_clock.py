import pytest
from freezegun import freeze_time

from adjudicator.engine.errors import Refused
from adjudicator.services.tournaments import clock, judge_desk
from adjudicator.store.codec import now
from domain.tournament.terms import AtTime
from tests.adjudicator.services.tournaments.event import Event


@pytest.fixture
def time():
    with freeze_time("2026-03-28 23:30:00", ignore=["_pytest"]) as frozen:
        yield frozen


def timed(store, **conditions):
    event = Event(store, list("ABCD"), conditions={"minutes": 60} | conditions)
    return event, event.pair("AB", "CD", games=True)


def left(event):
    return clock.seconds_left(event.tournament.rounds[1], now())


def test_the_clock_runs_only_between_start_and_stop(store, time):
    event, _ = timed(store)
    time.tick(500)
    assert left(event) == 3600
    event.do(clock.start_clock, 1)
    time.tick(2000)
    event.do(clock.start_clock, 1)
    assert left(event) == 1600
    event.do(clock.stop_clock, 1)
    time.tick(5000)
    event.do(clock.start_clock, 1)
    time.tick(100)
    assert left(event) == 1500


def test_added_time_counts_from_when_it_is_added(store, time):
    event, _ = timed(store)
    event.do(clock.start_clock, 1)
    time.tick(4000)
    assert (left(event), event.state().result) == (0, None)
    event.do(clock.add_time, 1, 5)
    time.tick(60)
    assert left(event) == 240


def test_the_pages_show_the_time_left(store, time, client):
    event, (table, _) = timed(store)
    event.do(clock.start_clock, 1)
    time.tick(61)
    for page in (
        f"/tournaments/{event.id}/projector",
        f"/tournaments/banners/{table.game}",
        f"/games/{table.game}/steps/0",
    ):
        assert ">58:59<" in client.get(page).text


@pytest.mark.parametrize(
    ("rule", "points"),
    [(AtTime.BOTH_LOSE, (0, 0)), (AtTime.DRAW, (0.5, 0.5)), (AtTime.SCORED, (0, 1)), (AtTime.JUDGED, (0, 0))],
)
def test_calling_time_settles_only_the_unfinished_games(store, time, rule, points):
    event, (finished, slow) = timed(store, at_time=rule)
    event.do(clock.start_clock, 1)
    event.play(finished, "attacker")
    event.log(slow, "turn 1")
    time.tick(3600)
    event.do(clock.call_time, 1)
    assert tuple(event.points[name] for name in "ACD") == (1, *points)
    assert [table.number for table, _ in judge_desk.queue_of(event.board).calls] == [2] * (
        rule is AtTime.JUDGED
    )
    with pytest.raises(Refused, match="Time has been called"):
        event.do(clock.add_time, 1, 5)
