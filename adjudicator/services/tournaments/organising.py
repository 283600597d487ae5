"""Making a tournament, and keeping its terms, entrants and judges."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from adjudicator.engine.errors import Refused
from adjudicator.services.access.links import revoke_link
from adjudicator.services.access.loading import access_of
from adjudicator.services.tournaments.games import change_with_games
from adjudicator.services.tournaments.loading import (
    MOST_ENTRANTS,
    change_tournament,
    entrant_of,
    get_tournament,
    require_open,
)
from adjudicator.services.tournaments.names import checked_name, entrant_named, name_key
from adjudicator.services.tournaments.reporting import receipt_events
from adjudicator.services.tournaments.results import scoreboard
from adjudicator.services.tournaments.terms import checked_terms, new_terms
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Role, Target
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.events import (
    EntrantEntered,
    EntrantRenamed,
    EntrantReturned,
    EntrantWithdrew,
    JudgeAppointed,
    JudgeReleased,
    TermsAmended,
    TournamentCreated,
    TournamentFinished,
    TournamentReopened,
)
from domain.tournament.terms import Terms


def create_tournament(store: Store, terms: Terms, names: Sequence[str], stamp: Stamp) -> Tournament:
    events = [TournamentCreated(new_terms(terms)), *entry_events(Tournament(id=""), names)]
    return store.repository(Tournament).create(events, stamp)


def amend_terms(store: Store, tournament_id: str, terms: Terms, stamp: Stamp) -> Tournament:
    """Points and tie-breaks hold for all rounds; new conditions hold from the next round to be paired."""
    terms = checked_terms(terms)

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        before = tournament.terms
        amended = replace(terms, ranks_progress=before.ranks_progress)
        if tournament.rounds:
            if terms.cooperative != before.cooperative or before.game not in ("", terms.game):
                raise Refused("The game cannot change once a round has been paired.")
            if before.game and _rules(terms) != _rules(before):
                raise Refused(
                    "The box and the options are fixed once a round has been paired. "
                    "A judge can adopt a reading for later rounds."
                )
        if amended != before:
            yield TermsAmended(amended)

    return change_tournament(store, tournament_id, decide, stamp)


def entry_events(tournament: Tournament, names: Sequence[str]) -> Iterator[EntrantEntered]:
    if len(tournament.entrants) + len(names) > MOST_ENTRANTS:
        raise Refused(f"A tournament has at most {MOST_ENTRANTS:,} entrants.")
    taken = {name_key(entrant.name) for entrant in tournament.entrants.values()}
    for name in map(checked_name, names):
        if name_key(name) in taken:
            raise _name_taken(name)
        taken.add(name_key(name))
        yield EntrantEntered(f"e{len(taken)}", name)


def enter(store: Store, tournament_id: str, names: Sequence[str], stamp: Stamp) -> Tournament:
    """A late entrant is paired from the next round on, and scores nothing for the rounds missed."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        if not names:
            raise Refused("Give at least one name.")
        _require_no_judge(store, tournament, *names)
        return entry_events(tournament, names)

    return change_tournament(store, tournament_id, decide, stamp)


def set_withdrawn(
    store: Store, tournament_id: str, entrant_id: str, withdrawn: bool, stamp: Stamp
) -> Tournament:
    """Whoever withdraws keeps their results and any table that they are at, and is not paired again."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        if entrant_of(tournament, entrant_id).withdrawn != withdrawn:
            yield EntrantWithdrew(entrant_id) if withdrawn else EntrantReturned(entrant_id)

    return change_tournament(store, tournament_id, decide, stamp)


def rename(store: Store, tournament_id: str, entrant_id: str, name: str, stamp: Stamp) -> Tournament:
    """Links bear a name, so those of the old one are revoked."""
    name = checked_name(name)
    former = entrant_of(get_tournament(store, tournament_id), entrant_id).name

    def decide(tournament: Tournament) -> Iterator[Event]:
        if (holder := entrant_named(tournament, name)) and holder.id != entrant_id:
            raise _name_taken(name)
        if name != former:
            _require_no_judge(store, tournament, name)
            yield EntrantRenamed(entrant_id, name)

    tournament = change_with_games(store, tournament_id, decide, stamp)
    if name != former:
        _revoke_links(store, tournament_id, Role.PLAYER, former, stamp)
    return tournament


def appoint_judge(store: Store, tournament_id: str, name: str, stamp: Stamp) -> Tournament:
    name = checked_name(name)

    def decide(tournament: Tournament) -> Iterator[Event]:
        if entrant_named(tournament, name):
            raise Refused(f"{name} plays in this tournament, so cannot judge it under that name.")
        if name_key(name) not in map(name_key, tournament.judges):
            yield JudgeAppointed(name)

    return change_tournament(store, tournament_id, decide, stamp)


def release_judge(store: Store, tournament_id: str, name: str, stamp: Stamp) -> Tournament:
    """Their rulings stand, and their links stop working."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        return (JudgeReleased(judge) for judge in tournament.judges if name_key(judge) == name_key(name))

    tournament = change_tournament(store, tournament_id, decide, stamp)
    _revoke_links(store, tournament_id, Role.JUDGE, name, stamp)
    return tournament


def finish(store: Store, tournament_id: str, stamp: Stamp) -> Tournament:
    def decide(tournament: Tournament) -> Iterator[Event]:
        board = scoreboard(store, tournament)
        if not tournament.rounds:
            raise Refused("No round has been played yet.")
        if unsettled := board.unsettled:
            table = unsettled[0].table
            lack = "a dispute is open" if unsettled[0].provisional else "there is no result"
            raise Refused(
                f"The standings are not final: {lack} at table {table.number} of round {table.round}."
            )
        yield from receipt_events(board.tables)
        if not tournament.finished:
            yield TournamentFinished()

    return change_tournament(store, tournament_id, decide, stamp)


def reopen(store: Store, tournament_id: str, stamp: Stamp) -> Tournament:
    return change_tournament(
        store, tournament_id, lambda tournament: [TournamentReopened()] if tournament.finished else [], stamp
    )


def _rules(terms: Terms) -> tuple[object, ...]:
    return terms.conditions.options, terms.conditions.cards


def _require_no_judge(store: Store, tournament: Tournament, *typed: str) -> None:
    """Whether appointed, or only handed a judge's link."""
    links = access_of(store).links_to(Target.tournament(tournament.id))
    linked = (link.name for link in links if link.role is Role.JUDGE and not link.revoked)
    judges = set(map(name_key, (*tournament.judges, *linked)))
    for name in map(checked_name, typed):
        if name_key(name) in judges:
            raise Refused(f"{name} judges this tournament, so cannot play in it under that name.")


def _name_taken(name: str) -> Refused:
    return Refused(f"“{name}” is entered already. Two entrants need names that tell them apart.")


def _revoke_links(store: Store, tournament_id: str, role: Role, name: str, stamp: Stamp) -> None:
    target = Target.tournament(tournament_id)
    for link in access_of(store).links_to(target):
        if link.role is role and name_key(link.name) == name_key(name):
            revoke_link(store, target, link.id, stamp)
