"""The API does what its description says, as schemathesis finds with seeded requests."""

import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi import checks

from adjudicator.services.disputes.raising import raise_dispute
from adjudicator.services.disputes.ruling import Order, rule
from adjudicator.services.games.exchange import import_record
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Decision, LetStand
from tests.adjudicator.services.evidence.events import played_event
from tests.web.access.helpers import RECORD, bearer
from tests.web_fixtures import token_for
from web.app import create_app

CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
    checks.unsupported_method,
]
REQUESTS_EACH = 4
# A query may spell a boolean as 1 or yes too, as it always could.
LENIENT = re.compile(r"request accepted.*in query - violates `type`", re.DOTALL)

schemathesis.serializer.alias("application/zip", "application/octet-stream")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The application, an owner's token, and a value for each part of a path that names something stored."""
    with Store(tmp_path_factory.mktemp("api")) as store:
        game = import_record(store, RECORD).game
        raise_dispute(store, game.id, "s2", Claim("Player 1", "Too far."), Stamp())
        rule(store, game.id, "d1", Order(Decision.REJECTED, "It is adjacent.", [LetStand()]), None, Stamp())
        event = played_event(store, players=4, rounds=1, steps=5)
        known = {"game_id": game.id, "tournament_id": event.id, "entrant_id": next(iter(event.entrants))}
        known |= {"game": "sabotage", "dispute_id": "d1", "ruling_id": "r1", "step_id": "s2"}
        known |= dict.fromkeys(("number", "round_number", "table_number", "revision"), 1)
        yield create_app(store), token_for(store, "owner"), known


def operations(description):
    for path, item in description["paths"].items():
        yield from ((f"{method} {path}", each) for method, each in item.items() if method != "parameters")


def test_every_operation_describes_its_answer_and_no_pattern_is_pythons_own(served):
    description = served[0].test_client().get("/api/openapi.json").json
    undescribed = [
        name
        for name, operation in operations(description)
        if not any(
            status == "204" or (status.startswith("2") and "content" in answer)
            for status, answer in operation["responses"].items()
        )
    ]
    assert undescribed == []
    patterns = re.findall(r'"pattern": "(?:[^"\\]|\\.)*"', json.dumps(description))
    assert [each for each in patterns if re.search(r"\\\\[AZz]|\(\?[Paiu]", each)] == []


def test_seeded_requests_get_the_answers_that_are_described(served):
    app, token, known = served
    api, faults = schemathesis.openapi.from_wsgi("/api/openapi.json", app), {}
    # Reads come first, and whatever removes something last.
    order = ("get", "post", "patch", "put", "delete")
    for operation in sorted(
        (each.ok() for each in api.get_all_operations()), key=lambda each: order.index(each.method)
    ):
        modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
        takes_input = bool(operation.body or list(operation.query))

        @seed(1)
        @settings(
            max_examples=REQUESTS_EACH if takes_input else 1,
            phases=[Phase.generate],
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(modes) if takes_input else modes[0])
        def ask(case):
            parts = case.path_parameters or {}
            parts.update({name: known[name] for name in parts if name in known})
            try:
                case.call_and_validate(headers=bearer(token) | {"Accept-Encoding": "identity"}, checks=CHECKS)
            except schemathesis.core.failures.FailureGroup as found:
                if said := [str(each) for each in found.exceptions if not LENIENT.search(str(each))]:
                    faults[case.operation.label] = said

        ask()
    assert not faults, json.dumps(faults, indent=1)
