"""The tournament API."""

from web.routes.api_tournaments import rounds, tables
from web.routes.api_tournaments.whole import blueprint

for part in (rounds, tables):
    blueprint.register_blueprint(part.blueprint)

__all__ = ["blueprint"]
