from web.http.features import Feature
from web.replay import offline_page, pages

FEATURE = Feature("replay", (offline_page.blueprint, pages.blueprint))
