"""What every case's facts and findings must be like, so that they can be stored and `why` can follow them."""

import re

import msgspec
import pytest

from adjudicator.engine.notation.words import Words
from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET
from domain.titles.trenches import facts, subjects
from domain.titles.trenches.position import MARKERS
from tests.cases import case_files, case_id

READABLE = [path for path in case_files("trenches") if "# refused" not in path.read_text(encoding="utf-8")]
OF_THE_GAME = {"turn", "phase", "result", "score", "flare", "event", "bowl", "conduct"}
OF_THE_GAME |= {subjects.REINFORCEMENT_ROLL, subjects.ARRIVALS, subjects.STRANGERS}
OF_A_MAN = (subjects.place_of, subjects.state_of, subjects.action_of, subjects.deed_of, subjects.hits_on)
# These always follow from something, unless the table has stated them.
CAUSED = (
    *(
        facts.ShotFired,
        facts.HitTaken,
        facts.ShotMissed,
        facts.ManUnharmed,
        facts.ItemsDropped,
        facts.ItemLost,
    ),
    *(facts.WeaponFailed, facts.WeaponHeldOut, facts.GasDrifted, facts.GrenadeRemoved, facts.PointsScored),
)
STATED = ("", "record.setup", "step.set", "step.seen")


def is_subject(position, subject):
    family, _, rest = subject.partition(":")
    if subject in OF_THE_GAME or family == "card":
        return True
    if family in (*MARKERS, "grenade", "dropped"):
        return not rest or position.is_area(rest.split(":")[0])
    name = rest.split(":")[0]
    his = (*(about(name) for about in OF_A_MAN), subjects.last_hit_on(name), *subjects.kit_of(name))
    return subject in his and name in RULESET.pieces(position) if rest else subject.endswith(":")


@pytest.mark.parametrize("path", READABLE, ids=case_id)
def test_facts_are_whole_and_their_causes_came_before_them(path):
    report = check(path.read_text(encoding="utf-8"))
    final, settled = report.timeline.position(report.timeline.last), set()
    for step in (report.setup, *report.steps):
        for part in (*step.facts, *step.findings, *step.rolls):
            assert msgspec.convert(msgspec.to_builtins(part), type(part)) == part
            assert not re.search("None|XX", getattr(part, "text", "") + getattr(part, "message", ""))
        assert all(is_subject(final, cause) for finding in step.findings for cause in finding.causes)
        for fact in step.facts:
            assert all(is_subject(final, subject) for subject in (*fact.subjects(), *fact.causes)), fact
            assert all(cause in settled or cause.split(":")[0] + ":" in settled for cause in fact.causes), (
                fact
            )
            assert fact.causes or fact.rule in STATED or not isinstance(fact, CAUSED), fact
            assert set(fact.options) <= set(RULESET.catalogue.options)
            settled.update(fact.subjects())
    for expectation in report.expectations:
        words = Words(re.sub(r"^expect (not )?(unknown )?", "", expectation.text))
        if words.peek() not in ("legal", "unchecked", "doubtful", "illegal"):
            assert all(is_subject(final, one) for one in RULESET.statement(final, words).subjects(final))
