"""Which games a review across games counts: only those that the visitor may see."""

from collections.abc import Iterator

from adjudicator.analysis.review import Across
from adjudicator.services.review import every_listed, review_across
from adjudicator.titles.examples import examples as example_games
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.guard import Need, visitor


def of_a_search(search: str = "", game: str = "", examples: bool = False) -> Across:
    """A group is the games that a search of the list finds. The examples count only by themselves."""
    return review_across(store(), _listed(search, game, examples))


def of_a_tournament(tournament: Tournament) -> Across:
    readable = (each for each in reversed([*tournament.games]) if visitor().may(Need.READ, game_id=each))
    return review_across(store(), readable)


def _listed(search: str, game: str, examples: bool) -> Iterator[str]:
    example_ids, among = {example.id for example in example_games()}, visitor().visible_games()
    if examples:
        among = example_ids if among is None else example_ids & among
    listed = every_listed(store(), search=search, game=game, among=among)
    return (each.id for each in listed if not each.branch and examples == (each.id in example_ids))
