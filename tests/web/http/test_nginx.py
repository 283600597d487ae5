"""The manual's nginx configuration, with real nginx on loopback."""

import re
import ssl
import subprocess
import zlib
from base64 import urlsafe_b64encode
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path
from random import Random
from secrets import token_urlsafe

import pytest

from adjudicator.services.games.exchange import import_record
from tests.servers import Server, free_port, program, running
from tests.web.access.helpers import RECORD
from tests.web_fixtures import token_for

MANUAL = Path(__file__).parents[3] / "docs" / "serving.md"


@pytest.fixture
def ask(store, tmp_path):
    nginx, port = program("nginx"), free_port()
    key = "req -x509 -newkey rsa:2048 -nodes -subj /CN=games.example.org"
    files = ["-keyout", "games.example.org.key", "-out", "games.example.org.pem"]
    subprocess.run(["openssl", *key.split(), *files], cwd=tmp_path, check=True, capture_output=True)
    with Server(store.database.path.parent, "--trusted-proxy", "127.0.0.1") as server:
        snippet = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
        snippet = re.sub(r"/etc/ssl(/private)?|/var/log/nginx", str(tmp_path), snippet)
        snippet = snippet.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            ":8000", f":{server.port}"
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
        settings = tmp_path / "nginx.conf"
        settings.write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {folders} {snippet} }}"
        )
        trusting = ssl.create_default_context(cafile=tmp_path / "games.example.org.pem")
        trusting.check_hostname = False

        def ask(path, body=None, **headers):
            with closing(HTTPSConnection("127.0.0.1", port, context=trusting, timeout=60)) as connection:
                connection.request(
                    "POST" if body else "GET", path, body, {"Host": "games.example.org"} | headers
                )
                response = connection.getresponse()
                response.text = response.read().decode()
                return response

        with running([nginx, "-e", tmp_path / "early.log", "-c", settings], port):
            yield ask


def test_links_and_long_addresses_pass_and_no_token_is_logged(ask, store, tmp_path):
    game = import_record(store, RECORD).game
    token = token_for(store, "owner")
    cookie = ask(f"/join?token={token}").getheader("Set-Cookie")
    assert "Secure" in cookie
    share = ask(f"/games/{game.id}/access", Cookie=cookie.partition(";")[0])
    assert f'data-copy="https://games.example.org/games/{game.id}"' in share.text

    # The longest question, in letters that do not compress: in the request line, the referrer and a redirect.
    chance = Random(1)
    notes = [
        f'note "{"".join(chr(chance.randrange(0x4E00, 0x9FA5)) for _ in range(1_900))}"' for _ in range(4)
    ]
    packed = urlsafe_b64encode(zlib.compress((RECORD + "\n".join(notes)).encode())).decode().rstrip("=")
    address = f"/questions/ask?q={packed}"
    assert len(address) > 16_000
    answer = ask(address, Referer=f"https://games.example.org{address}")
    assert (answer.status, "At the gate" in answer.text) == (200, True)
    moved = ask(f"/games//{game.id}?long={token_urlsafe(20_000)}")
    assert (moved.status, len(moved.getheader("Location")) > 20_000) == (308, True)
    assert token not in "".join(path.read_text() for path in tmp_path.glob("*.log"))
