"""Applying a box to a stored game, as one revision."""

from adjudicator.engine.notation.spelling import fold
from adjudicator.services.boxes.box import CARD, Box, entry_for, entry_of
from adjudicator.services.games.revising import Amendment, Edit, Replace, Retract
from adjudicator.titles import ruleset_of
from domain.core.facts import CardDefined
from domain.game.aggregate import Game
from domain.game.revision import Occasion
from domain.game.ruling import Adopt
from domain.game.step import SETUP_ID


def amendment_for(game: Game, box: Box) -> Amendment | None:
    """None if the game has all of the box already.

    The box outweighs the game's own copy, but not a ruling. What the box does not give stays as it is.
    """
    ruled = {remedy.option for _, remedy in game.in_force(Adopt)}
    options = {
        name: value
        for name, value in box.given.items()
        if name not in ruled and game.given.get(name) != value
    }
    edits = _edits(game, box)
    if not (options or edits):
        return None
    return Amendment(Occasion.BOX, f"The box “{box.name}” was applied.", edits, options)


def _edits(game: Game, box: Box) -> list[Edit]:
    """A card that was defined during play moves to the set-up, unless that would change nothing."""
    timeline, pieces = game.timeline, ruleset_of(box.game).pieces(game.position(0))
    box = box.without(*map(entry_for, box.unowned(pieces)))
    edits: list[Edit] = []
    as_played = {fold(title): card for title, card in game.position().cards.items()}
    for card in box.cards:
        entry = entry_for(card)
        named = [
            number
            for number, step in enumerate(timeline.outline)
            if number and CARD in step.text and entry.name.replace('"', '""') in fold(step.text)
        ]
        defining = [n for n in named if _defines(game, n) and entry_of(timeline.outline[n].text) == entry]
        if defining and defining[0] == named[0] and as_played.get(entry.name) == card:
            box = box.without(entry)
        else:
            edits += (Retract(timeline.outline[number].id) for number in defining)
    setup = timeline.step(0).line
    laid = box.laid_over(setup, pieces)
    return edits if laid == setup else [Replace(SETUP_ID, laid), *edits]


def _defines(game: Game, number: int) -> bool:
    return any(isinstance(fact, CardDefined) for fact in game.timeline.step(number).judgement.facts)
