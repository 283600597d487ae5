from web.http.features import Feature
from web.tournaments import api, pages

FEATURE = Feature(
    "tournaments",
    (api.blueprint, pages.blueprint),
    slots=("home", "game_banner"),
    assets={"css": "tournaments.css", "js": "tournaments.js"},
)
