"""Projections: following the log, selecting rows, and staying up whatever a history holds."""

from typing import NamedTuple

import pytest

from adjudicator.services.games.recording import log_step, start_game
from adjudicator.store import Store, conditions, view
from adjudicator.store.codec import Stamp
from adjudicator.store.journal import Journal
from adjudicator.store.projection import Projection
from adjudicator.titles.records import check
from domain.game.aggregate import Game
from tests.web.access.helpers import RECORD


class Titled(NamedTuple):
    id: str
    title: str
    steps: int


def titles(summarise=lambda game: [Titled(game.id, game.title, game.timeline.last)], **more):
    return Projection("titles", Game, "titles", Titled, summarise, (("title",),), **more)


def titled(store, *names):
    return [start_game(store, check(RECORD.replace("At the gate", name)), Stamp()) for name in names]


def test_rows_follow_the_log_and_are_tracked(any_store, location):
    (game,) = titled(any_store, "first")
    assert titles().select(any_store) == [(game.id, "first", 2)]
    with Store(location) as other:
        log_step(other, game.id, "turn 2", None, Stamp())
    tracked = any_store.view(titles())
    assert not tracked.has_tracking_id(Journal.name, any_store.journal.head())
    assert titles().select(any_store) == [(game.id, "first", 3)]
    assert tracked.max_tracking_id() == any_store.journal.head()


def test_a_new_version_makes_the_rows_anew(store):
    (game,) = titled(store, "first")
    titles().catch_up(store)
    with Store() as upgraded:
        louder = titles(lambda game: [Titled(game.id, game.title.upper(), 0)], version=2)
        assert louder.select(upgraded) == [(game.id, "FIRST", 0)]


def test_conditions_take_users_text_as_text(any_store):
    games = titled(any_store, "100% sure", "1000 shots", "a_b", "it's {0}")

    def found(*tests, **more):
        return [row.title for row in titles().select(any_store, *tests, **more)]

    assert found(conditions.holding("title", "0%")) == ["100% sure"]
    assert found(conditions.holding("title", "_")) == ["a_b"]
    assert found(conditions.equal("title", "it's {0}")) == ["it's {0}"]
    assert found(conditions.equal("title", "\0")) == found(conditions.among("id", [])) == []
    many = [games[2].id, *map(str, range(70_000))]
    assert found(conditions.among("id", many)) == ["a_b"]
    either = conditions.any_of(conditions.holding("title", "sure"), conditions.holding("title", "it"))
    assert found(either, order=["-title"], limit=1, skip=1) == ["100% sure"]


@pytest.mark.parametrize(
    "spoil",
    [lambda row: row._replace(steps=2**63), lambda row: row._replace(title="x" * 9_000), lambda row: 1 / 0],
)
def test_one_bad_history_is_left_out_and_the_others_listed(any_store, spoil):
    def summarise(game):
        row = Titled(game.id, game.title, 0)
        return [spoil(row) if game.title == "bad" else row]

    titled(any_store, "before", "bad", "after")
    assert [row.title for row in titles(summarise).select(any_store, order=["title"])] == ["after", "before"]


def test_a_reader_need_not_wait_for_a_backlog(store, monkeypatch):
    monkeypatch.setattr(view, "_HISTORIES_AT_ONCE", 1)
    store.journal.notification_log.section_size = 10
    games = titled(store, *"abcdefgh")
    first = titles().select(store, wait=False)
    assert first.behind
    assert titles().of(store, [games[-1].id]) == [(games[-1].id, "h", 2)]
    store.view(titles()).join()
    assert store.view(titles()).max_tracking_id() == store.journal.head()
    later = titles().select(store, wait=False)
    assert (len(later), later.behind) == (8, False)
