import re

import pytest

from adjudicator.analysis.questions import CHARACTERS, Question
from adjudicator.services.access.sharing import set_visibility
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import questions
from domain.access.aggregate import Target
from tests.adjudicator.analysis.records import BLAST, GAS, MELEE, SMOKE, store_record
from web.questions.links import pack
from web.replay import offline

HOSTILE = SMOKE.replace("guard", '"<b>x</b>"').replace("Through smoke", "</script><b>x</b>")


@pytest.fixture
def blast(store):
    return f"/games/{store_record(store, BLAST).id}"


def alter(client, record, **fields):
    return client.post("/questions/ask", data={"record": record, **fields}, follow_redirects=True)


def test_why_answers_and_links_each_step(client_as, blast):
    page = client_as().get(f"{blast}/why?statement=Scout eliminated&step=8").text
    assert "g1 explodes on Gate" in page
    assert f'href="{blast}/steps/6"' in page


def test_why_takes_just_a_name(client, blast):
    assert "More about g1" in client.get(f"{blast}/why?statement=G1&step=6").text


def test_why_keeps_a_statement_that_it_cannot_read(client, blast):
    response = client.get(f"{blast}/why?statement=Medci visible")
    assert response.status_code == 422
    assert 'value="Medci visible"' in response.text
    assert "Did you mean Medic?" in response.text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("why?step=99", 404),
        ("why?step=x", 404),
        ('why?statement="', 422),
        ("compare?option=none&value=1", 422),
        ("compare?option=gas.kills&value=off", 422),
        ("compare?option=smoke.to-hit&value=tile", 200),
        ("what-if?step=s99", 404),
        ("what-if?step=s6&die=nonsense", 422),
        ("what-if?step=s6&die=6:0:9", 422),
        ("what-if?step=s6&line=dance&die=6:0:5", 422),
        ("what-if?step=s6&choice=nonsense", 422),
        ("what-if?step=s6&line=", 422),
        ("what-if?step=s1&change=remove", 422),
        ("what-if?step=setup&change=remove", 422),
        ("what-if?step=setup&line=nonsense", 422),
        ("what-if?step=setup&change=insert", 200),
        ("what-if?step=setup&change=stop", 200),
        ("what-if?step=s9&change=remove", 200),
        ("what-if", 200),
        ("origin", 404),
    ],
)
def test_odd_requests_get_an_answer(client, blast, path, status):
    assert client.get(f"{blast}/{path}").status_code == status


def test_compare_shows_two_boards_or_says_that_nothing_matters(client, store):
    assert 'class="two-boards"' in client.get(f"/games/{store_record(store, SMOKE).id}/compare").text
    assert "No reading matters" in client.get(f"/games/{store_record(store, MELEE).id}/compare").text


def test_a_reader_may_preview_but_not_keep(client_as, blast, store):
    visitor = client_as()
    page = visitor.get(f"{blast}/what-if?step=s6&die=6:0:6", follow_redirects=True).text
    assert "g1 cannot explode" in page
    assert "Keep this branch" not in page
    assert visitor.post(f"{blast}/branches", data={"step": "s6", "change": "stop"}).status_code == 401


def test_a_choice_becomes_a_whole_line(client, blast):
    response = client.get(f"{blast}/what-if?step=s5&change=insert&choice=Scout check")
    assert "line=Scout+check+roll+" in response.location


def test_a_kept_branch_links_back_and_compares(client, blast):
    fields = {"step": "s6", "change": "replace", "line": "Scout check roll 6", "title": "Lucky"}
    page = client.post(f"{blast}/branches", data=fields, follow_redirects=True)
    assert f'href="{blast}/steps/6"' in page.text
    assert "g1 cannot explode" in client.get(page.request.path.replace("steps/6", "origin")).text


def test_a_branch_that_is_sent_twice_is_kept_once(client, blast):
    def keep(request):
        return client.post(f"{blast}/branches", data={"step": "s6", "change": "stop", "request": request})

    assert keep("first").location == keep("first").location != keep("second").location
    body = {"step": "s6", "change": "stop", "request": "third"}
    assert len({client.post(f"/api{blast}/branches", json=body).json["id"] for _ in range(2)}) == 1


def test_a_victim_is_picked_by_a_tap(client, store):
    address = f"/games/{store_record(store, GAS).id}/what-if"
    page = client.get(f"{address}?step=s2&die=2:0:6", follow_redirects=True).text
    offered = re.findall(r'name="victims" value="(.*?)"', page)
    assert sorted(line.split()[-1] for line in offered) == ["bare", "drum", "hooded"]
    picked = client.get(address, query_string={"step": "s2", "victims": offered[1]}, follow_redirects=True)
    assert "hooded is eliminated" in picked.text


