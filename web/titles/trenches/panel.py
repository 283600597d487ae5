"""Beside the board: the score and its sheet, the scenario's progress, and each side's strength."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.titles.trenches.catalogue import FIRST_TIME
from adjudicator.titles.trenches.first_time import AMERICAN_TURN, DRAW, FRENCH_TURN, WAVE, WIN
from adjudicator.titles.trenches.knowledge import IN_PLAY, holds, score_is_open, states
from domain.titles.trenches.facts import PointsScored
from domain.titles.trenches.position import NATIONS, Man, TrenchesPosition
from web.drawing.frame import portrait
from web.drawing.markup import remembered, render, statement
from web.drawing.symbols import icon
from web.drawing.view import Scene
from web.titles.trenches import symbols
from web.titles.trenches.pieces import Look, condition, inventory, token
from web.titles.trenches.sheet import score_sheet

_RESULTS = {"attacker": "The attacker has won.", "defender": "The defender has won.", "draw": "It is a draw."}
_UNKNOWN = "unknown"
_TIMETABLE = {
    FRENCH_TURN: f"{WAVE} more French",
    6: "the bowl is not refilled",
    AMERICAN_TURN: f"{WAVE} Americans",
}


class Strength(NamedTuple):
    portrait: Markup
    nation: str
    standing: str
    gone: str


class Card(NamedTuple):
    man: Man
    portrait: Markup
    state: str
    # Each item's name in a statement, its symbol and its words.
    items: list[tuple[str, Markup, str]]


class Milestone(NamedTuple):
    text: str
    reached: bool
    why: str | None = None


def draw_panel(scene: Scene) -> Markup:
    position: TrenchesPosition = scene.position
    scored = position.scenario == FIRST_TIME
    sheet = [(line.step, line.fact.points, _reason(line.fact)) for line in score_sheet(scene)]
    actor = position.men.get(scene.judgement.actor) or position.gone.get(scene.judgement.actor)
    return render(
        "trenches/panel.html",
        result=position.result,
        outcome=_RESULTS.get(position.result),
        score=position.score if scored or sheet else None,
        score_is_open=score_is_open(position),
        thresholds=(DRAW, WIN) if scored else None,
        sheet=sheet,
        step=scene.number,
        step_url=scene.step_url,
        milestones=_timetable(position) if scored else _photograph(position) if position.night else [],
        milestones_are="Timetable" if scored else "The photograph",
        sides=_strengths(position),
        actor=actor and _card(position, actor),
    )


def _reason(scored: PointsScored) -> str:
    match scored.reason:
        case "exit":
            return f"{scored.man} left the map"
        case "casualty":
            return f"{scored.man} fell" + (f" to {scored.by}" if scored.by else "")
        case "loss":
            return f"{scored.man} was killed"
    return "Stated by the record"


def _timetable(position: TrenchesPosition) -> list[Milestone]:
    return [Milestone(f"Turn {turn}: {what}", position.turn >= turn) for turn, what in _TIMETABLE.items()]


def _photograph(position: TrenchesPosition) -> list[Milestone]:
    bearer = next(
        (man for man in position.everyone() if holds(position, man, "camera") is True and not man.fallen),
        None,
    )
    lying = next((area for area, items in position.dropped.items() if "camera" in items), None)
    if bearer:
        taken = Milestone(f"{bearer.name} has the camera", True, statement("{} has camera", bearer.name))
    elif any(holds(position, man, "camera") not in (True, False) for man in position.everyone()):
        taken = Milestone("The record does not say who has the camera, if anybody", False)
    elif lying:
        taken = Milestone(f"The camera lies at {lying}", False)
    else:
        plane = "".join(f" at {area}" for area in position.counters("plane")[:1])
        taken = Milestone(f"Take the camera from the plane{plane}", False)
    home = Milestone(
        "Carry it off the map from a blue area", position.result == "attacker", "result attacker"
    )
    return [taken, home]


def _strengths(position: TrenchesPosition) -> list[Strength]:
    men = position.everyone()
    return _tallies([(man.nation, _tallied(position, man) if position.unknown else man.state) for man in men])


@remembered
def _tallies(men: list[tuple[str, str]]) -> list[Strength]:
    tally = Counter(men)
    present = {nation for nation, _ in tally}
    return [_strength(nation, tally) for nation in NATIONS if nation in present]


def _tallied(position: TrenchesPosition, man: Man) -> str:
    possible = states(position, man)
    if len(possible) == 1:
        return possible[0]
    return "unhurt" if set(possible) == set(IN_PLAY) else _UNKNOWN


def _strength(nation: str, tally: Counter[tuple[str, str]]) -> Strength:
    wounded = tally[nation, "wounded"]
    standing = f"{tally[nation, 'unhurt'] + wounded} on the map" + f" ({wounded} wounded)" * bool(wounded)
    others = symbols.FATES | {_UNKNOWN: "unaccounted for"}
    gone = (f"{tally[nation, fate]} {word}" for fate, word in others.items() if tally[nation, fate])
    return Strength(portrait(token(Look(nation))), symbols.NATIONS[nation], standing, ", ".join(gone))


def _card(position: TrenchesPosition, man: Man) -> Card:
    """A token shows one item, and a phone has no tooltips, so the man who acts gets a card."""
    held = {} if man.fallen else inventory(position, man)
    items = [(item, icon(symbols.item_symbol(item)), words) for item, words in held.items()]
    return Card(
        man, portrait(token(Look.of(position, man)), ghost=bool(man.fate)), condition(position, man), items
    )
