import re
from html import unescape

import pytest
from werkzeug.datastructures import MultiDict

from adjudicator.services.disputes.correcting import correct
from adjudicator.services.disputes.raising import add_claim, appeal, comment
from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import log_step
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import Correct, LetStand, Manner, Penalise, Rewind, Warn
from tests.adjudicator.services.disputes.tables import MASK, MISS, disputed, lines, ruled
from tests.web.forms import Page

RULING = {
    "decision": "upheld",
    "reason": "My own words.",
    "remedies": "correct",
    "step": "s3",
    "manner": "retract",
    "line": "",
}


def confirmation(preview):
    hidden = re.findall(r'<input type="hidden" name="(.*?)" value="(.*?)">', preview.text, re.DOTALL)
    return MultiDict([*((name, unescape(value)) for name, value in hidden), ("do", "confirm")])


def test_tapping_another_die_contests_the_record(store, client):
    game = import_record(store, MISS).game
    form = {"step": "s2", "claim": "-record", "die-4": "4", "instead": "fr1 fire de1 roll 3", "party": "Red"}
    page = client.post(f"/games/{game.id}/disputes", data=form, follow_redirects=True).text
    assert store.games.get(game.id).disputes["d1"].claims[0].instead == "fr1 fire de1 roll 4"
    assert "Depends on what happened" in page
    assert "Logged by <b>Owner</b>" in page


