"""Ways of reporting that several of this game's rules share."""

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.wording import item_name
from domain.core.verdict import Authority
from domain.titles.trenches.position import Man, TrenchesPosition

Step = Judging[TrenchesPosition]


def binds(position: TrenchesPosition, options: Options, rule: Rule) -> bool:
    """False if the rule is off, or a card waives it for this turn."""
    return rule.id not in position.waivers and not options.is_off(rule)


def flag_each(step: Step, rule: Rule, wider: Rule, message: str) -> None:
    """One fault breaks a rule and a wider one. What excuses it under the first does under both."""
    if not step.options.is_off(rule) and not step.waived(rule):
        step.flag(rule, message)
        step.flag(wider, message)


def flag_on_number(step: Step, rule: Rule, message: str, number: str, assumed_in: Rule) -> None:
    """A fault only because of an assumed number, which confirming the rule that assumes it confirms too."""
    if step.options.given.get(assumed_in.id) == "on":
        step.flag(rule, message, clause=Authority.TABLE, options=(number,))
    else:
        step.flag(rule, message, number=number)


def require_item(step: Step, man: Man, item: str) -> None:
    if item not in man.items:
        step.flag(rules.EQUIPMENT_HELD, f"{man.name} has no {item_name(item)}.")


def count_dice(step: Step, rule: Rule, what: str, faces: Faces, wanted: int, sides: int) -> None:
    """Flag the wrong number of dice, and note forgotten ones. A lone `?` stands for the whole roll."""
    if len(faces) != wanted and faces != (None,):
        shown = counted(len(faces), "die", "dice") if faces else "none"
        step.flag(rule, f"{what} takes {wanted} D{sides}, and the record shows {shown}.")
    if None in faces:
        step.unchecked(FORGOTTEN, "Nobody remembers a die of this step.")
