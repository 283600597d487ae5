from web.disputes.api import corrections as corrections_api
from web.disputes.api import disputes as disputes_api
from web.disputes.api import rulings as rulings_api
from web.disputes.pages import corrections, disputes, precedents, rulings
from web.http.features import Feature

FEATURE = Feature(
    "disputes",
    (
        corrections.blueprint,
        disputes.blueprint,
        precedents.blueprint,
        rulings.blueprint,
        corrections_api.blueprint,
        disputes_api.blueprint,
        rulings_api.blueprint,
    ),
    slots=("home", "game_banner", "game_tools", "in_step"),
    assets={"css": "disputes.css"},
    marks=disputes.marks,
    offline=True,
)
