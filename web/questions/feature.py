from web.http.features import Feature
from web.questions.api import questions as questions_api
from web.questions.api import reach
from web.questions.api import rules as rules_api
from web.questions.pages import building, manual, questions, rules

FEATURE = Feature(
    "questions",
    tuple(each.blueprint for each in (questions, building, rules, manual, questions_api, rules_api, reach)),
    slots=("welcome", "home"),
    assets={"css": "box.css"},
)
