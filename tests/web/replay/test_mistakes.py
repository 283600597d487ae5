import re

from adjudicator.services.games import import_record
from tests.adjudicator.analysis.review.records import DEPOT, FIELD, lines


def replayed(client, store, record):
    """The game's address, and each frame with its account as plain words."""
    game = import_record(store, record).game
    steps = ",".join(map(str, range(game.timeline.last + 1)))
    frames = client.get(f"/games/{game.id}/frames?steps={steps}").json["frames"]
    for frame in frames:
        frame["words"] = " ".join(re.sub("<[^>]+>", "", frame["slots"]["account"]).split())
    return f"/games/{game.id}", frames


def test_a_mistake_counts_once_with_what_followed_folded_beneath_it(client, store):
    there_and_back = ("Scout move Hut", "Scout move Gate")
    address, frames = replayed(client, store, lines(DEPOT, "turn 1", "event north", *there_and_back * 3))
    assert "found 1 mistake." in frames[0]["words"]
    assert "2 later steps are flagged because of this" in frames[6]["words"]
    assert "follows from the mistake at step 6, and is not counted again" in frames[8]["words"]
    assert [frames[number]["jumps"]["next-flag"] for number in (0, 6)] == [6, None]
    page = client.get(f"{address}/steps/0").text
    assert " 1 illegal<" in page and (page.count("step-row illegal"), page.count("step-row follows")) == (
        1,
        2,
    )


def test_an_omission_is_shown_where_it_was_owed_and_by_whom(client, store):
    setup = DEPOT + "commando Medic at Gate\nenemy m1 mauser at Hut\n"
    _, frames = replayed(client, store, lines(setup, "turn 1", "event north", "Scout move Hut", "Medic save"))
    assert frames[0]["jumps"]["next-flag"] == 3
    assert "Left undone: Scout met m1" in frames[3]["words"] and "moved on at step 4" in frames[3]["words"]
    assert "Scout left something undone at step 3. This line only moves past it." in frames[4]["words"]


def test_a_legal_step_names_what_was_not_checked(client, store):
    _, frames = replayed(client, store, lines(FIELD, "turn 1", "fr1 move B1 B2 B3 B4"))
    assert "Not checked" in frames[2]["words"] and "move.allowance" in frames[2]["words"]
