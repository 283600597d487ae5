"""The application under test: through Flask's client, and through a real browser."""

import os
import random
import shutil
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from adjudicator.services.access.links import issue_link
from adjudicator.services.access.tokens import token_url
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from tests.skipping import skip_unless_ci
from web.app import create_app
from web.http.guard import target_of

CHROMIUM = (
    os.environ.get("AFTERACTION_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
LAG = float(os.environ.get("AFTERACTION_TEST_LAG", 0))
PHONE = {"width": 375, "height": 740}
LAPTOP = {"width": 1366, "height": 800}

# Tests wait on conditions, so patience costs time only when one fails. A busy machine needs it.
expect.set_options(timeout=20_000)


def token_for(store, role, *, game_id="", tournament_id="", name=""):
    """A new link's token. With no id, the role is for the whole server."""
    return issue_link(store, target_of(game_id, tournament_id), role, name or role.title(), Stamp()).token


@dataclass
class Site:
    url: str
    store: Store

    @cached_property
    def owner_link(self):
        return self.link("owner")

    def link(self, role, **where):
        return token_url(self.url, token_for(self.store, role, **where))


@pytest.fixture
def app(store):
    """With CSRF checks off."""
    return create_app(store, {"TESTING": True, "WTF_CSRF_ENABLED": False})


@pytest.fixture
def client_as(app, store):
    """Makes a client that has opened a new link: `client_as("judge", game_id=...)`. With no role, none."""

    def client_as(role=None, **where):
        client = app.test_client()
        if role:
            assert client.get(token_url("", token_for(store, role, **where))).status_code == 303
        return client

    return client_as


@pytest.fixture
def client(client_as):
    return client_as("owner")


def lagging(app):
    """Answers late and out of order, which shows races that loopback hides."""

    def answer(environ, start_response):
        pause = random.uniform(LAG / 2, LAG) / (3 if environ["PATH_INFO"].startswith("/static/") else 1)
        before = random.uniform(0, pause)
        time.sleep(before)
        body = app(environ, start_response)
        time.sleep(pause - before)
        return body

    return answer


def intercept(page, pattern, handler, times=None):
    """`page.route`, in force on return. In Chromium a request can outrun a route that was just added."""
    page.route(pattern, handler, times=times)
    page.route("**/intercepted", lambda route: route.fulfill(status=204))
    while page.evaluate("fetch('/intercepted').then((answer) => answer.status)") != 204:
        page.wait_for_timeout(20)


@contextmanager
def held(page, pattern, lost=False):
    """The next request like `pattern` waits for the end of the block, and then goes on or is lost."""
    waiting = []
    intercept(page, pattern, lambda route: waiting.append(route), times=1)
    yield
    while not waiting:
        page.wait_for_timeout(20)
    waiting[0].abort() if lost else waiting[0].continue_()


@pytest.fixture
def site(store):
    """The application as it is served, on a free loopback port."""
    app = create_app(store)
    server = make_server("127.0.0.1", 0, lagging(app) if LAG else app, threaded=True)
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
    yield Site(f"http://127.0.0.1:{server.port}", store)
    server.shutdown()


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        skip_unless_ci("Chromium is not installed, so the browser tests cannot run.")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def open_page(browser, site):
    """Opens a browser at a link, by default the owner's. A script error or policy breach fails the test."""
    contexts, faults = [], []

    def open_page(link=None, viewport=LAPTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.goto(link or site.owner_link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
