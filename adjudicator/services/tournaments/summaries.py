"""All that a tournament needs to know of a game, kept in a projection so that one query reads every table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from adjudicator.engine.common_rules import SET
from adjudicator.engine.errors import Damaged
from adjudicator.services.games.recording import options_of
from adjudicator.services.tournaments.terms import figure_name
from adjudicator.store import Store
from adjudicator.store.projection import Projection
from adjudicator.titles import ruleset_of
from domain.core.facts import ResultReached
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from domain.game.ruling import Adopt, Penalise, Ruling, SetResult, Warn
from domain.game.timeline import Timeline

# Of a game's flagged steps, only the latest are listed.
FLAGS_LISTED = 10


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


class RuledSanction(Struct, frozen=True):
    ruling: str
    # A side of the game, or a name.
    against: str
    # 0 for a warning.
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
    sanctions: tuple[RuledSanction, ...]
    readings: tuple[RuledReading, ...]
    # The turn in which the result was reached, or else the latest.
    lasted: int
    # The steps that gain something by word alone: they set what is scored, or skip turns.
    leaps: tuple[int, ...]

    def without_words(self) -> "Summary":
        """All that may be told of a private game."""
        return replace(
            self,
            id="",
            seal="",
            options={},
            disputes=tuple(OpenDispute("", 0, "", "", "", "", each.appealed) for each in self.disputes),
            flags=(),
            sanctions=tuple(replace(each, ruling="", reason="", judge="") for each in self.sanctions),
            readings=(),
            leaps=(),
        )


def figures_of(game: Game, position: Any) -> tuple[tuple[str, str], ...]:
    counted = ruleset_of(game.heading.game).figures(position)
    return tuple((figure_name(key), str(value)) for key, value in counted.items())


def summarise(game: Game) -> Summary:
    position = game.position()
    disputed = {dispute.step for dispute in game.disputes.values()}
    flagged = ((number, game.timeline.outline[number]) for number in game.timeline.flagged())
    flags = [
        Flag(step.id, number, step.text, step.verdict) for number, step in flagged if step.id not in disputed
    ]
    sanctions: list[tuple[Ruling, Penalise | Warn, int]] = [
        *((ruling, each, each.points) for ruling, each in game.in_force(Penalise)),
        *((ruling, each, 0) for ruling, each in game.in_force(Warn)),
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
        sanctions=tuple(
            RuledSanction(ruling.id, each.against, points, ruling.reason, ruling.judge)
            for ruling, each, points in sanctions
        ),
        readings=tuple(
            RuledReading(ruling.id, each.option, each.value) for ruling, each in game.in_force(Adopt)
        ),
        lasted=_turn_of_result(game.timeline) if position.result else position.turn,
        leaps=tuple(islice(_leaps(game.timeline), FLAGS_LISTED)),
    )


def _turn_of_result(timeline: Timeline) -> int:
    steps = (timeline.step(number).judgement for number in range(timeline.last, -1, -1))
    return next((step.turn for step in steps if any(isinstance(f, ResultReached) for f in step.facts)), 0)


def _leaps(timeline: Timeline) -> Iterator[int]:
    is_scored = ruleset_of(timeline.game).is_scored
    for number, (before, step) in enumerate(pairwise(timeline.outline), 1):
        facts = timeline.step(number).judgement.facts if step.text.startswith("set ") else ()
        stated = (subject for fact in facts if fact.rule == SET.id for subject in fact.subjects())
        if step.turn > before.turn + 1 or any(map(is_scored, stated)):
            yield number


class _Encoded(NamedTuple):
    id: str
    summary: str


def _rows(game: Game) -> list[_Encoded]:
    return [_Encoded(game.id, msgspec.json.encode(summarise(game)).decode())]


GAME_SUMMARIES = Projection("game_summaries", Game, "game_summaries", _Encoded, _rows, version=3)

_DECODER = msgspec.json.Decoder(Summary)


def summaries_of(store: Store, game_ids: Sequence[str]) -> dict[str, Summary]:
    """By game id. One that is damaged, or gone from the store, is left out."""
    return {row.id: _DECODER.decode(row.summary) for row in GAME_SUMMARIES.of(store, game_ids)}


def summary_of(store: Store, game_id: str) -> Summary | None:
    """From the game itself. None if it is damaged, or gone from the store."""
    with suppress(Damaged):
        if game := store.games.find(game_id):
            return summarise(game)
    return None
