"""Real `afteraction serve` processes and throwaway PostgreSQL clusters, on loopback."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import sleep

from tests.skipping import skip_unless_ci

COMMAND = [sys.executable, "-c", "from adjudicator.cli import main; main()"]
# PostgreSQL and pgbouncer refuse to run as root.
_NOT_ROOT = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def environment(location):
    variable = "AFTERACTION_DATABASE_URL" if "://" in str(location) else "AFTERACTION_DATA"
    others = {name: value for name, value in os.environ.items() if not name.startswith("AFTERACTION_")}
    return others | {variable: str(location)}


def afteraction(location, *arguments):
    return subprocess.run([*COMMAND, *arguments], env=environment(location), capture_output=True, text=True)


def owner_token(location):
    return afteraction(location, "token").stdout.split()[0]


class Server:
    def __init__(self, location, *options):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *options],
            env=environment(location),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        announced = (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in self.process.stdout)
        self.port = int(next(filter(None, announced))[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def ask(self, path, body=None, token=""):
        with closing(connect(self.port)) as connection:
            return ask(connection, path, body, token)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.returncode is None:
            self.kill()


def connect(port):
    return HTTPConnection("127.0.0.1", port, timeout=60)


def ask(connection, path, body=None, token=""):
    """GET, or POST a JSON body. Gives the status and the JSON answer."""
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def program(name):
    return (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or skip_unless_ci(f"{name} is not installed.")
    )


@contextmanager
def running(command, port, **settings):
    """Another program's server, from when it listens on this port."""
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **settings) as process:
        try:
            for _ in range(400):
                assert process.poll() is None, f"{command[0]} did not start."
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                sleep(0.05)
            yield
        finally:
            process.terminate()


@contextmanager
def pgbouncer(cluster, mode):
    """Gives its URL, without a database. Outside session mode, all clients share two connections."""
    port = free_port()
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text('"postgres" ""')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = users\npool_mode = {mode}\nserver_round_robin = 1\n"
            f"default_pool_size = {20 if mode == 'session' else 2}\n"
        )
        with running([program("pgbouncer"), "pgbouncer.ini"], port, cwd=folder, user=_NOT_ROOT):
            yield f"postgresql://postgres@127.0.0.1:{port}"


def postgres_programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(program).parent for program in found if program), None)


class Cluster:
    """A PostgreSQL server of our own, with its default durability, that may be stopped and started."""

    def __init__(self):
        self._folder = mkdtemp()
        if _NOT_ROOT:
            shutil.chown(self._folder, _NOT_ROOT)
        self.port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "--log", f"{self._folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if Path(self._folder, "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "-D", self._folder, *arguments]
        subprocess.run(command, user=_NOT_ROOT, cwd="/", check=True, stdout=subprocess.DEVNULL)
