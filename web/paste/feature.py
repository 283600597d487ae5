from web.http.features import Feature
from web.paste import api, pages

FEATURE = Feature("paste", (api.blueprint, pages.blueprint))
