"""Every ruling in the store, to be found by rule, by card or by its words."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from adjudicator.engine.catalogue import letters
from adjudicator.services.disputes.remedies import describe
from adjudicator.services.games.listing import search_words
from adjudicator.store import Store, conditions
from adjudicator.store.projection import Found, Projection
from adjudicator.titles import ruleset_of
from domain.game.aggregate import Game
from domain.game.ruling import Adopt, Ruling

PAGE = 20
_WORDS = 8


class Precedent(NamedTuple):
    game_id: str
    ruling: str
    dispute: str
    game: str
    title: str
    line: str
    card: str
    claim: str
    judge: str
    time: str
    decision: str
    reason: str
    remedies: str
    # Rule ids, with a space between them.
    rules: str
    overturned: bool
    # What it is found by.
    tags: str
    words: str


def _row(game: Game, ruling: Ruling) -> Precedent:
    dispute = game.disputes[ruling.dispute]
    catalogue = ruleset_of(game.heading.game).catalogue
    rules = [citation.rule for citation in ruling.citations]
    for remedy in ruling.remedies:
        if isinstance(remedy, Adopt) and remedy.option in catalogue.options:
            rules += catalogue.options[remedy.option].rules
    cited = " ".join(dict.fromkeys(rules))
    remedies = " ".join(describe(remedy, ruling, game) for remedy in ruling.remedies)
    line = dispute.line if dispute.number else "The set-up"
    about = (game.heading.game, game.title, line, dispute.card, dispute.claims[0].words)
    given = (ruling.judge, ruling.time, ruling.decision.value, ruling.reason, remedies, cited)
    text = " ".join((*about, *given, *(claim.words for claim in dispute.claims[1:])))
    keys = (f" {cited} {_card_key(dispute.card)} ", f" {' '.join(dict.fromkeys(search_words(text)))}")
    return Precedent(game.id, ruling.id, dispute.id, *about, *given, not ruling.in_force, *keys)


def _card_key(card: str) -> str:
    return f"card:{letters(card)}" if card else ""


def _summarise(game: Game) -> list[Precedent]:
    return [_row(game, ruling) for ruling in game.rulings.values()]


PRECEDENTS = Projection("precedents", Game, "precedents", Precedent, _summarise, (("game", "time"),))


def find_precedents(
    store: Store,
    *,
    search: str = "",
    game: str = "",
    rules: Sequence[str] = (),
    card: str = "",
    among: Collection[str] | None = None,
    skip: int = 0,
    limit: int = PAGE,
) -> Found[Precedent]:
    """Newest first: rulings with all the words of `search`, on any of the `rules` or on the `card`.

    `among` holds the ids of the games that a visitor may see; None is all.
    """
    tags = [*rules, *filter(None, [_card_key(card)])]
    return PRECEDENTS.select(
        store,
        *(conditions.holding("words", f" {word}") for word in search_words(search)[:_WORDS]),
        conditions.any_of(*(conditions.holding("tags", f" {tag} ") for tag in tags)),
        conditions.equal("game", game) if game else None,
        conditions.among("game_id", among),
        order=("-time", "game_id", "-ruling"),
        limit=limit,
        skip=skip,
        wait=False,
    )
