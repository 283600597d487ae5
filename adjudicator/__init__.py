"""After Action's Python API: these names, as docs/api.md describes them. All else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adjudicator.analysis.notes import draft
    from adjudicator.analysis.review import report
    from adjudicator.engine.errors import AfterActionError, Conflict, NotFound, Unreadable, UnreadableRecord
    from adjudicator.engine.report import Report
    from adjudicator.services.library import Library, Replay, choices, compare, replay, review, why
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
    "choices",
    "compare",
    "draft",
    "replay",
    "report",
    "review",
    "simulate",
    "why",
]

_HOMES = {
    "analysis.notes": ("draft",),
    "analysis.review": ("report",),
    "engine.errors": ("AfterActionError", "Conflict", "NotFound", "Unreadable", "UnreadableRecord"),
    "engine.report": ("Report",),
    "services.library": ("Library", "Replay", "choices", "compare", "replay", "review", "why"),
    "titles.records": ("check", "simulate"),
}


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that checking a record does not load the store.
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
