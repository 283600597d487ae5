"""Several processes on one store."""

from adjudicator.store import Store
from domain.titles import GAMES
from tests.crashes.serving import open_store, processes, race
from tests.games import stored
from tests.servers import Server, afteraction, owner_token

WRITERS, NOTES = 8, 15


def run_together(target, arguments):
    start = processes.Barrier(len(arguments))
    workers = [processes.Process(target=target, args=(*each, start)) for each in arguments]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [worker.exitcode for worker in workers] == [0] * len(workers)


def test_eight_writers_make_one_history(location):
    with Store(location) as store:
        before = stored(store, GAMES[0], 5)
        run_together(race, [(location, before.id, writer, NOTES) for writer in range(WRITERS)])
        steps = list(store.games.get(before.id).timeline)[before.timeline.last + 1 :]
    assert len({step.id for step in steps}) == len(steps) == WRITERS * NOTES
    for writer in range(WRITERS):
        lines = [step.line for step in steps if step.author == f"Writer {writer}"]
        assert lines == [f'note "{writer} {number}"' for number in range(NOTES)]
    assert afteraction(location, "verify").returncode == 0


def test_servers_that_start_together_do_not_race_on_the_schema(location):
    run_together(open_store, [(location,)] * 6)


def test_two_servers_share_writes_lists_and_tokens(location):
    with Store(location) as store, Server(location) as first, Server(location) as second:
        game, token = stored(store, GAMES[1], 5), owner_token(location)
        steps = f"/api/games/{game.id}/steps"
        body = {"line": 'note "one"', "revision": 1, "last_step": game.last_step, "request": "r1"}
        assert second.ask(f"{steps}/{game.timeline.last + 1}")[0] == 404
        status, logged = first.ask(steps, body, token)
        assert status == 201
        assert second.ask(f"{steps}/{logged['step']}")[1]["text"] == 'note "one"'
        assert second.ask(steps, body, token)[1]["id"] == logged["id"]
        assert second.ask(steps, body | {"request": "r2"}, token)[0] == 409
        assert first.ask("/api/games", token=token) == second.ask("/api/games", token=token)
        assert store.games.get(game.id).timeline.last == logged["step"]
