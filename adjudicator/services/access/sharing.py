"""Who may read a game or tournament, who made it, and which tournament a game belongs to."""

from collections.abc import Iterator, Sequence
from functools import cache

from adjudicator.engine.errors import Refused
from adjudicator.services.access.loading import access_of, change_access
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft, draft
from adjudicator.titles.examples import examples
from domain.access.aggregate import Access, Link, Target, Visibility
from domain.access.events import Claimed, GamePlaced, VisibilitySet
from domain.core.events import Aggregate, Event
from domain.game.aggregate import Game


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


def inherited_privacy(store: Store, source: Target, new: Aggregate, stamp: Stamp) -> list[Draft[Access]]:
    """To be stored with a game that copies from another, so that it is private if that one is."""
    access = access_of(store)
    if not isinstance(new, Game) or access.visibility_of(source) is not Visibility.PRIVATE:
        return []
    return [draft(access, [VisibilitySet(Target.game(new.id), Visibility.PRIVATE)], Stamp(stamp.author))]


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
