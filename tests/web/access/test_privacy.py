import pytest
from werkzeug.exceptions import Forbidden

from adjudicator.engine.errors import Refused
from adjudicator.services.access.links import issue_link
from adjudicator.services.access.loading import access_of
from adjudicator.services.access.sharing import claim, set_visibility
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.recording import log_step
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import examples
from domain.access.aggregate import SERVER, Target
from tests.web.access.helpers import RECORD, attach_game, bearer, detach_game
from tests.web_fixtures import token_for
from web.games.importing import import_for_visitor
from web.http.guard import Visitor, visitor

CUP = Target.tournament("cup")
EXAMPLES = {example.id for example in examples()}


def holding(store, *links):
    return Visitor(access_of(store), {link.id: link for link in links})


def link_to(store, target, role, name="Somebody", **more):
    return issue_link(store, target, role, name, Stamp(), **more).link


def test_a_private_game_answers_as_a_missing_one(client, client_as, game_id):
    stranger, spectator = client_as(), client_as("spectator", game_id=game_id)
    page, missing = f"/games/{game_id}/steps/1", "f" * len(game_id)
    assert stranger.get(page).status_code == 200
    client.put(f"/api/games/{game_id}/access", json={"visibility": "private"})
    assert spectator.get(page).status_code == 200
    for path in (f"/api{page}", f"/api/games/{game_id}/links"):
        hidden, absent = stranger.get(path), stranger.get(path.replace(game_id, missing))
        assert (hidden.status_code, hidden.text.replace(game_id, missing)) == (
            absent.status_code,
            absent.text,
        )
    assert stranger.get(page).status_code == 404


def test_lists_hold_what_is_theirs_or_public(store):
    for game in ("table-1", "table-2"):
        attach_game(store, game, CUP.id, [], Stamp())
    set_visibility(store, Target.game("shown"), "public", Stamp())
    player, fan = link_to(store, Target.game("mine"), "player"), link_to(store, CUP, "spectator")
    assert holding(store).visible_games() == EXAMPLES | {"shown"}
    assert holding(store, player).visible_games() == EXAMPLES | {"shown", "mine"}
    assert holding(store, fan).visible_games() == EXAMPLES | {"shown", "table-1", "table-2"}
    assert (holding(store).visible_tournaments(), holding(store, fan).visible_tournaments()) == (
        set(),
        {"cup"},
    )
    assert holding(store, link_to(store, SERVER, "owner")).visible_games() is None

    set_visibility(store, CUP, "public", Stamp())
    set_visibility(store, Target.game("table-2"), "private", Stamp())
    assert holding(store).visible_games() == EXAMPLES | {"shown", "table-1"}
    set_visibility(store, Target.game("table-1"), "public", Stamp())
    set_visibility(store, CUP, "private", Stamp())
    assert holding(store).visible_games() == EXAMPLES | {"shown"}


def test_a_game_that_leaves_a_private_tournament_stays_private(store):
    judge = link_to(store, CUP, "judge")
    set_visibility(store, CUP, "private", Stamp())
    attach_game(store, "table-1", CUP.id, [], Stamp())
    with pytest.raises(Refused, match="another tournament"):
        attach_game(store, "table-1", "plate", [], Stamp())
    detach_game(store, "table-1", Stamp())
    assert not holding(store, judge).may("read", game_id="table-1")


def test_the_maker_of_a_game_organises_it_but_does_not_judge_it_in_a_tournament(store):
    game, player = Target.game("table-1"), link_to(store, CUP, "player")
    claim(store, game, player)
    own_judge = link_to(store, game, "judge", parent=player.id)
    assert holding(store, player).may("organise", game_id=game.id)
    attach_game(store, game.id, CUP.id, [], Stamp())
    both = holding(store, player, own_judge)
    assert both.may("play", game_id=game.id) and not both.may("judge", game_id=game.id)


def test_importing_claims_a_new_game_and_cannot_lengthen_another(app, store, game_id, tmp_path):
    with Store(tmp_path / "elsewhere") as elsewhere:
        same = export_game(store, game_id)
        import_record(elsewhere, same)
        log_step(elsewhere, game_id, "turn 2", None, Stamp("Judge"))
        longer = export_game(elsewhere, game_id)
    with app.test_request_context(headers=bearer(token_for(store, "player", game_id=game_id))):
        made = import_for_visitor(RECORD).game
        assert visitor().may("organise", game_id=made.id)
        assert not import_for_visitor(same).new
        assert not visitor().may("judge", game_id=game_id)
        with pytest.raises(Forbidden):
            import_for_visitor(longer)
    assert store.games.get(game_id).timeline.last == 2


def test_an_example_takes_no_link_and_cannot_be_hidden(store):
    example = Target.game(examples()[0].id)
    with pytest.raises(Refused, match="example"):
        link_to(store, example, "player")
    with pytest.raises(Refused, match="example"):
        set_visibility(store, example, "private", Stamp())
