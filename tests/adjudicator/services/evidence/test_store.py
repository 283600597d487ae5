"""A real database is altered behind the store's back, and `verify` must name what was done."""

import gc
import json
import sqlite3
from contextlib import closing
from threading import Event, Thread

import msgspec
import pytest

from adjudicator.services.evidence.caches import PROJECTIONS
from adjudicator.services.evidence.inspection import verify_game, verify_store, verify_tournament
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.listing import GAME_LIST
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.store import Store
from adjudicator.store.projection import Projection
from domain.core.seal import seal_of
from domain.game.aggregate import Game
from domain.titles import model_of
from tests.adjudicator.services.evidence.events import (
    cut_after,
    disputed,
    drop_caches,
    played_event,
    put,
    reseal,
    run_sql,
    state_of,
    titled,
)
from tests.games import every_game, run_command, stored
from tests.web_fixtures import token_for

WHERE = "WHERE originator_id = ? AND originator_version"


def renumber(store, game, start, by):
    run_sql(
        store, f"UPDATE {{events}} SET originator_version = -originator_version {WHERE} >= ?", game.id, start
    )
    run_sql(
        store, f"UPDATE {{events}} SET originator_version = ? - originator_version {WHERE} < 0", by, game.id
    )


def change(store, game, event):
    put(store, game.id, event.originator_version, event.topic, state_of(event).replace(b"Owner", b"Judge"))


def remove(store, game, event):
    run_sql(store, f"DELETE FROM {{events}} {WHERE} = ?", game.id, event.originator_version)


def insert(store, game, event):
    """With a seal that fits its place."""
    version = event.originator_version
    before = store.journal.read(game.id)[version - 2].seal if version > 1 else ""
    payload = event.payload.replace(b"Owner", b"Judge")
    state = b"%b %b" % (seal_of(before, event.topic, game.id, version, payload).encode(), payload)
    renumber(store, game, version, 1)
    columns = "originator_id, originator_version, topic, state"
    run_sql(
        store, f"INSERT INTO {{events}} ({columns}) VALUES (?, ?, ?, ?)", game.id, version, event.topic, state
    )


def reorder(store, game, event):
    version = event.originator_version
    other = store.journal.read(game.id)[version if version < game.version else version - 2]
    put(store, game.id, version, other.topic, state_of(other))
    put(store, game.id, other.originator_version, event.topic, state_of(event))


WAYS = {"changed": change, "removed": remove, "inserted": insert, "reordered": reorder}


def first_fault(store):
    report = verify_store(store)
    assert not report.sound
    return report.faults[0]


def catch_up(store):
    for projection in PROJECTIONS:
        projection.catch_up(store)


def dump(store):
    with closing(sqlite3.connect(store.database.path)) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("place", ["start", "middle", "end"])
