"""Checking a tournament's terms, and putting them in canonical form."""

import re
from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import astuple, replace

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Refused, Unreadable, UnreadableRecord
from adjudicator.engine.notation.record import Line, read_record
from adjudicator.engine.notation.spelling import listing, suggestion
from adjudicator.services.boxes import Box, Draft, numbered, write_box
from adjudicator.services.tournaments.loading import MOST_ROUNDS
from adjudicator.services.tournaments.names import tidy
from adjudicator.services.tournaments.numbers import read_number
from adjudicator.titles import find_ruleset, ruleset_of
from adjudicator.titles.records import check_record
from domain.tournament.terms import Conditions, Criterion, Scoring, Terms, TieBreak

TITLE_CHARACTERS = 120
MOST_TURNS = 1_000
MOST_MINUTES = 24 * 60
MOST_POINTS = 1_000
MOST_CRITERIA = 20

# The two figures that mean more to a ranking than fewest or most.
OBJECTIVES, TURNS = "objectives", "turns"

_DIRECTED = re.compile(r"(most|fewest) +(.+)", re.IGNORECASE)


def figure_names(game: str) -> list[str]:
    """What a game counts, in the words that criteria use."""
    ruleset = ruleset_of(game)
    return [figure_name(key) for key in ruleset.figures(ruleset.model.empty())]


def figure_name(key: str) -> str:
    return tidy(key.replace("_", " ")).casefold()


def read_criterion(typed: str) -> Criterion:
    """`turns` and `fewest turns` are the same; `most turns` is the reverse. `objectives` ranks by most."""
    match = _DIRECTED.fullmatch(typed.strip())
    name = figure_name(match[2] if match else typed)
    return Criterion(name, match[1].lower() == "most" if match else name == OBJECTIVES)


def team_criteria(terms: Terms) -> tuple[Criterion, ...]:
    """Objectives completed come first, unless the organiser has given them another place."""
    counted = (
        terms.cooperative and terms.ranks_progress and terms.game and OBJECTIVES in figure_names(terms.game)
    )
    if counted and all(each.name != OBJECTIVES for each in terms.criteria):
        return (Criterion(OBJECTIVES, most_first=True), *terms.criteria)
    return terms.criteria


def say_criterion(criterion: Criterion) -> str:
    return f"{'most' if criterion.most_first else 'fewest'} {criterion.name}"


def read_tiebreaks(typed: Iterable[str]) -> tuple[TieBreak, ...]:
    known = {letters(tiebreak): tiebreak for tiebreak in TieBreak}
    names = [name.strip() for name in typed if name.strip()]
    for name in names:
        if letters(name) not in known:
            raise Unreadable(f"“{name[:40]}” is not a tie-break. {suggestion(name, TieBreak)}")
    return tuple(known[letters(name)] for name in names)


def setup_lines(setup: str) -> list[str]:
    """Those of a canonical set-up that lay something out."""
    return [line for line in setup.split("\n") if not line.startswith(("#", "expect "))]


def box_of(game: str, conditions: Conditions) -> Box:
    return Box(game, conditions.box, lines=tuple(filter(None, conditions.cards.split("\n"))))


def laid_out(game: str, conditions: Conditions) -> str:
    """All set-up lines of a table's game. The box outweighs the set-up. Absent pieces have no cards."""
    if not conditions.cards:
        return conditions.setup
    box = box_of(game, conditions)
    pieces = ruleset_of(game).pieces(Draft(game, conditions.setup, conditions.scenario, box=box).position())
    return Draft(game, box.laid_over(conditions.setup, pieces), conditions.scenario).report.setup.text


def new_terms(terms: Terms) -> Terms:
    """For a tournament that is made now, and not one that was stored under older defaults."""
    return checked_terms(replace(terms, ranks_progress=True))


