"""Filling a box through its pages, and using it in games and tournaments."""

import pytest

from adjudicator.services.games import import_record, log_step
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.store.codec import Stamp
from tests.adjudicator.services.tournaments.event import Event
from tests.web.box.tables import BOXES, SHADOWED, YARD, imported, send, without_tables, words
from tests.web.forms import Page


def exported(client, box):
    return client.get(f"{box}/export").text


@pytest.mark.parametrize("game", BOXES)
def test_saving_any_page_of_a_box_untouched_changes_nothing(client, store, game):
    box = imported(client, BOXES[game])
    pages = [link for link in Page(client.get(box)).links if "/grids/" in link or "?of=" in link]
    filled = [page for page in pages if game == "trenches" or "?of=" in page]
    assert len(filled) >= 6
    for page in (box, *filled):
        assert send(client, page).status_code == 303, page
    assert sorted(exported(client, box).split("\n")) == sorted(BOXES[game].split("\n"))


def test_a_grid_with_a_face_left_out_comes_back_as_it_was_tapped(client):
    box = imported(client, "Game: trenches")
    tapped = {"row:die": "6"} | {f"row:{face}": "out" for face in "12356"}
    refused = send(client, f"{box}/grids/damage.table", tapped)
    assert refused.status_code == 422 and "Nothing is given for face 4" in refused.text
    assert send(client, "", {"row:4": "none"}, page=refused).location == box
    assert "damage.table = d6 1-3 out 4 none 5-6 out" in exported(client, box)
    send(client, f"{box}/grids/damage.table", {"do": "remove"}, form=-1)
    assert "damage" not in exported(client, box)


def test_two_phones_fill_two_tables_at_once_but_not_the_same_one(client):
    box = imported(client, "Game: trenches")
    blast, stale, allowance = (
        client.get(f"{box}/grids/{name}") for name in ("grenade.blast", "grenade.blast", "move.allowance")
    )
    send(client, "", {"row:areas": "1"}, page=blast)
    assert send(client, "", {"do": "type", "text": "12"}, page=allowance, form=1).status_code == 303
    assert send(client, "", {"row:areas": "2"}, page=stale).status_code == 409
    assert client.get(f"/api{box}").json["options"] == {"grenade.blast": "1", "move.allowance": "12"}


def test_a_card_is_picked_told_back_renamed_and_taken_out(client):
    box = imported(client, 'Game: sabotage\ncard "Aim" dice +1')
    card = {"title": "<Dash>", "owner": "Scout", "limit": "once a turn", "verb": ["move"], "cost": ["0"]}
    for wrong, named in [
        ({"verb": ["move", "move"], "cost": ["0", "1"]}, "already says that “move” costs 0"),
        ({"verb": []}, "Pick something"),
        ({"title": "aim"}, "already has this card"),
        ({"title": "x" * 81}, "at most 80"),
    ]:
        refused = send(client, f"{box}/card", card | wrong)
        assert refused.status_code == 422 and named in refused.text
        assert Page(refused).forms[0].fields["owner"] == "Scout"
    send(client, f"{box}/card", card)
    assert "card “&lt;Dash&gt;”. Once a turn, “move” costs 0 actions." in client.get(box).text
    send(client, f"{box}/card?of=<dash>", {"title": "Run"})
    send(client, f"{box}/card?of=Aim", {"do": "remove"}, form=-1)
    assert client.get(f"/api{box}").json["lines"] == ['card "Run" of Scout once a turn move costs 0']


def test_a_program_that_knows_only_options_loses_no_card(client):
    box = imported(client, BOXES["sabotage"])
    lines = client.get(f"/api{box}").json["lines"]
    assert client.put(f"/api{box}", json={"game": "sabotage", "name": "New"}).json["lines"] == lines
    client.post("/new/sabotage/profile", data={"profile-name": "New", "option:weapon.range": "2"})
    assert client.get(f"/api{box}").json["lines"] == lines


def test_answers_saved_from_a_new_game_leave_the_boxs_tables_in_it(client):
    box = imported(client, "Game: trenches\nTitle: Ours\nOption: grenade.blast = 1\nOption: flare.turns = 2")
    client.post("/new/trenches/profile", data={"profile-name": "ours", "option:melee.tie": "both"})
    assert client.get(f"/api{box}").json["options"] == {"grenade.blast": "1", "melee.tie": "both"}


