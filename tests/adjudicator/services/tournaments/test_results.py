import pytest
from msgspec.structs import replace

from adjudicator.engine.errors import Conflict, Refused, UnreadableRecord
from adjudicator.services.games.recording import start_game
from adjudicator.services.games.revising import Amendment, Replace, Retract, revise
from adjudicator.services.tournaments import games, judge_desk, organising, reporting
from adjudicator.services.tournaments.listing import list_tournaments
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.game.revision import Occasion
from domain.game.ruling import Adopt, LetStand, Penalise, SetResult
from domain.tournament.terms import Criterion
from tests.adjudicator.services.tournaments.event import DUEL, RAID, Event

FIRST = (1, 1)


@pytest.fixture
def event(store):
    return Event(store, ["A", "B"])


@pytest.fixture
def table(event):
    return event.pair("AB", games=True)[0]


def correct(store, table, edit):
    revise(store, table.game, Amendment(Occasion.CORRECTION, "Mislogged.", [edit]), None, Stamp(judge=True))


def test_a_result_follows_the_log_on_either_database(any_store):
    event = Event(any_store, ["A", "B"])
    (table,) = event.pair("BA", games=True)
    assert any_store.games.get(table.game).heading.players == "B (attacker), A (defender)"
    event.play(table, "attacker")
    assert (event.points, event.state().logged) == ({"B": 1, "A": 0}, True)
    assert [each.id for each in list_tournaments(any_store, {event.id})[0]] == [event.id]


def test_a_result_is_provisional_while_a_dispute_is_open(event, table):
    event.play(table, "attacker")
    dispute = event.dispute(table)
    assert event.rows["A"]["provisional"]
    assert [each.id for _, each in judge_desk.queue_of(event.board).disputes] == [dispute]
    with pytest.raises(Refused, match="a dispute is open at table 1"):
        event.do(organising.finish)
    event.rule(table, dispute, LetStand())
    assert (event.rows["A"]["provisional"], event.points["A"]) == (False, 1)


def test_each_change_is_recorded_with_the_games_revision_and_seal(store, event, table):
    event.play(table, "attacker")
    correct(store, table, Replace("s2", "set result draw"))
    assert event.points == {"A": 0.5, "B": 0.5}
    correct(store, table, Retract("s2"))
    receipts = event.state().table.receipts
    assert [(each.revision, each.result and each.result.marks[0]) for each in receipts] == [
        (1, "win"),
        (2, "draw"),
        (3, None),
    ]
    assert all(store.games.rebuild(table.game, each.version).seal == each.seal for each in receipts)


def test_a_changed_result_needs_confirming_again(store, event, table):
    event.play(table, "attacker")
    seen = event.state().fingerprint
    event.confirm(table, "A")
    event.confirm(table, "B")
    assert event.state().confirmed
    correct(store, table, Replace("s2", "set result defender"))
    assert event.state().confirmed_by == []
    with pytest.raises(Conflict, match="changed since you saw"):
        event.do(reporting.confirm, FIRST, event.entrant("A"), seen)


@pytest.mark.parametrize(
    ("result", "points"),
    [("first-concedes", (0, 1)), ("second-forfeits", (1, 0)), ("abandoned", (0, 0)), ("draw", (0.5, 0.5))],
)
def test_a_result_without_a_log_is_marked_so(event, result, points):
    event.enter(event.pair("AB")[0], result)
    assert (event.points["A"], event.points["B"], event.rows["A"]["without_log"]) == (*points, 1)


def test_a_log_outweighs_an_entered_score(event, table):
    event.enter(table, "first-wins")
    event.log(table, "turn 1 # From the paper log.", "set result defender # Likewise.")
    assert event.points["B"] == 1
    with pytest.raises(Refused, match="log gives its result"):
        event.enter(table, "first-wins", reason="They say so.")


def test_a_concession_outweighs_the_log_until_a_judge_rules_on_the_result(event, table):
    event.log(table, "turn 1")
    event.do(reporting.concede, FIRST, event.entrant("A"))
    assert event.points["B"] == 1
    event.rule(table, event.dispute(table), SetResult("draw"))
    assert event.points["B"] == 0.5


def test_penalties_count_by_side_by_name_and_outright(event, table):
    event.play(table, "attacker")
    event.rule(table, event.dispute(table), Penalise("defender", 2), Penalise("a", 1))
    event.do(judge_desk.penalise, event.entrant("A"), "½", "Late.")
    assert event.points == {"A": -0.5, "B": -2}
    assert event.rows["B"]["tiebreaks"]["buchholz"] == 1
    event.do(judge_desk.lift_penalty, "p1")
    assert event.points["A"] == 0


def test_a_reading_is_adopted_for_later_rounds_only(store, event, table):
    event.play(table, "draw")
    event.rule(table, event.dispute(table), Adopt("melee.tie", "both", whole_game=True))
    queue = judge_desk.queue_of(event.board)
    assert ([each.option for _, each in queue.readings], queue.calls) == (["melee.tie"], [])
    event.do(judge_desk.adopt_reading, "melee.tie = both", "As ruled.")
    assert store.games.get(event.pair(games=True)[0].game).given == {"melee.tie": "both"}
    assert (event.tournament.rounds[1].conditions.options, judge_desk.queue_of(event.board).readings) == (
        (),
        [],
    )