def checked_terms(terms: Terms) -> Terms:
    """The set-up may be a whole record: its options and scenario are taken, and its steps left out."""
    title = tidy(terms.title)
    if not 1 <= len(title) <= TITLE_CHARACTERS:
        raise Refused(f"Give the tournament a name of at most {TITLE_CHARACTERS} characters.")
    _require_within(terms.rounds, MOST_ROUNDS, "The number of rounds")
    _require_within(terms.conditions.turn_limit, MOST_TURNS, "The turn limit")
    _require_within(terms.conditions.minutes, MOST_MINUTES, "The number of minutes in a round")
    for order in (terms.tiebreaks, [criterion.name for criterion in terms.criteria]):
        if twice := next((each for each in order if order.count(each) > 1), None):
            raise Refused(f"“{twice}” is in the ranking order twice. Keep one.")
    if len(terms.criteria) > MOST_CRITERIA:
        raise Refused(f"Teams are ranked by at most {MOST_CRITERIA} criteria.")
    terms = replace(terms, title=title, scoring=_checked_scoring(terms.scoring))
    if terms.game:
        return _checked_for_game(terms)
    if terms.conditions.setup.strip() or terms.conditions.options or terms.conditions.cards:
        raise Refused("A set-up and options belong to a game. Choose the game first.")
    return terms


def _require_within(number: int, most: int, what: str) -> None:
    if not 0 <= number <= most:
        raise Refused(f"{what} is from 1 to {most:,}, or left empty.")


def _checked_scoring(scoring: Scoring) -> Scoring:
    win, draw, loss, bye = points = [read_number(each) for each in astuple(scoring)]
    if not all(0 <= each <= MOST_POINTS for each in points):
        raise Refused(f"A result scores from 0 to {MOST_POINTS:,} points.")
    if not (win >= draw >= loss and win > loss):
        raise Refused("A win must score more than a loss, and a draw must lie between them.")
    return Scoring(*(str(Fraction(each)) for each in (win, draw, loss, bye)))


def _checked_for_game(terms: Terms) -> Terms:
    catalogue = find_ruleset(terms.game).catalogue
    criteria = terms.criteria if catalogue.cooperative else ()
    counted = figure_names(catalogue.game)
    for criterion in criteria:
        if criterion.name not in counted:
            raise Refused(f"{catalogue.short_title} counts {listing(counted)}, not “{criterion.name[:40]}”.")
    conditions = _checked_conditions(catalogue.game, terms.conditions)
    return replace(
        terms,
        game=catalogue.game,
        cooperative=catalogue.cooperative,
        criteria=criteria,
        conditions=conditions,
    )


def _checked_conditions(game: str, conditions: Conditions) -> Conditions:
    catalogue = ruleset_of(game).catalogue
    options = dict(catalogue.read_option(f"{name} = {value}") for name, value in conditions.options)
    catalogue.read_scenario(conditions.scenario)
    record = read_record(conditions.setup)
    if "game" not in record.headers:
        record = read_record(f"Game: {game}\n{conditions.setup}")
        _renumber_from_zero(record.setup, record.options)
    if find_ruleset(record.header("game")).catalogue is not catalogue:
        raise Refused(f"That set-up is not one of {catalogue.short_title}.")
    if conditions.scenario:
        record.headers["scenario"] = Line(1, tidy(conditions.scenario))
    record.body = []
    box = _checked_box(game, conditions)
    report = check_record(record, options, box=write_box(box))
    given = report.require_readable().given
    typed = "\n".join(line.text for line in record.setup)
    return replace(
        conditions,
        options=tuple(sorted(given.items())),
        scenario=report.heading.scenario,
        setup="\n".join(box.taken_out_of(setup_lines(report.setup.text), typed)),
        cards="\n".join(box.lines),
    )


def _checked_box(game: str, conditions: Conditions) -> Box:
    try:
        return Box(game).with_lines(numbered(conditions.cards.splitlines()))
    except UnreadableRecord as error:
        raise Refused(f"The box cannot be read. {error}") from error


def _renumber_from_zero(*parts: list[Line]) -> None:
    """So that a message names the line as it was typed, without the header that we put above it."""
    for lines in parts:
        lines[:] = [Line(line.number - 1, line.text) for line in lines]
