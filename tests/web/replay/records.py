"""Records of either game, for tests that serve both."""

import json
import re
import zlib
from base64 import b64decode
from functools import cache

import pytest

from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.revising import Amendment, revise
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import examples
from adjudicator.titles.records import check, simulate
from domain.game.revision import Occasion
from domain.titles import GAMES


@cache
def played(kind, steps=40):
    return simulate(kind, steps, seed=1)


@cache
def with_mistakes(kind):
    """An example record that has an illegal step, and the steps of its mistakes."""
    reports = ((example.text, check(example.text)) for example in examples() if example.game == kind)
    text, report = next((text, report) for text, report in reports if report.exit_status == 1)
    return text, sorted({mistake.step for mistake in report.mistakes})


def amend(store, game, edit):
    return revise(store, game.id, Amendment(Occasion.CORRECTION, "Misheard", [edit]), None, Stamp("Judge"))


def offline_slots(response):
    """Each frame of an offline replay, as its markup by slot."""
    packed = re.search(r'id="frames">(.*?)<', response.text)[1]
    whole = json.loads(zlib.decompress(b64decode(packed), -zlib.MAX_WBITS))
    return [
        {
            name: whole["joints"][name].join(whole["pieces"][at] for at in places)
            for name, places in slots.items()
        }
        for slots in (frame["slots"] for frame in whole["frames"])
    ]


@pytest.fixture(params=GAMES)
def kind(request):
    return request.param


@pytest.fixture
def game(store, kind):
    """A stored game of about forty legal steps."""
    return import_record(store, played(kind)).game
