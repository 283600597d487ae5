"""The server's dice. Asking again for the same roll gives the same faces, so there is nothing to fish for."""

from secrets import SystemRandom
from typing import Any

from adjudicator.engine.choices import Choice, Dice, Question, roll
from adjudicator.engine.errors import Refused
from adjudicator.services.logging.answers import Answers
from domain.core.judgement import Roll
from domain.game.aggregate import Game
from domain.game.cast import Cast
from domain.game.cast_events import DiceCast
from domain.game.step import SETUP_ID

_CHANCE = SystemRandom()


def waiting_casts(game: Game) -> list[Cast]:
    """Those that play has not moved on from."""
    played = _last_played(game) if game.casts else SETUP_ID
    return [cast for cast in game.casts if cast.follows == played]


def _last_played(game: Game) -> str:
    """The id of the latest step but for notes and `set` lines, which must not buy a new roll."""
    steps = map(game.timeline.step, range(game.timeline.last, 0, -1))
    return next((step.id for step in steps if not step.judgement.aside), SETUP_ID)


class Casting:
    """Takes a choice through its dialogue as far as the player's picks go, rolling where it must.

    Nobody may be shown anything of it while there are `fresh` rolls, which have yet to be stored.
    """

    def __init__(self, game: Game, choice: Choice, picks: Answers) -> None:
        if not all(isinstance(pick, str) for pick in picks.left):
            raise Refused("When the server rolls, it takes no faces from you. Send only what you pick.")
        self._game = game
        self._choice = choice
        self._waiting = {
            (cast.place, cast.roll.sides, len(cast.roll.faces)): cast
            for cast in waiting_casts(game)
            if cast.choice == choice.line
        }
        self.stored: list[Cast] = []
        self.fresh: list[DiceCast] = []
        self.reached = self._converse(picks)

    def _converse(self, picks: Answers) -> Question | str:
        answers: list[Any] = []
        while not isinstance(question := self._choice.answer(answers), str):
            if isinstance(question, Dice):
                answers.append(self._roll(question).faces)
            elif (pick := picks.pick(question)) is not None:
                answers.append(pick)
            else:
                break
        return question

    def _roll(self, dice: Dice) -> Roll:
        place, choice = len(self.stored) + len(self.fresh), self._choice
        if cast := self._waiting.get((place, dice.sides, dice.count)):
            self.stored.append(cast)
            return cast.roll
        rolled = Roll(dice.prompt, dice.sides, roll(dice, _CHANCE), dice.needed)
        purpose = (choice.line, choice.label, choice.actor, choice.target, place)
        self.fresh.append(DiceCast(_last_played(self._game), *purpose, rolled))
        return rolled