@pytest.mark.parametrize("way", WAYS)
def test_each_alteration_is_found_and_named(any_store, way, place):
    titled(any_store, "Before", 5)
    game = titled(any_store, "Night raid")
    version = {"start": 1, "middle": game.version // 2, "end": game.version}[place]
    WAYS[way](any_store, game, any_store.journal.read(game.id)[version - 1])

    (fault,) = verify_store(any_store).faults
    first = version - 1 if (way, place) == ("reordered", "end") else version
    assert (fault.history, fault.event) == (game.id, first)
    assert way in fault.message
    assert place == "start" or ("Night raid" in fault.message and "step " in fault.message)
    assert verify_game(any_store, game.id).faults == [fault]


def test_every_event_of_a_step_is_named_with_that_step(store):
    game = titled(store, "Night raid")
    for event in store.journal.read(game.id)[3:]:
        change(store, game, event)
        assert f"(step {json.loads(event.payload)['step'][1:]})" in first_fault(store).message
        put(store, game.id, event.originator_version, event.topic, state_of(event))


def test_a_removal_is_found_though_the_rest_was_renumbered(store):
    game = titled(store, "Night raid")
    run_sql(store, f"DELETE FROM {{events}} {WHERE} IN (6, 7)", game.id)
    renumber(store, game, 8, -2)
    assert (first_fault(store).event, "removed" in first_fault(store).message) == (6, True)


@pytest.mark.parametrize(
    "edit",
    [
        "state = ''",
        "state = NULL",
        "state = 7",
        "state = CAST(substr(state, 1, 64) || '_' || substr(state, 66) AS BLOB)",
        "topic = 'os.system'",
        "topic = NULL",
        "originator_version = 0",
        "originator_version = 'nine'",
        "originator_version = 9.5",
        "originator_id = 'other'",
        "originator_id = NULL",
        "originator_id = x'00ff'",
    ],
)
def test_anything_at_all_in_a_column_is_a_fault_and_no_crash(store, edit):
    game = titled(store, "Night raid")
    run_sql(store, f"UPDATE {{events}} SET {edit} {WHERE} = 9", game.id)
    answer = run_command("verify")
    assert (answer.exit_code, game.id in answer.output) == (1, True)


def test_of_several_faults_the_earliest_in_the_log_comes_first(store):
    games = [titled(store, f"Game {number}", 5) for number in range(6)]
    for game in games:
        change(store, game, store.journal.read(game.id)[4])
    assert [fault.history for fault in verify_store(store).faults] == [game.id for game in games]


@pytest.mark.parametrize("across_games", [False, True])
def test_rows_swapped_in_the_log_are_found(any_store, across_games):
    game = titled(any_store, "Night raid")
    titled(any_store, "After", 5)
    one = game.version if across_games else 5
    for old, new in ((one, 9_999), (one + 1, one), (9_999, one + 1)):
        run_sql(any_store, "UPDATE {events} SET {position} = ? WHERE {position} = ?", new, old)
    fault = first_fault(any_store)
    assert (fault.history, fault.event, "reordered" in fault.message) == (game.id, one, True)


@pytest.mark.parametrize("lost", ["dispute", "steps", "game"])
def test_whole_writes_removed_from_the_end_are_found_even_after_later_writes(any_store, lost):
    game = titled(any_store, "Night raid")
    disputed(any_store, game)
    kept = {"dispute": game.version, "steps": 3, "game": 0}[lost]
    cut_after(any_store, game.id, kept, covered_up=False)
    titled(any_store, "After", 5)
    (fault,) = verify_store(any_store).faults
    assert (fault.history, fault.event, "removed" in fault.message) == (
        game.id,
        kept + 1 if kept else None,
        True,
    )


@pytest.mark.parametrize("kept", [0, 3])
def test_a_gap_in_the_log_shows_a_history_cut_or_deleted(store, kept):
    game = titled(store, "Night raid")
    titled(store, "After", 5)
    cut_after(store, game.id, kept)
    assert f"{game.version - kept} events removed" in first_fault(store).message


@pytest.mark.parametrize("kept", [0, 3])
@pytest.mark.parametrize("witness", ["snapshot", "projection", "import"])
def test_a_history_cut_or_deleted_at_the_end_of_the_log_is_shown(any_store, tmp_path, witness, kept):
    if witness == "import":
        with Store(tmp_path / "elsewhere") as elsewhere:
            game = import_record(any_store, export_game(elsewhere, titled(elsewhere, "Raid").id)).game
    else:
        game = titled(any_store, "Raid")
    if witness == "snapshot":
        any_store.snapshots.save(game)
    if witness == "projection":
        GAME_LIST.catch_up(any_store)
    cut_after(any_store, game.id, kept)
    assert any(witness in fault.message or "log" in fault.message for fault in verify_store(any_store).faults)


def test_a_link_shows_that_its_game_was_deleted(any_store):
    game = titled(any_store, "Raid")
    token_for(any_store, "judge", game_id=game.id)
    cut_after(any_store, game.id, 0)
    assert f"The game {game.id} was removed" in first_fault(any_store).message


@pytest.mark.parametrize(
    ("alter", "said"),
    [
        (lambda store, game: reseal(store, game, b"Judge", b"Owner"), "sealed anew"),
        (lambda store, game: cut_after(store, game, 3), "is missing"),
        (lambda store, game: cut_after(store, game, 0), "was removed"),
    ],
)
def test_a_recorded_result_holds_its_game_to_its_seal(any_store, alter, said):
    tournament = played_event(any_store, players=2, rounds=1)
    assert verify_tournament(any_store, tournament.id).results == 1
    drop_caches(any_store)
    alter(any_store, tournament.games[0])
    for report in (verify_store(any_store), verify_tournament(any_store, tournament.id)):
        assert (report.faults[0].history, said in report.faults[0].message) == (tournament.games[0], True)


@every_game
def test_a_sound_store_with_all_its_caches_verifies_and_is_left_unchanged(store, game):
    saved = stored(store, game, 200)
    disputed(store, saved)
    standings_of(store, played_event(store, 3, 1).id)
    catch_up(store)
    before = dump(store)
    answer = run_command("verify", "--json")
    report = json.loads(answer.output)
    assert (answer.exit_code, report["faults"]) == (0, [])
    assert report["checked"]["events"] == store.journal.head()
    assert report["checked"]["snapshots"] == 1
    assert report["checked"]["projections"] == 5
    assert dump(store) == before


def test_every_projection_is_discovered():
    found = set(map(id, PROJECTIONS))
    assert {
        each.name for each in gc.get_objects() if type(each) is Projection and id(each) not in found
    } == set()


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE listed_games SET result = 'attacker'",
        "DELETE FROM listed_games",
        "INSERT INTO listed_games SELECT * FROM listed_games",
        "INSERT INTO listed_terms VALUES ('never', 'term', 'rank')",
        "UPDATE game_summaries SET summary = '[]'",
        "DROP TABLE precedents",
    ],
)
def test_an_altered_projection_is_found_and_mended_by_rebuilding(any_store, location, monkeypatch, edit):
    monkeypatch.setenv("AFTERACTION_DATA", location)
    titled(any_store, "Raid")
    catch_up(any_store)
    assert verify_store(any_store).sound
    run_sql(any_store, edit)
    assert "projection" in first_fault(any_store).message
    rebuilt = run_command("verify", "--rebuild")
    assert (rebuilt.exit_code, "Before rebuilding" in rebuilt.output) == (0, True)
    assert verify_store(any_store).sound


