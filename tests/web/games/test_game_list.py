import re
from html import unescape

from adjudicator.services.examples import install_examples
from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.listing import PAGE
from adjudicator.titles.examples import examples
from domain.titles import GAMES
from tests.web.replay.records import played, with_mistakes


def titles(page):
    return [unescape(title) for title in re.findall(r'listed-name">\s*<b>(.*?)</b>', page.text)]


def link(page, words):
    return unescape(re.search(rf'href="([^"]*)">{words}', page.text)[1])


def test_search_and_filters_narrow_the_list(client, store, game, kind):
    flawed = import_record(store, with_mistakes(kind)[0]).game
    other = next(each for each in GAMES if each != kind)
    assert set(titles(client.get("/"))) == {game.title, flawed.title}
    assert titles(client.get("/?q=SIMUL")) == [game.title]
    assert titles(client.get("/?flagged=1")) == [flawed.title]
    assert "No game fits" in client.get(f"/?game={other}").text


def test_pages_keep_the_search_and_reach_every_game(client, store):
    for number in range(PAGE + 2):
        import_record(store, played(GAMES[0], 1).replace("seed 1", f"table {number}"))
    import_record(store, played(GAMES[0], 1))
    first = client.get("/?q=table")
    second = client.get(link(first, "Older"))
    assert len({*titles(first), *titles(second)}) == PAGE + 2
    assert titles(client.get(link(first, "Oldest")))[-2:] == titles(second)


def test_a_stranger_finds_the_examples_and_no_other_game(client_as, store):
    install_examples(store)
    import_record(store, played(GAMES[0]))
    stranger = client_as()
    assert len(titles(stranger.get("/?examples=1"))) == len(examples())
    home = stranger.get("/")
    assert "Simulated" not in home.text
    assert "verdict illegal" in stranger.get(link(home, "See step")).text


def test_any_query_gives_a_page(client):
    for query in ("q=%00'%22<", "game=x&result=%27", "before=%ff&after=zz", "examples=1"):
        assert client.get(f"/?{query}").status_code == 200, query
