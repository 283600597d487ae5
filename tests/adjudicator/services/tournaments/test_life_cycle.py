"""Who may change a result, and when."""

import pytest

from adjudicator.engine.errors import Refused, StoreError
from adjudicator.services.disputes.raising import appeal
from adjudicator.services.evidence.receipts import Receipt, check_receipt
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.recording import Seen, log_step
from adjudicator.services.logging.undoing import undo
from adjudicator.services.tournaments import clock, games, judge_desk, organising, reporting
from adjudicator.store import Store
from adjudicator.store.codec import Stamp, now
from domain.core.judgement import Roll
from domain.game.cast_events import DiceCast
from domain.game.ruling import Correct, LetStand, Manner, Penalise, TakeBack, Warn
from domain.tournament.terms import AtTime
from tests.adjudicator.services.evidence.events import disputed
from tests.adjudicator.services.tournaments.event import Event

FIRST = (1, 1)
WIN = ("turn 1", "set score 14", "finish")


@pytest.fixture
def event(store):
    return Event(store, ["A", "B"], conditions={"minutes": 60})


@pytest.fixture
def table(event):
    return event.pair("AB", games=True)[0]


def take_back(event, table, by=None, reason=""):
    seen = Seen.of(event.store.games.get(table.game))
    undo(event.store, table.game, seen, Stamp(by or "Judge", judge=not by), reason, judge=not by)


def overturn(event, table, dispute):
    appeal(event.store, table.game, dispute, "It was right.", Stamp("B"))
    event.rule(table, dispute, TakeBack(), overturns=True)


SETTLINGS = {
    "confirmed": lambda event, table: [event.confirm(table, name) for name in "AB"],
    "forfeit": lambda event, table: event.enter(table, "second-forfeits", reason="Left."),
    "time": lambda event, table: event.do(clock.call_time, 1),
    "next round": lambda event, table: event.pair(),
    "finished": lambda event, table: event.do(organising.finish),
}


@pytest.mark.parametrize("settle", SETTLINGS.values(), ids=SETTLINGS)
def test_once_a_table_is_settled_only_a_judge_changes_its_game_and_with_a_reason(event, table, settle):
    event.log(table, *WIN, by="A")
    assert event.stage() == "reported"
    settle(event, table)
    for write in (
        lambda: event.log(table, "set result defender", by="B"),
        lambda: take_back(event, table, "B"),
    ):
        with pytest.raises(Refused, match="only a judge can change the game"):
            write()
    for write in (lambda: event.log(table, "set result defender"), lambda: take_back(event, table)):
        with pytest.raises(Refused, match="needs your reason"):
            write()
    assert event.points == {"A": 1, "B": 0}
    event.dispute(table)
    event.log(table, "set result defender # The score was miscounted.")
    assert event.points == {"B": 1, "A": 0}
    with pytest.raises(Refused, match="only a judge can change the game"):
        event.log(table, "set result attacker", by="A")


def test_a_judge_who_undoes_a_confirmed_result_lets_play_go_on(event, table):
    event.log(table, *WIN, by="A")
    SETTLINGS["confirmed"](event, table)
    take_back(event, table, reason="They had a turn left.")
    event.log(table, "turn 2", by="B")
    assert event.stage() == "playing"


@pytest.mark.parametrize(
    ("agree", "stage"),
    [
        (lambda event, table: event.confirm(table, "B"), "confirmed"),
        (lambda event, table: event.do(reporting.agree, FIRST, event.state().fingerprint), "ruled"),
        (lambda event, table: event.rule(table, event.dispute(table), LetStand()), "ruled"),
    ],
)
def test_a_result_that_a_player_sets_is_a_claim_until_somebody_agrees(event, table, agree, stage):
    event.log(table, "turn 1", "set result attacker", by="A")
    event.confirm(table, "A")
    assert (event.points["A"], event.stage()) == (0, "reported")
    assert "has set its result" in judge_desk.queue_of(event.board).calls[0].what
    with pytest.raises(Refused, match="there is no result"):
        event.do(organising.finish)
    agree(event, table)
    assert (event.points["A"], event.stage()) == (1, stage)


def test_a_claim_stays_one_under_an_undo_or_a_take_back_and_ends_with_a_real_win(event, table):
    event.log(table, "turn 1", "set result attacker", "set result draw", by="A")
    take_back(event, table, "A")
    assert event.state().claimed
    event.rule(table, dispute := event.dispute(table), Correct("s2", "set result defender"))
    assert event.points["B"] == 1
    overturn(event, table, dispute)
    assert event.state().claimed
    take_back(event, table, reason="Play on.")
    event.log(table, *WIN[1:], by="A")
    assert event.points["A"] == 1


def test_breaking_off_before_the_turn_limit_is_a_claim(store):
    event = Event(store, ["A", "B"], conditions={"turn_limit": 8})
    event.log(event.pair("AB", games=True)[0], "turn 1", "finish", by="B")
    assert event.state().claimed


