import pytest

from adjudicator.services.disputes.correcting import correct
from adjudicator.services.disputes.raising import raise_dispute
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Correct
from web.replay.offline import offline_replay


@pytest.mark.usefixtures("any_store")
def test_an_undo_is_appended_in_the_players_name_and_folded_away_in_the_replay(player):
    player.post("steps", line="Medic move Lane")
    history = player.store.journal.read(player.id)
    assert player.post("undo", reason="<b>Wrong</b> man").json == {"revision": 2, "last_step": "s2"}
    assert player.store.journal.read(player.id)[: len(history)] == history
    assert (player.game.revisions[-1].occasion, player.game.revisions[-1].author) == ("undo", "Player 7")
    player.post("steps", line="Scout move Lane")
    page = player.replay()
    for words in ("1 step undone here", "Medic move Lane", "Undone by Player 7", "&lt;b&gt;Wrong"):
        assert words in page
    assert "A step was undone here" in page


def test_steps_undone_one_after_another_are_all_shown(player):
    player.post("steps", line="Medic move Lane")
    player.post("undo")
    player.post("undo")
    assert "2 steps undone here" in player.replay()
    player.post("undo")
    assert "3 steps undone here" in player.replay()
    assert "no step to undo" in player.post("undo").json["message"]


@pytest.mark.usefixtures("any_store")
def test_a_retried_undo_takes_back_one_step(player):
    body = player.seen | {"request": "once"}
    assert [player.post("undo", **body).status_code for _ in range(2)] == [200, 200]
    assert player.game.timeline.last == 1


def test_an_undo_never_takes_a_step_that_its_author_has_not_seen(player, judge):
    seen = player.seen
    judge.post("steps", line="Medic move Lane")
    assert (player.post("undo", **seen).status_code, player.game.timeline.last) == (409, 3)


def test_only_a_judge_undoes_a_disputed_step(player, judge):
    raise_dispute(player.store, player.id, "s2", Claim("Team Red", "It was west."), Stamp())
    assert "only a judge" in player.post("undo").json["message"]
    assert judge.post("undo").status_code == 200


def test_only_a_judge_undoes_a_step_that_a_judge_wrote(player, judge):
    correct(player.store, player.id, [Correct("s2", "event west")], "Misread.", None, Stamp())
    assert "only a judge" in player.post("undo").json["message"]
    assert judge.post("undo").status_code == 200


def test_the_offline_replay_shows_what_was_undone(player, open_page, tmp_path):
    player.post("steps", line="Medic move Lane")
    player.post("undo")
    with player.client.application.test_request_context():
        (tmp_path / "replay.html").write_text(offline_replay(player.game))
    page = open_page(f"{(tmp_path / 'replay.html').as_uri()}#step-2")
    page.get_by_text("1 step undone here").click()
    assert page.get_by_text("Undone by Player 7").is_visible()


@pytest.mark.parametrize("path", ["steps", "taps"])
def test_only_a_judge_adopts_a_reading_or_undoes_one(player, judge, path):
    line = "adopt smoke.to-hit = tile"
    assert [writer.post(path, line=line).status_code for writer in (player, judge)] == [422, 201]
    assert [writer.post("undo").status_code for writer in (player, judge)] == [422, 200]
