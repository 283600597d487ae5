from collections import Counter
from itertools import combinations
from random import Random

import pytest

from adjudicator.engine.errors import Conflict, Refused
from adjudicator.services.access import issue_link
from adjudicator.services.tournaments import organising, pairing, rounds, seating
from adjudicator.services.tournaments.loading import change_tournament
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from domain.tournament.events import RoundOpened
from domain.tournament.table_events import TableSeated
from domain.tournament.terms import Scoring, System
from tests.adjudicator.services.tournaments.event import Event, players


def play_round(event, chance):
    for table in event.pair():
        if not table.bye:
            event.enter(table, chance.choice(["first-wins", "draw", "second-wins"]))
    return event.seating()


def leans(seatings):
    lean = Counter(each[0] for each in seatings if len(each) == 2)
    lean.subtract(each[1] for each in seatings if len(each) == 2)
    return set(map(abs, lean.values()))


@pytest.mark.parametrize("count", [2, 3, 5, 6, 8])
def test_in_a_round_robin_everybody_meets_once_with_balanced_sides(store, count):
    event = Event(store, players(count), system=System.ROUND_ROBIN)
    seatings = [each for _ in range(count - 1 + count % 2) for each in play_round(event, Random(1))]
    assert sorted(sorted(each) for each in seatings if len(each) == 2) == list(
        map(list, combinations(players(count), 2))
    )
    assert sorted(each[0] for each in seatings if len(each) == 1) == (players(count) if count % 2 else [])
    assert leans(seatings) == {1 - count % 2}
    with pytest.raises(Refused, match="Everybody has met"):
        event.pair()


def test_a_double_round_robin_changes_the_sides(store):
    event = Event(store, players(4), system=System.ROUND_ROBIN, rounds=6)
    assert len({tuple(each) for _ in range(6) for each in play_round(event, Random(1))}) == 12


def test_a_round_robin_makes_up_the_games_of_a_late_entry(store):
    event = Event(store, players(4), system=System.ROUND_ROBIN)
    seatings = play_round(event, Random(1))
    event.do(organising.enter, ["Player 5", "Player 6"])
    with pytest.raises(Refused, match="Everybody has met"):
        while True:
            seatings += play_round(event, Random(1))
    assert sorted(map(sorted, seatings)) == list(map(list, combinations(players(6), 2)))


