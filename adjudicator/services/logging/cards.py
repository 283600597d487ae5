"""The cards that a table can play: those that its record defines, and those that its steps have described."""

from dataclasses import dataclass

from adjudicator.engine.cards import may_play, sentence_of
from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.common_lines import ASIDES
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import fold, quote, tokenise
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import by_word
from adjudicator.titles import ruleset_of
from domain.game.aggregate import Game

_OFFERED = 40


@dataclass(frozen=True)
class Card:
    title: str
    # What the line must say that it lifts. A card that the record defines needs only its title.
    waives: tuple[str, ...] = ()
    # For a defined card: its piece if it has one, and what it does.
    owner: str = ""
    says: str = ""

    def ending(self, catalogue: Catalogue) -> str:
        """The words that play it, at the end of a line."""
        if unknown := [rule for rule in self.waives if rule not in catalogue.rules]:
            raise Refused(
                f"A card cannot waive “{unknown[0][:60]}”: {catalogue.short_title} has no such rule."
            )
        waiving = f" waives {' '.join(dict.fromkeys(self.waives))}" if self.waives else ""
        return f"card {quote(self.title)}{waiving}"


def cards_offered(game: Game, referee: Referee) -> list[Card]:
    """A defined card is left out while it may not be played, and if it needs no playing."""
    position, catalogue = referee.position, referee.ruleset.catalogue
    defined = [
        Card(card.title, owner=card.owner, says=sentence_of(catalogue, card))
        for card in position.cards.values()
        if may_play(position, card, card.owner)
    ]
    titles = set(map(fold, position.cards))
    return defined + [card for card in cards_played(game) if fold(card.title) not in titles]


def cardless_words(game: Game) -> list[str]:
    """The first words of the lines that are no piece's deed, past which a card in hand waits."""
    words = {*ASIDES, *by_word(ruleset_of(game.heading.game).table_verbs)}
    # These two may be how a card takes effect.
    return sorted(words - {"event", "set"})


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
