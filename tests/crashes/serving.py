"""What the processes of the crash tests run."""

import multiprocessing
import os
from contextlib import suppress

import waitress

from adjudicator.engine.errors import Conflict
from adjudicator.services.examples import install_examples
from adjudicator.services.games.listing import list_games
from adjudicator.services.games.recording import Seen, log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from web.app import create_app

# Each is forked from one that has done its imports, and has none of the test's threads.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__])


def serve_in_turn(location, pipe):
    """Fork a new server each time that one is asked for. They share only the making of the routes."""
    with Store(location) as store:
        app = create_app(store)
        app.test_client().get("/health")
    while pipe.recv():
        if server := os.fork():
            os.waitpid(server, 0)
            pipe.send("dead")
            continue
        app.extensions["afteraction.store"] = Store(location)
        listening = waitress.create_server(app, host="127.0.0.1", port=0)
        pipe.send((os.getpid(), listening.effective_port))
        listening.run()


def race(location, game_id, writer, count, start):
    """Log `count` notes as a phone would: name what was seen, and look again on a conflict."""
    with Store(location) as store:
        start.wait()
        for number in range(count):
            stamp, game = Stamp(f"Writer {writer}"), None
            while game is None:
                with suppress(Conflict):
                    seen = Seen.of(store.games.get(game_id))
                    game = log_step(store, game_id, f'note "{writer} {number}"', seen, stamp)


def open_store(location, start):
    start.wait()
    with Store(location) as store:
        install_examples(store)
        assert list_games(store).games
