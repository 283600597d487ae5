"""A table's game: starting it from the round's set-up, or linking one that was logged elsewhere."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from textwrap import shorten
from typing import Any

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.writing import heading_lines
from adjudicator.engine.options import Options
from adjudicator.engine.report import Report
from adjudicator.services.access.loading import access_of, change_access
from adjudicator.services.access.sharing import leaving_events, placing_events, refuse_example
from adjudicator.services.games.recording import opening_events, options_of
from adjudicator.services.tournaments.life_cycle import Act, permit
from adjudicator.services.tournaments.loading import (
    Place,
    after,
    catalogue_for,
    get_tournament,
    require_open,
    round_of,
    sides_at,
)
from adjudicator.services.tournaments.names import checked_reason
from adjudicator.services.tournaments.reporting import receipt_events
from adjudicator.services.tournaments.table_state import FINISH, state_at, state_with
from adjudicator.services.tournaments.terms import box_of, laid_out, setup_lines
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft, draft, new_id
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.access.aggregate import Access, Target
from domain.core.events import Event
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from domain.game.heading import Heading
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Table
from domain.tournament.table_events import GameLinked, GameUnlinked
from domain.tournament.terms import Conditions, Terms

_FAULT_CHARACTERS = 500

# What one decision gives: the tournament's events, and its games as they are to be stored with them.
Changes = Iterable[Event | Draft[Game]]


def change_with_games(
    store: Store, tournament_id: str, decide: Callable[[Tournament], Changes], stamp: Stamp
) -> Tournament:
    """Stores the tournament, its games and who may open them in one transaction: all or nothing."""

    def drafts() -> list[Draft[Any]]:
        tournament = get_tournament(store, tournament_id)
        if stamp.request in tournament.requests:
            return []
        changes = list(decide(tournament))
        changed = draft(tournament, (each for each in changes if isinstance(each, Event)), stamp)
        access = access_of(store)
        placed = draft(access, _placements(access, changed.aggregate), Stamp(stamp.author, time=stamp.time))
        return [changed, *(each for each in changes if isinstance(each, Draft)), placed]

    store.together(drafts)
    return get_tournament(store, tournament_id)


def start_games(store: Store, tournament_id: str, round_number: int, stamp: Stamp) -> Tournament:
    """A game for each table of the round that has neither a game nor a result, all or none."""

    def decide(tournament: Tournament) -> Changes:
        require_open(tournament)
        if not round_of(tournament, round_number).conditions.setup:
            raise Refused("This round was paired without a set-up, so its games cannot be started for it.")
        return new_games(tournament, tournament.tables_in(round_number), stamp)

    return change_with_games(store, tournament_id, decide, stamp)


def new_games(tournament: Tournament, tables: Iterable[Table], stamp: Stamp) -> Changes:
    for table in tables:
        if not (table.bye or table.game or table.entry):
            yield (game := _drafted(_opening(tournament, table), stamp))
            yield GameLinked(table.round, table.number, game.aggregate.id, table.entrants)


def link_game(
    store: Store, tournament_id: str, place: Place, game_id: str, stamp: Stamp, *, first: str = ""
) -> Tournament:
    """`first` is the entrant who played the first side, if that is not as the table was paired."""

    def decide(tournament: Tournament) -> Changes:
        game = store.games.get(game_id)
        refuse_example(Target.game(game_id))
        if tournament_id_of(store, game_id) not in ("", tournament_id):
            raise Refused("That game already belongs to another tournament.")
        return _linking(store, tournament, place, game, first)

    return change_with_games(store, tournament_id, decide, stamp)


def link_record(
    store: Store, tournament_id: str, place: Place, record: str | bytes, stamp: Stamp, *, first: str = ""
) -> Tournament:
    """Store a record as the table's game. If it does not fit the table, nothing is stored."""
    game = _drafted(check(record), stamp)

    def decide(tournament: Tournament) -> Changes:
        return [game, *_linking(store, tournament, place, game.aggregate, first)]

    return change_with_games(store, tournament_id, decide, stamp)


def unlink_game(store: Store, tournament_id: str, place: Place, reason: str, stamp: Stamp) -> Tournament:
    """The game itself stays in the store."""

    def decide(tournament: Tournament) -> Changes:
        permit(Act.UNLINK, tournament, state := state_at(store, tournament, place))
        if state.table.game:
            yield GameUnlinked(*place, checked_reason(reason, required=True))

    return change_with_games(store, tournament_id, decide, stamp)


def attach_games(store: Store, tournament: Tournament, stamp: Stamp) -> None:
    """For a tournament that was stored whole, as from an archive."""
    change_access(store, lambda access: _placements(access, tournament), stamp)


def tournament_id_of(store: Store, game_id: str) -> str:
    """Empty for a game that is played in none."""
    return access_of(store).sharing_of(Target.game(game_id)).tournament