def test_options_are_fixed_once_a_round_is_paired(store, event, table):
    terms = event.tournament.terms
    with pytest.raises(Refused, match="options are fixed"):
        event.do(
            organising.amend_terms,
            replace(terms, conditions=replace(terms.conditions, options=(("melee.tie", "both"),))),
        )
    other_rules = Amendment(Occasion.REJUDGEMENT, "", options={"melee.tie": "both"})
    with pytest.raises(Refused, match="only a judge can correct a game or change its rules"):
        revise(store, table.game, other_rules, None, Stamp("A"))
    revise(store, table.game, other_rules, None, Stamp(judge=True))
    assert "melee.tie is both instead of nothing" in judge_desk.queue_of(event.board).calls[0][1]


def test_flagged_steps_wait_in_the_queue_until_disputed(event, table):
    event.log(table, "turn 1", "fr1 move A2", "fr1 move C4")
    (state,) = judge_desk.queue_of(event.board).flagged
    assert state.game.flags[-1].number == 3
    event.dispute(table)
    assert 3 not in [flag.number for flag in event.state().game.flags]


def test_what_is_played_after_the_turn_limit_does_not_count(store):
    event = Event(store, ["A", "B"], conditions={"turn_limit": 2})
    (table,) = event.pair("AB", games=True)
    event.log(table, "turn 1", "turn 2", "set score 12")
    assert event.state().result is None
    event.log(table, "turn 3", "set score 20", "finish")
    assert (event.points["A"], event.state().result.ending) == (0.5, "turn-limit")


def test_a_game_is_linked_only_under_the_same_options(store, event):
    event.pair("AB")
    other = start_game(store, check(f"Option: melee.tie = both{DUEL}turn 1"), Stamp())
    with pytest.raises(Refused, match=r"melee\.tie is both instead of nothing"):
        event.do(games.link_game, FIRST, other.id)
    head = store.journal.head()
    with pytest.raises(Refused, match="not a game of"):
        event.do(games.link_record, FIRST, f"Game: sabotage{RAID}")
    assert store.journal.head() == head
    event.do(games.link_record, FIRST, f"{DUEL}turn 1\nset result attacker", first=event.entrant("B"))
    assert (event.points["B"], event.state().table.receipt.revision) == (1, 1)


def test_a_bad_set_up_is_refused_by_its_line_as_typed(store):
    with pytest.raises(UnreadableRecord, match="Line 2:"):
        Event(store, [], conditions={"setup": "map 4 by 4\nnonsense"})


def test_teams_play_one_set_up_and_giving_up_early_does_not_rank_as_quick(store):
    event = Event(store, ["Red", "Blue", "Gold", "Grey", "Pink"], "sabotage", criteria=(Criterion("turns"),))
    red, blue, gold, grey, pink = event.pair(games=True)
    event.log(red, "turn 1", "turn 2", "set result win")
    event.play(blue, "win")
    event.log(gold, "turn 1")
    event.do(reporting.concede, (1, gold.number), event.entrant("Gold"))
    event.log(grey, "turn 1", "turn 2", "finish")
    with pytest.raises(Refused, match="number of turns"):
        event.enter(pink, "win")
    event.enter(pink, "win", figures={"turns": "5"})
    assert list(event.rows) == ["Blue", "Red", "Pink", "Grey", "Gold"]
    event.do(games.unlink_game, (1, pink.number), "Not logged.")
    with pytest.raises(Refused, match="same set-up"):
        event.do(games.link_record, (1, pink.number), f"Game: sabotage{RAID}tile Lane small outdoor")


BOX = 'item Rope\ncard "Sprint" of scout move costs 0\ncard "Aim" of Sniper dice +1'


def test_a_boxs_lines_are_laid_out_at_every_table_and_asked_of_a_linked_game(store):
    own = RAID.replace("stealthy", "stealthy with Rope") + 'card "Sprint" move costs 1'
    event = Event(store, ["Red", "Blue"], "sabotage", {"box": "The club's", "cards": BOX, "setup": own})
    started, other = event.pair(games=True)
    laid = store.games.get(started.game).timeline.outline[0].text
    assert [line for line in laid.split("\n") if line.startswith(("item", "card"))] == [
        "item Rope",
        'card "Sprint" of Scout move costs 0',
    ]
    event.do(games.unlink_game, (1, other.number), "Played elsewhere.")
    with pytest.raises(Refused, match="lacks its cards"):
        event.do(games.link_record, (1, other.number), f"Game: sabotage\nitem Rope{own}")
    event.do(games.link_record, (1, other.number), f"Game: sabotage\n{laid}")
    with pytest.raises(Refused, match="box cannot be read"):
        Event(store, [], "sabotage", {"cards": "nonsense"})


def test_only_a_judge_adds_a_card_to_a_fixed_box(store):
    event = Event(store, ["Red", "Blue"], "sabotage", {"box": "The club's", "cards": 'card "Aim" dice +1'})
    table, _ = event.pair(games=True)
    event.log(table, "turn 1", by="Red")
    for line in ('card "Lucky" dice +3', 'card "Aim" needs -2'):
        with pytest.raises(Refused, match="only a judge can add or change a card"):
            event.log(table, line, by="Red")
    event.log(table, 'card "Lucky" dice +3')
    assert list(store.games.get(table.game).position().cards) == ["Aim", "Lucky"]