@pytest.mark.parametrize(
    ("path", "form"),
    [
        (
            "disputes",
            {
                "step": "s2",
                "claim": "-words",
                "statement": "de9 dead",
                "party": "Red",
                "words": "My own words.",
            },
        ),
        ("disputes", {"step": "s99", "party": "Red", "words": "My own words."}),
        ("disputes/d1/claims", {"claim": "legal", "party": "", "words": "My own words."}),
        ("disputes/d1/appeal", {"grounds": "My own words."}),
        ("disputes/d1/ruling", RULING | {"step": "s99"}),
        ("disputes/d1/ruling", RULING | {"remedies": "penalty", "points": "²"}),
        ("disputes/d1/ruling", RULING | {"remedies": "adopt", "rules": "no.such"}),
        (
            "corrections",
            {"step": "s2", "manner": "replace", "line": "fr1 fyre de1", "reason": "My own words."},
        ),
        (
            "corrections",
            {"step": "setup", "manner": "replace", "line": "map\nnonsense", "reason": "My own words."},
        ),
        ("corrections", {"reason": "My own words."}),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(store, client, path, form):
    game = disputed(store, MISS, 3)
    answer = client.post(f"/games/{game.id}/{path}", data=form)
    assert answer.status_code == 422
    assert 'role="alert"' in answer.text
    assert "My own words." in answer.text
    assert store.games.get(game.id).seal == game.seal


@pytest.mark.parametrize("path", ["disputes/d1/ruling", "corrections"])
def test_a_stale_confirmation_is_a_conflict_and_a_double_tap_is_stored_once(store, client, path):
    game = disputed(store, MISS, 3)
    address = f"/games/{game.id}/{path}"
    previewed = confirmation(client.post(address, data=RULING))
    log_step(store, game.id, 'note "More."', None, Stamp())
    stale = client.post(address, data=previewed)
    assert stale.status_code == 409
    assert "My own words." in stale.text

    previewed = confirmation(client.post(address, data=RULING))
    assert [client.post(address, data=previewed).status_code for _ in range(2)] == [303, 303]
    game = store.games.get(game.id)
    assert (game.revision, len(lines(game))) == (2, 4)


def test_the_slower_judge_sees_the_other_ruling_and_keeps_their_own(store, client):
    game = disputed(store, MISS, 3)
    address = f"/games/{game.id}/disputes/d1/ruling"
    previewed = confirmation(client.post(address, data=RULING))
    ruled(store, game, Rewind("s1"), judge="Head judge")
    answer = client.post(address, data=previewed)
    assert answer.status_code == 409
    assert "Head judge has already ruled" in answer.text
    assert "My own words." in answer.text


@pytest.mark.parametrize("record", [MASK, MISS], ids=["sabotage", "trenches"])
@pytest.mark.parametrize("number", [0, 3])
def test_every_page_shows_users_words_as_text(store, client, record, number):
    words = "<img src=x>"
    game = disputed(store, record, number, author=words)
    add_claim(store, game.id, "d1", Claim(words, words), Stamp())
    comment(store, game.id, "d1", words, Stamp())
    ruled(store, game, Correct("s3", manner=Manner.RETRACT), Warn(words), reason=words, judge=words)
    appeal(store, game.id, "d1", words, Stamp())
    paths = [
        "disputes",
        "disputes/d1",
        "disputes/d1/ruling",
        "rulings/r1",
        "history",
        "history/2",
        f"steps/{min(number, 2)}",
    ]
    for address in ["/precedents?q=img", *(f"/games/{game.id}/{path}" for path in paths)]:
        page = client.get(address).text
        assert words not in page
        assert "&lt;img src=x&gt;" in page or address.endswith("disputes"), address


def test_the_replay_offers_each_visitor_what_they_may_do(store, client_as):
    game = disputed(store, MISS, 3)

    def offered(role):
        page = client_as(role, game_id=game.id).get(f"/games/{game.id}/steps/3").text
        assert "A dispute at step 3 waits for a judge" in page
        return "Dispute this step" in page, "corrections/new" in page

    assert list(map(offered, ("spectator", "player", "judge"))) == [
        (False, False),
        (True, False),
        (True, True),
    ]


def test_the_dispute_page_offers_earlier_rulings_on_its_rule(store, client):
    ruled(store, disputed(store, MISS, 3), LetStand(), rules=["fire.table"], reason="An earlier miss.")
    ruled(store, disputed(store, MISS, 3), LetStand(), rules=["fire.rate"], reason="Another matter.")
    page = client.get(f"/games/{disputed(store, MISS, 3).id}/disputes/d1").text
    assert "An earlier miss." in page
    assert "Another matter." not in page


def test_the_printed_ruling_keeps_its_seal_when_the_game_goes_on(store, client):
    game = ruled(store, disputed(store, MISS, 3), Rewind("s2"), Penalise("attacker", 1), rules=["fire.table"])
    log_step(store, game.id, "turn 4", None, Stamp())
    page = client.get(f"/games/{game.id}/rulings/r1").text
    for part in (
        game.seal,
        "revision 2",
        "set de1 dead",
        "That cannot be right.",
        "A penalty of 1 point",
        "authority printed",
    ):
        assert part in page


@pytest.mark.parametrize(("appeal_is", "kept"), [("confirm", False), ("overturn", True)])
def test_an_appeal_is_confirmed_or_taken_back_from_the_form(store, client, appeal_is, kept):
    game = ruled(store, disputed(store, MISS, 3), Correct("s3", manner=Manner.RETRACT), Warn("attacker"))
    appeal(store, game.id, "d1", "It hit.", Stamp())
    address = f"/games/{game.id}/disputes/d1/ruling"
    form = {
        "appeal": appeal_is,
        "take_back": "on",
        "decision": "rejected",
        "remedies": "stand",
        "reason": "So.",
    }
    client.post(address, data=confirmation(client.post(address, data=form)))
    game = store.games.get(game.id)
    assert game.rulings["r2"].on_appeal
    assert ("set de1 dead" in lines(game), not game.in_force(Warn)) == (kept, kept)


def test_the_form_takes_no_side_where_the_rules_take_none(client, store):
    game = disputed(store, MISS, 2, instead="fr1 fire de1 roll 4")
    address = f"/games/{game.id}/disputes/d1/ruling"
    assert "That is for you to decide." in client.get(address).text
    assert "I find that" not in client.get(address).text
    assert "I find that the step was played as it was logged." in client.get(f"{address}?start=played").text


def test_a_statement_needs_no_words(client, store):
    game = import_record(store, MISS).game
    fields = {"step": "s3", "party": "Team Red", "claim": "-words", "statement": "NOT de1 dead"}
    client.post(f"/games/{game.id}/disputes", data=fields)
    assert store.games.get(game.id).disputes["d1"].claims[0].words == "de1 should not be dead."


def test_a_player_whose_die_leaves_a_choice_picks_the_victim(client, store):
    game = import_record(
        store, MASK.replace("6 hit drum", "1 miss").replace("turn 1", "enemy bare mauser at Lane\nturn 1")
    ).game
    fields = {"step": "s2", "party": "Team Red", "claim": "-record", "die-6": "4", "words": "It was a 4."}
    asked = client.post(f"/games/{game.id}/disputes", data=fields)
    line = "Scout shoot Lane with colt roll 4 hit bare"
    assert asked.status_code == 422
    assert f'value="{line}"' in asked.text
    assert "It was a 4." in asked.text
    client.post(f"/games/{game.id}/disputes", data=fields | {"victims": line})
    assert store.games.get(game.id).disputes["d1"].claims[0].instead == line


def test_the_form_does_not_offer_to_retract_a_step_that_was_corrected_since(client, store):
    game = disputed(store, MISS, 3, "illegal")
    correct(store, game.id, [Correct("s3", 'note "He stayed."')], "Logged wrongly.", None, Stamp())
    page = client.get(f"/games/{game.id}/disputes/d1/ruling").text
    assert re.findall(r'name="remedies" value="(\w+)"[^>]*checked', page) == ["stand"]


def opened(client, address):
    """The page's one form that can be previewed, filled in."""
    return (
        Page(client.get(address))
        .forms[-1]
        .filled(decision="upheld", reason="My own words.", manner="retract")
    )


@pytest.mark.parametrize(
    ("page", "path"), [("disputes/d1/ruling",) * 2, ("corrections/new?step=s3", "corrections")]
)
def test_a_form_keeps_to_its_step_when_another_judge_inserts_one(store, client, page, path):
    game = disputed(store, MISS, 3, "illegal")
    form, address = opened(client, f"/games/{game.id}/{page}"), f"/games/{game.id}/{path}"
    correct(store, game.id, [Correct("s1", 'note "Inserted."', Manner.INSERT)], "Left out.", None, Stamp())
    client.post(address, data=confirmation(client.post(address, data=form)))
    assert lines(store.games.get(game.id)) == [
        "turn 3",
        'note "Inserted."',
        "fr1 fire de1 roll 3",
        'note "Play went on."',
    ]


@pytest.mark.parametrize(
    ("page", "path"), [("disputes/d1/ruling",) * 2, ("corrections/new?step=s3", "corrections")]
)
def test_a_form_comes_back_when_another_judge_has_changed_its_step(store, client, page, path):
    game = disputed(store, MISS, 3, "illegal")
    form = opened(client, f"/games/{game.id}/{page}")
    correct(store, game.id, [Correct("s3", "set de1 wounded")], "Only wounded.", None, Stamp())
    answer = client.post(f"/games/{game.id}/{path}", data=form)
    assert (answer.status_code, "My own words." in answer.text, "3. set de1 wounded" in answer.text) == (
        409,
        True,
        True,
    )


def test_the_preview_of_a_take_back_shows_the_clash(store, client):
    game = ruled(store, disputed(store, MISS, 3), Rewind("s1"))
    log_step(store, game.id, "de1 move G6", None, Stamp())
    appeal(store, game.id, "d1", "Wrong.", Stamp())
    form = {"appeal": "overturn", "take_back": "on", "decision": "rejected", "reason": "So."}
    assert (
        "Play went on after the rewind" in client.post(f"/games/{game.id}/disputes/d1/ruling", data=form).text
    )


def test_the_preview_says_which_line_goes_with_a_change(store, client):
    game = import_record(store, MISS.replace("roll 3", "roll 6")).game
    form = {"step": "s2", "manner": "replace", "line": "fr1 fire de1 roll 1", "reason": "A 1."}
    page = client.post(f"/games/{game.id}/corrections", data=form).text
    assert re.search(r"1 line goes with the change.*set de1 dead", page, re.DOTALL)


def test_a_version_that_misses_shows_the_damage_going(store, client):
    game = disputed(store, MISS.replace("roll 3", "roll 6"), 2, instead="fr1 fire de1 roll 1")
    assert "1 line goes with the change" in client.get(f"/games/{game.id}/disputes/d1").text


def test_an_appeal_can_put_a_step_back_and_correct_it_otherwise(store, client):
    game = ruled(store, disputed(store, MISS, 3), Correct("s3", manner=Manner.RETRACT))
    appeal(store, game.id, "d1", "He was wounded.", Stamp())
    address = f"/games/{game.id}/disputes/d1/ruling"
    assert 'value="s3"' in client.get(address).text
    form = RULING | {"appeal": "overturn", "take_back": "on", "manner": "replace", "line": "set de1 wounded"}
    client.post(address, data=confirmation(client.post(address, data=form)))
    step = store.games.rebuild(game.id).timeline.step(3)
    assert (step.id, step.line) == ("s3", "set de1 wounded")
