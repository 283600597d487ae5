"""The verdict on a deed before its dice, with what it needs and its odds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from adjudicator.analysis.lines import split_card
from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.facts import Fact
from domain.core.judgement import Judgement, faces_of
from domain.core.verdict import Finding, worst

_UNKNOWN_DICE = re.compile(r" \w+(?: \?)+")


@dataclass(frozen=True)
class Prospect:
    choice: Choice
    # All that can be said with no dice.
    judgement: Judgement[Fact]
    # The first roll that it takes, if any.
    dice: Dice | None
    # The whole line, with a `?` for each die and no outcome.
    line: str
    # Where it is only too early: the marker or the deed after which it may be done.
    after: Choice | None = None
    # Where it is aimed at the target's place: why a hit may not go to the target itself.
    spared: tuple[Finding, ...] = ()

    @property
    def allowed(self) -> bool:
        return not self.judgement.verdict.flagged

    @property
    def needed(self) -> int | None:
        return self.dice.needed if self.dice else None

    @property
    def count(self) -> int | None:
        """How many dice. With no odds, nobody has told us."""
        return self.dice.count if self.dice and self.choice.odds is not None else None


def prospects_at(referee: Referee, piece: str, target: str = "") -> list[Prospect]:
    """Each thing that the piece might do to a piece or place, or by itself. What is allowed comes first."""
    place = _place_of(referee, target)
    found = _foreseen(referee, piece, target, place)
    if not all(each.allowed for each in found.values()):
        for first, then in (*_preparations(referee, piece), *moments(referee)):
            for line, later in _foreseen(then, piece, target, place).items():
                if line in found:
                    found[line] = _in_view_of(found[line], first, later)
    told = [
        replace(each, spared=_spared(referee, each, target)) if place else each for each in found.values()
    ]
    return sorted(told, key=lambda each: (not each.allowed, not each.after, each.choice.target != target))


def moments(referee: Referee) -> Iterator[tuple[Choice, Referee]]:
    """Each later part of this turn, and the next turn: its marker, and a referee who stands just after it."""
    now = referee.position
    for marker in referee.ruleset.attempts(now, referee.options, "", ""):
        if marker.dialogue is None and marker.verb != "gap":
            then = referee.fork()
            judgement = then.judge_or_void(marker.line)
            if not then.position.result and (judgement.turn, judgement.phase) != (now.turn, now.phase):
                yield marker, then


def without_dice(choice: Choice, line: str) -> tuple[Dice | None, str]:
    """The first roll, and the line with its dice unknown. A choice with no dice gets its usual answers."""
    answers: list[Any] = []
    rolls = []
    while not isinstance(question := choice.answer(answers), str):
        if isinstance(question, Dice):
            rolls.append(question)
            answers.append((None,) * question.count)
        else:
            # After a roll, the last answer is the one on which nothing follows, such as a miss.
            offered = list(question.answers)
            answers.append(offered[-1] if rolls else question.usual or offered[0])
    if not rolls:
        return None, line if choice.route else question
    played, card = split_card(line)
    unknown = _UNKNOWN_DICE.findall(question, question.index(" roll "))
    return rolls[0], f"{played}{''.join(unknown)} {card}".rstrip()


def _place_of(referee: Referee, name: str) -> str:
    """Empty for what is no piece, or stands nowhere that is known."""
    ruleset, position = referee.ruleset, referee.position
    for place in ruleset.places(position) if name in ruleset.pieces(position) else ():
        if ruleset.statement(position, Words(f"{spell(name)} at {spell(place)}")).truth(position) is True:
            return place
    return ""


def _foreseen(referee: Referee, piece: str, target: str, place: str = "") -> dict[str, Prospect]:
    """By line. A tap on a piece may also mean a move to its place."""
    ruleset, position, options = referee.ruleset, referee.position, referee.options
    moves = (
        [each for each in ruleset.attempts(position, options, piece, place) if each.route] if place else []
    )
    found = {}
    for choice in (*ruleset.attempts(position, options, piece, target), *moves):
        with suppress(Unreadable):
            judgement = referee.foresee(choice.line)
            if not judgement.aside:
                found[choice.line] = Prospect(choice, judgement, *without_dice(choice, choice.line))
    return found


def _preparations(referee: Referee, piece: str) -> Iterator[tuple[Choice, Referee]]:
    """What the piece may do by itself with no dice, such as to pull a pin."""
    for each in _foreseen(referee, piece, "").values():
        if each.allowed and not each.dice:
            then = referee.fork()
            then.judge_or_void(each.line)
            if not then.position.result:
                yield each.choice, then


def _in_view_of(now: Prospect, first: Choice, later: Prospect) -> Prospect:
    """A deed that is merely early says so. One that is wrong at any time keeps only its lasting reasons."""
    if now.allowed or now.after:
        return now
    if later.allowed:
        return replace(now, after=first)
    still = {finding.rule for finding in later.judgement.findings}
    lasting = tuple(finding for finding in now.judgement.findings if finding.rule in still)
    verdict = worst(finding.verdict for finding in lasting)
    if first.actor or not verdict.flagged:
        return now
    return replace(now, judgement=structs.replace(now.judgement, verdict=verdict, findings=lasting))


def _spared(referee: Referee, prospect: Prospect, target: str) -> tuple[Finding, ...]:
    """Tried with a roll that gives just one hit."""
    choice, dice = prospect.choice, prospect.dice
    if not (prospect.allowed and dice and dice.needed) or choice.target == target:
        return ()
    low, *_, high = faces_of(dice.sides)
    faces = " ".join(map(str, (high, *[low] * (dice.count - 1))))
    try:
        findings = referee.trial(f"{choice.line} roll {faces} hit {spell(target)}").findings
    except Unreadable:
        return ()
    return tuple(each for each in findings if each.verdict.flagged and target in each.message)
