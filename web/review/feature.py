from web.http.features import Feature
from web.review import api, comments, pages

FEATURE = Feature(
    "review",
    (pages.blueprint, comments.blueprint, api.blueprint, api.across_blueprint),
    slots=("game_head", "game_banner", "game_tools", "in_step"),
    assets={"css": "comments.css"},
    marks=comments.marks,
    offline=True,
)