def test_a_branch_of_a_private_game_is_private(client_as, store):
    game = store_record(store, BLAST)
    set_visibility(store, Target.game(game.id), "private", Stamp())
    player, stranger = client_as("player", game_id=game.id), client_as()
    branch = player.post(f"/api/games/{game.id}/branches", json={"step": "s6", "change": "stop"})
    address = f"/games/{branch.json['id']}"
    assert player.get(f"{address}/origin").status_code == 200
    assert stranger.get(f"{address}/steps/0").status_code == 404
    assert "The blast" not in stranger.get("/").text

    set_visibility(store, Target.game(branch.json["id"]), "public", Stamp())
    assert game.id not in stranger.get(f"{address}/steps/0").text
    assert stranger.get(f"{address}/origin").status_code == 404


def test_every_ready_question_opens_without_a_link(client_as):
    visitor = client_as()
    index = visitor.get("/questions").text
    for example in questions():
        address = f"/questions/{example.game}/{example.name}"
        assert address in index
        assert 'id="verdict"' in visitor.get(address).text


def test_a_question_is_altered_by_taps_and_nothing_is_stored(client_as, client):
    visitor = client_as()
    assert "It depends on how the rules are read" in alter(visitor, SMOKE).text
    tapped = alter(visitor, SMOKE, die="2:0:6")
    assert "roll 6  # or was it a hit?" in tapped.text
    assert "guard is eliminated" in client_as().get(tapped.request.full_path).text
    assert "guard is eliminated" in alter(visitor, SMOKE, option="smoke.to-hit = tile").text
    assert "Through smoke" not in client.get("/").text


def test_an_option_replaces_its_own_header():
    question = Question(SMOKE).with_option("smoke.to-hit = tile").with_option("Smoke.to-hit=small")
    assert [line for line in question.lines if line.startswith("Option")] == ["Option: smoke.to-hit = small"]


@pytest.mark.parametrize(
    ("record", "complaint"),
    [(f"{SMOKE}Scout dances", "Go to line 19"), (SMOKE + "#" * CHARACTERS, "at most 8,000 characters")],
)
def test_a_bad_question_keeps_its_text(client_as, record, complaint):
    response = alter(client_as(), record)
    assert response.status_code == 422
    assert complaint in response.text
    assert record in response.text


@pytest.mark.parametrize("packed", ["", "é", "AAAA", pack(Question(SMOKE))[:-9], pack(Question("x" * 10**6))])
def test_a_broken_link_to_a_question_says_so(client_as, packed):
    assert "cut short" in client_as().get("/questions/ask", query_string={"q": packed}).text


def test_a_question_can_be_kept_as_a_game(client, client_as):
    assert client_as().post("/questions/keep", data={"record": SMOKE}).status_code == 401
    assert client.post("/questions/keep", data={"record": SMOKE}).location.endswith("/steps/2")


def test_users_text_stays_text(client, store):
    game = f"/games/{store_record(store, HOSTILE).id}"
    paths = (
        'why?statement="<b>x</b>" eliminated',
        "compare",
        "what-if?step=s2&change=remove",
        "offline.html",
    )
    for page in (alter(client, HOSTILE), *(client.get(f"{game}/{path}") for path in paths)):
        assert page.status_code == 200
        assert "<b>x</b>" not in page.text


def test_too_long_a_game_is_refused_an_offline_replay(client, blast, monkeypatch):
    monkeypatch.setattr(offline, "STEPS", 5)
    response = client.get(f"{blast}/offline.html")
    assert response.status_code == 422
    assert "at most 5 steps" in response.text


def test_the_api_explains_compares_and_previews(client_as, store):
    visitor, game = client_as(), f"/api/games/{store_record(store, SMOKE).id}"
    answer = visitor.get(f"{game}/why?statement=guard eliminated").json
    assert (answer["holds"], answer["because"][0]["step"]) == (False, 2)
    assert visitor.get(f"{game}/compare").json["differences"][0]["first_step"] == 2
    found = visitor.get(f"{game}/what-if?step=s2&line=Scout shoot Field with colt roll 6").json
    assert found["position_lost"] == ["enemy guard mauser at Field"]
    assert visitor.get(f"{game}/why?statement=nobody").status_code == 422
    assert visitor.get(f"{game}/why?statement=guard eliminated&step=9").status_code == 404


def test_the_api_keeps_a_branch(client, store):
    game = store_record(store, SMOKE)
    kept = client.post(f"/api/games/{game.id}/branches", json={"step": "s2", "change": "remove"})
    origin = client.get(f"/api/games/{kept.json['id']}/origin").json
    assert (kept.status_code, origin["game"], origin["number"]) == (201, game.id, 2)
    assert origin["differences"] == kept.json["differences"]


def test_the_api_answers_a_question(client_as):
    visitor = client_as()
    assert len(visitor.get("/api/questions").json["questions"]) == len(questions())
    answer = visitor.post("/api/questions", json={"record": MELEE, "why": "de1 out"}).json
    assert (answer["steps"][1]["verdict"], answer["why"]["holds"]) == ("legal", True)
    assert visitor.get(answer["url"]).status_code == 200
    assert visitor.post("/api/questions", json={"record": "Game: chess"}).json["errors"][0]["line"] == 1
