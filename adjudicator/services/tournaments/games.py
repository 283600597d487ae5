"""A table's game: starting it from the round's set-up, or linking one that was logged elsewhere."""

from collections.abc import Iterator, Mapping

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.writing import heading_lines
from adjudicator.engine.options import Options
from adjudicator.engine.report import Report
from adjudicator.services.access.loading import access_of
from adjudicator.services.access.sharing import attach_game, detach_game, refuse_example
from adjudicator.services.games.recording import opening_events, options_of
from adjudicator.services.tournaments.loading import (
    Place,
    catalogue_for,
    change_tournament,
    get_tournament,
    require_open,
    round_of,
    sides_at,
    table_at,
)
from adjudicator.services.tournaments.names import checked_reason
from adjudicator.services.tournaments.reporting import record_results
from adjudicator.services.tournaments.terms import setup_lines
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft, draft, new_id
from adjudicator.titles.records import check
from domain.access.aggregate import Target
from domain.core.events import Event
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from domain.game.heading import Heading
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Table
from domain.tournament.table_events import GameLinked, GameUnlinked
from domain.tournament.terms import Conditions, Terms


def start_games(store: Store, tournament_id: str, round_number: int, stamp: Stamp) -> Tournament:
    """A game for each table of the round that has neither a game nor a result, all or none."""
    tournament = get_tournament(store, tournament_id)
    require_open(tournament)
    if not round_of(tournament, round_number).conditions.setup:
        raise Refused("This round was paired without a set-up, so its games cannot be started for it.")
    waiting = [
        each for each in tournament.tables_in(round_number) if not (each.bye or each.game or each.entry)
    ]
    games = [_drafted(_opening(tournament, table), stamp) for table in waiting]
    links = [
        GameLinked(table.round, table.number, game.aggregate.id, table.entrants)
        for table, game in zip(waiting, games, strict=True)
    ]
    if links:
        tournament = store.repository(Tournament).commit(draft(tournament, links, stamp), *games)
    attach_games(store, tournament, stamp)
    return tournament


def link_game(
    store: Store, tournament_id: str, place: Place, game_id: str, stamp: Stamp, *, first: str = ""
) -> Tournament:
    """`first` is the entrant who played the first side, if that is not as the table was paired."""
    game = store.games.get(game_id)
    refuse_example(Target.game(game_id))
    if access_of(store).sharing_of(Target.game(game_id)).tournament not in ("", tournament_id):
        raise Refused("That game already belongs to another tournament.")

    def decide(tournament: Tournament) -> Iterator[Event]:
        yield _linking(tournament, place, game, first)

    attach_games(store, change_tournament(store, tournament_id, decide, stamp), stamp)
    return record_results(store, tournament_id, Stamp(stamp.author), game_id=game_id)


def link_record(
    store: Store, tournament_id: str, place: Place, record: str | bytes, stamp: Stamp, *, first: str = ""
) -> Tournament:
    """Store a record as the table's game. If it does not fit the table, nothing is stored."""
    game = _drafted(check(record), stamp)
    tournament = get_tournament(store, tournament_id)
    linked = draft(tournament, [_linking(tournament, place, game.aggregate, first)], stamp)
    attach_games(store, store.repository(Tournament).commit(linked, game), stamp)
    return record_results(store, tournament_id, Stamp(stamp.author), game_id=game.aggregate.id)


def unlink_game(store: Store, tournament_id: str, place: Place, reason: str, stamp: Stamp) -> Tournament:
    """The game itself stays in the store."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        if table_at(tournament, place).game:
            yield GameUnlinked(*place, checked_reason(reason, required=True))

    tournament = change_tournament(store, tournament_id, decide, stamp)
    attach_games(store, tournament, stamp)
    return tournament


def attach_games(store: Store, tournament: Tournament, stamp: Stamp) -> None:
    """Make the tournament's links open exactly its tables' games, each for those who play it."""
    access = access_of(store)
    for game_id in set(access.games_by_tournament.get(tournament.id, ())) - set(tournament.games):
        detach_game(store, game_id, stamp)
    for table in tournament.tables.values():
        names = tuple(tournament.names_at(table))
        if table.game and access.sharing_of(Target.game(table.game)).entrants != names:
            attach_game(store, table.game, tournament.id, names, stamp)


def tournament_id_of(store: Store, game_id: str) -> str:
    """Empty for a game that is played in none."""
    return access_of(store).sharing_of(Target.game(game_id)).tournament


def departures(tournament: Tournament, profile: Mapping[str, str], played: Mapping[str, str]) -> list[str]:
    """Each option that a game was not played under as the profile has it, in words."""
    catalogue = catalogue_for(tournament)
    ours, theirs = Options(catalogue, profile).values, Options(catalogue, played).values
    return [
        f"{name} is {theirs.get(name) or 'not set'} instead of {ours.get(name) or 'not set'}"
        for name in sorted(ours | theirs)
        if ours.get(name) != theirs.get(name)
    ]


def setup_faults(terms: Terms) -> list[str]:
    """The rules that the set-up breaks, for which every table's first step would be flagged."""
    if not terms.conditions.setup:
        return []
    heading = Heading(terms.game, scenario=terms.conditions.scenario)
    findings = (
        each for step in _checked(heading, terms.conditions, "turn 1").steps for each in step.findings
    )
    return [finding.message for finding in findings if finding.verdict is not Verdict.UNCHECKED]


def _checked(heading: Heading, conditions: Conditions, *steps: str) -> Report:
    return check("\n".join([*heading_lines(heading, dict(conditions.options)), "", conditions.setup, *steps]))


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


def _linking(tournament: Tournament, place: Place, game: Game, first: str) -> GameLinked:
    require_open(tournament)
    table = table_at(tournament, place)
    if table.bye:
        raise Refused("A bye has no game.")
    if table.game:
        raise Refused("This table has a game already. Unlink that one first.")
    if other := tournament.table_of_game(game.id):
        raise Refused(f"That game is already the one of table {other.number} in round {other.round}.")
    if first not in ("", *table.entrants):
        raise Refused("The first side was played by one of those at this table. Choose which.")
    if table.entry and first not in ("", table.entrants[0]):
        raise Refused("A result was entered with the sides as they are. Withdraw it before you change them.")
    _require_same_conditions(tournament, tournament.rounds[table.round].conditions, game)
    return GameLinked(*place, game.id, tuple(sorted(table.entrants, key=lambda entrant: entrant != first)))


def _require_same_conditions(tournament: Tournament, conditions: Conditions, game: Game) -> None:
    catalogue = catalogue_for(tournament)
    if game.heading.game != catalogue.game:
        raise Refused(f"That is not a game of {catalogue.short_title}.")
    if differences := departures(tournament, dict(conditions.options), options_of(game).values):
        raise Refused(f"That game was not played under this round's options: {listing(differences)}.")
    scenario = catalogue.read_scenario(conditions.scenario)
    if scenario and catalogue.read_scenario(game.heading.scenario) != scenario:
        raise Refused(f"This round's scenario is {conditions.scenario}, and that game's is not.")
    laid = set(setup_lines(game.timeline.outline[0].text))
    if catalogue.cooperative and conditions.setup and laid != set(setup_lines(conditions.setup)):
        raise Refused("Every team plays the same set-up, and that game's differs from this round's.")
