"""Each game's catalogue, as pages and routes ask for it."""

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import NotFound
from adjudicator.titles import ruleset_of
from domain.titles import GAMES


def catalogue_of(game: str) -> Catalogue:
    if game not in GAMES:
        raise NotFound(f"We have no rules for a game called “{game[:60]}”.")
    return ruleset_of(game).catalogue


def catalogues() -> dict[str, Catalogue]:
    return {game: catalogue_of(game) for game in GAMES}


def says_of(game: str, rule: str) -> str:
    """Empty for a rule that the catalogue no longer has."""
    found = catalogues()[game].rules.get(rule) if game in GAMES else None
    return found.says if found else ""
