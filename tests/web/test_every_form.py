"""Every form that writes, as found on the pages: sent twice it is stored once, and a stale one is refused."""

import re
import shutil
from collections import Counter, defaultdict, deque
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from adjudicator.services.boxes import read_box, save_box
from adjudicator.services.tournaments import appoint_judge, finish
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.copying import back_up
from adjudicator.store.sqlite import FILE_NAME
from adjudicator.titles.examples import questions
from domain.game.ruling import Penalise
from tests.adjudicator.services.disputes.tables import MISS, disputed, ruled
from tests.adjudicator.services.tournaments.event import DUEL, Event, players
from tests.formats.reading import STORES, ids_in
from tests.web.box.tables import BOXES
from tests.web.forms import Page
from tests.web_fixtures import token_for
from web.app import create_app
from web.http.forms import DESK, Desk, nothing

STORES_NOTHING = {
    *("access.join", "access.sign_out", "building.ask", "building.tap", "evidence.upload"),
    *("paste.board", "paste.lines", "paste.with_table", "questions.alter", "setup.tap"),
    # It takes JSON from the log page's script.
    "game_box.define",
}
# What two people may both mean, each from a page that the other's write has made stale.
ADDS = {"branches.keep", "disputes.answer", "disputes.create"}
# What to type where a form is refused without it, though the browser would not insist.
TYPED = {
    "box_entries.card": {"text": "Some words"},
    "box_entries.grid": {"row:name": "Rope", "row:dice": "2"},
    "corrections.submit": {"manner": "retract"},
    "disputes.answer": {"claim": "legal"},
    "disputes.create": {"claim": "legal"},
    "paste.create": {"record": MISS},
    "profiles.import_": {"text": "Game: trenches\nTitle: Ours\nOption: melee.tie = both"},
    "profiles.show": {"name": "Renamed"},
    "setup.keep_profile": {"profile-name": "Ours"},
    "setup.keep_setup": {"setup-name": "Ours"},
    "tournaments.making.import_": {"cells": "round,player,opponent,result\n1,Player 1,Player 2,win"},
    "tournaments.people.enter": {"names": "Player 9"},
    "tournaments.people.rename": {"name": "Player 9"},
    "tournaments.play.link": {"record": f"{DUEL}turn 1"},
    "tournaments.rounds.reseat": {"one": "e1", "other": "e3"},
}
PAGES_OF_A_KIND = 3
# An address on this site, and not of a file.
PAGE = re.compile(r"/[^.?]*(\?.*)?")


def furnished(store):
    """Adds to what a release stored. Gives each visitor's token, and the pages that they start from."""
    game = disputed(store, MISS, 3)
    settled = ruled(store, disputed(store, MISS, 3), Penalise("attacker", 1))
    playing, paired, over, finished = (Event(store, players(4)) for _ in range(4))
    first, second = playing.pair(("Player 1", "Player 2"), ("Player 3", "Player 4"), games=True)
    playing.log(first, "turn 1", "set result draw", by="Player 2")
    playing.log(second, "turn 1", by="Player 3")
    paired.pair(("Player 1", "Player 2"), ("Player 3", "Player 4"))
    paired.do(appoint_judge, "Judge")
    for event in (over, finished):
        for table in event.pair():
            event.enter(table, "draw")
    finished.do(finish)
    question = next(iter(questions()))
    boxes = [
        save_box(store, read_box(text), "", Stamp()).id for text in (BOXES["sabotage"], BOXES["trenches"])
    ]
    table = f"/tournaments/{playing.id}/rounds/1/tables"
    owners = [
        f"/games/{game.id}/steps/3",
        f"/games/{game.id}/what-if?step=s2&change=remove",
        f"/games/{settled.id}/disputes/d1",
        f"/games/{ids_in(store, 'game')[0]}/rejudgement",
        *(f"/tournaments/{event.id}/rounds/1" for event in (playing, paired, over, finished)),
        *(f"/tournaments/{event.id}/rounds/1/tables/1" for event in (paired, over)),
        f"/tournaments/{paired.id}/entrants",
        f"{table}/1",
        f"/questions/{question.game}/{question.name}",
        *(f"/profiles/{boxes[0]}{page}" for page in ("", "/card?of=Steady", "/grids/weapon?of=carbine")),
        f"/games/{game.id}/box?profile={boxes[1]}",
        "/",
    ]
    seated = {f"Player {number}": [f"{table}/{at}"] for number, at in ((1, 1), (3, 2))}
    return {token_for(store, "owner"): owners} | {
        token_for(store, "player", tournament_id=playing.id, name=name): starts
        for name, starts in seated.items()
    }


class Sending(NamedTuple):
    """A form as a visitor fills it in, and those that must be sent first for it to be on a page."""

    endpoint: str
    token: str
    page: str
    address: str
    fields: MultiDict
    after: tuple = ()


