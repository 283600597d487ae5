"""The tournament pages."""

from web.routes.tournaments import hooks, judges, making, people, play, rounds
from web.routes.tournaments.viewing import blueprint

for part in (hooks, judges, making, people, play, rounds):
    blueprint.register_blueprint(part.blueprint)

__all__ = ["blueprint"]
