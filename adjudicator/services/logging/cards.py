"""The cards that a table has described. We hold no decks, so the game's own steps are the list."""

from dataclasses import dataclass

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import quote, tokenise
from domain.game.aggregate import Game

_OFFERED = 40


@dataclass(frozen=True)
class Card:
    title: str
    waives: tuple[str, ...] = ()

    def ending(self, catalogue: Catalogue) -> str:
        """The words that play it, at the end of a line."""
        if unknown := [rule for rule in self.waives if rule not in catalogue.rules]:
            raise Refused(
                f"A card cannot waive “{unknown[0][:60]}”: {catalogue.short_title} has no such rule."
            )
        waiving = f" waives {' '.join(dict.fromkeys(self.waives))}" if self.waives else ""
        return f"card {quote(self.title)}{waiving}"


def cards_played(game: Game) -> list[Card]:
    """The latest first, each as it was last described."""
    cards: dict[str, Card] = {}
    for outline in reversed(game.timeline.outline[1:]):
        if ' card "' in outline.text and (card := _card_in(outline.text)):
            cards.setdefault(card.title.casefold(), card)
            if len(cards) == _OFFERED:
                break
    return list(cards.values())


def _card_in(line: str) -> Card | None:
    words, keys, _ = tokenise(line)
    if keys[0] == "void" or "card" not in keys:
        return None
    # In canonical spelling the card comes last: `card "TITLE" waives RULE…`.
    at = keys.index("card")
    return Card(words[at + 1], tuple(keys[at + 3 :]))