@pytest.mark.parametrize(("count", "seed"), [(7, 1), (9, 2), (10, 3), (15, 4)])
def test_a_swiss_avoids_repeats_rotates_byes_and_balances_sides(store, count, seed):
    event, chance = Event(store, players(count)), Random(seed)
    seatings = [each for _ in range(5) for each in play_round(event, chance)]
    assert len({frozenset(each) for each in seatings}) == len(seatings) == 5 * ((count + 1) // 2)
    assert max(leans(seatings)) <= 2


def test_a_swiss_pairs_top_half_with_bottom_half_and_then_winners_with_winners(store):
    event = Event(store, players(9))
    tables = event.pair()
    first = event.seating()
    assert [sorted(int(name[-1]) for name in each) for each in first] == [[1, 5], [2, 6], [3, 7], [4, 8], [9]]
    for table in tables[:4]:
        event.enter(table, "first-wins")
    event.pair()
    assert sum(len({event.points[name] for name in each}) > 1 for each in event.seating()) == 1


def test_a_round_is_paired_once_and_only_after_the_results_before_it(store):
    event = Event(store, players(4), rounds=2)
    event.pair()
    with pytest.raises(Conflict, match="round 2, not round 1"):
        event.do(rounds.pair_round, 1)
    with pytest.raises(Refused, match="Table 1 of round 1 has no result"):
        event.pair()
    event.do(rounds.pair_round, 2, despite_unfinished=True)
    with pytest.raises(Refused, match="was the last"):
        event.do(rounds.pair_round, 3, despite_unfinished=True)


def test_the_organiser_overrides_pairings(store):
    event = Event(store, list("ABCDE"))
    event.pair("AB", "CD", "E")
    event.do(seating.swap, 1, event.entrant("A"), event.entrant("B"))
    event.do(seating.swap, 1, event.entrant("D"), event.entrant("E"))
    assert event.seating() == [["B", "A"], ["C", "E"], ["D"]]
    event.do(seating.seat, 1, (event.entrant("A"), event.entrant("C")))
    event.do(organising.enter, ["F"])
    event.do(seating.seat, 1, (event.entrant("F"), event.entrant("D")))
    assert event.seating() == [["A", "C"], ["B", "E"], ["F", "D"]]
    assert set(event.points.values()) == {0}


def test_nobody_takes_two_seats(store):
    with pytest.raises(Refused, match="A cannot take two seats"):
        Event(store, list("ABC")).pair("AB", "AC")


def test_a_table_is_reseated_only_until_play_begins(store):
    event = Event(store, list("ABCD"))
    begun, waiting = event.pair("AB", "CD", games=True)
    event.log(begun, "turn 1")
    event.do(seating.swap, 1, event.entrant("C"), event.entrant("D"))
    assert store.games.get(event.state(2).table.game).heading.players == "D (attacker), C (defender)"
    with pytest.raises(Refused, match="seats were changed"):
        event.log(waiting, "turn 1", by="C")
    with pytest.raises(Refused, match="Play has begun at table 1"):
        event.do(seating.swap, 1, event.entrant("A"), event.entrant("C"))
    with pytest.raises(Refused, match="Play has begun"):
        event.do(seating.cancel_round, 1)


def test_a_round_that_is_taken_back_leaves_no_bye(store):
    event = Event(store, players(3))
    event.pair(games=True)
    event.do(seating.cancel_round, 1)
    assert (event.tournament.tables, set(event.points.values())) == ({}, {0})


def test_a_late_entrant_gets_a_game_and_not_the_bye(store):
    event = Event(store, players(4))
    for table in event.pair():
        event.enter(table, "draw")
    event.do(organising.enter, ["Player 5"])
    event.pair()
    assert [len(each) for each in event.seating() if "Player 5" in each] == [2]


def test_a_round_robin_follows_the_berger_tables(store):
    event = Event(store, list("123456"), system=System.ROUND_ROBIN)
    played = [" ".join(map("-".join, play_round(event, Random(1)))) for _ in range(5)]
    assert played == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    assert not rounds.may_pair(event.tournament)


def test_a_round_robin_that_began_in_format_1_keeps_its_schedule(store):
    event = Event(store, list("123456"), system=System.ROUND_ROBIN)
    tables = (
        TableSeated(1, n, (f"e{one}", f"e{other}")) for n, (one, other) in enumerate(("25", "43", "16"), 1)
    )
    opened = [RoundOpened(1, event.tournament.conditions), *tables]
    change_tournament(store, event.id, lambda tournament: opened, Stamp())
    event.do(rounds.pair_round, 2, despite_unfinished=True)
    assert event.seating() == [["3", "1"], ["5", "4"], ["6", "2"]]


def test_a_rematch_changes_sides_whatever_was_played_between(store):
    history = pairing.History.of(Event(store, list("AB")).pair("AB"))
    history.lean.update({"e1": -3, "e2": 3})
    assert history.seat("e1", "e2") == history.seat("e2", "e1") == ("e2", "e1")


def test_a_requested_bye_has_its_own_points_and_leaves_the_rest_to_pair(store):
    event = Event(store, list("ABCD"))
    for number, name, points in ((1, "A", "½"), (2, "B", "0"), (2, "C", "1"), (2, "C", None)):
        event.do(seating.request_bye, number, event.entrant(name), points)
    with pytest.raises(Refused, match="from 0 to 1"):
        event.do(seating.request_bye, 1, event.entrant("B"), "2")
    assert play_round(event, Random(1))[1:] == [["D"], ["A"]]
    assert (event.points["A"], event.points["D"]) == (0.5, 1)
    assert event.rows["A"]["byes_counted"].startswith("1 bye: ½ point")
    event.pair()
    assert [table.bye_points for table in event.tournament.tables_in(2)] == ["", "", "0"]


def test_a_bye_may_be_asked_for_in_a_round_that_is_paired(store):
    event = Event(store, list("ABC"))
    event.pair("AB", "C")
    event.do(seating.request_bye, 1, event.entrant("C"), "0")
    assert event.points["C"] == 0


@pytest.mark.parametrize(("annuls", "played", "points"), [(True, 1, 6), (True, 2, 10), (False, 1, 10)])
def test_whoever_leaves_a_round_robin_before_half_may_be_annulled(store, annuls, played, points):
    event = Event(
        store, list("ABCDE"), system=System.ROUND_ROBIN, annuls_leavers=annuls, scoring=Scoring(bye="0")
    )
    for number in range(5):
        if number == played + 1:
            event.do(organising.set_withdrawn, event.entrant("A"), True)
        play_round(event, Random(1))
    byes = sum(bool(table.instead_of) for table in event.tournament.tables.values())
    assert (byes, event.rows["A"]["annulled"]) == (4 - played, points == 6)
    assert sum(event.points.values()) == points - byes * (points != 6)
    assert points != 6 or (event.rows["A"]["rank"], event.rows["B"]["byes"]) == (5, 1)


def test_nobody_plays_under_a_judges_name(store):
    event = Event(store, list("AB"))
    event.do(organising.appoint_judge, "Judge 1")
    with pytest.raises(Refused, match="judges this tournament"):
        event.do(organising.enter, ["judge  1"])
    with pytest.raises(Refused, match="judges this tournament"):
        event.do(organising.rename, "e1", "Judge 1")
    issue_link(store, Target.tournament(event.id), "judge", "Judge 2", Stamp())
    with pytest.raises(Refused, match="judges this tournament"):
        event.do(organising.enter, ["Judge 2"])


@pytest.mark.parametrize("seed", range(20))
def test_the_matching_is_the_cheapest_cost_by_cost(seed):
    chance = Random(seed)
    costs = {pair: [chance.randrange(top) for top in (2, 3, 70_000)] for pair in combinations("abcdef", 2)}
    whole = (pairs for pairs in combinations(costs, 3) if len({*"".join(map("".join, pairs))}) == 6)

    def total(pairs):
        return [sum(parts) for parts in zip(*(costs[pair] for pair in pairs), strict=True)]

    assert total(pairing._cheapest(costs)) == min(map(total, whole))
