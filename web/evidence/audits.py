"""The four audits: a game's dice and a tournament's, in all and by player."""

from msgspec.structs import replace

from adjudicator.services import evidence as service
from adjudicator.services.evidence import Audit, audit
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.guard import Need, visitor


def audit_of(source: Game | Tournament) -> Audit:
    if isinstance(source, Game):
        return audit({source.title: service.dice_of_game(source)})
    tables = source.tables.items()
    readable = {place: table for place, table in tables if visitor().may(Need.READ, game_id=table.game)}
    return audit({source.title: service.dice_of_tournament(store(), replace(source, tables=readable))})


def audit_by_player(source: Game | Tournament) -> Audit:
    if isinstance(source, Game):
        return audit(service.dice_of_sides(source))
    return audit(service.dice_of_entrants(store(), source))
