"""Beside the board: the score and its sheet, the scenario's progress, and each side's strength."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from domain.trenches.facts import PointsScored
from domain.trenches.position import NATIONS, TrenchesPosition
from web.drawing.frame import portrait
from web.drawing.markup import render, statement
from web.trenches import symbols
from web.trenches.pieces import Look, token
from web.trenches.sheet import score_sheet
from web.view import Scene

_DRAW, _WIN = 12, 14
_RESULTS = {"attacker": "The attacker has won.", "defender": "The defender has won.", "draw": "It is a draw."}
_TIMETABLE = {2: "10 more French", 6: "The bowl is not refilled", 7: "10 Americans"}


class Strength(NamedTuple):
    portrait: Markup
    nation: str
    state: str


class Milestone(NamedTuple):
    text: str
    reached: bool
    why: str | None = None


def draw_panel(scene: Scene) -> Markup:
    position: TrenchesPosition = scene.position
    scored = position.scenario == "first-time"
    sheet = [(line.step, line.fact.points, _reason(line.fact)) for line in score_sheet(scene)]
    return render(
        "trenches/panel.html",
        result=position.result,
        outcome=_RESULTS.get(position.result),
        score=position.score if scored or sheet else None,
        thresholds=(_DRAW, _WIN) if scored else None,
        sheet=sheet,
        step=scene.number,
        step_url=scene.step_url,
        milestones=_timetable(position) if scored else _photograph(position) if position.night else [],
        milestones_are="Timetable" if scored else "The photograph",
        sides=_strengths(position),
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
    return [
        Strength(portrait(token(Look(nation))), symbols.NATIONS[nation], _tally(nation, states))
        for nation in NATIONS
        if nation in present
    ]


def _tally(nation: str, states: Counter[tuple[str, str]]) -> str:
    wounded = states[nation, "wounded"]
    standing = f"{states[nation, 'unhurt'] + wounded} on the map" + (
        f" ({wounded} wounded)" if wounded else ""
    )
    gone = (f"{states[nation, fate]} {word}" for fate, word in symbols.FATES.items() if states[nation, fate])
    return " · ".join([standing, *gone])
