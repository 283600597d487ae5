"""Every ruling in the store, to be found by rule, by card or by its words."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from adjudicator.engine.catalogue import letters
from adjudicator.services.disputes.remedies import describe
from adjudicator.services.games.listing import search_words
from adjudicator.store import Store
from adjudicator.store.database import Row
from adjudicator.store.projection import Projection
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
    overturned: int


_COLUMNS = ", ".join(("source", *Precedent._fields[1:]))


def _row(game: Game, ruling: Ruling) -> Row:
    dispute = game.disputes[ruling.dispute]
    catalogue = ruleset_of(game.heading.game).catalogue
    rules = [citation.rule for citation in ruling.citations]
    for remedy in ruling.remedies:
        if isinstance(remedy, Adopt) and remedy.option in catalogue.options:
            rules += catalogue.options[remedy.option].rules
    cited = " ".join(dict.fromkeys(rules))
    remedies = " ".join(describe(remedy, catalogue) for remedy in ruling.remedies)
    line = dispute.line if dispute.number else "The set-up"
    about = (game.heading.game, game.title, line, dispute.card, dispute.claims[0].words)
    given = (ruling.judge, ruling.time, ruling.decision.value, ruling.reason, remedies, cited)
    text = " ".join((*about, *given, *(claim.words for claim in dispute.claims[1:])))
    keys = (f" {cited} {_card_key(dispute.card)} ", f" {' '.join(dict.fromkeys(search_words(text)))}")
    return (ruling.id, dispute.id, *about, *given, int(not ruling.in_force), *keys)


def _card_key(card: str) -> str:
    return f"card:{letters(card)}" if card else ""


def _summarise(game: Game) -> Mapping[str, list[Row]]:
    return {"precedents": [_row(game, ruling) for ruling in game.rulings.values()]}


PRECEDENTS = Projection(
    "precedents",
    Game,
    {
        "precedents": "ruling TEXT, dispute TEXT, game TEXT, title TEXT, line TEXT, card TEXT, claim TEXT, "
        "judge TEXT, time TEXT, decision TEXT, reason TEXT, remedies TEXT, rules TEXT, overturned INTEGER, "
        "tags TEXT, words TEXT"
    },
    _summarise,
    ("precedents (game, time)",),
)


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
) -> list[Precedent]:
    """Newest first: rulings with all the words of `search`, on any of the `rules` or on the `card`.

    `among` holds the ids of the games that a visitor may see; None is all.
    """
    if among is not None and not among:
        return []
    conditions = ["1 = 1"]
    values: list[Any] = []
    for word in search_words(search)[:_WORDS]:
        conditions.append("words LIKE ? ESCAPE '!'")
        values.append(f"% {_literal(word)}%")
    if tags := [*rules, *filter(None, [_card_key(card)])]:
        conditions.append("(" + " OR ".join(["tags LIKE ? ESCAPE '!'"] * len(tags)) + ")")
        values += [f"% {_literal(tag)} %" for tag in tags]
    if game:
        conditions.append("game = ?")
        values.append(game.replace("\0", ""))
    if among is not None:
        conditions.append(f"source IN ({', '.join('?' * len(among))})")
        values += among
    statement = (
        f"SELECT {_COLUMNS} FROM precedents WHERE {' AND '.join(conditions)} "
        "ORDER BY time DESC, source, ruling DESC LIMIT ? OFFSET ?"
    )
    return [Precedent(*row) for row in PRECEDENTS.query(store, statement, *values, limit, skip)]


def _literal(text: str) -> str:
    return text[:200].replace("\0", "").replace("!", "!!").replace("%", "!%").replace("_", "!_")
