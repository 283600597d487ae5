"""Short scenes on one board, which say more of a step than a record's `expect` can.

A scene is a `#` title and a record's lines, parted by `;` or line ends. These speak of the line before them:

    finding RULE [AUTHORITY] [OPTION…] [from CAUSE…]           every finding must be announced
    effect RULE AUTHORITY [OPTION…] [on SUBJECT…] [from CAUSE…]    `stated` if no rule derives it
    no effect RULE
    says WORDS                                                 in a finding or an effect
    needs N…                                                   for each roll; ? where it is open
    unheld RULE…
    refused WORDS                                              the line is unreadable, for this reason
"""

import re

import pytest

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.unknown import Unknown

REMARKS = ("finding ", "effect ", "no effect ", "says ", "needs ", "unheld", "refused ", "expect ")
# That a scene is a fragment, or that a line is a gap, goes without saying.
UNSAID = {"turn.unrecorded", "step.set"}
GAPS = ("gap", "reinforcements ?", "enemies move ?")


def scenes(folder):
    for path in sorted(folder.glob("*.txt")):
        for scene in re.split(r"^# ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            title, *lines = filter(None, re.split(r"; |\n", scene))
            yield pytest.param(lines, id=f"{path.stem}: {title}")


def play(ruleset, board, lines, is_subject):
    """Check each remark. Gives the referee, and the steps from the set-up on."""
    start = next(at for at, line in enumerate(lines) if line.startswith("turn "))
    headers = [line for line in lines[:start] if line.startswith(("Option: ", "Scenario: "))]
    options = dict(line.removeprefix("Option: ").split(" = ") for line in headers if " = " in line)
    scenario = "".join(line.removeprefix("Scenario: ") for line in headers if " = " not in line)
    referee = Referee(ruleset, Options(ruleset.catalogue, options))
    setup, errors = judge_setup(referee, board + "\n".join(lines[len(headers) : start]), scenario)
    assert errors == [], errors
    steps = [setup]
    for line, remarks in with_remarks(lines[start:]):
        if remarks and remarks[0].startswith("refused "):
            with pytest.raises(Unreadable, match=remarks.pop(0).removeprefix("refused ")):
                referee.judge(line)
        else:
            steps.append(referee.judge(line))
            announced = {remark.split()[1] for remark in remarks if remark.startswith("finding ")}
            unsaid = UNSAID | {"step.unknown"} if line in GAPS else UNSAID
            found = {finding.rule for finding in steps[-1].findings}
            assert found - unsaid == announced - unsaid, (line, steps[-1].findings)
        for remark in remarks:
            step = steps[-1]
            assert holds(remark, step, referee, is_subject), (line, remark, step.findings, step.facts)
    return referee, steps


def with_remarks(lines):
    played = []
    for line in lines:
        if line.startswith(REMARKS):
            played[-1][1].append(line)
        else:
            played.append((line, []))
    return played


def holds(remark, step, referee, is_subject):
    word, _, rest = remark.partition(" ")
    if word == "expect":
        return is_so(rest, referee, is_subject)
    if word == "says":
        return any(rest in text for text in [f.message for f in step.findings] + [f.text for f in step.facts])
    if word == "needs":
        return [str(roll.needed or "?") for roll in step.rolls] == rest.split()
    if word == "unheld":
        return set(step.unheld) == set(rest.split())
    if word == "no":
        return rest.split()[1] not in [fact.rule for fact in step.effects]
    return any(is_described(part, rest) for part in (step.findings if word == "finding" else step.facts))


def is_described(part, description):
    description, _, causes = description.partition(" from ")
    description, _, subjects = description.partition(" on ")
    rule, authority, *options = description.split() if " " in description else (description, "none")
    return (
        (part.rule, part.authority.value if part.authority else "stated") == (rule, authority)
        and set(part.options) == set(options)
        and (not causes or set(part.causes) == set(causes.split()) - {"nothing"})
        and (not subjects or set(part.subjects()) == set(subjects.split()))
    )


def is_so(claim, referee, is_subject):
    position = referee.position
    statement, true = referee.claim(Words(claim.removeprefix("unknown ")))
    assert all(is_subject(position, subject) for subject in statement.subjects(position))
    if claim.startswith("unknown "):
        return isinstance(statement.truth(position), Unknown)
    return statement.truth(position) is true and (position.unknown or statement.holds(position) == true)
