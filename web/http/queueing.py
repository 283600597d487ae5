"""Followers' polls have a queue and a thread of their own, so whoever is logging never waits behind them."""

from typing import Any

from waitress.task import ThreadedTaskDispatcher

# More would only fight one another, and the writers, for the interpreter.
_POLL_THREADS = 1


def set_polls_apart(server: Any) -> None:
    polls = ThreadedTaskDispatcher()
    polls.set_thread_count(_POLL_THREADS)

    def add_task(channel: Any) -> None:
        # A request that could not be parsed has no path.
        is_poll = getattr(channel.requests[0], "path", "").endswith("/state")
        (polls if is_poll else server.task_dispatcher).add_task(channel)

    server.add_task = add_task
