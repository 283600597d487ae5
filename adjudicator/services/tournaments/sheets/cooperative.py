"""A sheet of teams that play the same set-up: `team`, `result` and a column for each criterion."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import listing
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.numbers import is_number, read_figure
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.sheets.entries import Line, Listed, Roll
from adjudicator.services.tournaments.sheets.grid import Remarks, refusal
from adjudicator.services.tournaments.sheets.headings import Column, Layout
from adjudicator.services.tournaments.terms import (
    OBJECTIVES,
    figure_name,
    figure_names,
    read_criterion,
    say_criterion,
)
from adjudicator.titles import ruleset_of
from domain.titles import GAMES
from domain.tournament.table import Ending, Mark, Result
from domain.tournament.terms import Criterion

_DIRECTION = re.compile(
    r"\(?\b(?:(most|more|highest|higher)|fewest|fewer|lowest|lower|least)\b( is better| first)?\)?"
)
# Words that a heading adds to a figure's name without changing it.
_PADDING = {
    "no",
    "nr",
    "num",
    "number",
    "of",
    "total",
    "count",
    "taken",
    "played",
    "used",
    "raised",
    "triggered",
    "completed",
    "complete",
    "done",
    "achieved",
    "met",
    "survived",
    "lasted",
}
_BOOKKEEPING = {"", "table", "rank", "place", "position", "id", "no", "nr", "number", "row", "seed", "year"}
_EXPECTED = "Write win or loss, or absent for a team that did not play."


def criteria_in(layout: Layout, lines: Sequence[Line], remarks: Remarks) -> list[Criterion]:
    """Left to right: each figure that a game counts, and each column that says which way it ranks."""
    criteria = []
    teams = {name_key(line[Column.PLAYER]) for line in lines}
    for place, heading in layout.others():
        cells = [line.row[place] for line in lines if line.layout is layout and line.row[place]]
        criterion, ranks = _criterion_of(heading)
        if ranks:
            criteria.append(criterion)
        elif cells and all(map(is_number, cells)):
            if letters(heading) not in _BOOKKEEPING:
                remarks.notice(
                    f"The column “{heading}” does not rank the teams, as it does not say which way. "
                    f"To rank by it, head it “most {heading}” or “fewest {heading}”."
                )
        elif any(name_key(line.row[place]) in teams - {name_key(line[Column.PLAYER])} for line in lines):
            raise refusal(
                layout.headings.number, f"“{heading}” names other teams. If they met, head it opponent."
            )
    criteria.sort(key=lambda criterion: criterion.name != OBJECTIVES)
    if [each for each in map(read_criterion, _known_figures()) if each in criteria] != criteria:
        order = ", then ".join(map(say_criterion, criteria))
        remarks.notice(f"The columns' order ranks the teams: by result, then {order}.")
    return criteria


def read_teams(
    lines: Sequence[Line], criteria: Sequence[Criterion], roll: Roll, remarks: Remarks
) -> list[Listed]:
    places = {layout: _places(layout, criteria) for layout in dict.fromkeys(line.layout for line in lines)}
    seen: dict[tuple[int, str], tuple[Line, Listed]] = {}
    for line in lines:
        with remarks.reading(line.row):
            if not line[Column.PLAYER]:
                raise Unreadable("The team is missing.")
            team = roll.read(line[Column.PLAYER])
            listed = Listed(line.round, (team,), _result(line, places[line.layout]))
            first, before = seen.setdefault((line.round, team), (line, listed))
            if before != listed:
                raise Ambiguous(
                    f"{team} has another result in {first.row.label}. Keep one, or give each its own round."
                )
            if first is not line:
                remarks.notice(f"{line.row.label.capitalize()} repeats {first.row.label}, and counts once.")
    return [listed for _, listed in seen.values()]


def as_chosen(criteria: Sequence[Criterion], layout: Layout) -> list[Criterion]:
    """Under the game's own names. A column of objectives ranks first, unless it is among them."""
    chosen = [Criterion(_known_figure(each.name) or each.name, each.most_first) for each in criteria]
    columns = (_criterion_of(heading)[0] for _, heading in layout.others())
    unlisted = all(each.name != OBJECTIVES for each in chosen)
    return [*(each for each in columns if unlisted and each.name == OBJECTIVES), *chosen]


def _criterion_of(heading: str) -> tuple[Criterion, bool]:
    """What a column would rank by, and whether we know that it is meant to."""
    text = figure_name(heading)
    direction = _DIRECTION.search(text)
    name = " ".join(_DIRECTION.sub("", text).split())
    known = _known_figure(name)
    return Criterion(known or name, bool(direction[1]) if direction else known == OBJECTIVES), bool(
        known or (direction and name)
    )


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", name) if word not in _PADDING}


@cache
def _known_figures() -> list[str]:
    cooperative = (game for game in GAMES if ruleset_of(game).catalogue.cooperative)
    return [figure for game in cooperative for figure in figure_names(game)]


def _known_figure(name: str) -> str:
    stems = _stems(re.sub(r"\bobjs?\b", OBJECTIVES, name.replace("losses", "lost")))
    for figure in _known_figures():
        # “Lost” alone is “pieces lost”, but “pieces” alone is not.
        if letters(name) == letters(figure) or stems in (_stems(figure), _stems(figure.split()[-1])):
            return figure
    return ""


def _places(layout: Layout, criteria: Sequence[Criterion]) -> dict[str, int]:
    named = [(_criterion_of(heading)[0].name, place) for place, heading in layout.others()]
    places = {}
    for criterion in criteria:
        found = [place for name, place in named if name == criterion.name]
        if len(found) != 1:
            headings = listing(f"“{heading}”" for _, heading in layout.others()) or "none"
            fault = "Two columns give" if found else "No column gives"
            raise refusal(
                layout.headings.number, f"{fault} the {criterion.name}. The columns are {headings}."
            )
        places[criterion.name] = found[0]
    return places


def _result(line: Line, places: Mapping[str, int]) -> Result | None:
    cell = line[Column.RESULT]
    if wording.is_blank(cell):
        raise Unreadable(f"The result is missing. {_EXPECTED}")
    mark = wording.read_result(cell, _EXPECTED).own
    if mark is None:
        return None
    if mark is Mark.BYE:
        raise Unreadable(f"Teams that play no opponent have no byes. {_EXPECTED}")
    if mark is Mark.ABSENT:
        return Result((mark,), Ending.FORFEITED)
    gave_up = wording.gave_up(cell) or wording.gave_up(line.layout.headed(line.row, "ending"))
    figures = tuple(_figures(line, places, required=mark is Mark.WIN))
    return Result((mark,), Ending.CONCEDED if gave_up and mark is Mark.LOSS else Ending.PLAYED, figures)


def _figures(line: Line, places: Mapping[str, int], *, required: bool) -> Iterator[tuple[str, str]]:
    for name, place in places.items():
        if not wording.is_blank(cell := line.row[place]):
            # “2 of 3” and “2/3” are two objectives, and no fraction of one.
            yield name, read_figure(name, re.split("/| of ", cell)[0] if name == OBJECTIVES else cell)
        elif required and name != OBJECTIVES:
            raise Ambiguous(f"The number of {name} is missing. Write 0 if there were none.")
