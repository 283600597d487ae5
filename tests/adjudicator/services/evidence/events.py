"""Constructed tournaments, and ways to alter a store behind its back."""

from adjudicator.services.disputes.raising import raise_dispute
from adjudicator.services.games.exchange import import_record
from adjudicator.services.tournaments.games import link_record
from adjudicator.services.tournaments.organising import create_tournament
from adjudicator.services.tournaments.rounds import pair_round
from adjudicator.store.codec import Stamp
from domain.core.seal import seal_of
from domain.game.dispute import Claim
from domain.tournament.terms import Terms
from tests.games import simulated


def played_event(store, players=5, rounds=2, steps=25):
    names = [f"Player {number}" for number in range(1, players + 1)]
    tournament = create_tournament(store, Terms("Winter Cup", "trenches"), names, Stamp())
    for number in range(1, rounds + 1):
        tournament = pair_round(store, tournament.id, number, Stamp())
        for table in tournament.tables_in(number):
            if not table.bye:
                record = finished(steps, seed=10 * number + table.number)
                tournament = link_record(store, tournament.id, (number, table.number), record, Stamp("Judge"))
    return tournament


def finished(steps, seed):
    return f"Scenario: first-time\n{simulated('trenches', steps, seed)}\nfinish\n"


def titled(store, title, steps=20, seed=1):
    lines = [line for line in simulated("trenches", steps, seed).splitlines() if not line.startswith("Title")]
    return import_record(store, "\n".join([f"Title: {title}", *lines])).game


def disputed(store, game):
    return raise_dispute(store, game.id, "s2", Claim("Player 1", "That was out of range."), Stamp())


def run_sql(store, statement, *parameters):
    database = store.database
    with database.transaction() as sql:
        sql.run(
            statement.format(events=database.events_table, position=database.position_column), *parameters
        )


def cut_after(store, aggregate_id, version, *, covered_up=True):
    statement = "DELETE FROM {events} WHERE originator_id = ? AND originator_version > ?"
    run_sql(store, statement, aggregate_id, version)
    if covered_up:
        run_sql(store, "DELETE FROM lengths WHERE id = ?", aggregate_id)


def put(store, aggregate_id, version, topic, state):
    statement = "UPDATE {events} SET topic = ?, state = ? WHERE originator_id = ? AND originator_version = ?"
    run_sql(store, statement, topic, state, aggregate_id, version)


def state_of(event):
    return b"%b %b" % (event.seal.encode(), event.payload)


def reseal(store, aggregate_id, old, new):
    """What whoever controls the store can do: change it, and make every seal good again."""
    seal = ""
    for event in store.journal.read(aggregate_id):
        payload = event.payload.replace(old, new)
        seal = seal_of(seal, event.topic, aggregate_id, event.originator_version, payload)
        put(store, aggregate_id, event.originator_version, event.topic, b"%b %b" % (seal.encode(), payload))


def drop_caches(store):
    run_sql(store, "DELETE FROM snapshots")
    run_sql(store, "DELETE FROM projections")
