"""One way that a game goes: its steps, and the options that they were judged under."""

from typing import NamedTuple

from adjudicator.engine.choices import Duty
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from domain.game.timeline import Timeline


class Course(NamedTuple):
    timeline: Timeline
    options: Options

    def referee(self, number: int) -> Referee:
        """One who judges on from after this step."""
        return Referee(ruleset_of(self.timeline.game), self.options, self.timeline.position(number))

    def owed(self, number: int) -> list[Duty]:
        referee = self.referee(number)
        return list(referee.ruleset.owed(referee.position, referee.options))
