from web.box import api, entry_pages, game_pages, pages
from web.http.features import Feature

FEATURE = Feature(
    "box",
    (api.blueprint, pages.blueprint, entry_pages.blueprint, game_pages.blueprint),
    slots=("home", "game_tools", "card_form"),
)
