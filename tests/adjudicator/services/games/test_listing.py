"""The list of games."""

from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.listing import GAME_LIST, PAGE, list_games
from adjudicator.services.games.recording import log_step
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from domain.titles import GAMES


def add(store, number, title=""):
    record = f"Game: {GAMES[number % 2]}\nTitle: {title or f'Table {number}'}\nturn 1"
    return import_record(store, record, Stamp(time=f"2026-01-01T10:{number:02}:00.000Z")).game


def titles(page):
    return [game.title for game in page.games]


def test_pages_run_from_newest_to_oldest_and_back(any_store):
    for number in range(PAGE + 3):
        add(any_store, number)
    first = list_games(any_store)
    second = list_games(any_store, before=first.older)
    assert titles(first) + titles(second) == [f"Table {number}" for number in reversed(range(PAGE + 3))]
    assert (first.newer, second.older) == ("", "")
    assert list_games(any_store, after=second.newer) == first
    last = list_games(any_store, after="0")
    assert (titles(last)[-1], last.older, bool(last.newer)) == ("Table 0", "", True)


def test_filters_combine_and_users_text_is_only_text(any_store):
    final = add(any_store, 0, "Finale d'Été, 100% nerves")
    add(any_store, 1, "Finale of winter")
    add(any_store, 2, "Friendly")
    assert titles(list_games(any_store, search="ETE fin")) == [final.title]
    assert titles(list_games(any_store, search="fin", game=GAMES[0])) == [final.title]
    assert titles(list_games(any_store, search="fin", among={final.id})) == [final.title]
    assert titles(list_games(any_store, search="' OR 1=1; -- \0", game="%\0")) == []
    assert titles(list_games(any_store, among=set())) == []


def test_the_list_follows_the_events_and_can_be_rebuilt(any_store):
    game = add(any_store, 0)
    result = next(iter(ruleset_of(game.heading.game).catalogue.results))
    assert list_games(any_store, result=result).games == []
    log_step(any_store, game.id, f"set result {result}", None, Stamp())
    live = list_games(any_store, result=result)
    assert [(each.id, each.steps) for each in live.games] == [(game.id, 2)]
    GAME_LIST.reset(any_store)
    assert list_games(any_store, result=result) == live
