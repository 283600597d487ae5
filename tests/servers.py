"""Real `afteraction serve` processes and throwaway PostgreSQL clusters, on loopback."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import mkdtemp

COMMAND = [sys.executable, "-c", "from adjudicator.cli import main; main()"]


def environment(location):
    variable = "AFTERACTION_DATABASE_URL" if "://" in str(location) else "AFTERACTION_DATA"
    others = {name: value for name, value in os.environ.items() if not name.startswith("AFTERACTION_")}
    return others | {variable: str(location)}


def afteraction(location, *arguments):
    return subprocess.run([*COMMAND, *arguments], env=environment(location), capture_output=True, text=True)


def owner_token(location):
    return afteraction(location, "token").stdout.split()[0]


class Server:
    def __init__(self, location):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0"],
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


def postgres_programs():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(program).parent for program in found if program), None)


class Cluster:
    """A PostgreSQL server of our own, with its default durability, that may be stopped and started."""

    def __init__(self):
        self._user = "postgres" if os.geteuid() == 0 else None
        self._folder = mkdtemp()
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        self._run(
            "initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -k {self._folder}"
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
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)
