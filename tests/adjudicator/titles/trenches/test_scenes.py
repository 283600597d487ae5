"""The Trench Cleaners' scenes, all on one map. One that begins after turn 1 needs no scenario's set-up."""

from pathlib import Path

import pytest

from adjudicator.titles.trenches import RULESET
from tests.adjudicator.titles.scenes import play, scenes
from tests.adjudicator.titles.trenches.grounds import assert_sound, is_subject
from tests.adjudicator.titles.trenches.records import MAP


@pytest.mark.parametrize("lines", list(scenes(Path(__file__).parent / "scenes")))
def test_scene(lines):
    _, steps = play(RULESET, f"{MAP}\n", lines, is_subject)
    assert_sound(steps)
