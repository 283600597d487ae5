"""A stored game, as the analysis pages and routes look at it."""

from collections.abc import Callable, Iterator
from functools import partial

from eventsourcing.application import LRUCache
from flask import url_for

from adjudicator.analysis import Comparison, Differences, compare
from adjudicator.engine.errors import Refused
from adjudicator.engine.options import Options
from adjudicator.services.games import options_of
from domain.game.aggregate import Game
from domain.game.timeline import Timeline
from web.drawing.view import Scene

STEPS_COMPARED = 10_000
# On either side of the step that a field starts at.
_STEPS_OFFERED = 500
_LABEL_CHARACTERS = 60

# By seal, which stands for a game's whole history. A comparison replays the game once for each reading.
_comparisons: LRUCache[str, Comparison] = LRUCache(8)


def step_url(game: Game) -> Callable[[int], str]:
    address = partial(url_for, "replay.step", game_id=game.id)
    return lambda number: address(number=number)


def comparison_of(game: Game) -> Comparison:
    if game.timeline.last > STEPS_COMPARED:
        raise Refused(
            f"The server compares the readings of games of up to {STEPS_COMPARED:,} steps. "
            "Download this game's record, and run `afteraction compare` on it."
        )
    try:
        return _comparisons.get(game.seal)
    except KeyError:
        comparison = compare(game.timeline, options_of(game))
        _comparisons.put(game.seal, comparison)
        return comparison


def scenes_to_compare(
    found: Differences, timelines: tuple[Timeline, Timeline], options: tuple[Options, Options]
) -> list[tuple[Scene, ...]]:
    """The two boards at the first step that differs and, if they end differently, at the end."""
    if not found:
        return []
    stops = [(found.first or found.steps[0]).boards]
    end = (timelines[0].last, timelines[1].last)
    if (found.position_lost or found.position_gained) and end not in stops:
        stops.append(end)
    return [tuple(map(Scene, timelines, numbers, options)) for numbers in stops]


def steps_near(game: Game, step: str, fallback: int) -> Iterator[tuple[str, str]]:
    """The choices of a field that names a step."""
    outline, number = game.timeline.outline, game.timeline.number_of(step)
    middle = fallback if number is None else number
    yield "", "Choose a step"
    yield outline[0].id, "The set-up"
    for at in range(max(middle - _STEPS_OFFERED, 1), min(middle + _STEPS_OFFERED, game.timeline.last) + 1):
        text = outline[at].text
        yield (
            outline[at].id,
            f"{at}. {text if len(text) <= _LABEL_CHARACTERS else text[:_LABEL_CHARACTERS] + '…'}",
        )
