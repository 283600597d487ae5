"""The four audits: a game's dice and a tournament's, in all and by player."""

from adjudicator.services import evidence as service
from adjudicator.services.evidence import Audit, audit
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from web.http.context import store


def audit_of(source: Game | Tournament) -> Audit:
    if isinstance(source, Game):
        return audit({source.title: service.dice_of_game(source)})
    return audit({source.title: service.dice_of_tournament(store(), source)})


def audit_by_player(source: Game | Tournament) -> Audit:
    if isinstance(source, Game):
        return audit(service.dice_of_sides(source))
    return audit(service.dice_of_entrants(store(), source))
