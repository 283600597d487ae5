"""`afteraction serve`."""

import errno
import gc
import logging
import signal
import socket
import sys
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from threading import Thread
from time import sleep
from typing import Any
from urllib.parse import urlsplit

import click
import segno
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from adjudicator.analysis.asking import prepare
from adjudicator.services.access import issue_owner_link, token_url
from adjudicator.services.examples import install_examples
from adjudicator.store import Store
from adjudicator.titles.examples import examples
from web.app import create_app
from web.http.addresses import is_local, network_addresses
from web.http.lanes import set_apart
from web.http.security import IMPORT_BYTES

# About what a round of the loop spends on each connection.
_REST_SECONDS_EACH = 15e-6
_CONNECTIONS = 2_000
# Windows has no poll(), and its select() takes 512 sockets.
_CONNECTIONS_ON_WINDOWS = 500


def _site_address(_context: click.Context, _option: click.Parameter, url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/")):
            return url.rstrip("/")
    raise click.BadParameter("Give an address with no path, such as https://games.example.org.")


@click.command("serve")
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your network in."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option("--open", "open_browser", is_flag=True, help="Open the browser on the owner's link.")
@click.option(
    "--url",
    envvar="AFTERACTION_URL",
    default="",
    callback=_site_address,
    help="The address at which others reach this server, if it is not the machine's own.",
)
@click.option("--trusted-proxy", metavar="ADDRESS", help="Believe the X-Forwarded headers of this proxy.")
@click.option("--threads", type=click.IntRange(1, 64), default=8, show_default=True, help="Pages at once.")
def command(
    host: str, port: int, open_browser: bool, url: str, trusted_proxy: str | None, threads: int
) -> None:
    """Serve the pages and the API, and print the owner's link."""
    with _listen(host, port) as listener, Store() as store:
        install_examples(store)
        own, *others = _addresses(listener)
        shared = [url] if url else others
        app = create_app(store, {"SHARED_URL": shared[0] if shared else ""})
        channels: dict[int, Any] = {}
        server = create_server(app, channels, sockets=[listener], threads=threads, **_settings(trusted_proxy))
        set_apart(server, app, store)
        Thread(target=_warm_up, args=[app], daemon=True).start()
        owner_link = token_url(url or own, issue_owner_link(store, "Printed by afteraction serve").token)
        # A queue of a few polls is normal, and not worth a warning each time.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _announce(own, owner_link, shared)
            if open_browser:
                Thread(target=webbrowser.open, args=[owner_link], daemon=True).start()
            _attend(channels)
        server.task_dispatcher.shutdown()


def _attend(channels: dict[int, Any]) -> None:
    """Waitress's own loop, with a rest between rounds, since each round looks at every connection."""
    while True:
        wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)
        sleep(len(channels) * _REST_SECONDS_EACH)


def _warm_up(app: Flask) -> None:
    """So that the first followers wait for no template to compile, and the first question for no index."""
    for example in {example.game: example for example in examples()}.values():
        app.test_client().get(f"/games/{example.id}/state")
    prepare()
    # All this stays, so no later collection need stop the server to search it.
    gc.freeze()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, UnicodeError) as error:
        reason = getattr(error, "errno", None)
        if reason == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or choose another with --port."
        elif reason == errno.EACCES:
            message = f"You are not allowed to use port {port}. Choose one above 1023 with --port."
        else:
            message = f"“{host}” is not an address of this machine. Use 127.0.0.1, or 0.0.0.0 for phones."
        raise click.ClickException(message) from error


def _addresses(listener: socket.socket) -> list[str]:
    """The address for this machine's own browser, then those for phones."""
    host, port = listener.getsockname()[:2]
    bound = ip_address(host)
    if bound.is_unspecified:
        hosts = ["127.0.0.1", *network_addresses()] if bound.version == 4 else ["::1"]
    else:
        hosts = [host] if bound.is_loopback else [host, host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _settings(trusted_proxy: str | None) -> dict[str, Any]:
    settings: dict[str, Any] = {
        "ident": "After Action",
        "connection_limit": _connection_limit(),
        # A browser opens up to six connections, and leaves most of them idle.
        "channel_timeout": 30,
        "cleanup_interval": 10,
        # Above our own limit, so that the refusal is usually in our words.
        "max_request_body_size": 2 * IMPORT_BYTES,
    }
    if trusted_proxy:
        forwarded = {"x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"}
        settings |= {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": forwarded}
    return settings


def _connection_limit() -> int:
    """Each connection is an open file, and some systems start a program with only 256 of those."""
    if sys.platform == "win32":
        return _CONNECTIONS_ON_WINDOWS
    import resource

    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _CONNECTIONS
    allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    if 0 <= files < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return allowed // 2


def _announce(own: str, owner_link: str, shared: list[str]) -> None:
    click.echo(f"Owner's link: {owner_link}")
    click.echo(f"After Action is serving at {own}")
    click.echo("Keep the owner's link to yourself, and hand out others from a game's Share page.")
    if shared and not is_local(shared[0]):
        click.echo(f"Address for phones: {' or '.join(shared)}")
        segno.make_qr(shared[0]).terminal(compact=True, border=2)
    else:
        click.echo("No phone can reach it. For that, join a network and serve with --host 0.0.0.0.")
    click.echo("Press Ctrl-C to stop.")
