"""The First Time: its timetable, its score and its result."""

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step, still_open, wonder
from adjudicator.titles.trenches.knowledge import FALLEN, is_in, maybe, score_is_open
from adjudicator.titles.trenches.wording import STATES
from domain.core.facts import PHASE, RESULT, TURN, ResultReached
from domain.core.verdict import Authority
from domain.titles.trenches import subjects
from domain.titles.trenches.facts import AmericansDue, BowlClosed, NothingScored, PointsScored
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import ARRIVALS, SCORE, STRANGERS, state_of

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
    if position.scenario == FIRST_TIME and turn >= BOWL_TURN and position.back_in_bowl is None:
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
    position, rule = step.position, rules.FIRST_ARRIVALS
    once = step.options["first.bowl"] == "once"
    if not bowl_is_empty(position, step.options):
        if position.is_open(ARRIVALS):
            wonder(step, rule, "men whom the record lacks had emptied the bowl", f"{name} could not arrive")
    elif not once and any(is_in(position, m, FALLEN) for m in position.men.values() if m.nation == "french"):
        wonder(step, rule, "nobody had gone back into the bowl", f"{name} could not arrive")
    else:
        closed = f", and nobody has gone back into it since turn {BOWL_TURN}" * (position.turn >= BOWL_TURN)
        message = f"The bowl of {BOWL} French is empty{closed}, so {name} cannot arrive."
        reading = ("first.bowl",) if once and _refills(position) else ()
        given = once or not position.is_open(STRANGERS) or maybe("nobody had gone back into the bowl")
        step.flag(rule, message, given=given, options=reading, causes=(subjects.BOWL,))


def _americans(position: TrenchesPosition) -> int:
    return sum(man.nation == "american" for man in position.everyone())


def open_timetable(step: Step) -> None:
    if step.position.scenario == FIRST_TIME and step.position.turn == AMERICAN_TURN:
        step.keep(AmericansDue(max(0, WAVE - _americans(step.position))))


def forget_timetable(step: Step) -> None:
    """Those who were waiting may have come in a phase that the record leaves out."""
    if step.position.americans_due:
        step.keep(AmericansDue(0))


def is_timetabled(position: TrenchesPosition, nation: str) -> bool:
    """Whether it is the timetable that must allow such a man now, and not the roll."""
    return position.scenario == FIRST_TIME and (nation == "american" or is_second_wave(position))


def check_arrival(step: Step, name: str, nation: str) -> None:
    """Of a man of the timetable who is about to arrive."""
    position, rule = step.position, rules.FIRST_ARRIVALS
    if nation == "american":
        if position.turn < AMERICAN_TURN:
            step.flag(rule, f"No American arrives before turn {AMERICAN_TURN}.", causes=(TURN,))
        if (americans := _americans(position) + (name not in position.gone)) > WAVE:
            step.flag(rule, f"Only {WAVE} Americans come, and {name} makes {americans}.", causes=(TURN,))
    elif nation != "french":
        step.flag(rule, f"Turn {FRENCH_TURN} brings only French from the bowl.", causes=(TURN,))
    elif (french := position.arrivals.count("french") + 1) > WAVE:
        step.flag(
            rule, f"Turn {FRENCH_TURN} brings {WAVE} French, and {name} makes {french}.", causes=(TURN,)
        )


def due_now(position: TrenchesPosition, options: Options) -> dict[str, int]:
    """By nation, the men whom the timetable must still bring on in this phase."""
    if REINFORCEMENTS not in position.recorded or not has_timetable(position) or position.is_open(ARRIVALS):
        return {}
    room = len(free_blue(position))
    due = {
        "french": min(french_due(position), room, left_in_bowl(position, options)),
        "american": min(position.americans_due, room),
    }
    return {nation: men for nation, men in due.items() if men > 0}


def check_timetable(step: Step) -> None:
    for nation, missing in due_now(step.position, step.options).items():
        men = counted(missing, f"more {nation.title()} soldier")
        step.omit(rules.FIRST_ARRIVALS, f"{men} should have arrived: there were free blue areas.", "", PHASE)


def close_timetable(step: Step) -> None:
    position = step.position
    if REINFORCEMENTS not in position.recorded:
        forget_timetable(step)
    elif position.americans_due and (room := len(free_blue(position))):
        step.keep(AmericansDue(max(0, position.americans_due - room)))


def score_exit(step: Step, man: Man) -> None:
    _score(step, man, PointsScored(_EXIT_POINTS, "exit", man.name), f"{man.name} has left the map")


def score_casualty(step: Step, man: Man, by: str) -> None:
    who = f"{man.name}, {'an' if man.rank == 'officer' else 'a'} {man.rank}," if man.rank else man.name
    fell = f"{who} is {STATES[man.fate]}"
    if man.side == "attacker":
        if man.rank and man.fate == "dead":
            _score(step, man, PointsScored(-1, "loss", man.name), fell)
    elif not by and step.position.is_open(SCORE):
        return
    elif not by and step.options.from_memory:
        message = f"Nobody is credited with {man.name}, so the score is open. Add `by` and a name."
        step.unchecked(rules.FIRST_CREDIT, message)
        step.blur([SCORE], UNKNOWN_STEP)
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
        _add(step, scored, reason, causes)


def _add(step: Step, scored: PointsScored, reason: str, causes: tuple[str, ...]) -> None:
    position = step.position
    total = "" if position.is_open(SCORE) else f" The score is {position.score + scored.points}."
    with still_open(step, SCORE):
        step.derive(scored, rules.FIRST_SCORE, f"{scored.points:+}: {reason}.{total}", causes)


def withdraw_points(step: Step, man: Man) -> None:
    """The table has undone the fate for which he was counted."""
    stands = {"exit": man.fate == "exited", "casualty": man.fallen, "loss": man.fate == "dead"}
    for line in tuple(step.position.sheet):
        if line.man == man.name and not stands[line.reason]:
            withdrawn = PointsScored(-line.points, line.reason, man.name, withdrawn=True)
            _add(step, withdrawn, f"{man.name} is {STATES[man.state]} after all", _causes(step, man))


def _causes(step: Step, man: Man) -> tuple[str, ...]:
    return (state_of(man.name), SCORE) if step.position.sheet else (state_of(man.name),)


def decide(step: Step) -> None:
    if score_is_open(step.position):
        step.unchecked(
            UNKNOWN_STEP, "The record leaves the score open, and so the result. Give it with `seen score`."
        )
        step.blur([RESULT], UNKNOWN_STEP)
        return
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
