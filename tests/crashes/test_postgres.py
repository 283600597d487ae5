"""PostgreSQL as others run it: restarted, slow to connect, with plain roles, and behind pgbouncer."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Thread
from time import sleep

import psycopg
import pytest

from adjudicator.engine.errors import StoreError
from adjudicator.services.evidence.inspection import verify_store
from adjudicator.services.games.listing import list_games
from adjudicator.services.games.recording import log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.titles import GAMES
from tests.games import stored
from tests.servers import Cluster, pgbouncer, postgres_programs
from tests.skipping import skip_unless_ci


@pytest.fixture(scope="module")
def cluster():
    if not postgres_programs():
        skip_unless_ci("PostgreSQL is not installed.")
    with Cluster() as running:
        yield running


def run_sql(cluster, *statements):
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def as_role(cluster, role, *statements):
    run_sql(cluster, f"CREATE ROLE {role} LOGIN", *statements)
    return cluster.url.replace("postgres@", f"{role}@")


def assert_serves(url):
    with Store(url) as store, ThreadPoolExecutor(4) as pool:
        game = stored(store, GAMES[0], 5)
        list(pool.map(lambda _: log_step(store, game.id, 'note "one"', None, Stamp()), range(8)))
        assert list_games(store, search="simulated").games[0].steps == game.timeline.last + 8
        assert verify_store(store).sound


def test_the_first_request_after_an_outage_is_served(cluster):
    with Store(cluster.url) as store:
        game = stored(store, GAMES[0], 5)
        cluster.stop()
        for _ in range(3):
            with pytest.raises(StoreError, match="Connection refused"):
                store.games.get(game.id)
        cluster.start()
        assert log_step(store, game.id, 'note "back"', None, Stamp()).version > game.version


@contextmanager
def slow_to_connect(cluster, seconds):
    """A relay on loopback."""

    def relay(source, target):
        with suppress(OSError):
            while data := source.recv(65_536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def connect(client):
        sleep(seconds)
        with client, socket.create_connection(("127.0.0.1", cluster.port)) as server:
            Thread(target=relay, args=(client, server), daemon=True).start()
            relay(server, client)

    def accept():
        with suppress(OSError):
            while True:
                Thread(target=connect, args=[listener.accept()[0]], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, daemon=True).start()
        yield cluster.url.replace(str(cluster.port), str(listener.getsockname()[1]))


def test_a_connection_that_takes_over_a_second_is_waited_for(cluster):
    with slow_to_connect(cluster, 1.5) as url, Store(url) as store:
        assert store.games.get(stored(store, GAMES[0], 5).id)


def test_a_role_that_owns_no_schema_is_told_what_it_needs(cluster):
    url = as_role(cluster, "club", "CREATE DATABASE bare").rpartition("/")[0] + "/bare"
    with pytest.raises(StoreError, match='CREATE SCHEMA AUTHORIZATION "club"'):
        Store(url)
    with psycopg.connect(cluster.url.rpartition("/")[0] + "/bare") as connection:
        connection.execute('CREATE SCHEMA AUTHORIZATION "club"')
    assert_serves(url)


@pytest.mark.parametrize("where", ["role", "url"])
def test_the_store_lies_wholly_in_the_first_schema_of_the_search_path(cluster, where):
    url = as_role(cluster, f"by_{where}", f"CREATE SCHEMA in_{where} AUTHORIZATION by_{where}")
    if where == "role":
        run_sql(cluster, "ALTER ROLE by_role SET search_path = in_role")
    assert_serves(url if where == "role" else f"{url}?options=-csearch_path%3Din_url")
    assert run_sql(cluster, f"SELECT DISTINCT schemaname FROM pg_tables WHERE tableowner = 'by_{where}'") == [
        (f"in_{where}",)
    ]


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_it_serves_through_pgbouncer(cluster, mode):
    run_sql(cluster, f"CREATE DATABASE in_{mode}")
    with pgbouncer(cluster, mode) as url:
        for _ in range(2):
            assert_serves(f"{url}/in_{mode}")


def test_pgbouncer_without_transactions_is_refused(cluster):
    with pgbouncer(cluster, "statement") as url, pytest.raises(StoreError, match="pool_mode"):
        Store(f"{url}/postgres")


def test_a_store_of_the_first_format_is_marked_and_goes_on(cluster):
    url = as_role(cluster, "old", "CREATE DATABASE old OWNER old").rpartition("/")[0] + "/old"
    assert_serves(url)
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE afteraction_format SET version = 1")
    assert_serves(url)
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT MAX(version) FROM afteraction_format").fetchone()[0] > 1
