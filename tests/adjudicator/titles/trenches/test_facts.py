"""What every case's facts and findings must be like, so that they can be stored and `why` can follow them."""

import re

import pytest

from adjudicator.engine.notation.words import Words
from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET
from tests.adjudicator.titles.trenches.grounds import assert_sound, is_subject
from tests.cases import case_files, case_id

READABLE = [path for path in case_files("trenches") if "# refused" not in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", READABLE, ids=case_id)
def test_facts_are_whole_and_their_causes_came_before_them(path):
    report = check(path.read_text(encoding="utf-8"))
    final = report.timeline.position(report.timeline.last)
    assert_sound((report.setup, *report.steps))
    for expectation in report.expectations:
        words = Words(re.sub(r"^expect (not )?(unknown )?", "", expectation.text))
        if words.peek() not in ("legal", "unchecked", "doubtful", "illegal"):
            assert all(is_subject(final, one) for one in RULESET.statement(final, words).subjects(final))