def test_what_a_ruling_says_after_time_is_what_counts_until_it_is_taken_back(event, table):
    event.log(table, "turn 1", "set score 14", 'note "Time"', by="A")
    event.do(clock.call_time, 1)
    event.rule(table, dispute := event.dispute(table), Correct("s3", "finish", Manner.REPLACE))
    assert event.points == {"A": 1, "B": 0}
    overturn(event, table, dispute)
    assert (event.points, event.state().result.ending) == ({"A": 0, "B": 0}, "time")


@pytest.mark.parametrize("rule", AtTime)
def test_only_a_judge_takes_back_a_call_of_time(store, rule):
    event = Event(store, ["A", "B"], conditions={"minutes": 60, "at_time": rule})
    (table,) = event.pair("AB", games=True)
    event.do(clock.add_time, 1, -50)
    event.log(table, "turn 1", by="A")
    event.do(clock.call_time, 1)
    with pytest.raises(Refused, match="Time has been called"):
        take_back(event, table, "A")
    event.do(clock.take_back_call, 1)
    assert (event.stage(), event.state().game.steps) == ("playing", 1)
    assert clock.seconds_left(event.tournament.rounds[1], now()) == 600
    event.log(table, *WIN[1:], by="A")
    assert event.points["A"] == 1


def test_an_undo_that_races_the_last_confirmation_is_refused(store, event, table, monkeypatch):
    event.log(table, *WIN, by="A")
    event.confirm(table, "B")
    save = store.journal.append

    def confirm_first(*drafts):
        monkeypatch.undo()
        event.confirm(table, "A")
        save(*drafts)

    monkeypatch.setattr(store.journal, "append", confirm_first)
    with pytest.raises(Refused, match="is confirmed"):
        take_back(event, table, "B")
    assert event.points["A"] == 1


def test_a_round_starts_in_one_write_or_not_at_all(any_store, monkeypatch):
    event = Event(any_store, list("ABCD"))
    event.pair()
    writes, save = [], any_store.journal.append

    def only_once(*drafts):
        writes.append({each.topic.partition(".")[0] for draft in drafts for each in draft.events})
        if len(writes) > 1:
            raise StoreError("The server was killed.")
        save(*drafts)

    monkeypatch.setattr(any_store.journal, "append", only_once)
    started = event.do(games.start_games, 1).games
    assert [games.tournament_id_of(any_store, each) for each in started] == [event.id] * 2
    assert writes[0] == {"tournament", "game", "access"}


def test_a_receipt_tells_the_forfeit_that_counts_and_not_the_logs_winner(store, event, table):
    event.log(table, *WIN, by="A")
    event.enter(table, "first-forfeits", reason="Loaded dice.")
    receipt = Receipt.of(event.state().table.receipt)
    notes = " ".join(
        check_receipt(receipt, store.journal.read(table.game), missing="", tournament=event.tournament).notes
    )
    assert (
        "counts now: A forfeited" in notes
        and "no longer does: A won" in notes
        and "attacker wins" not in notes
    )


def test_overturning_an_overturn_brings_a_penalty_and_a_warning_back(event, table):
    event.log(table, *WIN, by="A")
    dispute, seen = event.dispute(table), []
    event.rule(table, dispute, Penalise("attacker", 1), Warn("defender"))
    for _ in range(3):
        seen.append((event.points["A"], [each.entrant for each in event.board.warnings]))
        appeal(event.store, table.game, dispute, "Look again.", Stamp("B"))
        event.rule(table, dispute, LetStand(), overturns=True)
    assert seen == [(0, ["e2"]), (1, []), (0, ["e2"])]


def test_nobody_concedes_a_table_that_waits_for_its_judge(store):
    event = Event(store, ["A", "B"], conditions={"minutes": 60, "at_time": AtTime.JUDGED})
    event.pair("AB", games=True)
    event.do(clock.call_time, 1)
    with pytest.raises(Refused, match="Time has been called, so a judge decides"):
        event.do(reporting.concede, FIRST, "e1")


def test_a_result_that_rests_on_a_set_score_is_shown_to_the_judges_until_both_confirm(event, table):
    event.log(table, *WIN, by="A")
    (call,) = judge_desk.queue_of(event.board).calls
    assert "sets what is scored, or skips turns, at step 2," in call.what
    SETTLINGS["confirmed"](event, table)
    assert judge_desk.queue_of(event.board).calls == []


def test_a_dispute_that_was_raised_elsewhere_is_no_play_when_it_comes_back(event, table, tmp_path):
    store = event.store
    for line in WIN[:2]:
        game = log_step(store, table.game, line, None, Stamp("A"))
    unused = DiceCast(game.last_step, "choice", "label", "", "", 0, Roll("to hit", 6, (4,)))
    store.games.change(table.game, lambda _: [unused], Stamp("A"))
    log_step(store, table.game, WIN[2], None, Stamp("A"))
    event.do(clock.call_time, 1)
    with Store(tmp_path / "elsewhere") as elsewhere:
        disputed(elsewhere, import_record(elsewhere, export_game(store, table.game)).game)
        longer = export_game(elsewhere, table.game)
    assert len(import_record(store, longer, Stamp("A")).game.disputes) == 1
