"""What a new game takes from a box, a saved set-up or another game."""

from playwright.sync_api import expect

from adjudicator.services.access import access_of, set_visibility
from adjudicator.services.games import import_record, list_games
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target
from tests.web.box.tables import BOXES, SHADOWED, YARD, imported, send
from tests.web.forms import Page
from tests.web_fixtures import intercept


def started(store, answer):
    return store.games.get(answer.location.split("/")[-2])


def test_a_new_game_starts_with_the_visitors_box_and_keeps_its_own_copy(client, store):
    box = imported(client, BOXES["sabotage"])
    text = YARD.replace("stealthy", "stealthy with Carbine")
    game = started(store, send(client, "/new/sabotage", {"text": text}))
    client.delete(f"/api{box}")
    assert list(store.games.get(game.id).position().cards) == ["Patrols", "Shadow", "Sprint"]
    assert game.given == {"medium.to-hit": "4", "move.door": "on"}
    refused = send(client, "/new/sabotage", {"text": YARD, "profile": box.split("/")[-1]})
    assert refused.status_code == 422 and "has been discarded" in refused.text


def test_the_editor_says_which_cards_are_left_out_and_keeps_the_box_out_of_the_text(client):
    form = {"text": YARD, "profile": imported(client, BOXES["sabotage"]).split("/")[-1]}
    tap = {"form": form, "tool": "trapdoor", "targets": [["place", "Gate"]]}
    answer = client.post("/new/sabotage/taps", json=tap).json
    assert {line.split()[0] for line in answer["text"].split("\n")}.isdisjoint({"card", "item", "weapon"})
    assert "trapdoor" in answer["text"] and "nobody here is called Sniper" in answer["checks"]


def test_after_a_restart_a_set_up_is_replaced_under_its_name_and_keeps_its_options(client_as, store):
    sent = {"setup-name": "Ours", "text": "map 3 by 3", "option:melee.tie": "both", "option:log": "memory"}
    guest = client_as("player", game_id=import_record(store, SHADOWED).game.id)
    guest.post("/new/trenches/setup", data=sent | {"text": "map 2 by 2"})
    client_as("owner").post("/new/trenches/setup", data=sent)
    (theirs,), later = guest.get("/api/setups").json, client_as("owner")
    (ours,) = (each["id"] for each in later.get("/api/setups").json if each != theirs)
    fields = Page(later.get(f"/new/trenches?setup={ours}")).forms[0].filled(text="map 4 by 4")
    assert "updated" in later.post("/new/trenches/setup", data=fields).json["message"]
    saved = later.get(f"/api/setups/{ours}").json
    assert (saved["text"], saved["options"]) == ("map 4 by 4", {"melee.tie": "both", "log": "memory"})
    assert guest.get(f"/api/setups/{theirs['id']}").json["text"] == "map 2 by 2"


def test_a_new_game_from_a_private_one_is_private(client, client_as, store):
    source = import_record(store, SHADOWED).game
    set_visibility(store, Target.game(source.id), "private", Stamp())
    game = started(store, send(client, f"/games/{source.id}/new-game?step=3"))
    assert access_of(store).visibility_of(Target.game(game.id)) == "private"
    assert client_as().get(f"/api/games/{game.id}").status_code == 404


def test_a_draft_takes_a_changed_boxs_numbers_and_a_lost_answer_makes_one_game(open_page, client, store):
    box, page = imported(client, BOXES["sabotage"]), open_page()
    page.goto(box)
    page.get_by_role("link", name="New game with it").click()
    page.get_by_text("The set-up as text").click()
    page.wait_for_load_state()
    page.get_by_label("Set-up lines").fill(YARD)
    send(client, box, {"option:medium.to-hit": "5"})
    page.goto(box)
    page.get_by_role("link", name="New game with it").click()
    expect(page.get_by_label("hit a medium tile")).to_have_value("5")

    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.abort()

    for _ in range(2):
        intercept(page, "**/new/sabotage", lose_the_answer, times=1)
        page.get_by_role("button", name="Start the game").click()
        expect(page.locator("[data-start-error]")).to_contain_text("cannot be reached")
        page.reload()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/games/*/log")
    (listed,) = list_games(store).games
    game = store.games.get(listed.id)
    assert (game.given["medium.to-hit"], len(game.position().cards)) == ("5", 3)
