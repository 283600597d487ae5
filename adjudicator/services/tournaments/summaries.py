"""All that a tournament needs to know of a game, kept in a projection so that one query reads every table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from adjudicator.engine.errors import Damaged
from adjudicator.services.games.recording import options_of
from adjudicator.services.tournaments.terms import figure_name
from adjudicator.store import Store
from adjudicator.store.database import Row
from adjudicator.store.projection import Projection
from adjudicator.titles import ruleset_of
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from domain.game.ruling import Adopt, Penalise, SetResult

# Of a game's flagged steps, only the latest are listed.
FLAGS_LISTED = 10

# The longest backlog that one reader works off.
EVENTS_WAITED_FOR = 2_000

_IDS_PER_QUERY = 5_000


class OpenDispute(Struct, frozen=True):
    id: str
    number: int
    line: str
    claim: str
    author: str
    time: str
    appealed: bool


class Flag(Struct, frozen=True):
    step: str
    number: int
    line: str
    verdict: Verdict


class RuledPenalty(Struct, frozen=True):
    ruling: str
    # A side of the game, or a name.
    against: str
    points: int
    reason: str
    judge: str


class RuledReading(Struct, frozen=True):
    ruling: str
    option: str
    value: str


class Summary(Struct, frozen=True):
    id: str
    revision: int
    version: int
    seal: str
    steps: int
    turn: int
    result: str
    figures: tuple[tuple[str, str], ...]
    # Each option whose value is not the default.
    options: dict[str, str]
    # The revision that the latest ruling on the result left; 0 if there is none.
    result_ruled: int
    disputes: tuple[OpenDispute, ...]
    # The illegal and doubtful steps that no dispute has taken up.
    flagged: int
    flags: tuple[Flag, ...]
    penalties: tuple[RuledPenalty, ...]
    readings: tuple[RuledReading, ...]


def figures_of(game: Game, position: Any) -> tuple[tuple[str, str], ...]:
    counted = ruleset_of(game.heading.game).figures(position)
    return tuple((figure_name(key), str(value)) for key, value in counted.items())


def summarise(game: Game) -> Summary:
    position = game.position()
    disputed = {dispute.step for dispute in game.disputes.values()}
    flags = [
        Flag(step.id, number, step.text, step.verdict)
        for number, step in enumerate(game.timeline.outline)
        if step.verdict.flagged and step.id not in disputed
    ]
    played_under = options_of(game).changed(position.readings).given
    return Summary(
        id=game.id,
        revision=game.revision,
        version=game.version,
        seal=game.seal,
        steps=game.timeline.last,
        turn=position.turn,
        result=position.result,
        figures=figures_of(game, position),
        options={name: value for name, value in played_under.items() if game.defaults.get(name) != value},
        result_ruled=max((ruling.revision for ruling, _ in game.in_force(SetResult)), default=0),
        disputes=tuple(
            OpenDispute(
                each.id,
                each.number,
                each.line,
                each.claims[0].words,
                each.author,
                each.time,
                bool(each.appeal),
            )
            for each in game.open_disputes
        ),
        flagged=len(flags),
        flags=tuple(flags[-FLAGS_LISTED:]),
        penalties=tuple(
            RuledPenalty(ruling.id, each.against, each.points, ruling.reason, ruling.judge)
            for ruling, each in game.in_force(Penalise)
        ),
        readings=tuple(
            RuledReading(ruling.id, each.option, each.value) for ruling, each in game.in_force(Adopt)
        ),
    )


def _rows(game: Game) -> Mapping[str, list[Row]]:
    return {"game_summaries": [(msgspec.json.encode(summarise(game)).decode(),)]}


class _PatientProjection(Projection):
    """One that no reader waits long for, however many other games have come into the store."""

    def draw_nearer(self, store: Store) -> bool:
        """Whether a query would be quick. If not, this works off a little of the backlog."""
        head, position = store.journal.head(), self._position(store)
        if head - (position or 0) <= EVENTS_WAITED_FOR:
            return True
        if position is None:
            self.reset(store, only_if_stale=True)
        else:
            self._advance(store, position, position + EVENTS_WAITED_FOR)
        return False


GAME_SUMMARIES = _PatientProjection("game_summaries", Game, {"game_summaries": "summary TEXT"}, _rows)

_DECODER = msgspec.json.Decoder(Summary)


def summaries_of(store: Store, game_ids: Sequence[str]) -> dict[str, Summary]:
    """By game id. One that is damaged, or gone from the store, is left out."""
    if game_ids and not GAME_SUMMARIES.draw_nearer(store):
        return {each: summary for each in game_ids if (summary := summary_of(store, each))}
    found = {}
    for start in range(0, len(game_ids), _IDS_PER_QUERY):
        ids = game_ids[start : start + _IDS_PER_QUERY]
        statement = (
            f"SELECT source, summary FROM game_summaries WHERE source IN ({', '.join('?' * len(ids))})"
        )
        for game_id, summary in GAME_SUMMARIES.query(store, statement, *ids):
            found[game_id] = _DECODER.decode(summary)
    return found


def summary_of(store: Store, game_id: str) -> Summary | None:
    """From the game itself. None if it is damaged, or gone from the store."""
    with suppress(Damaged):
        if game := store.games.find(game_id):
            return summarise(game)
    return None
