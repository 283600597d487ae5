"""What a player is offered: the duties and legal choices, and what else a piece might be made to do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.engine.referee import Referee
from adjudicator.services.logging.offline_questions import script_of
from domain.core.judgement import faces_of
from domain.core.verdict import Finding


@dataclass(frozen=True)
class Pointer:
    """Names a choice, as a phone hands it back."""

    line: str
    actor: str = ""
    target: str = ""


def choice_json(choice: Choice) -> dict[str, Any]:
    script = script_of(choice)
    return {
        "line": choice.line,
        "label": choice.label,
        "actor": choice.actor,
        "target": choice.target,
        "cost": choice.cost,
        "odds": choice.odds,
        "script": script and script.as_json(),
    }


def offers_json(referee: Referee) -> dict[str, Any]:
    """Each duty names its choices by their lines."""
    ruleset, position, options = referee.ruleset, referee.position, referee.options
    duties = list(ruleset.owed(position, options))
    return {
        "owed": [
            {
                "rule": duty.rule,
                "authority": options.authority(options.catalogue.rules[duty.rule]).value,
                "text": duty.text,
                "choices": [choice.line for choice in duty.choices],
            }
            for duty in duties
        ],
        "choices": [choice_json(choice) for choice in ruleset.choices(position, options)],
        "pieces": list(ruleset.pieces(position)),
    }


def attempts(referee: Referee, actor: str, target: str) -> Iterator[tuple[Choice, list[Finding]]]:
    """What the table might do with this piece and target, and the rules that each would break."""
    for choice in referee.ruleset.attempts(referee.position, referee.options, actor, target):
        try:
            yield choice, foresee(referee, choice)
        except Unreadable:
            continue


def find_choice(referee: Referee, pointer: Pointer) -> Choice:
    ruleset, position, options = referee.ruleset, referee.position, referee.options
    for choice in ruleset.choices(position, options):
        if choice.line == pointer.line:
            return choice
    for target in (pointer.target, ""):
        for choice in ruleset.attempts(position, options, pointer.actor, target):
            if choice.line == pointer.line:
                return choice
    raise Refused(
        f"“{pointer.line}” cannot be tapped as the game now stands. Choose again, or type the line."
    )


def breaches(findings: tuple[Finding, ...]) -> list[Finding]:
    return [finding for finding in findings if finding.verdict.flagged]


def foresee(referee: Referee, choice: Choice, card: str = "") -> list[Finding]:
    """The rules that a choice breaks however the dice fall. `card` is the ending that plays one."""
    lines = dict.fromkeys(_rehearse(choice, face) for face in (0, -1))
    at_worst, *others = (breaches(referee.trial(f"{line} {card}").findings) for line in lines)
    return [each for each in at_worst if all(each.rule in {f.rule for f in other} for other in others)]


def _rehearse(choice: Choice, face: int) -> str:
    """The line if every die shows the face with this index, and each pick gets its first answer."""
    answers: list[Any] = []
    while not isinstance(question := choice.answer(answers), str):
        if isinstance(question, Dice):
            answers.append((faces_of(question.sides)[face],) * question.count)
        else:
            answers.append(next(iter(question.answers)))
    return question
