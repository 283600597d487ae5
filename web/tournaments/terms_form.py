"""The form of a tournament's terms: its fields from terms, and terms from its fields."""

from enum import StrEnum
from typing import Any, TypeVar

from flask import request
from msgspec.structs import asdict

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.record import read_record
from adjudicator.engine.notation.writing import heading_lines
from adjudicator.services.games import list_games
from adjudicator.services.tournaments import (
    criterion_label,
    figure_names,
    read_criterion,
    read_tiebreaks,
    say_criterion,
    show_number,
)
from adjudicator.titles.examples import examples
from domain.tournament.terms import AtTime, Conditions, Criterion, Scoring, System, Terms, TieBreak
from web.box.options_form import Answers, read_answers
from web.box.saved import my_profile, profiles_shown
from web.http.catalogues import catalogue_of
from web.http.context import store
from web.http.guard import Need, visitor
from web.tournaments.submitting import typed, whole_number

E = TypeVar("E", bound=StrEnum)


def default_terms(game: str) -> Terms:
    cooperative = catalogue_of(game).cooperative
    criteria = tuple(map(Criterion, figure_names(game))) if cooperative else ()
    return Terms("", game, cooperative, criteria=criteria)


def form_context(terms: Terms) -> dict[str, Any]:
    """What the form shows: what was just sent if there is any, and else these terms."""
    sent = request.method == "POST"
    context = {
        "terms": terms,
        "values": request.form if sent else _fields(terms),
        "order": request.form.getlist("order") if sent else _order(terms),
        "order_choices": _order_choices(terms),
    }
    if not terms.game:
        return context
    catalogue = catalogue_of(terms.game)
    return context | {
        "catalogue": catalogue,
        "answers": read_answers(catalogue, request.form) if sent else Answers(dict(terms.conditions.options)),
        "sources": _sources(terms.game),
        "profiles": [(each.id, each.name) for each in profiles_shown(terms.game)],
    }


def read_terms(before: Terms, *, options_fixed: bool = False) -> Terms:
    """`before` gives the game, which the form does not change."""
    order = [name for name in request.form.getlist("order") if name]
    options = before.conditions.options if options_fixed or not before.game else _options(before.game)
    # A newly chosen set-up brings its own scenario, unless another is chosen with it.
    scenario = (
        "" if typed("source") and typed("scenario") == before.conditions.scenario else typed("scenario")
    )
    return Terms(
        title=typed("title"),
        game=before.game,
        cooperative=before.cooperative,
        system=_chosen(System, "system", before.system),
        rounds=whole_number("rounds", "The number of rounds"),
        scoring=Scoring(**{name: typed(name).strip() or old for name, old in asdict(before.scoring).items()}),
        tiebreaks=before.tiebreaks if before.cooperative else read_tiebreaks(order),
        criteria=tuple(map(read_criterion, order)) if before.cooperative else (),
        conditions=Conditions(
            options=options,
            scenario=scenario,
            setup=_setup_of(typed("source")) if typed("source") else typed("setup"),
            turn_limit=whole_number("turn_limit", "The turn limit"),
            minutes=whole_number("minutes", "The number of minutes"),
            at_time=_chosen(AtTime, "at_time", before.conditions.at_time),
        ),
    )


def _fields(terms: Terms) -> dict[str, Any]:
    points = {name: _exactly(value) for name, value in asdict(terms.scoring).items()}
    fields = asdict(terms) | asdict(terms.conditions) | points
    return {name: value or "" for name, value in fields.items()}


def _exactly(points: str) -> str:
    """½ for a half, but never 0.33 for a third."""
    return points if "." in (shown := show_number(points)) else shown


def _order(terms: Terms) -> list[str]:
    return list(map(say_criterion, terms.criteria) if terms.cooperative else terms.tiebreaks)


def _order_choices(terms: Terms) -> list[tuple[str, str]]:
    if not terms.cooperative:
        return [(tiebreak, criterion_label(tiebreak)) for tiebreak in TieBreak]
    names = figure_names(terms.game) if terms.game else [criterion.name for criterion in terms.criteria]
    said = (say_criterion(Criterion(name, most)) for most in (False, True) for name in names)
    return [(each, each.capitalize()) for each in said]


def _chosen(kind: type[E], name: str, default: E) -> E:
    if (value := typed(name) or default) not in list(kind):
        raise Refused(f"Choose one of these: {', '.join(kind)}.")
    return kind(value)


def _options(game: str) -> tuple[tuple[str, str], ...]:
    """Answers in the form outweigh those of the profile that it starts from."""
    answers = read_answers(catalogue_of(game), request.form)
    if answers.errors:
        raise Refused("\n".join(answers.errors.values()))
    profile = my_profile(typed("profile")).given if typed("profile") else {}
    return tuple((profile | answers.given).items())


def _sources(game: str) -> list[tuple[str, str]]:
    """The games whose set-up is offered: the visitor's latest, and the examples."""
    own = list_games(store(), game=game, among=visitor().visible_games()).games
    titles = {each.id: each.title for each in own}
    for example in (each for each in examples() if each.game == game):
        titles[example.id] = f"Example: {read_record(example.text).header('title')}"
    return list(titles.items())


def _setup_of(game_id: str) -> str:
    """As a record, so that its scenario comes with it."""
    if example := next((each for each in examples() if each.id == game_id), None):
        return example.text
    game = store().games.find(game_id) if visitor().may(Need.READ, game_id=game_id) else None
    if game is None:
        raise Refused("The game whose set-up you chose cannot be found. Choose another, or paste the set-up.")
    return "\n".join([*heading_lines(game.heading, {}), "", game.timeline.outline[0].text])
