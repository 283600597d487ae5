"""The First Time: its timetable, its score and its result."""

from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.wording import STATES
from domain.core.facts import ResultReached
from domain.core.verdict import Authority
from domain.titles.trenches.facts import AmericansDue, BowlClosed, NothingScored, PointsScored
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import SCORE, state_of

WAVE = 10
BOWL = 20
FRENCH_TURN, BOWL_TURN, AMERICAN_TURN = 2, 6, 7
_EXIT_POINTS = 2
WIN, DRAW = 14, 12


def free_blue(position: TrenchesPosition) -> list[str]:
    taken = {man.area for man in position.men.values()}
    return [area for area in position.areas("blue") if area not in taken]


def is_second_wave(position: TrenchesPosition) -> bool:
    return position.scenario == FIRST_TIME and position.turn == FRENCH_TURN


def has_timetable(position: TrenchesPosition) -> bool:
    """Whether men are due in this turn whom no roll brings."""
    return is_second_wave(position) or position.americans_due > 0


def french_due(position: TrenchesPosition) -> int:
    return max(0, WAVE - position.arrivals.count("french")) if is_second_wave(position) else 0


def close_bowl(step: Step, turn: int) -> None:
    position = step.position
    if turn >= BOWL_TURN and position.back_in_bowl is None:
        step.keep(BowlClosed(tuple(_refills(position))))


def _refills(position: TrenchesPosition) -> list[str]:
    early = position.back_in_bowl
    fallen = (man.name for man in position.gone.values() if man.nation == "french" and man.fallen)
    return [name for name in fallen if early is None or name in early]


def refills(position: TrenchesPosition, options: Options) -> list[str]:
    """The fallen whose counters have gone back into the bowl."""
    return (
        _refills(position) if position.scenario == FIRST_TIME and options["first.bowl"] == "refilled" else []
    )


def left_in_bowl(position: TrenchesPosition, options: Options) -> int:
    """At most: a record that starts late may not name everybody who has come."""
    return BOWL - sum(man.nation == "french" for man in position.everyone()) + len(refills(position, options))


def bowl_is_empty(position: TrenchesPosition, options: Options) -> bool:
    return position.scenario == FIRST_TIME and left_in_bowl(position, options) <= 0


def check_bowl(step: Step, name: str) -> None:
    """Of a Frenchman who is about to arrive."""
    position = step.position
    if bowl_is_empty(position, step.options):
        closed = f", and nobody has gone back into it since turn {BOWL_TURN}" * (position.turn >= BOWL_TURN)
        message = f"The bowl of {BOWL} French is empty{closed}, so {name} cannot arrive."
        reading = ("first.bowl",) if step.options["first.bowl"] == "once" and _refills(position) else ()
        step.flag(rules.FIRST_ARRIVALS, message, options=reading)


def _americans(position: TrenchesPosition) -> int:
    return sum(man.nation == "american" for man in position.everyone())


def open_timetable(step: Step) -> None:
    if step.position.turn == AMERICAN_TURN:
        step.keep(AmericansDue(max(0, WAVE - _americans(step.position))))


def forget_timetable(step: Step) -> None:
    """Those who were waiting may have come in a phase that the record leaves out."""
    if step.position.americans_due:
        step.keep(AmericansDue(0))


def arrives_by_timetable(step: Step, man: Man) -> bool:
    """Judge a man who has just arrived. False if it is the roll that must allow him."""
    position, rule = step.position, rules.FIRST_ARRIVALS
    if man.nation == "american":
        if position.turn < AMERICAN_TURN:
            step.flag(rule, f"No American arrives before turn {AMERICAN_TURN}.")
        if (americans := _americans(position)) > WAVE:
            step.flag(rule, f"Only {WAVE} Americans come, and {man.name} makes {americans}.")
        if position.americans_due:
            step.keep(AmericansDue(position.americans_due - 1))
        return True
    if not is_second_wave(position):
        return False
    if man.nation != "french":
        step.flag(rule, f"Turn {FRENCH_TURN} brings only French from the bowl.")
    elif (french := position.arrivals.count("french")) > WAVE:
        step.flag(rule, f"Turn {FRENCH_TURN} brings {WAVE} French, and {man.name} makes {french}.")
    return True


