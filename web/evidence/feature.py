from web.evidence.api import audit as audit_api
from web.evidence.api import verification as verification_api
from web.evidence.pages import audit, verification
from web.http.features import Feature

FEATURE = Feature(
    "evidence",
    (audit.blueprint, verification.blueprint, audit_api.blueprint, verification_api.blueprint),
    slots=("home", "game_tools"),
    assets={"css": "evidence.css"},
)
