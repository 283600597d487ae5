from web.http.features import Feature
from web.questions.api import questions as questions_api
from web.questions.api import rules as rules_api
from web.questions.pages import manual, questions, rules

FEATURE = Feature(
    "questions",
    (questions.blueprint, rules.blueprint, manual.blueprint, questions_api.blueprint, rules_api.blueprint),
    slots=("home",),
)
