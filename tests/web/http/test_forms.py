from concurrent.futures import ThreadPoolExecutor

from tests.adjudicator.services.disputes.tables import MISS
from tests.formats.reading import ids_in
from tests.web_fixtures import token_for


def pasting(app, token):
    headers = {"Authorization": f"Bearer {token}"}
    return lambda record: (
        app.test_client()
        .post("/games/new", data={"request": "1", "record": record}, headers=headers)
        .location
    )


def test_taps_that_arrive_together_make_one_game(app, store):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(pasting(app, token_for(store, "owner")), [MISS] * 4))) == 1
    assert len(ids_in(store, "game")) == 1


def test_a_form_that_was_altered_or_is_anothers_is_a_new_write(app, store):
    one, other = (pasting(app, token_for(store, "owner")) for _ in range(2))
    assert len({one(MISS), one(f"{MISS}\nturn 4"), other(MISS)}) == 3
