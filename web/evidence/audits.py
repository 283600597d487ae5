"""The four audits: a game's dice and a tournament's, in all and by player."""

from adjudicator.evidence import dice
from adjudicator.evidence.audit import Audit, audit
from domain.game import Game
from domain.tournament import Tournament
from web.context import store


def audit_of(source: Game | Tournament) -> Audit:
    if isinstance(source, Game):
        return audit({source.title: dice.dice_of_game(source)})
    return audit({source.title: dice.dice_of_tournament(store(), source)})


def audit_by_player(source: Game | Tournament) -> Audit:
    if isinstance(source, Game):
        return audit(dice.dice_of_sides(source))
    return audit(dice.dice_of_entrants(store(), source))
