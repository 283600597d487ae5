"""Listing, finding, saving and discarding boxes and saved set-ups."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from adjudicator.engine.errors import NotFound, Refused
from adjudicator.engine.notation.spelling import fold
from adjudicator.services.boxes.box import Box
from adjudicator.services.boxes.drafts import Draft
from adjudicator.store import Store, conditions
from adjudicator.store.codec import Stamp
from adjudicator.store.projection import Projection
from adjudicator.titles import find_ruleset
from domain.box.aggregate import Profile, SavedSetup
from domain.box.events import ProfileDiscarded, ProfileSaved, SetupDiscarded, SetupSaved
from domain.core.events import Event

NAME_CHARACTERS = 80

Kept = TypeVar("Kept", Profile, SavedSetup)
# The ids of a visitor's links. None stands for the owner, who sees all.
Keepers = Collection[str] | None


class Listed(NamedTuple):
    id: str
    game: str
    name: str
    keeper: str


class Shelf(Generic[Kept]):
    def __init__(self, kind: type[Kept], noun: str, discarded: Callable[[], Event]) -> None:
        self.kind: type[Kept] = kind
        self.noun = noun
        self._discarded = discarded
        self.projection = Projection(
            f"{kind.kind}_list", kind, f"listed_{kind.kind}s", Listed, self._summarise, (("keeper",),)
        )

    def listed(self, store: Store, keepers: Keepers, game: str = "") -> list[Listed]:
        found = self.projection.select(store, conditions.among("keeper", keepers))
        return sorted((one for one in found if game in ("", one.game)), key=lambda one: fold(one.name))

    def get(self, store: Store, kept_id: str, keepers: Keepers = None) -> Kept:
        """Somebody else's answers as if it were missing."""
        kept = store.repository(self.kind).find(kept_id)
        if kept is None or kept.discarded or (keepers is not None and kept.keeper not in keepers):
            raise NotFound(f"You have no {self.noun} with the id “{kept_id[:60]}”.")
        return kept

    def namesake(self, store: Store, keepers: Keepers, game: str, name: str) -> str:
        """The id of the one of that name that these keep, or ""."""
        wanted = fold(self.read_name(name))
        return next((one.id for one in self.listed(store, keepers, game) if fold(one.name) == wanted), "")

    def save(self, store: Store, event: Event, stamp: Stamp, kept_id: str = "") -> Kept:
        repository = store.repository(self.kind)
        if kept_id:
            return repository.change(kept_id, lambda _: [event], stamp)
        return repository.create([event], stamp)

    def discard(self, store: Store, kept_id: str, stamp: Stamp) -> None:
        def decide(kept: Kept) -> Iterator[Event]:
            if not kept.discarded:
                yield self._discarded()

        store.repository(self.kind).change(kept_id, decide, stamp)

    def read_name(self, typed: str) -> str:
        name = " ".join(typed.split())
        if not name:
            raise Refused(f"Give the {self.noun} a name.")
        if len(name) > NAME_CHARACTERS:
            raise Refused(f"A {self.noun}'s name has at most {NAME_CHARACTERS} characters.")
        return name

    def _summarise(self, kept: Kept) -> list[Listed]:
        return [] if kept.discarded else [Listed(kept.id, kept.game, kept.name, kept.keeper)]


PROFILES = Shelf(Profile, "box", ProfileDiscarded)
SETUPS = Shelf(SavedSetup, "saved set-up", SetupDiscarded)


def save_profile(
    store: Store, game: str, name: str, given: Mapping[str, str], keeper: str, stamp: Stamp
) -> Profile:
    """A new box that holds only options."""
    return save_box(store, Box(find_ruleset(game).catalogue.game, name).with_options(given), keeper, stamp)


def save_box(store: Store, box: Box, keeper: str, stamp: Stamp) -> Profile:
    return PROFILES.save(store, _saving(box, keeper), stamp)


def change_box(store: Store, profile_id: str, change: Callable[[Box], Box], stamp: Stamp) -> Profile:
    """`change` is given the box as it is now, so two phones may fill in two parts of it at once."""

    def decide(profile: Profile) -> Iterator[Event]:
        if (changed := change(Box.of(profile))) != Box.of(profile):
            yield _saving(changed, profile.keeper)

    return store.repository(Profile).change(profile_id, decide, stamp)


def _saving(box: Box, keeper: str) -> ProfileSaved:
    return ProfileSaved(box.game, PROFILES.read_name(box.name), keeper, dict(box.given), box.lines)


def save_setup(
    store: Store, draft: Draft, name: str, keeper: str, stamp: Stamp, setup_id: str = ""
) -> SavedSetup:
    """Raises `UnreadableRecord` for a set-up with bad lines. With an id, it replaces that one.

    It keeps none of its box's cards, and the box's equipment only if it cannot be read without.
    """
    name = SETUPS.read_name(name)
    alone = replace(draft, box=None)
    if alone.report.errors and draft.box:
        alone = replace(draft, box=replace(draft.box, lines=tuple(draft.box.equipment.values())))
    given = alone.report.require_readable().given
    scenario = draft.ruleset.catalogue.read_scenario(draft.scenario)
    event = SetupSaved(draft.game, name, keeper, scenario, alone.report.setup.text, given)
    return SETUPS.save(store, event, stamp, setup_id)
