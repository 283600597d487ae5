import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from click.testing import CliRunner

from web.serve import command


@contextmanager
def serving(*options):
    """Gives a way to GET from the server, and the path of the owner's link."""
    program = [sys.executable, "-c", "from adjudicator.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(
        [*program, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            link = urlsplit(re.search(r"http://\S+", server.stdout.readline())[0])

            def get(path, **headers):
                connection = HTTPConnection(link.netloc, timeout=30)
                connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
                return connection.getresponse()

            yield get, f"{link.path}?{link.query}"
        finally:
            server.terminate()
            said = "".join(server.communicate(timeout=30))
    assert server.returncode == 0 and "Traceback" not in said
    assert link.query not in said


def test_the_owner_stays_signed_in_across_a_restart_and_only_a_trusted_proxy_is_believed():
    with serving() as (get, link):
        assert get("/access").status == 401
        cookie = get(link, X_Forwarded_Proto="https").getheader("Set-Cookie")
        assert "Secure" not in cookie
    with serving("--trusted-proxy", "127.0.0.1") as (get, link):
        assert get("/access", Cookie=cookie.partition(";")[0]).status == 200
        assert "Secure" in get(link, X_Forwarded_Proto="https").getheader("Set-Cookie")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(command, ["--port", str(port)])
    assert result.exit_code == 1 and f"Port {port} is in use" in result.output
