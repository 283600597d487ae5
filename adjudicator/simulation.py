"""Random legal play."""

from random import Random

from adjudicator import limits
from adjudicator.checking import Progress, judge_setup
from adjudicator.errors import Refused, UnreadableRecord
from adjudicator.options import Options
from adjudicator.referee import Referee
from adjudicator.ruleset import find_ruleset


def simulate(game: str, steps: int, seed: int, *, progress: Progress | None = None) -> str:
    """A record of at least `steps` steps. The same seed gives the same record."""
    if not 0 <= steps <= limits.STEPS:
        raise Refused(f"A record has 0 to {limits.STEPS:,} steps.")
    ruleset = find_ruleset(game)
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
