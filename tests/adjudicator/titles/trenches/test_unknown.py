"""A line that needs a man's place is judged no surer than the record has that place."""

import pytest

from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET
from tests.adjudicator.titles.trenches.records import BOX, judged, referees
from tests.adjudicator.titles.trenches.test_facts import READABLE
from tests.cases import case_id

FIELD = (
    *("raider ra1 at A1 with chauchat trenchgun grenade", "raider ra2 loader at C9", "german de1 at H8"),
    *("german de2 at H9", "plane at K11", "ra1 primed", "dropped bag at L12", "turn 2"),
)
HEADERS = ["Scenario: photo", *(f"Option: {name} = {value}" for name, value in BOX.items())]


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        *(
            (f"ra1 {line}", lost)
            for line in ("fire de1 with chauchat roll 6", "fire de1 with trenchgun roll 6 ammo 5 damage 4")
            for lost in ("ra1", "de1")
        ),
        *(("ra1 fight de1 roll 5 vs 5", lost) for lost in ("ra1", "de1")),
        *(("ra2 reload ra1", lost) for lost in ("ra1", "ra2")),
        *((f"ra1 {line}", "ra1") for line in ("throw K5 roll 9", "photo", "take bag", "flee K5", "exit")),
        ("ra1 move K5", "ra1"),
        ("ra1 move ? K5", "ra1"),
    ],
)
def test_what_would_be_flagged_or_legal_where_he_was_last_is_unchecked(line, lost):
    step = judged(*FIELD, f"{lost} move ?", "turn 3", line, headers=HEADERS).steps[-1]
    assert step.verdict == "unchecked"
    (message,) = (finding.message for finding in step.findings if finding.rule == "step.unknown")
    assert message.startswith("If ")
    told = " ".join([message, *(effect.text for effect in step.effects)])
    assert not any(words in told for words in ("away", "from A1", "None", "it takes 2", "hits de2"))


@pytest.mark.parametrize("path", READABLE, ids=case_id)
def test_a_gap_before_each_step_makes_no_legal_step_a_mistake(path):
    report = check(text := path.read_text(encoding="utf-8"))
    lines = text.split("\n")
    for number in report.lines[1:]:
        lines[number - 1] = "gap\n" + lines[number - 1]
    gapped = check("\n".join(line for line in lines if not line.startswith("expect")))
    if not gapped.errors:
        steps = [gapped.steps[0], *gapped.steps[2::2]] if report.steps else []
        pairs = zip(report.steps, steps, strict=True)
        assert [now.text for was, now in pairs if now.verdict.flagged and not was.verdict.flagged] == []


@pytest.mark.parametrize("path", READABLE, ids=case_id)
def test_a_position_is_laid_out_again_as_it_was(path):
    timeline = check(path.read_text(encoding="utf-8")).timeline
    was = timeline.position(timeline.last)
    now = next(referees("\n".join(("Game: trenches", *RULESET.describe(was))))).position

    def seen(position):
        men = {
            m.name: (m.area, m.state, m.rank, [] if m.fallen else sorted(m.items))
            for m in position.everyone()
        }
        ground = {
            area: {item: pile.count for item, pile in piles.items()}
            for area, piles in position.dropped.items()
        }
        return men, ground, position.score, position.flare

    assert seen(now) == seen(was)
