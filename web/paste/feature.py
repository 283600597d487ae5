from web.http.features import Feature
from web.paste import pages

FEATURE = Feature("paste", (pages.blueprint,))
