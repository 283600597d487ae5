"""Scores drafts against the records that the notes describe.

    python -m tests.adjudicator.analysis.notes.scoring [FOLDER]

A folder holds NAME.txt and NAME.expected.txt, and may hold a table.txt that goes before both.
All are constructed and model-labelled. Never extend the grammar from the misses of fixtures/kept-notes.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from adjudicator.analysis.notes import draft
from adjudicator.engine.notation.spelling import tokenise
from adjudicator.titles.records import check

FIXTURES = Path(__file__).parents[4] / "fixtures" / "notes"
_NO_ACTION = {"turn", "note", "gap", "seen", "finish", "end", "movement", "shooting"}


class Score(NamedTuple):
    actions: int
    missed: list
    invented: list


def samples(folder=FIXTURES):
    return [
        path.with_name(path.name.replace(".expected", "")) for path in sorted(folder.rglob("*.expected.txt"))
    ]


def text_of(path):
    table = path.with_name("table.txt")
    return (table.read_text("utf-8") if table.exists() else "") + path.read_text("utf-8")


def expected_of(path):
    text = text_of(path.with_suffix(".expected.txt"))
    return text if "log = memory" in text else f"Option: log = memory\n{text}"


def actions(record):
    """Each action as its turn, who did what to which place or man, and its dice."""
    report = check(record)
    report.require_readable()
    found = Counter()
    for step in report.steps:
        words = [word for word in tokenise(step.text)[1] if word != "?"]
        if words[0] in _NO_ACTION or words in (["reinforcements"], ["enemies", "move"]):
            continue
        if words[1:2] == ["move"]:
            words = [*words[:2], words[-1]] if "with" not in words else words
        elif words[1:2] == ["knife"]:
            words = words[:2]
        dice = [word for word in words if word.isdecimal()]
        found[step.turn, " ".join([*(word for word in words[:3] if word not in dice), *dice])] += 1
    return found


def score(path):
    wanted, drafted = actions(expected_of(path)), actions(draft(text_of(path)).record)
    return Score(wanted.total(), list((wanted - drafted).elements()), list((drafted - wanted).elements()))


if __name__ == "__main__":
    scores = {path: score(path) for path in samples(*map(Path, sys.argv[1:2]))}
    for path, (count, missed, invented) in scores.items():
        print(
            f"{path.stem}: {count - len(missed)} of {count}",
            *(f"\n  missed {each}" for each in missed),
            *(f"\n  invented {each}" for each in invented),
        )
    total, missed, invented = (
        sum(each)
        for each in zip(*((s.actions, len(s.missed), len(s.invented)) for s in scores.values()), strict=True)
    )
    print(f"{total - missed} of {total} actions drafted ({1 - missed / total:.0%}), {invented} invented")
