"""All that a phone is told of what may come next, so that it can go on with no network."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.engine.choices import Choice
from adjudicator.engine.referee import Referee
from adjudicator.services.games.recording import referee_at
from adjudicator.services.logging.cards import Card, cards_offered
from adjudicator.services.logging.course import Stage, course, sequels
from adjudicator.services.logging.offers import Offer, Owed, legal, owed
from adjudicator.services.logging.repertoire import Repertoire, repertoire
from adjudicator.services.logging.server_dice import waiting_casts
from domain.game.aggregate import Game

# In a larger game a piece's choices are asked for when it is tapped.
_PIECES = 60
_CHOICES = 250
# Checks and reactions may come between two actions of one piece.
_STEPS_BACK = 6


@dataclass(frozen=True)
class Outlook:
    owed: Sequence[Owed]
    choices: Sequence[Offer]
    # Whether `choices` leaves out those of the pieces.
    abridged: bool
    pieces: Sequence[str]
    # The piece that is in the middle of its actions, or "".
    acting: str
    # The steps that the server has rolled for, and that are not logged yet.
    rolled: Sequence[Offer]
    cards: Sequence[Card]
    sequels: dict[str, Offer]
    course: Sequence[Stage]
    repertoire: Repertoire


def outlook_of(game: Game) -> Outlook:
    referee = referee_at(game)
    pieces = referee.ruleset.pieces(referee.position)
    crowded = len(pieces) > _PIECES
    choices = legal(referee, "" if crowded else None)
    abridged = crowded or len(choices) > _CHOICES
    rolled = {
        each.choice: Offer(each.choice, each.label, each.actor, each.target) for each in waiting_casts(game)
    }
    return Outlook(
        owed(referee),
        [Offer.of(choice) for choice in choices if not (abridged and choice.actor)],
        abridged,
        pieces,
        _acting(game, referee, choices),
        list(rolled.values()),
        cards_offered(game, referee),
        sequels(referee, choices),
        list(course(referee)),
        repertoire(referee),
    )


def _acting(game: Game, referee: Referee, choices: Sequence[Choice]) -> str:
    last = game.timeline.last
    recent = (game.timeline.step(number).judgement for number in range(last, max(last - _STEPS_BACK, 0), -1))
    able = {choice.actor for choice in choices if choice.cost}
    turn = referee.position.turn
    return next((each.actor for each in recent if each.turn == turn and each.actor in able), "")
