"""What is stored for a step, and what a replay depends on."""

import json
import re
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import pytest
from freezegun import freeze_time

from adjudicator.engine.errors import Conflict, NotFound, Unreadable, UnreadableRecord
from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import Seen, Stale, log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp, unseal
from adjudicator.titles import ruleset_of
from domain.titles import GAMES
from tests.games import every_game, simulated, stored


@every_game
def test_each_action_and_each_roll_is_an_event(game, any_store):
    saved = stored(any_store, game)
    expected = ["game.started"]
    for step in saved.timeline:
        expected += [
            "game.action-logged",
            *["game.dice-rolled"] * len(step.judgement.rolls),
            "game.step-judged",
        ]
    events = any_store.journal.read(saved.id)
    assert [event.topic for event in events] == expected
    rolled = [
        (event.sides, event.faces) for event in map(unseal, events) if event.topic == "game.dice-rolled"
    ]
    assert (
        rolled == [(roll.sides, roll.faces) for step in saved.timeline for roll in step.judgement.rolls] != []
    )


@every_game
def test_events_form_a_hash_chain(game, any_store):
    saved = stored(any_store, game, 20)
    seal = ""
    for version, event in enumerate(any_store.journal.read(saved.id), 1):
        seal = sha256(f"{seal}\n{event.topic}\n{saved.id}\n{version}\n".encode() + event.payload).hexdigest()
        assert event.seal == seal
        assert json.loads(event.payload).keys() >= {"format", "time", "author", "request"}
    assert saved.seal == seal


@every_game
def test_a_game_stores_every_option_with_its_default(game, any_store):
    defaults = {name: option.default for name, option in ruleset_of(game).catalogue.options.items()}
    assert any_store.games.rebuild(stored(any_store, game, 5).id).defaults == defaults


@every_game
def test_a_stored_game_replays_unchanged_after_its_rules_are_altered(game, location, monkeypatch):
    with Store(location) as store:
        saved = stored(store, game)
    for method in ("set_up", "settle", "play"):
        monkeypatch.setattr(type(ruleset_of(game)), method, lambda *_: pytest.fail("A rule was run."))
    with Store(location) as store:
        loaded = store.games.rebuild(saved.id)
    assert list(loaded.timeline) == list(saved.timeline)
    assert all(loaded.position(number) == saved.position(number) for number in range(saved.timeline.last))


@every_game
def test_events_keep_their_times_and_replay_ignores_the_clock(game, store):
    with freeze_time("2026-03-01 19:30:00") as clock:
        saved = stored(store, game, 10)
        clock.tick(90)
        saved = log_step(store, saved.id, 'note "tea"', None, Stamp("Table 1"))
    for today in ("1999-12-31", "2090-01-01"):
        with freeze_time(today):
            loaded = store.games.rebuild(saved.id)
        *earlier, last = loaded.timeline
        assert {datetime.fromisoformat(step.time) for step in earlier} == {
            datetime(2026, 3, 1, 19, 30, tzinfo=UTC)
        }
        assert (last.time, last.author) == ("2026-03-01T19:31:30.000Z", "Table 1")
        assert (loaded.seal, loaded.position()) == (saved.seal, saved.position())


@every_game
def test_nothing_unreadable_is_stored(game, any_store):
    with pytest.raises(UnreadableRecord):
        import_record(any_store, simulated(game) + "nobody dances\n")
    assert any_store.journal.head() == 0
    saved = stored(any_store, game, 5)
    for line in ("nobody dances", "", "# only a comment", 'note "one"\nnote "two"', "expect legal"):
        with pytest.raises(Unreadable):
            log_step(any_store, saved.id, line, None, Stamp())
    assert any_store.games.get(saved.id).version == saved.version


@every_game
def test_a_retry_is_stored_once_and_a_stale_write_not_at_all(game, any_store):
    saved = stored(any_store, game, 5)
    seen, stamp = Seen.of(saved), Stamp("Table 1", "request-1")
    first = log_step(any_store, saved.id, 'note "once"', seen, stamp)
    assert log_step(any_store, saved.id, 'note "once"', seen, stamp).version == first.version
    with pytest.raises(Conflict) as refusal:
        log_step(any_store, saved.id, 'note "late"', seen, Stamp("Table 2"))
    assert isinstance(refusal.value, Stale)
    assert list(refusal.value.newer) == [saved.timeline.last + 1]
    assert any_store.games.get(saved.id).version == first.version


@every_game
def test_users_text_comes_back_as_it_went_in(game, any_store):
    line = 'note "{""_type_"": ""uuid_hex""} 100% é 煙 🎲 \\u0000 ; DROP TABLE"'
    saved = log_step(any_store, stored(any_store, game, 5).id, line, None, Stamp("Équipe ‘rouge’"))
    step = any_store.games.rebuild(saved.id).timeline.step(saved.timeline.last)
    assert (step.line, step.author) == (line, "Équipe ‘rouge’")


@pytest.mark.parametrize("missing", ["", "nope", "a\0b", "' OR 1=1 --", "é" * 500])
def test_an_unknown_id_is_not_found(missing, any_store):
    with pytest.raises(NotFound):
        any_store.games.get(missing)


@every_game
def test_a_snapshot_is_only_a_cache(game, location):
    with Store(location) as store:
        saved = stored(store, game, 300)
        assert store.database.rows("SELECT id FROM snapshots") == [(saved.id,)]
        saved = log_step(store, saved.id, 'note "after the snapshot"', None, Stamp())
    for damage in (
        "UPDATE snapshots SET id = id",
        "UPDATE snapshots SET state = 'junk'",
        "DELETE FROM snapshots",
    ):
        with Store(location) as store:
            with store.database.transaction() as sql:
                sql.run(damage)
            loaded = store.games.get(saved.id)
        assert (list(loaded.timeline), loaded.position()) == (list(saved.timeline), saved.position())


def test_the_librarys_own_variables_are_ignored(monkeypatch, tmp_path):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv("CIPHER_KEY", "x")
    with Store() as store:
        game_id = stored(store, GAMES[0], 5).id
    with Store() as store:
        assert store.games.get(game_id).timeline.last >= 5


def test_only_the_store_holds_sql():
    root, sql = (
        Path(__file__).parents[3],
        re.compile(r"\b(SELECT .* FROM|INSERT INTO|DELETE FROM|CREATE TABLE)\b"),
    )
    sources = (
        path for package in ("domain", "adjudicator", "web") for path in (root / package).rglob("*.py")
    )
    assert {path.parent.name for path in sources if sql.search(path.read_text(encoding="utf-8"))} == {"store"}
