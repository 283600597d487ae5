"""What an organiser fixes for a tournament. All of it is stored in events: add fields, and never rename one.

Points and figures are exact fractions written as text, such as "1/2".
"""

from enum import StrEnum

from msgspec import Struct


class System(StrEnum):
    """How a head-to-head tournament is paired."""

    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head-to-head"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn-berger"
    WINS = "wins"
    BUCHHOLZ_CUT_1 = "buchholz-cut-1"
    SCORE_DIFFERENCE = "score-difference"


USUAL_TIEBREAKS = (TieBreak.HEAD_TO_HEAD, TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.WINS)


class AtTime(StrEnum):
    """What becomes of a game that has no result when time is called."""

    BOTH_LOSE = "both-lose"
    SCORED = "scored"
    DRAW = "draw"
    JUDGED = "judged"


class Scoring(Struct, frozen=True):
    win: str = "1"
    draw: str = "1/2"
    loss: str = "0"
    bye: str = "1"


class Criterion(Struct, frozen=True):
    """A figure that ranks cooperative teams with the same results."""

    name: str
    most_first: bool = False


class Conditions(Struct, frozen=True):
    """What every game is played under. A round keeps those that held when it was paired."""

    # The profile: each option that is not left at its default.
    options: tuple[tuple[str, str], ...] = ()
    scenario: str = ""
    setup: str = ""
    # Zero is no limit, and no clock.
    turn_limit: int = 0
    minutes: int = 0
    at_time: AtTime = AtTime.BOTH_LOSE
    # The name of the box that every table plays with, and its set-up lines for cards and items.
    # Its tables are among the options.
    box: str = ""
    cards: str = ""


class Terms(Struct, frozen=True):
    title: str
    # Empty where only results are kept, as for a sheet.
    game: str = ""
    cooperative: bool = False
    system: System = System.SWISS
    # Zero leaves the number open.
    rounds: int = 0
    scoring: Scoring = Scoring()
    tiebreaks: tuple[TieBreak, ...] = USUAL_TIEBREAKS
    criteria: tuple[Criterion, ...] = ()
    conditions: Conditions = Conditions()
    # In a round robin: whoever leaves before half of their games is taken out of everybody's results.
    annuls_leavers: bool = False
    # Teams rank by objectives first, and speed ranks only wins. Tournaments of format 1 do without.
    ranks_progress: bool = False
