"""V-Sabotage's scenes, all on one board."""

from pathlib import Path

import pytest

from adjudicator.titles.sabotage import RULESET
from tests.adjudicator.titles.sabotage.grounds import assert_sound, is_subject
from tests.adjudicator.titles.scenes import play, scenes

BOARD = """
terrain Fort
tile Keep small outdoor
tile Moat small outdoor
link Keep east Moat
terrain Works
tile Gate small outdoor
tile Yard small outdoor
tile Post small outdoor
tile Field medium outdoor
tile Plain large outdoor
tile Hall small indoor
tile Vault small indoor
tile Cell small indoor
link Gate east Yard
link Yard east Post
link Post east Field
link Field east Plain
link Yard south Hall door open
link Hall east Vault door locked
link Gate south Cell wall
weapon colt dice 1 silent
weapon sten dice 2
weapon mortar dice 3
"""


@pytest.mark.parametrize("lines", list(scenes(Path(__file__).parent / "scenes")))
def test_scene(lines):
    referee, steps = play(RULESET, BOARD, lines, is_subject)
    assert_sound(steps, referee.options)
