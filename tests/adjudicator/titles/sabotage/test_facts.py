"""Every case's facts are whole, fit the position and name their causes."""

import pytest

from adjudicator.titles.records import check
from tests.adjudicator.titles.sabotage.grounds import assert_sound
from tests.cases import case_files, case_id

READABLE = [path for path in case_files("sabotage") if "# refused" not in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", READABLE, ids=case_id)
def test_facts_are_sound(path):
    report = check(path.read_text(encoding="utf-8"))
    assert_sound((report.setup, *report.steps), report.options)