class Site:
    """Two servers, as before and after a restart, on a fresh copy of one store for each form."""

    def __init__(self, folder):
        self._folder, self._copies = folder, count()
        shutil.copyfile(STORES / "format-1.sqlite", folder / FILE_NAME)
        self.store = Store(folder)
        starts = furnished(self.store)
        self.apps = [create_app(self.store, {"TESTING": True}) for _ in range(2)]
        self._forms = defaultdict(list)
        for token, addresses in starts.items():
            self._crawl(token, addresses, onwards=len(addresses) > 1)
        self.writes = list(self._writes())

    def route(self, address, method="POST"):
        try:
            return self.apps[0].url_map.bind("").match(urlsplit(address).path, method)
        except HTTPException:
            return None, {}

    def basis(self, sending):
        return getattr(self.apps[0].view_functions[sending.endpoint], "basis", None)

    def send(self, sending, request=None, *, restarted=False):
        fields = sending.fields.copy()
        fields["request"] = request or fields.get("request", "")
        return (
            self.apps[restarted]
            .test_client()
            .post(sending.address, data=fields, headers=bearing(sending.token))
        )

    @contextmanager
    def ready_for(self, sending):
        (folder := self._folder / str(next(self._copies))).mkdir()
        back_up(self.store, folder / FILE_NAME)
        with Store(folder) as store:
            for app in self.apps:
                app.extensions["afteraction.store"] = store
                # What was answered on another copy did not happen on this one.
                app.extensions[DESK] = Desk()
            for earlier in sending.after:
                self.send(earlier)
            yield store

    def _crawl(self, token, starts, *, onwards):
        waiting, seen, visits = deque(starts), set(starts), Counter()
        while waiting:
            address = waiting.popleft()
            visits[endpoint := self.route(address, "GET")[0]] += 1
            if endpoint and (visits[endpoint] <= PAGES_OF_A_KIND or address in starts):
                links = self._read(self._get(token, address), token)
                fresh = [link for link in links if onwards and link not in seen and PAGE.fullmatch(link)]
                seen.update(fresh)
                waiting += fresh

    def _get(self, token, address):
        return self.apps[0].test_client().get(address, headers=bearing(token), follow_redirects=True)

    def _read(self, response, token, after=()):
        """Notes a page's forms, and gives its links."""
        if response.mimetype != "text/html":
            return []
        page = Page(response)
        for form in page.forms:
            for address, pressed in form.buttons or [(form.action, {})]:
                endpoint = self.route(address)[0]
                fields = form.filled(**TYPED.get(endpoint, {}) | pressed)
                kind = (endpoint, fields.get("do"), fields.get("action"))
                self._forms[kind].append(Sending(endpoint, token, page.address, address, fields, after))
        return list(dict.fromkeys(page.links))

    def _writes(self):
        """For each kind of form, one that stores something. The page that it leads to may have more."""
        tried, stored = Counter(), set()

        def is_due(kind):
            return (
                kind[0] not in STORES_NOTHING
                and kind not in stored
                and tried[kind] < len(self._forms[kind][:12])
            )

        while kind := next(filter(is_due, self._forms), None):
            sending = self._forms[kind][tried[kind]]
            tried[kind] += 1
            with self.ready_for(sending) as store:
                head, answer = store.journal.head(), self.send(sending)
                wrote = store.journal.head() > head
                after = (*sending.after, sending) if wrote else sending.after
                if wrote:
                    stored.add(kind)
                    yield sending
                if answer.status_code < 400 and (wrote or tried[kind] == 1):
                    page = self._get(sending.token, answer.location) if answer.location else answer
                    self._read(page, sending.token, after)
                    self._read(self._get(sending.token, sending.page), sending.token, after)


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("forms"))
    yield site
    site.store.close()


def test_every_route_that_takes_a_form_is_tried(site):
    rules = [rule for rule in site.apps[0].url_map.iter_rules() if not rule.rule.startswith("/api/")]
    posted = {rule.endpoint for rule in rules if "POST" in rule.methods}
    assert posted - STORES_NOTHING - {sending.endpoint for sending in site.writes} == set()


def test_each_carries_a_request_id_and_says_what_it_acts_on(site):
    faults = []
    for sending in site.writes:
        named, basis = site.route(sending.address)[1], site.basis(sending)
        if not sending.fields.get("request"):
            faults.append((sending.endpoint, "no request id"))
        elif basis is None and named.keys() & {"game_id", "tournament_id", "profile_id", "setup_id"}:
            faults.append((sending.endpoint, "no acts_on"))
        elif (
            basis
            and basis.part is not nothing
            and named[f"{basis.kind.kind}_id"] not in sending.fields["saw"]
        ):
            faults.append((sending.endpoint, "its page does not say what it showed"))
    assert faults == []


def test_one_that_is_sent_again_is_stored_once_even_after_a_restart(site):
    faults = []
    for sending in site.writes:
        with site.ready_for(sending) as store:
            before, first = store.journal.head(), site.send(sending, "twice")
            head, again = store.journal.head(), site.send(sending, "twice")
            restarted = site.send(sending, "twice", restarted=True)
            if not before < head == store.journal.head():
                faults.append((sending.endpoint, "not stored once"))
            # Whoever revokes their own link is a stranger from then on.
            if (again.status_code, again.location) not in ((first.status_code, first.location), (401, None)):
                faults.append((sending.endpoint, f"answered {again.status_code} to the repeat"))
            if restarted.status_code >= 500:
                faults.append((sending.endpoint, "failed after a restart"))
    assert faults == []


def test_one_that_another_has_overtaken_stores_nothing(site):
    faults = []
    for sending in site.writes:
        basis = site.basis(sending)
        if basis and basis.part is not nothing and sending.endpoint not in ADDS:
            with site.ready_for(sending) as store:
                site.send(sending, "quicker")
                head, stale = store.journal.head(), site.send(sending, "slower")
                if store.journal.head() != head or stale.status_code >= 500:
                    faults.append((sending.endpoint, stale.status_code))
    assert faults == []
