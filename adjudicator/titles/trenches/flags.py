"""Ways of reporting that several of this game's rules share."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN, UNKNOWN_STEP
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.unknown import Truth
from adjudicator.titles.trenches.knowledge import maybe
from domain.core.verdict import Authority
from domain.titles.trenches.position import TrenchesPosition

Step = Judging[TrenchesPosition]


def wonder(step: Step, rule: Rule, so: str, then: str) -> None:
    """The rule is broken only if something is so that the record leaves open."""
    step.flag(rule, "", given=maybe(so), then=then)


def flag_each(
    step: Step, rule: Rule, wider: Rule, message: str, *, given: Truth = True, causes: tuple[str, ...] = ()
) -> None:
    """One fault breaks a rule and a wider one. What excuses it under the first does under both."""
    if given and not step.excused(rule):
        step.flag(rule, message, given=given, causes=causes, then="this broke the rules")
        step.flag(wider, message, given=given, causes=causes, then="this broke the rules")


def flag_on_number(step: Step, rule: Rule, message: str, number: str, assumed_in: Rule, cause: str) -> None:
    """A fault only because of an assumed number, which confirming the rule that assumes it confirms too."""
    if step.options.given.get(assumed_in.id) == "on":
        step.flag(rule, message, clause=Authority.TABLE, options=(number,), causes=(cause,))
    else:
        step.flag(rule, message, number=number, causes=(cause,))


def count_dice(
    step: Step, rule: Rule, what: str, faces: Faces, wanted: int, sides: int, causes: tuple[str, ...] = ()
) -> None:
    """Flag the wrong number of dice, and note forgotten ones. A lone `?` stands for the whole roll."""
    if len(faces) != wanted and faces != (None,):
        shown = counted(len(faces), "die", "dice") if faces else "none"
        step.flag(rule, f"{what} takes {wanted} D{sides}, and the record shows {shown}.", causes=causes)
    if None in faces:
        step.unchecked(FORGOTTEN, "Nobody remembers a die of this step.")


def still_open(step: Step, *subjects: str) -> AbstractContextManager[None]:
    """The facts within touch these subjects, and yet do not make them known."""
    return _reopening(step, subjects) if step.position.unknown else _NOTHING_OPEN


_NOTHING_OPEN = nullcontext()


@contextmanager
def _reopening(step: Step, subjects: tuple[str, ...]) -> Iterator[None]:
    position = step.position
    before = {subject: position.ruled_out(subject) for subject in subjects if position.is_open(subject)}
    yield
    step.blur(before, UNKNOWN_STEP)
    for subject, values in before.items():
        step.rule_out(subject, values)