def test_the_box_asks_for_a_table_and_the_game_changes_only_when_it_is_applied(client, client_as, store):
    game, box = without_tables(store, "photo-lost-in-the-dark"), imported(client, "Game: trenches")
    promise = "would check 13 more steps, and 7 others more fully."
    assert f"Enter these first Your obstacles to fire {promise}" in words(client.get(box))
    send(client, f"{box}/grids/fire.blocked-by", {"row:trunk": "blocks"})
    assert "Your obstacles" not in words(client.get(box))
    preview = client.get(f"/games/{game.id}/box")
    assert promise in words(preview) and store.games.get(game.id).version == game.version
    assert send(client_as("player", game_id=game.id), "", page=preview).status_code == 403

    send(client, f"{box}/grids/grenade.blast", {"row:areas": "1"})
    changed = send(client, "", page=preview)
    assert changed.status_code == 409 and "The box has changed" in changed.text
    assert send(client, "", page=changed).status_code == 303
    after = store.games.get(game.id)
    assert (after.revision, after.given) == (2, {"fire.blocked-by": "trunk", "grenade.blast": "1"})
    assert "already has all" in client.get(f"/games/{game.id}/box").text


def test_a_box_whose_item_has_a_pieces_name_says_so(client, store):
    game = import_record(store, SHADOWED).game
    box = imported(client, "Game: sabotage\nitem Scout")
    assert "does not fit this game’s set-up. The name Scout" in client.get(f"/games/{game.id}/box").text
    assert client.get(box).status_code == 200


def test_a_card_met_while_logging_is_defined_for_the_game_and_kept(client_as, store):
    game = import_record(store, f"Game: sabotage\n{YARD}turn 1\nevent north").game
    player, address = client_as("player", game_id=game.id), f"/games/{game.id}/cards"
    card = {"title": ["Dash"], "owner": ["Scout"], "effect": ["", "actions +1"], "box": ["new"]}
    assert player.post(address, json=card | {"effect": [""]}).json == {"lines": []}
    lines = ['card "Dash" of Scout actions +1']
    assert [player.post(address, json=card).json["lines"] for _ in range(2)] == [lines, lines]
    log_step(store, game.id, lines[0], None, Stamp())
    assert player.post(address, json=card).json == {"lines": []}
    assert "Keep one" in player.post(address, json=card | {"effect": ["actions +2"]}).json["message"]
    assert player.post(address, json={"title": 3}).status_code == 400
    (kept,) = player.get("/api/profiles").json
    assert player.get(f"/api/profiles/{kept['id']}").json["lines"] == lines


def test_a_card_met_while_logging_overwrites_none_in_the_box(client, store):
    card = {"title": ["Dash"], "owner": ["Scout"], "effect": ["actions +1"], "box": ["new"]}
    for effect, status in (("actions +1", 200), ("dice +1", 422)):
        game = import_record(store, f"Game: sabotage\n{YARD}turn 1").game
        assert client.post(f"/games/{game.id}/cards", json=card | {"effect": [effect]}).status_code == status
    (kept,) = client.get("/api/profiles").json
    assert client.get(f"/api/profiles/{kept['id']}").json["lines"] == ['card "Dash" of Scout actions +1']


def test_a_tournament_fixes_a_copy_of_a_box_for_its_tables(client, store):
    event, box = Event(store, ["Red", "Blue"], "sabotage"), imported(client, BOXES["sabotage"])
    settings, choice = f"/tournaments/{event.id}/settings", {"profile": box.split("/")[-1]}
    send(client, settings, choice)
    send(client, box, {"option:medium.to-hit": "5"})
    assert dict(get_tournament(store, event.id).conditions.options)["medium.to-hit"] == "4"
    send(client, settings, {"profile": "none"})
    assert (event.tournament.conditions.cards, event.tournament.conditions.options) == ("", ())
    for chosen in (choice, {}):
        assert send(client, settings, chosen).status_code == 303
    send(client, box, {"option:weapon.range": "2"})
    for table in event.pair(games=True):
        assert "than at the other tables" in client.get(f"/games/{table.game}/box").text
        game = store.games.get(table.game)
        assert (game.given["medium.to-hit"], list(game.position().cards)) == (
            "5",
            ["Patrols", "Shadow", "Sprint"],
        )
