"""Beside the board: the score and its sheet, the scenario's progress, and each side's strength."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.titles.trenches.catalogue import FIRST_TIME
from adjudicator.titles.trenches.first_time import AMERICAN_TURN, DRAW, FRENCH_TURN, WAVE, WIN
from domain.titles.trenches.facts import PointsScored
from domain.titles.trenches.position import NATIONS, Man, TrenchesPosition
from web.drawing.frame import portrait
from web.drawing.markup import render, statement
from web.drawing.symbols import icon
from web.drawing.view import Scene
from web.titles.trenches import symbols
from web.titles.trenches.pieces import Look, condition, inventory, token
from web.titles.trenches.sheet import score_sheet

_RESULTS = {"attacker": "The attacker has won.", "defender": "The defender has won.", "draw": "It is a draw."}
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
        thresholds=(DRAW, WIN) if scored else None,
        sheet=sheet,
        step=scene.number,
        step_url=scene.step_url,
        milestones=_timetable(position) if scored else _photograph(position) if position.night else [],
        milestones_are="Timetable" if scored else "The photograph",
        sides=_strengths(position),
        actor=actor and _card(actor),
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
    bearer = next((man for man in position.everyone() if "camera" in man.items and not man.fallen), None)
    lying = next((area for area, items in position.dropped.items() if "camera" in items), None)
    if bearer:
        taken = Milestone(f"{bearer.name} has the camera", True, statement("{} has camera", bearer.name))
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
    states = Counter((man.nation, man.state) for man in position.everyone())
    present = {nation for nation, _ in states}
    return [_strength(nation, states) for nation in NATIONS if nation in present]


def _strength(nation: str, states: Counter[tuple[str, str]]) -> Strength:
    wounded = states[nation, "wounded"]
    standing = f"{states[nation, 'unhurt'] + wounded} on the map" + f" ({wounded} wounded)" * bool(wounded)
    gone = (f"{states[nation, fate]} {word}" for fate, word in symbols.FATES.items() if states[nation, fate])
    return Strength(portrait(token(Look(nation))), symbols.NATIONS[nation], standing, ", ".join(gone))


def _card(man: Man) -> Card:
    """A token shows one item, and a phone has no tooltips, so the man who acts gets a card."""
    held = {} if man.fallen else inventory(man)
    items = [(item, icon(symbols.item_symbol(item)), words) for item, words in held.items()]
    return Card(man, portrait(token(Look.of(man)), ghost=bool(man.fate)), condition(man), items)
