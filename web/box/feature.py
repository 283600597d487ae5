from web.box import api, pages
from web.http.features import Feature

FEATURE = Feature("box", (api.blueprint, pages.blueprint))
