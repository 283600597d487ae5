from web.games import api, pages
from web.http.features import Feature

FEATURE = Feature("games", (api.blueprint, pages.blueprint), slots=("game_banner", "game_tools"))
