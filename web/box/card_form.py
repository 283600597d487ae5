"""A card as the fields of `box/_card_fields.html`, and back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate
from webargs.multidictproxy import MultiDictProxy
from werkzeug.datastructures import MultiDict

from adjudicator.engine.cards import lines_of, sentence_of
from adjudicator.engine.catalogue import Catalogue, Rule
from adjudicator.engine.common_rules import COMMON_RULES
from adjudicator.engine.errors import Refused, UnreadableRecord
from adjudicator.engine.notation.spelling import quote
from adjudicator.services.boxes import Box, numbered
from adjudicator.titles import ruleset_of
from domain.core.cards import ALWAYS, ONCE_A_GAME, ONCE_A_TURN, WAIVES, Card, Effect
from domain.core.verdict import Authority
from domain.game.aggregate import Game

LIMITS = {
    "": "Whenever it is played",
    ONCE_A_TURN: "Once a turn",
    ONCE_A_GAME: "Once a game",
    ALWAYS: "Always, without being played",
}
_MOST_PICKED = 100


def _typed(what: str, most: int) -> fields.String:
    length = validate.Length(max=most, error=f"{what} has at most {most} characters.")
    return fields.String(load_default="", validate=length)


def _picked(**naming: Any) -> "fields.List[str]":
    return fields.List(
        fields.String(), load_default=list, validate=validate.Length(max=_MOST_PICKED), **naming
    )


class _CardSchema(Schema):
    title = _typed("A card's title", 80)
    owner = _typed("An owner's name", 60)
    limit = fields.String(
        load_default="", validate=validate.OneOf(LIMITS, error="Choose how often from the list.")
    )
    text = _typed("A card's wording", 900)
    waives = _picked()
    waives_for_enemies = fields.Boolean(load_default=False)
    effects = _picked(data_key="effect")
    verbs = _picked(data_key="verb")
    costs = _picked(data_key="cost")


@dataclass
class CardForm:
    """`effects` are in the words of a card's line. `verbs` and `costs` are pairs that add more."""

    title: str = ""
    owner: str = ""
    limit: str = ""
    text: str = ""
    waives: list[str] = field(default_factory=list)
    waives_for_enemies: bool = False
    effects: list[str] = field(default_factory=list)
    verbs: list[str] = field(default_factory=list)
    costs: list[str] = field(default_factory=list)
    # What is wrong with the fields that could not be read.
    fault: str = ""

    @classmethod
    def of(cls, catalogue: Catalogue, card: Card) -> Self:
        form = cls(card.title, card.owner, card.limit, card.text)
        for effect in card.effects:
            if effect.kind == WAIVES and not effect.for_enemies:
                form.waives += effect.names
            else:
                form.effects.append(_words(catalogue, effect))
        return form

    @classmethod
    def read(cls, sent: "MultiDict[str, str]") -> Self:
        schema = _CardSchema(unknown=EXCLUDE)
        try:
            return cls(**schema.load(MultiDictProxy(sent, schema)))
        except ValidationError as error:
            sound: Any = error.valid_data
            return cls(**sound, fault=" ".join(str(faults[0]) for faults in error.messages_dict.values()))

    @property
    def bare(self) -> bool:
        """Whether it says nothing of what the card does."""
        return not (self.fault or self.text.strip() or list(self._effects()))

    def card(self, game: str) -> Card:
        """A refusal names the part that is wrong."""
        if self.fault or not self.title.strip():
            raise Refused(self.fault or "Give the card its title.")
        if self.bare:
            raise Refused("Pick something that the card does, or give its wording.")
        start = (
            f"card {quote(self.title)} {f'of {quote(self.owner)}' if self.owner.strip() else ''} {self.limit}"
        )
        ends = [*self._effects(), f"text {quote(self.text)}"]
        try:
            return Box(game).with_lines(numbered(f"{start} {end}" for end in ends)).cards[0]
        except UnreadableRecord as refusal:
            raise Refused(refusal.errors[0].message) from None

    def _effects(self) -> Iterator[str]:
        if self.waives:
            yield f"{WAIVES} {' '.join(dict.fromkeys(self.waives))}{' for enemies' * self.waives_for_enemies}"
        yield from filter(None, self.effects)
        yield from (
            f"{verb} costs {cost}" for verb, cost in zip(self.verbs, self.costs, strict=False) if verb
        )


def has_cards(catalogue: Catalogue) -> bool:
    return bool(catalogue.quantities or catalogue.costed_verbs)


def waivable(catalogue: Catalogue, ticked: Collection[str]) -> list[Rule]:
    """Those that are ticked come first."""
    rules = catalogue.rules.values()
    others = (rule for rule in rules if rule.authority is not Authority.NONE and rule not in COMMON_RULES)
    return list(dict.fromkeys((*(rule for rule in rules if rule.id in ticked), *others)))


def owners(game: Game) -> list[tuple[str, str]]:
    position = game.position()
    pieces = ruleset_of(game.heading.game).pieces(position)
    return [("", "Anybody's, or an event"), *((name, name) for name in pieces if not position.is_enemy(name))]


def effect_lists(catalogue: Catalogue) -> dict[str, dict[str, str]]:
    """For each number that a card may change: the usual changes, each in a line's words and as a clause."""
    lists = {}
    for name, quantity in catalogue.quantities.items():
        amounts = (2, 3, 4, 5) if quantity.absolute else (1, 2, 3, 4, -1, -2, -3)
        effects = [Effect(name, (), amount, theirs) for theirs in (False, True) for amount in amounts]
        lists[name] = {_words(catalogue, effect): _capital(catalogue.tell(effect)) for effect in effects}
    return lists


def told(catalogue: Catalogue, words: str) -> str:
    """An effect that is in none of the lists, as a clause."""
    try:
        (effect,) = Box(catalogue.game).with_lines(numbered([f'card "A" {words}'])).cards[0].effects
    except (UnreadableRecord, ValueError):
        return words
    return catalogue.tell(effect)


def _words(catalogue: Catalogue, effect: Effect) -> str:
    return next(lines_of(catalogue, Card("A", effects=(effect,)))).removeprefix('card "A" ')


def _capital(clause: str) -> str:
    return clause[:1].upper() + clause[1:]


# For templates, as `box_cards`.
HELPERS = {
    "blank": CardForm,
    "effect_lists": effect_lists,
    "exist": has_cards,
    "limits": list(LIMITS.items()),
    "owners": owners,
    "sentence": sentence_of,
    "told": told,
    "waivable": waivable,
}
