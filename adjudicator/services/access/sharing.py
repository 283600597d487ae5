"""Who may read a game or tournament, who made it, and which tournament a game belongs to."""

from collections.abc import Iterator, Sequence
from functools import cache

from adjudicator.engine.errors import Refused
from adjudicator.services.access.loading import change_access
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import examples
from domain.access.aggregate import Access, Link, Target, Visibility
from domain.access.events import Claimed, GamePlaced, VisibilitySet
from domain.core.events import Event


@cache
def example_targets() -> frozenset[Target]:
    return frozenset(Target.game(example.id) for example in examples())


def refuse_example(target: Target) -> None:
    if target in example_targets():
        raise Refused(
            "An example is public, and only the owner can change it. Make a game of your own from it."
        )


def set_visibility(store: Store, target: Target, visibility: Visibility | str, stamp: Stamp) -> None:
    refuse_example(target)
    if visibility not in list(Visibility):
        raise Refused(f"Choose who may read it: {', '.join(Visibility)}.")

    def decide(access: Access) -> Iterator[VisibilitySet]:
        if access.sharing_of(target).visibility != visibility:
            yield VisibilitySet(target, Visibility(visibility))

    change_access(store, decide, stamp)


def claim(store: Store, target: Target, link: Link) -> None:
    """Let a link organise what was just made through it."""

    def decide(access: Access) -> Iterator[Claimed]:
        if not access.sharing_of(target).maker and target not in example_targets():
            yield Claimed(target, link.id)

    change_access(store, decide, Stamp(link.name))


def placing_events(
    access: Access, game_id: str, tournament_id: str, entrants: Sequence[str]
) -> Iterator[Event]:
    """Makes the tournament's links and privacy hold for a game that these entrants play."""
    refuse_example(Target.game(game_id))
    before = access.sharing_of(Target.game(game_id))
    if before.tournament not in ("", tournament_id):
        raise Refused("That game already belongs to another tournament.")
    if (before.tournament, before.entrants) != (tournament_id, tuple(entrants)):
        yield GamePlaced(game_id, tournament_id, tuple(entrants))


def leaving_events(access: Access, game_id: str) -> Iterator[Event]:
    """A game that leaves a private tournament stays private."""
    target = Target.game(game_id)
    if access.sharing_of(target).tournament:
        yield GamePlaced(game_id)
        if access.visibility_of(target) is Visibility.PRIVATE:
            yield VisibilitySet(target, Visibility.PRIVATE)


def attach_game(
    store: Store, game_id: str, tournament_id: str, entrants: Sequence[str], stamp: Stamp
) -> None:
    change_access(store, lambda access: placing_events(access, game_id, tournament_id, entrants), stamp)


def detach_game(store: Store, game_id: str, stamp: Stamp) -> None:
    change_access(store, lambda access: leaving_events(access, game_id), stamp)
