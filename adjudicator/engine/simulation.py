"""Random legal play."""

from random import Random
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress, judge_setup
from adjudicator.engine.errors import Refused, UnreadableRecord
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Ruleset


def random_record(ruleset: Ruleset[Any], steps: int, seed: int, progress: Progress | None = None) -> str:
    if not 0 <= steps <= limits.STEPS:
        raise Refused(f"A record has 0 to {limits.STEPS:,} steps.")
    chance = Random(seed)
    referee = Referee(ruleset, Options(ruleset.catalogue))
    setup, errors = judge_setup(referee, "\n".join(ruleset.opening(chance)), "")
    if errors:
        raise UnreadableRecord(errors)
    lines: list[str] = []
    while len(lines) < steps:
        # Listed first, because judging moves the position on.
        for line in list(ruleset.improvise(referee.position, referee.options, chance)):
            lines.append(referee.judge(line).text)
        if progress:
            progress(len(lines), steps)
    heading = [f"Game: {ruleset.catalogue.game}", f"Title: Simulated game, seed {seed}"]
    return "\n".join([*heading, "", setup.text, "", *lines[: limits.STEPS], ""])