def test_rebuilding_does_not_hide_an_altered_event(store):
    game = titled(store, "Raid")
    change(store, game, store.journal.read(game.id)[4])
    assert run_command("verify", "--rebuild").exit_code == 1


@pytest.mark.parametrize("part", ["checkpoint", "step", "heading"])
def test_an_altered_snapshot_is_found(store, part):
    game = titled(store, "Raid", 70)
    forged = msgspec.msgpack.decode(msgspec.msgpack.encode(game.packed()), type=Game)
    if part == "checkpoint":
        forged.timeline.checkpoints[32] = model_of("trenches").freeze(game.position(31))
    elif part == "step":
        forged.timeline.steps[7] = msgspec.structs.replace(game.timeline.step(7), author="Judge")
    else:
        forged.heading = msgspec.structs.replace(game.heading, title="Other")
    store.snapshots.save(forged)
    assert part in first_fault(store).message


def test_a_lagging_projection_and_an_older_snapshot_raise_no_alarm(any_store):
    game = titled(any_store, "Raid")
    any_store.snapshots.save(game)
    catch_up(any_store)
    disputed(any_store, game)
    titled(any_store, "Later", 5)
    assert verify_store(any_store).faults == []


def test_a_store_that_is_being_written_to_raises_no_alarm(any_store, location):
    games = [titled(any_store, "Raid", 5) for _ in range(4)]
    done = Event()

    def write():
        try:
            with Store(location) as other:
                for game in games * 4:
                    other.snapshots.save(disputed(other, game))
                    titled(other, "Another", 5)
                    catch_up(other)
        finally:
            done.set()

    writer = Thread(target=write)
    writer.start()
    faults = []
    while not done.is_set():
        faults += verify_store(any_store).faults
    writer.join()
    assert (faults, verify_store(any_store).histories) == ([], 20)
