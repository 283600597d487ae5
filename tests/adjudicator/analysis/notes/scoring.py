"""Scores drafts against the records that the notes describe.

    python -m tests.adjudicator.analysis.notes.scoring [FOLDER]

A folder holds NAME.txt and NAME.expected.txt, and may hold a table.txt that goes before both.
All are constructed and model-labelled. Never extend the grammar from the misses of fixtures/kept-notes.
"""

import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from adjudicator.analysis.notes import draft
from adjudicator.analysis.notes.drafting import dialect_of
from adjudicator.engine.notation.spelling import tokenise
from adjudicator.titles.records import check

FIXTURES = Path(__file__).parents[4] / "fixtures" / "notes"
# Their target may be written by name or by kind.
_TARGET_BY_KIND = {"sabotage": ("knife", "drive", "blow", "cut"), "trenches": ()}
_NO_ACTION = {"turn", "note", "gap", "seen", "finish", "end", "movement", "shooting"}


class Score(NamedTuple):
    actions: int
    missed: list
    invented: list
    # Real actions in the wrong turn. They count as missed too.
    misdated: list
    # The rules of the mistakes that were made, of those that only the draft has, and of those that it lacks.
    mistakes: list
    false_alarms: list
    overlooked: list


FAULTS = [field for field in Score._fields if field not in ("actions", "mistakes")]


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


def action(step, game, actors):
    """Who did what to which place or man, and its dice. None for a line that is no action."""
    words = [word for word in tokenise(step.text)[1] if word != "?"]
    if words[0] in _NO_ACTION or words in (["reinforcements"], ["enemies", "move"]):
        return None
    if words[1:2] == ["explode"]:
        # Its victims are a result, as a shot's are.
        words = words[:2]
    elif words[0] == "event" or len(words) < 2:
        words = words[:3] if "roll" in words else words[:2]
    elif step.actor not in actors and words[0] not in ("set", "arrive", "loot", "gas", "reinforcements"):
        # A record from memory need not name the enemy who fired, and tells his moves as sightings.
        if "move" in words:
            return None
        words = ["enemies", *words[words.index("shoot") :]] if "shoot" in words else words
    elif words[1:2] == ["move"]:
        words = [*words[:2], words[-1]] if "with" not in words else words
    elif words[1] in _TARGET_BY_KIND[game] or words[1:] == ["prime", "grenade"]:
        words = words[:2]
    dice = [word for word in words if word.isdecimal()]
    return " ".join([*(word for word in words[:3] if word not in dice), *dice])


def actions(record):
    report = check(record)
    report.require_readable()
    game = report.heading.game
    actors = dialect_of(game).actors(report.timeline.position(report.timeline.last))
    found = [(step.turn, told) for step in report.steps if (told := action(step, game, actors))]
    if game == "trenches":
        # One route may be written as several moves.
        pairs = pairwise([*found, (0, "")])
        found = [(turn, told) for (turn, told), after in pairs if not _goes_on(turn, told, *after)]
    return Counter(found)


def _goes_on(turn, told, next_turn, next_told):
    return turn == next_turn and told.split()[1] == "move" and told.split()[:2] == next_told.split()[:2]


def score(path):
    """A shot whose dice the draft leaves open is missed, but not invented."""
    records = expected_of(path), draft(text_of(path)).record
    wanted, drafted = map(actions, records)
    made, named = (Counter(mistake.rule for mistake in check(each).mistakes) for each in records)
    missed = list((wanted - drafted).elements())
    diceless = Counter((turn, re.sub(r"( \d+)+$", "", told)) for turn, told in missed)
    elsewhere, invented, misdated = Counter(told for _, told in missed), [], []
    for turn, told in (drafted - wanted - diceless).elements():
        elsewhere[told] -= 1
        (invented if elsewhere[told] < 0 else misdated).append((turn, told))
    mistakes = (list(each.elements()) for each in (made, named - made, made - named))
    return Score(wanted.total(), missed, invented, misdated, *mistakes)


if __name__ == "__main__":
    scores = {path: score(path) for path in samples(*map(Path, sys.argv[1:2]))}
    for path, each in scores.items():
        print(f"{path.stem}: {each.actions - len(each.missed)} of {each.actions}")
        for fault in FAULTS:
            print(*(f"  {fault} {line}\n" for line in getattr(each, fault)), sep="", end="")
    total = sum(each.actions for each in scores.values())
    missed, invented, misdated, made, false, overlooked = (
        sum(len(getattr(each, field)) for each in scores.values()) for field in Score._fields[1:]
    )
    share = f"{total - missed} of {total} actions drafted ({1 - missed / total:.0%})"
    print(f"{share}, {invented} invented, {misdated} in the wrong turn")
    print(f"{made - overlooked} of {made} mistakes named, and {false} that were none")
