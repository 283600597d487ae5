from web.analysis import api
from web.analysis.pages import compare, what_if, why
from web.http.features import Feature

FEATURE = Feature(
    "analysis",
    (api.blueprint, compare.blueprint, what_if.blueprint, why.blueprint),
    slots=("game_banner", "game_tools", "in_step"),
    assets={"css": "analysis.css", "js": "analysis.js"},
    offline=True,
)
