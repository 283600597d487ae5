"""Lines, taps, warnings and cards through the API."""

import pytest

from adjudicator.services.logging.cards import Card, cards_played
from tests.games import every_game
from tests.web.table.tables import SHOT, Writer, before_a_shot, pointer


@pytest.mark.usefixtures("any_store")
def test_a_retry_answers_with_the_step_that_it_stored_whatever_came_after(player):
    body = player.seen | {"line": "Medic move Lane", "request": "once"}
    first = player.post("steps", **body)
    assert (first.status_code, first.json["step"], first.json["revision"]) == (201, 3, 1)
    player.post("undo")
    for number in range(40):
        player.post("steps", line=f'note "{number}"')
    version = player.game.version
    for path in ("steps", "taps"):
        again = player.post(path, **body)
        assert (again.status_code, again.json) == (201, first.json)
    assert player.game.version == version


def test_the_id_of_an_undo_cannot_pass_for_a_step(player):
    player.post("undo", request="used")
    answer = player.post("steps", line="event west", request="used")
    assert (answer.status_code, player.game.timeline.last) == (422, 1)


@pytest.mark.parametrize("path", ["steps", "taps"])
@pytest.mark.usefixtures("any_store")
def test_a_stale_step_gets_the_newer_ones_and_is_not_stored(player, judge, path):
    seen = player.seen
    judge.post("steps", line="Medic move Lane")
    answer = player.post(path, line="Scout move Lane", **seen)
    assert answer.status_code == 409
    assert [step["text"] for step in answer.json["steps"]] == ["Medic move Lane"]
    assert player.latest.line == "Medic move Lane"


def test_an_illegal_step_is_warned_of_and_then_logged_anyway(player):
    warned = player.post("taps", line="Scout move Yard")
    assert warned.status_code == 200
    assert [(each["rule"], each["authority"]) for each in warned.json["findings"]] == [
        ("move.adjacent", "reported")
    ]
    assert player.game.timeline.last == 2
    assert player.post("taps", line="Scout move Yard", despite=["turn.order"]).status_code == 200
    assert player.post("taps", line="Scout move Yard", despite=["move.adjacent"]).json["verdict"] == "illegal"


def test_an_attempt_says_what_it_would_break(player):
    found = {
        each["line"]: each["findings"]
        for each in player.get("attempts", actor="Scout", target=["Lane", "Yard"])
    }
    assert found["Scout move Lane"] == []
    assert [each["rule"] for each in found["Scout move Yard"]] == ["move.adjacent"]


def test_a_choice_asks_its_questions_and_then_logs_its_line(player):
    asked = player.post("taps", choice=SHOT).json["script"]
    assert (asked["sides"], asked["count"]) == (6, 2)
    assert (
        player.post("taps", choice=SHOT, answers=[[6, 1]]).json["script"]["prompt"] == "Who takes this hit?"
    )
    logged = player.post("taps", choice=SHOT, answers=[[6, 1], "hooded"])
    assert logged.json["text"] == "Scout shoot Lane with sten roll 6 1 hit hooded"
    assert player.latest.sources == ("physical",)


@pytest.mark.parametrize(
    ("answers", "prompt", "kept", "later"),
    [
        ([[6, 1], "gone"], "Who takes this hit?", [[6, 1]], []),
        (["needless", [6, 1]], "Who takes this hit?", [[6, 1]], []),
        ([[6, 1], [3]], "Who takes this hit?", [[6, 1]], [[3]]),
        ([[6], "guard"], "Roll for the sten", [], ["guard"]),
    ],
)
def test_answers_to_a_forecast_are_kept_as_far_as_they_suit(player, answers, prompt, kept, later):
    asked = player.post("taps", choice=SHOT, answers=answers, ahead=True).json
    assert (asked["script"]["prompt"].startswith(prompt), asked["answers"], asked["later"]) == (
        True,
        kept,
        later,
    )


def test_the_piece_that_was_aimed_at_takes_the_hit(player):
    logged = player.post("taps", choice=SHOT, answers=[[6, 1]], aim="sentry")
    assert logged.json["text"] == "Scout shoot Lane with sten roll 6 1 hit sentry"


