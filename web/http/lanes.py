"""Each kind of request has a queue and threads of its own, so whoever is logging waits behind nobody else."""

import sys
from dataclasses import dataclass
from enum import StrEnum
from time import monotonic, sleep
from typing import Any

from flask import Flask
from waitress.task import ThreadedTaskDispatcher
from werkzeug.exceptions import HTTPException

from adjudicator.store import Store
from web.http.guard import Need
from web.http.waiting import WaitingRoom

# A step gives up the interpreter dozens of times, and a busy thread would keep it for 5 ms each time.
_SWITCH_SECONDS = 0.0005
_YIELD_SECONDS = 0.1


class Lane(StrEnum):
    LOGGING = "logging"
    POLLS = "polls"
    # Heavy work on what is stored, such as a comparison or an export.
    STUDY = "study"
    # Heavy work on whatever a stranger sends, such as a quick question.
    STRANGERS = "strangers"
    # As many as `--threads` says.
    OTHERS = "others"


# More would only fight one another, and the writers, for the interpreter.
_THREADS = {Lane.LOGGING: 8, Lane.POLLS: 1, Lane.STUDY: 2, Lane.STRANGERS: 2}


@dataclass(frozen=True)
class _Yielding:
    """A poll that lets steps go first: on a server short of time, followers fall behind, not tables."""

    channel: Any
    steps: ThreadedTaskDispatcher

    def service(self) -> None:
        until = monotonic() + _YIELD_SECONDS
        while self.steps.active_count > 1 and monotonic() < until:
            sleep(_YIELD_SECONDS / 50)
        self.channel.service()

    def cancel(self) -> None:
        self.channel.cancel()


def lane_of(view: Any, method: str, path: str) -> Lane:
    need = getattr(view, "need", None)
    if getattr(view, "heavy", False):
        return Lane.STRANGERS if need is Need.ANYONE else Lane.STUDY
    if method == "GET" and path.endswith("/state"):
        return Lane.POLLS
    return Lane.LOGGING if need in (Need.PLAY, Need.JUDGE) else Lane.OTHERS


def set_apart(server: Any, app: Flask, store: Store) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    queues = {Lane.OTHERS: server.task_dispatcher}
    for lane, threads in _THREADS.items():
        queues[lane] = ThreadedTaskDispatcher()
        queues[lane].set_thread_count(threads)

    def add_poll(channel: Any) -> None:
        queues[Lane.POLLS].add_task(_Yielding(channel, queues[Lane.LOGGING]))

    room, routes = WaitingRoom(store, add_poll), app.url_map.bind("")

    def add_task(channel: Any) -> None:
        asked = channel.requests[0]
        try:
            endpoint, arguments = routes.match(asked.path, asked.command)
        except (HTTPException, AttributeError):
            # A request that could not be parsed has no path.
            queues[Lane.OTHERS].add_task(channel)
            return
        lane = lane_of(app.view_functions[endpoint], asked.command, asked.path)
        if lane is not Lane.POLLS:
            queues[lane].add_task(channel)
        elif not room.holds(channel, arguments.get("game_id", ""), asked.headers):
            add_poll(channel)

    server.add_task = add_task
