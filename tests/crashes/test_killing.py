"""A server is killed at random moments while it writes."""

import os
import signal
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random
from threading import Timer

import pytest

from adjudicator.services.games.exchange import import_record
from adjudicator.store import Store
from adjudicator.titles.records import check
from domain.titles import GAMES
from tests.crashes.serving import processes, serve_in_turn
from tests.games import simulated
from tests.servers import afteraction, ask, connect, owner_token

KILLS = 100


@pytest.fixture
def servers(location):
    ours, theirs = processes.Pipe()
    parent = processes.Process(target=serve_in_turn, args=(location, theirs))
    parent.start()
    theirs.close()
    yield ours
    ours.send(False)
    parent.join()


def test_every_acknowledged_step_survives_whole(location, servers):
    record = simulated(GAMES[0], 3_000)
    played = check(record)
    with Store(location) as store:
        game_id = import_record(store, "\n".join(record.splitlines()[: played.lines[0]])).game.id
    token, chance = owner_token(location), Random(1)
    acknowledged = 1
    for _ in range(KILLS):
        with Store(location) as store:
            game = store.games.get(game_id)
        # The step in flight may have been stored without its answer getting out.
        assert acknowledged <= game.timeline.last <= acknowledged + 1
        assert game.pending == ()
        acknowledged = _write_until_killed(servers, token, game, played.steps, chance.uniform(0, 0.03))

    with Store(location) as store:
        steps = list(store.games.rebuild(game_id).timeline)[1:]
    assert len(steps) > KILLS
    assert [step.judgement for step in steps] == played.steps[: len(steps)]
    assert all(len(step.sources) == len(step.judgement.rolls) for step in steps)
    assert afteraction(location, "verify").returncode == 0


def _write_until_killed(servers, token, game, steps, delay):
    servers.send(True)
    pid, port = servers.recv()
    killer = Timer(delay, os.kill, (pid, signal.SIGKILL))
    done, last_step = game.timeline.last, game.last_step
    try:
        with closing(connect(port)) as connection, suppress(ConnectionError, HTTPException):
            while True:
                body = {"line": steps[done].text, "revision": 1, "last_step": last_step}
                status, answer = ask(connection, f"/api/games/{game.id}/steps", body, token)
                assert status == 201, answer
                done, last_step = done + 1, answer["id"]
                # Counted from the first answer, so that every kill lands among writes.
                if killer.ident is None:
                    killer.start()
    finally:
        if killer.ident is None:
            killer.start()
        assert servers.recv() == "dead"
    return done
