"""The cards that bear on one step: the one on its line, the turn's event, and those that always hold."""

from collections.abc import Iterator

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, Unknown
from domain.core.cards import ALWAYS, COSTS, WAIVES, Card, Effect
from domain.core.position import Position


class Hand:
    __slots__ = ("_asked", "_bent", "_event", "_options", "_position", "played", "title", "told", "waives")

    def __init__(self, position: Position, options: Options) -> None:
        self._position = position
        self._options = options
        # The card on the line: its title, its definition if it has one, and what the line says it waives.
        self.title = ""
        self.played: Card | None = None
        self.waives: tuple[str, ...] = ()
        # What the defined cards have done in this step, as a sentence and the card's title.
        self.told: dict[str, str] = {}
        # The numbers and costs that the step has read, and by rule the cards that changed one.
        self._asked: set[str] = set()
        self._bent: dict[str, dict[str, None]] = {}
        # The card that is supposed to have been this turn's unrecorded event.
        self._event: Card | None = None

    def forget(self) -> None:
        """Start again, for another deed."""
        self._asked.clear()
        self._bent.clear()

    def waiver(self, rule: Rule, piece: str) -> Card | None:
        """The card that lifts the rule. One that the record does not define has no effects."""
        for card, effect in self._effects(WAIVES, piece):
            if rule.id in effect.names:
                return card
        if rule.id in self.waives:
            return Card(self.title)
        title = self._position.waivers.get(rule.id)
        return None if title is None else Card(title)

    def amount(self, name: str, usual: int, piece: str) -> int:
        quantity = self._options.catalogue.quantities[name]
        self._asked.add(name)
        for card, effect in self._effects(name, piece, lasting=quantity.lasting):
            usual = effect.amount if quantity.absolute else usual + effect.amount
            self.note(card, f"By “{card.title}”, {self._options.catalogue.tell(effect)}.", quantity.rules)
        return max(usual, 0)

    def setting(self, kind: str, name: str, piece: str) -> int | None:
        self._asked.add(name)
        found = [(card, effect) for card, effect in self._effects(kind, piece) if name in effect.names]
        if not found:
            return None
        card, effect = found[-1]
        self.note(
            card,
            f"By “{card.title}”, {self._options.catalogue.tell(effect)}.",
            self._options.catalogue.cost_rules,
        )
        return effect.amount

    def note(self, card: Card, sentence: str, rules: tuple[str, ...] = ()) -> None:
        self.told[sentence] = card.title
        for rule in rules:
            self._bent.setdefault(rule, {})[card.title] = None

    def bearing_on(self, rule: Rule) -> tuple[str, ...]:
        """The cards that have changed a number of this rule in this step."""
        return tuple(self._bent.get(rule.id, ()))

    def unless_an_event(self, rule: Rule, *, short: bool = False, by: int = 1) -> Truth:
        """Whether the rule stood as we have it.

        `short`: the line does less than the rule asks, so only a harsher card could excuse it.
        `by`: how far the line is from the rule's number, which a card must make up.
        """
        easing = (card for card, effect in self._unrecorded() if self._eases(effect, rule, short, by))
        return not (card := next(easing, None)) or not_the_event(card.title)

    def may_waive(self, rule: Rule, piece: str) -> str:
        """The title of a card that would have lifted the rule as this turn's event, or ""."""
        waivers = self._unrecorded(WAIVES, piece)
        return next((card.title for card, effect in waivers if rule.id in effect.names), "")

    def leeway(self, name: str, piece: str) -> tuple[int, int]:
        """The least and the most that this turn's event may have added to a quantity."""
        amounts = [0, *(effect.amount for _, effect in self._unrecorded(name, piece))]
        return min(amounts), max(amounts)

    def with_each_event(self) -> Iterator[tuple[str, "Hand"]]:
        """By its title, this hand with each card that may have been the event and changes a number read."""
        telling = {
            card.effects: card
            for card, effect in self._unrecorded()
            if (effect.names[0] if effect.kind == COSTS else effect.kind) in self._asked
        }
        for card in telling.values():
            hand = Hand(self._position, self._options)
            hand.title, hand.played, hand.waives, hand._event = self.title, self.played, self.waives, card
            yield card.title, hand

    def _unrecorded(self, kind: str = "", piece: str = "") -> Iterator[tuple[Card, Effect]]:
        """From memory, a turn's event may be missing. It may then have been any card that has no owner."""
        position = self._position
        if self._options.from_memory and position.turn and not (self._event or position.knows_event()):
            for card in position.cards.values():
                for effect in () if card.owner or card.limit == ALWAYS else card.effects:
                    if kind in ("", effect.kind) and position.bears_on(card, effect, piece):
                        yield card, effect

    def _eases(self, effect: Effect, rule: Rule, short: bool, by: int) -> bool:
        catalogue = self._options.catalogue
        if effect.kind == WAIVES:
            return rule.id in effect.names
        if effect.kind == COSTS:
            return (
                effect.names[0] in self._asked
                and rule.id in catalogue.cost_rules
                and effect.amount < catalogue.dearest_cost
            )
        quantity = catalogue.quantities[effect.kind]
        excuses = (effect.amount * quantity.eases > 0) != short and abs(effect.amount) >= by
        return excuses and effect.kind in self._asked and rule.id in quantity.rules

    def _effects(self, kind: str, piece: str, *, lasting: bool = False) -> Iterator[tuple[Card, Effect]]:
        position = self._position
        standing = [each for each in position.effects_on(piece, lasting=lasting) if each[1].kind == kind]
        if (event := self._event) and all(card is not event for card, _ in standing):
            effects = (each for each in event.effects if each.kind == kind)
            standing += ((event, each) for each in effects if position.bears_on(event, each, piece))
        yield from standing
        played = self.played
        if played and all(card is not played for card, _ in standing):
            for effect in played.effects:
                # It is carried out as it was played, even by somebody who does not own it.
                if effect.kind == kind and (not effect.for_enemies or not piece or position.is_enemy(piece)):
                    yield played, effect


def not_the_event(title: str) -> Unknown:
    return Unknown(f"this turn's event was not “{title}”", f"this turn's event was “{title}”")
