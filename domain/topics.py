"""Every kind of aggregate, and every kind of stored event by its topic."""

from domain import provenance
from domain.access import events as access_events
from domain.access.aggregate import Access
from domain.box import events as box_events
from domain.box.aggregate import Profile, SavedSetup
from domain.core.events import Aggregate, Event
from domain.game import branch_events, cast_events, comment_events, dispute_events, naming_events
from domain.game import events as game_events
from domain.game.aggregate import Game
from domain.provenance import Provenance
from domain.tournament import events as tournament_events
from domain.tournament import table_events
from domain.tournament.aggregate import Tournament

AGGREGATES: tuple[type[Aggregate], ...] = (Access, Profile, SavedSetup, Game, Tournament, Provenance)

_MODULES = (
    access_events,
    box_events,
    branch_events,
    cast_events,
    comment_events,
    dispute_events,
    game_events,
    naming_events,
    provenance,
    table_events,
    tournament_events,
)

EVENTS: dict[str, type[Event]] = {
    kind.topic: kind
    for module in _MODULES
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and hasattr(kind, "topic")
}