def close_timetable(step: Step) -> None:
    position = step.position
    if REINFORCEMENTS not in position.recorded:
        forget_timetable(step)
        return
    room = len(free_blue(position))
    for nation, due in (("French", french_due(position)), ("American", position.americans_due)):
        if missing := min(due, room):
            men = counted(missing, f"more {nation} soldier")
            step.flag(rules.FIRST_ARRIVALS, f"{men} should have arrived: there were free blue areas.")
    if room and position.americans_due:
        step.keep(AmericansDue(max(0, position.americans_due - room)))


def score_exit(step: Step, man: Man) -> None:
    _score(step, man, PointsScored(_EXIT_POINTS, "exit", man.name), f"{man.name} has left the map")


def score_casualty(step: Step, man: Man, by: str) -> None:
    who = f"{man.name}, {'an' if man.rank == 'officer' else 'a'} {man.rank}," if man.rank else man.name
    fell = f"{who} is {STATES[man.fate]}"
    if man.side == "attacker":
        if man.rank and man.fate == "dead":
            _score(step, man, PointsScored(-1, "loss", man.name), fell)
    elif not by:
        message = f"Nobody is credited with {man.name}, so he scores nothing. Add `by` and a name."
        step.unchecked(rules.FIRST_CREDIT, message)
    elif (nation := step.position.man(by).nation) == "german":
        text = f"{man.name} scores nothing: he fell to {by}, of his own side."
        step.derive(NothingScored(), rules.FIRST_SCORE, text, _causes(step, man))
    else:
        points = (2 if nation == "american" else 1) + bool(man.rank)
        credit = f"{fell}, to the credit of {by}, {'an American' if nation == 'american' else 'a Frenchman'}"
        _score(step, man, PointsScored(points, "casualty", man.name, by), credit)


def _score(step: Step, man: Man, scored: PointsScored, reason: str) -> None:
    position, causes = step.position, _causes(step, man)
    if any(line.man == man.name and line.reason == scored.reason for line in position.sheet):
        text = f"{man.name} has already been counted."
        step.derive(NothingScored(), rules.FIRST_SCORE, text, causes, clause=Authority.ASSUMED)
    else:
        text = f"{scored.points:+}: {reason}. The score is {position.score + scored.points}."
        step.derive(scored, rules.FIRST_SCORE, text, causes)


def withdraw_points(step: Step, man: Man) -> None:
    """The table has undone the fate for which he was counted."""
    stands = {"exit": man.fate == "exited", "casualty": man.fallen, "loss": man.fate == "dead"}
    for line in tuple(step.position.sheet):
        if line.man == man.name and not stands[line.reason]:
            score = step.position.score - line.points
            text = f"{-line.points:+}: {man.name} is {STATES[man.state]} after all. The score is {score}."
            withdrawn = PointsScored(-line.points, line.reason, man.name, withdrawn=True)
            step.derive(withdrawn, rules.FIRST_SCORE, text, _causes(step, man))


def _causes(step: Step, man: Man) -> tuple[str, ...]:
    return (state_of(man.name), SCORE) if step.position.sheet else (state_of(man.name),)


def decide(step: Step) -> None:
    score, clause = step.position.score, None
    if score >= WIN:
        result, text = "attacker", f"The attacker wins with {score} points: it takes {WIN}."
    elif score >= DRAW:
        result, text = "draw", f"It is a draw: the attacker has {score} points, and a win takes {WIN}."
    else:
        points, clause = counted(score, "point"), Authority.ASSUMED
        result, text = "defender", f"The defender wins: the attacker has {points}, and a draw takes {DRAW}."
    causes = (SCORE,) if step.position.sheet else ()
    step.derive(ResultReached(result), rules.FIRST_RESULT, text, causes, clause=clause)
