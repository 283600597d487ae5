"""A request that only reads has a budget of processor time, past which it is stopped and refused.

The rules have no clock, so a thread outside stops them. It does so only while they run pure code, which
holds no lock and no connection.
"""

import ctypes
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Lock, Thread, get_ident
from types import FrameType

from flask import Flask, request
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Refused
from web.http.context import SAFE_METHODS
from web.http.guard import Need, declared

# For what a stranger types, and for all else.
BRIEF_SECONDS = 3.0
LONG_SECONDS = 60.0

_PURE = ("adjudicator.engine.", "adjudicator.titles.", "adjudicator.analysis.", "domain.", "web.titles.")
_LOOK_SECONDS = 0.25
_LOOK_AGAIN_SECONDS = 0.002


class _Spent(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for a fault of the record."""


@dataclass(frozen=True)
class _Account:
    clock: Callable[[], float]
    until: float


class _Watch:
    def __init__(self) -> None:
        self._accounts: dict[int, _Account] = {}
        self._starting = Lock()
        self._thread: Thread | None = None

    def run(self, work: Callable[[], ResponseReturnValue], seconds: float) -> ResponseReturnValue:
        clock = _clock_of_this_thread()
        self._accounts[get_ident()] = _Account(clock, clock() + seconds)
        # Started here, since a thread does not outlive a fork.
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._watch, name="budget", daemon=True)
                self._thread.start()
        try:
            return work()
        except _Spent:
            raise Refused(
                f"Working that out would take this server more than {seconds:g} seconds, which is all that "
                "it gives one request. Try fewer steps or a smaller position, or use the command line."
            ) from None
        finally:
            self._accounts.pop(get_ident(), None)

    def _watch(self) -> None:
        while True:
            overdrawn = [each for each in self._accounts.copy().items() if _is_overdrawn(each[1])]
            for thread, account in overdrawn:
                if self._accounts.get(thread) is account and _is_pure(sys._current_frames().get(thread)):
                    del self._accounts[thread]
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread), ctypes.py_object(_Spent)
                    )
            time.sleep(_LOOK_AGAIN_SECONDS if overdrawn else _LOOK_SECONDS)


_WATCH = _Watch()


def install(app: Flask) -> None:
    vars(app)["dispatch_request"] = partial(_within_budget, app.dispatch_request)


def _within_budget(view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    need = declared("need")
    # A write is never stopped half way, and the owner may take as long over the whole store as it needs.
    if need is Need.OWNER or (request.method not in SAFE_METHODS and need not in (Need.ANYONE, Need.READ)):
        return view()
    typed = need is Need.ANYONE and declared("heavy") and not declared("slow")
    return _WATCH.run(view, BRIEF_SECONDS if typed else LONG_SECONDS)


def _clock_of_this_thread() -> Callable[[], float]:
    # Only Linux and the BSDs let one thread read another's processor time.
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(get_ident()))
    return time.monotonic


def _is_overdrawn(account: _Account) -> bool:
    try:
        return account.clock() > account.until
    except OSError:
        # Its thread has just ended.
        return False


def _is_pure(frame: FrameType | None) -> bool:
    if frame is None or not frame.f_globals.get("__name__", "").startswith(_PURE):
        return False
    # Nor is a module left half imported.
    while frame := frame.f_back:
        if frame.f_globals.get("__name__", "").startswith("importlib"):
            return False
    return True
