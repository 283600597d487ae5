"""Who a visitor is in a tournament, and which games they may bring to it."""

from dataclasses import replace

from adjudicator.engine.errors import Refused
from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import Place, entrant_named, get_tournament, table_at
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Role, Target
from domain.tournament.aggregate import Entrant, Tournament
from web.http.context import store
from web.http.guard import Need, require, stamp, visitor


def own_entrants(tournament: Tournament) -> list[Entrant]:
    """Those whose player's links the visitor holds, the one opened last first. Two may share a phone."""
    target = Target.tournament(tournament.id)
    names = (link.name for link in visitor().links if link.target == target and link.role is Role.PLAYER)
    return list(dict.fromkeys(filter(None, (entrant_named(tournament, name) for name in names))))


def as_player_at(tournament_id: str, place: Place, entrant_id: str = "") -> tuple[str, Stamp]:
    """The visitor's own entrant at a table, and a stamp in that name. Nobody else speaks for a player."""
    tournament = get_tournament(store(), tournament_id)
    seated = table_at(tournament, place).entrants
    for entrant in own_entrants(tournament):
        if entrant.id in seated and entrant_id in ("", entrant.id):
            return entrant.id, replace(stamp(), author=entrant.name, judge=False)
    raise Refused("Only those who play at this table can do that, each through their own link.")


def to_withdraw(tournament_id: str, entrant_id: str, *, withdrawn: bool) -> Stamp:
    """Players may withdraw themselves. All else about an entrant is the organiser's."""
    own = {each.id: each.name for each in own_entrants(get_tournament(store(), tournament_id))}
    if withdrawn and entrant_id in own:
        return replace(stamp(), author=own[entrant_id])
    require(Need.ORGANISE, tournament_id=tournament_id)
    return stamp()


def link_typed(tournament_id: str, place: Place, *, game: str, record: str, first: str) -> None:
    """Link the pasted record, or else the stored game with this address or id."""
    if record.strip():
        service.link_record(store(), tournament_id, place, record, stamp(), first=first)
    else:
        service.link_game(store(), tournament_id, place, _game_to_link(game), stamp(), first=first)


def _game_to_link(typed: str) -> str:
    """The id in a game's address. Linking hands the game over, so the visitor must have a say in it."""
    game_id = typed.strip().rpartition("/games/")[2].split("/")[0].split("?")[0]
    if not game_id:
        raise Refused("Give the game's address, or paste its record.")
    require(Need.ORGANISE, game_id=game_id)
    return game_id
