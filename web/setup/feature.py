from web.http.features import Feature
from web.setup import api, pages

FEATURE = Feature(
    "setup", (api.blueprint, pages.blueprint), slots=("home", "game_tools"), assets={"css": "setup.css"}
)
