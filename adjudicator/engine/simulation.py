"""Random legal play."""

from random import Random
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress, judge_record
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.record import Line, Record
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Ruleset


def random_record(
    ruleset: Ruleset[Any], steps: int, seed: int, box: Record, progress: Progress | None
) -> str:
    if not 0 <= steps <= limits.STEPS:
        raise Refused(f"A record has 0 to {limits.STEPS:,} steps.")
    chance = Random(seed)
    opening = [Line(0, line) for line in ruleset.opening(chance)]
    start = judge_record(ruleset, Record(setup=opening), None, None, box)
    options = start.require_readable()
    referee = Referee(ruleset, options, start.timeline.position(0))
    lines: list[str] = []
    while len(lines) < steps:
        # Listed first, because judging moves the position on.
        for line in list(ruleset.improvise(referee.position, referee.options, chance)):
            lines.append(referee.judge(line).text)
        if progress:
            progress(len(lines), steps)
    heading = [f"Game: {ruleset.catalogue.game}", f"Title: Simulated game, seed {seed}"]
    heading += (f"Option: {name} = {value}" for name, value in options.given.items())
    return "\n".join([*heading, "", start.setup.text, "", *lines[: limits.STEPS], ""])
