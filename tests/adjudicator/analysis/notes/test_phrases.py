import pytest

from adjudicator.analysis.notes import draft
from adjudicator.titles.records import check
from tests.adjudicator.analysis.notes.scoring import FIXTURES


def phrases():
    for line in (FIXTURES / "phrases.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            table, _, opening = line[2:].partition(": ")
            front = (
                (FIXTURES / table / "table.txt").read_text("utf-8") + "turn 1\n" + opening.replace("; ", "\n")
            )
        elif line and not line.startswith("#"):
            notes, _, lines = line.rpartition(" =>")
            yield front, notes, lines.strip()


def drafted(front, notes):
    steps = [step.text for step in check(draft(f"{front}\n{notes}\n").record).steps]
    return "; ".join(
        text for text in steps[steps.index("turn 2") + 1 :] if not text.startswith(("note ", "gap"))
    )


@pytest.mark.parametrize(
    ("front", "notes", "lines"), list(phrases()), ids=[notes for _, notes, _ in phrases()]
)
def test_a_phrase_gives_its_actions_and_no_others(front, notes, lines):
    assert drafted(front, notes) == lines


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        ("Off. > Gate\nScout > Yard\nOff. > Road", "Officer move Gate; Scout move Yard; Officer move Road"),
        ("Scout > Yard\nCpt. > Gate", "Scout move Yard"),
    ],
)
def test_a_name_cut_short_is_never_taken_for_the_last_subject(notes, lines):
    table = (FIXTURES / "factory" / "table.txt").read_text("utf-8")
    front = f"{table}commando Officer at Yard\nturn 1\nScout move Road\nturn 2"
    assert drafted(front, notes) == lines
