"""After Action's Python API: these names, as docs/api.md describes them. All else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adjudicator.engine.errors import AfterActionError, Conflict, NotFound, Unreadable, UnreadableRecord
    from adjudicator.engine.report import Report
    from adjudicator.services.library import Library, Replay, replay
    from adjudicator.titles.records import check, simulate

__all__ = [
    "AfterActionError",
    "Conflict",
    "Library",
    "NotFound",
    "Replay",
    "Report",
    "Unreadable",
    "UnreadableRecord",
    "check",
    "replay",
    "simulate",
]

_HOMES = ("engine.errors", "engine.report", "titles.records", "services.library")


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that checking a record does not load the store.
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
