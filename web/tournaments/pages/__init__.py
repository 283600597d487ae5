"""The tournament pages."""

from web.tournaments.pages import in_game, judges, making, people, play, rounds
from web.tournaments.pages.viewing import blueprint

for part in (in_game, judges, making, people, play, rounds):
    blueprint.register_blueprint(part.blueprint)

__all__ = ["blueprint"]
