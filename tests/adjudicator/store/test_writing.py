"""Overseers, writes to several aggregates, and the limits of what is stored."""

from pathlib import PurePosixPath, PureWindowsPath

import pytest

from adjudicator.engine.errors import Refused
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.recording import log_step
from adjudicator.store import OVERSEERS, Store, repository
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from adjudicator.store.sqlite import uri_of
from domain.game.aggregate import Game
from domain.game.naming_events import GameRenamed
from tests.web.access.helpers import RECORD


@pytest.fixture
def games(any_store):
    return [import_record(any_store, RECORD).game for _ in range(2)]


def renamed(store, game, title):
    return draft(store.games.get(game.id), [GameRenamed(title)], Stamp())


def test_an_overseer_refuses_a_write_or_adds_to_it(any_store, games, monkeypatch, tmp_path):
    def oversee(store, before, after, stamp):
        if not stamp.judge:
            raise Refused("Settled.")
        return [renamed(store, games[1], f"{before.timeline.last} to {after.timeline.last}")]

    with Store(tmp_path / "elsewhere") as elsewhere:
        import_record(elsewhere, export_game(any_store, games[0].id))
        longer = export_game(elsewhere, log_step(elsewhere, games[0].id, "turn 2", None, Stamp()).id)
    monkeypatch.setitem(OVERSEERS, Game, oversee)
    head = any_store.journal.head()
    with pytest.raises(Refused, match="Settled"):
        log_step(any_store, games[0].id, "turn 2", None, Stamp())
    with pytest.raises(Refused, match="Settled"):
        import_record(any_store, longer)
    assert any_store.journal.head() == head
    log_step(any_store, games[0].id, "turn 2", None, Stamp(judge=True))
    assert any_store.games.get(games[1].id).title == "2 to 3"


def test_several_aggregates_are_stored_together_and_decided_again_after_a_lost_race(any_store, games):
    tries = []

    def decide():
        drafts = [renamed(any_store, game, f"Try {len(tries)}") for game in games]
        tries.append(1)
        if len(tries) == 1:
            log_step(any_store, games[1].id, "turn 2", None, Stamp())
        return drafts

    any_store.together(decide)
    assert [any_store.games.rebuild(game.id).title for game in games] == ["Try 1", "Try 1"]
    assert any_store.games.get(games[0].id).version == games[0].version + 1


def test_a_history_never_outgrows_its_export(store, monkeypatch):
    game = import_record(store, RECORD).game
    monkeypatch.setattr(repository, "HISTORY_BYTES", 30_000)
    with pytest.raises(Refused, match="too large to export"):
        for _ in range(20):
            game = log_step(store, game.id, f'note "{"é" * 200}" # {"x" * 1_000}', None, Stamp())
    assert (
        len(export_game(store, game.id).encode()) <= game.size == store.games.rebuild(game.id).size <= 30_000
    )


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (
            PureWindowsPath(r"\\club\share\After Action\a.sqlite"),
            "file:////club/share/After%20Action/a.sqlite",
        ),
        (PureWindowsPath(r"C:\Users\Zoë\a.sqlite"), "file:///C:/Users/Zo%C3%AB/a.sqlite"),
        (PurePosixPath("/100%/why?#/a.sqlite"), "file:///100%25/why%3F%23/a.sqlite"),
    ],
)
def test_a_path_reaches_sqlite_with_no_authority(path, uri):
    assert uri_of(path) == f"{uri}?mode=rw"


def test_a_store_opens_at_a_path_with_two_leading_slashes_and_odd_letters(tmp_path):
    with Store(f"/{tmp_path}/100% why? #1") as store:
        assert store.games.get(import_record(store, RECORD).game.id).title == "At the gate"
