"""What any game's facts and findings must be like, so that they can be stored and `why` can follow them."""

import re

import msgspec


def assert_whole(steps, catalogue, is_subject):
    settled = set()
    for step in steps:
        for part in (*step.facts, *step.findings, *step.rolls):
            assert msgspec.convert(msgspec.to_builtins(part), type(part)) == part
            assert not re.search("None|XX", getattr(part, "text", "") + getattr(part, "message", "")), part
            assert set(getattr(part, "options", ())) <= set(catalogue.options), part
        assert all(is_subject(cause) for finding in step.findings for cause in finding.causes), step.findings
        for fact in step.facts:
            assert all(map(is_subject, (*fact.subjects(), *fact.causes))), fact
            assert all({cause, cause.split(":")[0] + ":"} & settled for cause in fact.causes), fact
            settled.update(fact.subjects())