def test_a_step_tapped_blind_is_told_of_a_duty_unless_it_does_it_or_knew(player):
    player.post("steps", line="shooting")
    (duty,) = player.post("taps", line="turn 2", known=[]).json["owed"]
    assert player.post("taps", line='note "Tea"', known=[]).status_code == 201
    knowing = player.post("taps", line="turn 2", known=[duty["text"]]).json
    assert (knowing["owed"], bool(knowing["findings"])) == ([], True)
    assert player.post("taps", line="guard shoot Scout roll 1", known=[]).status_code == 201


@every_game
def test_a_roll_that_nobody_remembers_is_logged_as_unchecked(client, store, game):
    game_id, shot = before_a_shot(store, game)
    writer, answers = Writer(client, store, game_id), []
    while (answer := writer.post("taps", choice=pointer(shot), answers=answers)).status_code == 200:
        asked = answer.json["script"]
        answers.append(asked["answers"][0][0] if "answers" in asked else [None] * asked["count"])
    assert (answer.json["verdict"], "?" in answer.json["text"]) == ("unchecked", True)


@pytest.mark.usefixtures("any_store")
def test_a_card_waives_its_rule_and_is_offered_again(player):
    card = {"title": 'Run, "Scout" # run', "waives": ["move.adjacent"]}
    logged = player.post("taps", line="Scout move Yard # at last", card=card)
    assert (logged.json["verdict"], logged.json["card"]) == ("unchecked", card["title"])
    assert player.latest.margin == ("# at last",)
    player.post("steps", line='note "a card "" is no card"')
    assert cards_played(player.game) == [Card(card["title"], ("move.adjacent",))]
    assert player.client.get(f"/games/{player.id}/log/state").json["cards"] == [
        card | {"owner": "", "says": ""}
    ]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"line": ""},
        {"line": "Scout dance"},
        {"line": "end\nturn 2"},
        {"line": "end", "choice": SHOT},
        {"line": "end", "revision": -3},
        {"line": "end", "request": "\ud800"},
        {"line": "end", "card": {"title": " "}},
        {"line": "end", "card": {"title": "Luck", "waives": ["roll 6"]}},
        {"choice": {"line": "Nobody shoot Lane", "actor": "Nobody", "target": "Nowhere"}},
        {"choice": SHOT, "answers": [[7, 1]]},
        {"choice": SHOT, "answers": [[6]]},
        {"choice": SHOT, "answers": [{"a": 1}]},
        {"choice": SHOT, "answers": [[6, 1], "Medic"]},
    ],
)
def test_bad_taps_are_refused_in_words_and_store_nothing(player, body):
    version = player.game.version
    answer = player.post("taps", **body)
    assert (answer.status_code, player.game.version) == (422, version)
    assert answer.json["message"]


@pytest.mark.parametrize(
    ("text", "stem", "word"),
    [
        ("", "", "Scout"),
        ("", "", "note"),
        ("sc", "", "Scout"),
        ("Scout m", "Scout ", "move"),
        ("Scout move ", "Scout move ", "Lane"),
        ("set guard ", "set guard ", "eliminated"),
    ],
)
def test_the_line_box_offers_the_next_word(player, text, stem, word):
    completion = player.get("completions", text=text)
    assert (completion["stem"], word in completion["words"], completion["verdict"]) == (stem, True, None)


def test_the_line_box_gives_a_whole_line_its_verdict_and_a_wrong_one_its_problem(player):
    assert player.get("completions", text="Scout move Yard")["verdict"] == "illegal"
    wrong = player.get("completions", text="Scuot move ")
    assert (wrong["words"], "Did you mean Scout?" in wrong["problem"]) == ([], True)


def test_only_those_who_may_play_are_led_to_the_log_page(player, client_as):
    player.post("steps", line="Medic move Lane")
    spectator = Writer(client_as("spectator", game_id=player.id), player.store, player.id)
    assert "Log this game" in player.replay()
    assert f"/games/{player.id}/log" not in spectator.replay()
