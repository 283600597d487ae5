import re
from html import unescape

from adjudicator.services.access import set_visibility
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from tests.adjudicator.analysis.records import store_record
from tests.adjudicator.services.disputes.tables import TRENCH, lines
from tests.web.forms import Page

DUEL = TRENCH + "turn 3\nfr1 fire de1 roll 1\nfr1 fire de1 roll 6\nset de1 out"


def follow(client, page, words):
    return client.get(unescape(re.search(rf'href="([^"]*)">{words}<', page.text)[1]))


def test_several_changes_are_tried_together_and_kept(store, client):
    game = store_record(store, DUEL)
    page = client.get(
        f"/games/{game.id}/what-if?step=s2&also=s3 replace fr1 fire de1 roll 2&die=2:0:6",
        follow_redirects=True,
    )
    assert "1 line goes with the change" in page.text
    page = follow(client, page, "de1 is dead")
    assert "now calls for more" not in page.text
    form = Page(page).form("/branches")
    branch = store.games.get(client.post(form.action, data=form.filled()).location.split("/")[2])
    assert lines(branch)[1:] == ["fr1 fire de1 roll 6", "set de1 dead", "fr1 fire de1 roll 2"]


def test_one_of_several_changes_can_be_undone(store, client):
    page = client.get(f"/games/{store_record(store, DUEL).id}/what-if?step=s2&also=s3 remove")
    assert "What would change" in page.text
    assert "What would change" not in follow(client, page, "Undo").text


def test_the_api_takes_several_changes(store, client):
    query = {"step": "s2", "line": "fr1 fire de1 roll 6", "also": "s3 remove"}
    found = client.get(f"/api/games/{store_record(store, DUEL).id}/what-if", query_string=query).json
    assert (found["consequences"], found["unanswered"][0]["after"]) == (["s4"], "s2")


def test_a_branch_does_not_reveal_its_unlisted_origin(store, client_as):
    game = store_record(store, DUEL)
    set_visibility(store, Target.game(game.id), "unlisted", Stamp())
    maker, stranger = client_as("player", game_id=game.id), client_as()
    kept = maker.post(f"/api/games/{game.id}/branches", json={"step": "s2", "change": "stop"}).json["id"]
    assert game.id in maker.get(f"/games/{kept}/steps/0").text
    for address in (f"/games/{kept}/steps/0", f"/games/{kept}/export", f"/api/games/{kept}"):
        answer = stranger.get(address)
        assert (answer.status_code, game.id in answer.text) == (200, False), address
    assert stranger.get(f"/api/games/{kept}/origin").status_code == 404
