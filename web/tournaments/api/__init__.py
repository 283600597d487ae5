"""The tournament API."""

from web.tournaments.api import rounds, tables
from web.tournaments.api.whole import blueprint

for part in (rounds, tables):
    blueprint.register_blueprint(part.blueprint)

__all__ = ["blueprint"]
