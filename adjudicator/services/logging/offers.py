"""What a player is offered: the duties and legal choices, and what else a piece might be made to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.engine.notation.spelling import quote, spell
from adjudicator.engine.referee import Referee
from adjudicator.services.logging.scripts import Script, script_of
from domain.core.judgement import faces_of
from domain.core.verdict import Authority, Finding


@dataclass(frozen=True)
class Pointer:
    """Names a choice, as a phone hands it back."""

    line: str
    actor: str = ""
    target: str = ""


@dataclass(frozen=True)
class Offer:
    """A choice with its questions written out, and the rules that it breaks whatever the dice."""

    line: str
    label: str
    actor: str = ""
    target: str = ""
    cost: int | None = None
    odds: float | None = None
    script: Script | None = None
    findings: Sequence[Finding] = ()
    route: Sequence[str] = ()

    @classmethod
    def of(cls, choice: Choice, findings: Sequence[Finding] = ()) -> "Offer":
        aimed = (choice.line, choice.label, choice.actor, choice.target)
        return cls(*aimed, choice.cost, choice.odds, script_of(choice), findings, choice.route)


@dataclass(frozen=True)
class Owed:
    """A duty, and the ways to do it."""

    rule: str
    authority: Authority
    text: str
    offers: Sequence[Offer]


def owed(referee: Referee) -> list[Owed]:
    options = referee.options
    rules = options.catalogue.rules
    return [
        Owed(duty.rule, options.authority(rules[duty.rule]), duty.text, list(map(Offer.of, duty.choices)))
        for duty in referee.ruleset.owed(referee.position, options)
    ]


def legal(referee: Referee, actor: str | None = None, card: str = "") -> list[Choice]:
    """Those of one piece, with "" those of no piece, or else all. `card` is the title of one in hand."""
    return list(referee.ruleset.choices(referee.position, referee.options, actor, card))


def tried(referee: Referee, actor: str, target: str, card: str = "") -> list[Choice]:
    """What the table might do with this piece and target, legal or not."""
    return list(referee.ruleset.attempts(referee.position, referee.options, actor, target, card))


def attempts(referee: Referee, actor: str, targets: Sequence[str], card: str = "") -> Iterator[Offer]:
    found = {each.line: each for target in targets for each in tried(referee, actor, target, card)}
    for choice in found.values():
        try:
            yield Offer.of(choice, foresee(referee, choice, card and f"card {quote(card)}"))
        except Unreadable:
            continue


def find_choice(referee: Referee, pointer: Pointer, card: str = "", *, ahead: bool = False) -> Choice:
    """A move that was tapped `ahead` of the game may lack its route, or have another by now."""
    near: list[Choice] = []
    for choice in _candidates(referee, pointer, card):
        if choice.line == pointer.line:
            return choice
        if ahead and choice.route and routeless(choice) == routeless(pointer):
            near.append(choice)
    if near:
        return near[0]
    raise Refused(
        f"“{pointer.line}” cannot be tapped as the game now stands. Choose again, or type the line."
    )


def _candidates(referee: Referee, pointer: Pointer, card: str) -> Iterator[Choice]:
    yield from legal(referee, pointer.actor or None, card)
    for target in dict.fromkeys((pointer.target, "")):
        yield from tried(referee, pointer.actor, target, card)


def routeless(move: Choice | Pointer) -> str:
    """A move's line without the places on the way."""
    actor, target = spell(move.actor), spell(move.target)
    before, _, after = move.line.rpartition(f" {target}")
    verb = before.removeprefix(f"{actor} ").partition(" ")[0]
    return f"{actor} {verb} {target}{after}"


def breaches(findings: tuple[Finding, ...]) -> list[Finding]:
    return [finding for finding in findings if finding.verdict.flagged]


def foresee(referee: Referee, choice: Choice, card: str = "") -> list[Finding]:
    """The rules that a choice breaks however the dice fall. `card` is the ending that plays one."""
    lines = dict.fromkeys(rehearse(choice, face) for face in (0, -1))
    at_worst, *others = (breaches(referee.trial(f"{line} {card}").findings) for line in lines)
    return [each for each in at_worst if all(each.rule in {f.rule for f in other} for other in others)]


def rehearse(choice: Choice, face: int) -> str:
    """The line if every die shows the face with this index, and each pick gets its first answer."""
    answers: list[Any] = []
    while not isinstance(question := choice.answer(answers), str):
        if isinstance(question, Dice):
            answers.append((faces_of(question.sides)[face],) * question.count)
        else:
            answers.append(next(iter(question.answers)))
    return question