def tournament_of(store: Store, game_id: str) -> Tournament | None:
    return store.repository(Tournament).find(tournament_id_of(store, game_id))


def departures(tournament: Tournament, profile: Mapping[str, str], played: Mapping[str, str]) -> list[str]:
    """Each option that a game was not played under as the profile has it, in words."""
    catalogue = catalogue_for(tournament)
    ours, theirs = Options(catalogue, profile).values, Options(catalogue, played).values
    return [
        f"{name} is {theirs.get(name) or 'not set'} instead of {ours.get(name) or 'not set'}"
        for name in sorted(ours | theirs)
        if ours.get(name) != theirs.get(name)
    ]


def setup_warnings(terms: Terms) -> Iterator[str]:
    """What an organiser should know of a set-up before the games start."""
    if not terms.conditions.setup:
        return
    heading = Heading(terms.game, scenario=terms.conditions.scenario)
    report = _checked(heading, terms.conditions, "turn 1", FINISH)
    findings = (each for step in report.steps[:1] for each in step.findings)
    if faults := " ".join(each.message for each in findings if each.verdict is not Verdict.UNCHECKED):
        faults = shorten(faults, _FAULT_CHARACTERS, placeholder=" …")
        yield f"The set-up breaks a rule, so every game would be flagged at its first step. {faults}"
    if not report.result:
        yield (
            "The set-up has no scenario that the rules can score, so play can give no result. "
            "Every result will have to be set and agreed, or entered by a judge."
        )


def _placements(access: Access, tournament: Tournament) -> Iterator[Event]:
    """Make the tournament's links open its tables' games, each for those who play it.

    A game that new seats replaced stays theirs too, so that it can send them on to their table.
    """
    kept = {*tournament.games, *tournament.replaced}
    for game_id in access.games_by_tournament.get(tournament.id, ()):
        if game_id not in kept:
            yield from leaving_events(access, game_id)
    for table in tournament.tables.values():
        if table.game:
            yield from placing_events(access, table.game, tournament.id, tournament.names_at(table))


def _checked(heading: Heading, conditions: Conditions, *steps: str) -> Report:
    return check(
        "\n".join(
            [
                *heading_lines(heading, dict(conditions.options)),
                "",
                laid_out(heading.game, conditions),
                *steps,
            ]
        )
    )


def _opening(tournament: Tournament, table: Table) -> Report:
    conditions = tournament.rounds[table.round].conditions
    seats = zip(tournament.names_at(table), sides_at(tournament, table), strict=True)
    heading = Heading(
        tournament.terms.game,
        title=f"{tournament.title}, round {table.round}, table {table.number}",
        players=", ".join(f"{name} ({side})" if side else name for name, side in seats),
        scenario=conditions.scenario,
    )
    return _checked(heading, conditions)


def _drafted(report: Report, stamp: Stamp) -> Draft[Game]:
    return draft(Game(id=new_id()), opening_events(report), stamp)


def _linking(store: Store, tournament: Tournament, place: Place, game: Game, first: str) -> list[Event]:
    permit(Act.LINK, tournament, state := state_at(store, tournament, place))
    table = state.table
    if other := tournament.table_of_game(game.id):
        raise Refused(f"That game is already the one of table {other.number} in round {other.round}.")
    if first not in ("", *table.entrants):
        raise Refused("The first side was played by one of those at this table. Choose which.")
    if table.entry and first not in ("", table.entrants[0]):
        raise Refused("A result was entered with the sides as they are. Withdraw it before you change them.")
    _require_same_conditions(tournament, tournament.rounds[table.round].conditions, game)
    linked = GameLinked(*place, game.id, tuple(sorted(table.entrants, key=lambda entrant: entrant != first)))
    return [linked, *receipt_events([state_with(after(tournament, [linked]), place, game)])]


def _require_same_conditions(tournament: Tournament, conditions: Conditions, game: Game) -> None:
    catalogue = catalogue_for(tournament)
    if game.heading.game != catalogue.game:
        raise Refused(f"That is not a game of {catalogue.short_title}.")
    if differences := departures(tournament, dict(conditions.options), options_of(game).values):
        raise Refused(f"That game was not played under this round's options: {listing(differences)}.")
    scenario = catalogue.read_scenario(conditions.scenario)
    if scenario and catalogue.read_scenario(game.heading.scenario) != scenario:
        raise Refused(f"This round's scenario is {conditions.scenario}, and that game's is not.")
    setup = game.timeline.outline[0].text
    laid, pieces = set(setup_lines(setup)), ruleset_of(catalogue.game).pieces(game.position(0))
    if box_of(catalogue.game, conditions).laid_over(setup, pieces) != setup:
        raise Refused(f"Every table plays with the box “{conditions.box}”, and that game lacks its cards.")
    if (
        catalogue.cooperative
        and conditions.setup
        and laid != set(setup_lines(laid_out(catalogue.game, conditions)))
    ):
        raise Refused("Every team plays the same set-up, and that game's differs from this round's.")
