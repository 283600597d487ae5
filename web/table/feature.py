from web.http.features import Feature
from web.table import api, pages

FEATURE = Feature(
    "table",
    (api.blueprint, pages.blueprint),
    slots=("game_banner", "game_tools", "in_step"),
    assets={"css": "in-replay.css"},
    marks=pages.marks,
    offline=True,
)
