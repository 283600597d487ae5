"""Cards in a record: the lines that define one, and the ending that plays one."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from adjudicator.engine import limits
from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.common_rules import CARD, CARD_USE, UNKNOWN_STEP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import fold, listing, quote, spell
from adjudicator.engine.notation.words import Words, verb_among
from domain.core.cards import ALWAYS, COSTS, ONCE_A_GAME, ONCE_A_TURN, WAIVES, Card, Effect, Play
from domain.core.facts import PHASE, CardDefined, CardPlayed, RulesWaived, Withheld, card_subject
from domain.core.position import Position
from domain.core.verdict import Authority

# Open after a gap, in which any card may have been played.
EVER_PLAYED = "cards"
_MOST = 9


def card_named(position: Position, title: str) -> Card | None:
    wanted = fold(title)
    return next((card for name, card in position.cards.items() if fold(name) == wanted), None)


def define(step: Judging[Any], words: Words, pieces: Collection[str]) -> None:
    """Read what follows `card` in a line that gives one of its effects."""
    catalogue = step.options.catalogue
    title = _read_title(words)
    earlier = card_named(step.position, title)
    card = earlier or Card(title)
    if not earlier and len(step.position.cards) >= limits.CARDS:
        raise Unreadable(f"A game has at most {limits.CARDS} cards.")
    owner = words.name(pieces, "a piece") if words.accept("of") else ""
    limit = _read_limit(words)
    for what, was, now in (("owner", card.owner, owner), ("limit", card.limit, limit)):
        if was and now and was != now:
            raise Unreadable(f"“{title}” already has the {what} {was}, not {now}. Keep one of the two.")
    card = replace(card, owner=card.owner or owner, limit=card.limit or limit)
    if words.accept("text"):
        card = replace(card, text=f"{card.text} {words.text('its wording')}".strip())
    else:
        card = _with_effect(catalogue, card, _read_effect(catalogue, words))
    words.end()
    step.enact(CardDefined(card), CARD_USE, sentence_of(catalogue, card))


def lines_of(catalogue: Catalogue, card: Card) -> Iterator[str]:
    """The lines that define it."""
    start = " ".join(
        filter(None, ("card", quote(card.title), card.owner and f"of {spell(card.owner)}", card.limit))
    )
    for effect in card.effects:
        if effect.kind == WAIVES:
            words = f"{WAIVES} {' '.join(effect.names)}"
        elif effect.kind == COSTS:
            words = f"{effect.names[0]} {COSTS} {effect.amount}"
        else:
            words = (
                f"{effect.kind} {effect.amount:{'' if catalogue.quantities[effect.kind].absolute else '+'}}"
            )
        yield f"{start} {words}{' for enemies' * effect.for_enemies}"
    if card.text or not card.effects:
        yield f"{start} text {quote(card.text)}"


def sentence_of(catalogue: Catalogue, card: Card) -> str:
    whose = f"{card.owner}'s card" if card.owner else "The card"
    when = {"": "When it is played", ALWAYS: "Always"}.get(card.limit) or card.limit.capitalize()
    does = f"{when}, {listing(map(catalogue.tell, card.effects))}." if card.effects else "We cannot check it."
    return f"{whose} “{card.title}”. {does}"


def playable(position: Position, piece: str) -> Iterator[Card]:
    """The defined cards that this piece may play now."""
    return (card for card in position.cards.values() if may_play(position, card, piece))


def may_play(position: Position, card: Card, piece: str) -> bool:
    return card.limit != ALWAYS and not _misuse(position, card, piece)


def cut_ending(step: Judging[Any], words: Words) -> list[str]:
    """Take `card "TITLE" [waives RULE…]` out of the line, and give it in canonical words."""
    start = words.at = words.keys.index("card")
    words.take("card")
    title = _read_title(words)
    waives = _read_rules(step.options.catalogue, words) if words.accept(WAIVES, "waive") else ()
    del words.raw[start : words.at], words.keys[start : words.at]
    said, words.said, words.at = words.said, [], 0
    card = card_named(step.position, title)
    step.play(card, waives, title)
    defined = {rule for effect in card.effects for rule in effect.names} if card else set()
    if not card or not card.effects:
        waiving = f", which waives {listing(waives)}" if waives else ""
        held = f"It says: “{card.text}”. We cannot check that." if card else "We do not hold its text."
        step.unchecked(CARD, f"The card “{title}” was played{waiving}. {held}")
    elif beyond := [rule for rule in waives if rule not in defined]:
        step.unchecked(CARD, f"As it is defined, “{card.title}” does not waive {listing(beyond, 'or')}.")
    return said


def play_event(step: Judging[Any], title: str) -> None:
    """The card that an `event` line names, by its title or its ending, holds for the rest of the turn."""
    hand = step.hand
    if hand and hand.waives:
        step.keep(RulesWaived(hand.title, hand.waives))
    card = card_named(step.position, title)
    if card and not (hand and hand.played is card):
        step.card = step.card or card.title
        if not card.effects:
            step.unchecked(CARD, f"The event “{card.title}” says: “{card.text}”. We cannot check that.")
        _play(step, card, "")


def conclude(step: Judging[Any]) -> None:
    """Once the line is judged: the right to play its card, and what the cards did."""
    hand = step.hand
    if hand and hand.played and hand.played.limit != ALWAYS:
        _play(step, hand.played, step.actor)
    elif hand and hand.played and (fault := _misuse(step.position, hand.played, step.actor)):
        step.flag(CARD_USE, fault)
    for sentence, title in hand.told.items() if hand else ():
        causes = (card_subject(title),)
        step.keep(Withheld(rule=CARD_USE.id, text=sentence, authority=Authority.TABLE, causes=causes))


def _play(step: Judging[Any], card: Card, piece: str) -> None:
    if fault := _misuse(step.position, card, piece):
        spent = piece in ("", card.owner) or not card.owner
        step.flag(CARD_USE, fault, causes=(card_subject(card.title),) * spent)
    elif card.limit in (ONCE_A_GAME, ONCE_A_TURN) and step.position.is_open(_played(card)):
        step.unchecked(
            UNKNOWN_STEP, f"If “{card.title}” was played in the gap, it could not be played again."
        )
    text = f"{piece} plays “{card.title}”." if piece else f"“{card.title}” holds for this turn."
    step.enact(CardPlayed(Play(card.title, piece)), CARD_USE, text, (card_subject(card.title),))


def _played(card: Card) -> str:
    """The subject that is open while the card may have been played unrecorded."""
    return PHASE if card.limit == ONCE_A_TURN else EVER_PLAYED


def _misuse(position: Position, card: Card, piece: str) -> str:
    if card.owner and piece and piece != card.owner and not position.is_enemy(piece):
        return f"“{card.title}” is {card.owner}'s card, not {piece}'s."
    if card.limit == ONCE_A_GAME and card.title in position.ever_played:
        return f"“{card.title}” may be played once a game, and has been."
    if card.limit == ONCE_A_TURN and any(play.title == card.title for play in position.plays):
        return f"“{card.title}” may be played once a turn, and has been."
    return ""


def _read_title(words: Words) -> str:
    if not (title := words.text("the card's title")):
        raise Unreadable("A card needs its title between the quotes.")
    return title


def _read_limit(words: Words) -> str:
    if not words.accept("once"):
        return words.accept(ALWAYS) or ""
    words.keyword(("a", "per"), "“a turn” or “a game”")
    words.said[-1] = "a"
    return ONCE_A_TURN if words.keyword(("turn", "game"), "“turn” or “game”") == "turn" else ONCE_A_GAME


def _read_rules(catalogue: Catalogue, words: Words) -> tuple[str, ...]:
    words.said[-1] = WAIVES
    rules = [words.keyword(catalogue.rules, "a rule")]
    while "." in words.peek() or words.peek() in catalogue.rules:
        rules.append(words.keyword(catalogue.rules, "a rule"))
    return tuple(rules)


def _read_effect(catalogue: Catalogue, words: Words) -> Effect:
    if words.accept(WAIVES, "waive"):
        effect = Effect(WAIVES, _read_rules(catalogue, words))
    elif verb_among(words.peek(), catalogue.costed_verbs):
        verb = words.verb(catalogue.costed_verbs)
        words.keyword((COSTS, "cost"), "“costs” and a number")
        words.said[-1] = COSTS
        effect = Effect(COSTS, (verb,), words.number("the cost in actions", 0, _MOST))
    else:
        known = (WAIVES, *catalogue.quantities, "text", *catalogue.costed_verbs)
        kind = words.keyword(known, "something that a card does")
        if kind == "text":
            raise Unreadable("A card's wording needs a line of its own.")
        effect = Effect(kind, amount=_read_amount(catalogue, kind, words))
    if not words.accept("for"):
        return effect
    words.keyword(("enemies",), "“enemies”")
    return replace(effect, for_enemies=True)


def _read_amount(catalogue: Catalogue, kind: str, words: Words) -> int:
    if catalogue.quantities[kind].absolute:
        return words.number(f"the number of {kind}", 1, _MOST)
    if words.at_number() and words.peek()[0] not in "+-":
        raise Unreadable(f"Say which way it goes: “{kind} +{words.peek()}” or “{kind} -{words.peek()}”.")
    amount = words.number(f"the change to {kind}", -_MOST, _MOST)
    words.said[-1] = f"{amount:+}"
    return amount


def _with_effect(catalogue: Catalogue, card: Card, effect: Effect) -> Card:
    for other in card.effects:
        if other == effect:
            return card
        if replace(other, amount=effect.amount) == effect:
            clash = f"{catalogue.tell(other)}, and now that {catalogue.tell(effect)}"
            raise Unreadable(f"“{card.title}” already says that {clash}. Keep one of the two.")
    return replace(card, effects=(*card.effects, effect))
