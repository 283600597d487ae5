"""Every case holds its own answers, and flags exactly the steps that it says it does."""

import re

import pytest

from adjudicator.titles.records import check
from tests.cases import case_files, case_id

EXPECT = re.compile(r"^[ \t]*expect (not )?", re.MULTILINE | re.IGNORECASE)
FLAG = re.compile(r"expect (illegal|doubtful)\b")


@pytest.mark.parametrize("path", case_files(), ids=case_id)
def test_case(path):
    text = path.read_text(encoding="utf-8")
    report = check(text)
    refused = {number for number, line in enumerate(text.splitlines(), 1) if "# refused" in line}
    assert {error.line for error in report.errors} == refused, report.errors
    if refused:
        return

    assert report.expectations
    assert [e for e in report.expectations if not e.holds] == []
    for number, step in enumerate(report.steps, 1):
        announced = any(FLAG.match(line) for line in report.margins.get(number, ()))
        assert step.verdict.flagged == announced, (report.lines[number - 1], step.findings)

    negated = check(EXPECT.sub(lambda match: "expect " if match[1] else "expect not ", text))
    assert [e for e in negated.expectations if e.holds] == []
