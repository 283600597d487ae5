"""The form of a tournament's terms: its fields from terms, and terms from its fields."""

from typing import Any

from flask import request
from msgspec.structs import asdict, replace

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.record import read_record
from adjudicator.engine.notation.writing import heading_lines
from adjudicator.services.games import list_games
from adjudicator.services.tournaments import (
    OBJECTIVES,
    criterion_label,
    figure_names,
    read_criterion,
    read_tiebreaks,
    say_criterion,
    show_number,
    team_criteria,
)
from adjudicator.titles.examples import examples
from domain.tournament.terms import Conditions, Criterion, Scoring, Terms, TieBreak
from web.box.options_form import Answers, read_answers
from web.box.saved import my_profile, profiles_shown
from web.http.catalogues import catalogue_of
from web.http.context import store
from web.http.guard import Need, visitor
from web.tournaments.forms import TermsForm
from web.tournaments.submitting import filled

_NO_BOX = "none"


def default_terms(game: str) -> Terms:
    cooperative = catalogue_of(game).cooperative
    names = [name for name in figure_names(game) if name != OBJECTIVES] if cooperative else []
    return Terms("", game, cooperative, criteria=tuple(map(Criterion, names)), ranks_progress=True)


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
        "boxes": _boxes(terms),
    }


def read_terms(before: Terms, *, options_fixed: bool = False) -> Terms:
    """`before` gives the game, which the form does not change."""
    form = filled(TermsForm)
    order, conditions = [name for name in form["order"] if name], before.conditions
    if before.game and not options_fixed:
        conditions = _with_box(conditions, before.game, form["profile"])
    # A newly chosen set-up brings its own scenario, unless another is chosen with it.
    scenario = "" if form["source"] and form["scenario"] == conditions.scenario else form["scenario"]
    return replace(
        before,
        title=form["title"],
        system=form.get("system", before.system),
        rounds=form["rounds"],
        annuls_leavers=form["annuls_leavers"],
        scoring=Scoring(**{name: form[name].strip() or old for name, old in asdict(before.scoring).items()}),
        tiebreaks=before.tiebreaks if before.cooperative else read_tiebreaks(order),
        criteria=tuple(map(read_criterion, order)) if before.cooperative else (),
        conditions=replace(
            conditions,
            scenario=scenario,
            setup=_setup_of(form["source"]) if form["source"] else form["setup"],
            turn_limit=form["turn_limit"],
            minutes=form["minutes"],
            at_time=form.get("at_time", conditions.at_time),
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
    return list(map(say_criterion, team_criteria(terms)) if terms.cooperative else terms.tiebreaks)


def _order_choices(terms: Terms) -> list[tuple[str, str]]:
    if not terms.cooperative:
        return [(tiebreak, criterion_label(tiebreak)) for tiebreak in TieBreak]
    names = figure_names(terms.game) if terms.game else [criterion.name for criterion in terms.criteria]
    said = (say_criterion(Criterion(name, most)) for most in (False, True) for name in names)
    return [(each, each.capitalize()) for each in said]


def _with_box(conditions: Conditions, game: str, box_id: str) -> Conditions:
    """A chosen box replaces an earlier one. Answers that are changed in the same form outweigh it."""
    answers = read_answers(catalogue_of(game), request.form, shared=True)
    if answers.errors:
        raise Refused("\n".join(answers.errors.values()))
    if not box_id:
        return replace(conditions, options=tuple(answers.given.items()))
    earlier = dict(conditions.options)
    changed = {name: value for name, value in answers.given.items() if earlier.get(name) != value}
    if box_id == _NO_BOX:
        return replace(conditions, options=tuple(changed.items()), box="", cards="")
    box = my_profile(box_id, game)
    kept = {} if conditions.box else answers.given
    options = tuple((kept | box.given | changed).items())
    return replace(conditions, options=options, box=box.name, cards="\n".join(box.lines))


def _boxes(terms: Terms) -> list[tuple[str, str]]:
    fixed = terms.conditions.box
    first = [("", f"“{fixed}”, as it was when chosen"), (_NO_BOX, "None")] if fixed else [("", "None")]
    return [*first, *((each.id, each.name) for each in profiles_shown(terms.game))]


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
