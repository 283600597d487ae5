"""A typed line that leaves out its dice, or the route to a far place."""

from dataclasses import replace

from adjudicator.analysis.lines import split_card
from adjudicator.analysis.reach.prospects import Prospect, without_dice
from adjudicator.engine.choices import Choice, Dice, odds_of_any
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import QUOTED, fold
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.facts import Fact
from domain.core.judgement import Judgement


def prospect_of(referee: Referee, line: str) -> Prospect | None:
    """None for any other line, and for one that cannot be read."""
    try:
        if "roll" in Words(line).keys:
            return None
        judgement = referee.foresee(line)
        if judgement.aside or not judgement.actor:
            return None
        choices = _choices_meant(referee, judgement)
        return _by_route(referee, judgement, choices) or _before_dice(referee, judgement, choices)
    except Unreadable:
        return None


def _choices_meant(referee: Referee, judgement: Judgement[Fact]) -> list[Choice]:
    """A canonical line names things as the choices do, so the one that shares most words comes first."""
    ruleset, position, said = referee.ruleset, referee.position, Words(judgement.text).keys
    named = {key.removeprefix(QUOTED) for key in said}
    names = [name for name in (*ruleset.pieces(position), *ruleset.places(position)) if fold(name) in named]
    choices = [
        choice
        for target in ("", *names)
        for choice in ruleset.attempts(position, referee.options, judgement.actor, target)
        if Words(choice.line).keys[1:2] == said[1:2]
    ]
    return sorted(choices, key=lambda choice: len(set(Words(choice.line).keys) ^ set(said)))


def _by_route(referee: Referee, judgement: Judgement[Fact], choices: list[Choice]) -> Prospect | None:
    played, card = split_card(judgement.text)
    places = [key.removeprefix(QUOTED) for key in Words(played).keys[2:] if key != "?"]
    for choice in choices:
        if choice.route[1:] and places == [fold(choice.route[-1])]:
            line = f"{choice.line} {card}".rstrip()
            return Prospect(choice, referee.foresee(line), None, line)
    return None


def _before_dice(referee: Referee, judgement: Judgement[Fact], choices: list[Choice]) -> Prospect | None:
    if choices:
        choice = choices[0]
        dice, line = without_dice(choice, judgement.text)
        if dice is None:
            return None
    else:
        # No tap gives this line, as when a group shoots. If it takes no dice, it cannot be read with one.
        played, card = split_card(judgement.text)
        choice, dice, line = Choice(played, played), None, f"{played} roll ? {card}".rstrip()
    for roll in referee.trial(line).rolls[:1]:
        # A modifier or a card on the line may change the roll from the one that the choice offers.
        if dice and roll.needed not in (None, dice.needed) and choice.odds is not None:
            choice = replace(choice, odds=odds_of_any(dice.sides, dice.count, roll.needed or 0))
        dice = Dice(roll.purpose, roll.sides, dice.count if dice else 1, roll.needed)
    return Prospect(choice, judgement, dice, line) if dice else None
