from web.access import api, pages
from web.http.features import Feature

FEATURE = Feature(
    "access", (api.blueprint, pages.blueprint), slots=("game_tools",), assets={"css": "access.css"}
)
