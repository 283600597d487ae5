"""A game set up and played by tapping alone, on a phone whose network drops, while others follow."""

from playwright.sync_api import expect

from adjudicator.services.games.exchange import export_game
from adjudicator.services.games.recording import referee_at
from tests.games import every_game, run_command
from tests.web.setup.taps import set_up_by_tapping
from tests.web.table.phones import Phone
from tests.web.table.tables import choices_in, is_shot
from tests.web_fixtures import PHONE, intercept


def _is_plain(move):
    return not move.dialogue and "?" not in move.line


def three_turns(phone):
    """What to tap next, and its kind: every duty and turn marker, and in each turn a move and a shot."""
    places, done = phone.places, set()
    while True:
        referee, choices = referee_at(phone.game), choices_in(phone.game)
        turn = referee.position.turn
        duty = next(iter(referee.ruleset.owed(referee.position, referee.options)), None)
        markers = [each for each in choices if not each.actor and not each.target and "?" not in each.line]
        wanted = {
            "event": [each for each in markers if each.line.startswith("event")],
            "move": [each for each in choices if each.actor and each.target in places and _is_plain(each)][
                ::-1
            ],
            "shot": [each for each in choices if is_shot(each)][::-1],
        }
        kind = next((kind for kind, found in wanted.items() if found and (turn, kind) not in done), "")
        if duty:
            yield duty.choices[0], "duty"
        elif kind:
            done.add((turn, kind))
            yield wanted[kind][0], kind
        elif markers[0].line == "turn 4":
            return
        else:
            yield markers[0], "marker"


def play_with_no_network(phone, choice):
    """The step waits, outlives a reload, and is stored once though its first answer is lost."""
    before, page = phone.lines, phone.page
    phone.cut_off()
    played = phone.play(choice)
    expect(page.get_by_text("1 step waits on this phone")).to_be_visible()
    page.reload()
    expect(page.get_by_text("1 step waits on this phone")).to_be_visible()
    assert phone.lines == before
    with page.expect_event("requestfailed", lambda _: phone.lines != before):
        intercept(page, "**/taps", lambda route: route.fetch() and route.abort())
    phone.reconnect()
    return played


def slots(page, *names):
    return [page.locator(f"[data-slot={name}]").text_content() for name in names], page.inner_html(
        "[data-slot=board]"
    )


@every_game
def test_three_turns_by_tapping_alone(open_page, site, game):
    page = open_page(viewport=PHONE)
    set_up_by_tapping(page, game)
    phone = Phone(page, site.store)
    follower = open_page(f"/games/{phone.game_id}", viewport=PHONE)
    logged, kinds = [], []
    for choice, kind in three_turns(phone):
        if kind == "shot" and kinds.count("shot") == 1:
            line, count = play_with_no_network(phone, choice)
        else:
            line, count = phone.play(choice, owed=kind == "duty")
        phone.shows(line)
        logged.append(line)
        kinds.append(kind)
        limits = {"move": 3, "shot": 3 + count.dice}
        assert count.taps <= limits.get(kind, 1 + count.dice + count.picks), line

    assert phone.lines == logged
    assert (phone.game.position().turn, kinds.count("move"), kinds.count("shot")) == (3, 3, 3)
    expect(follower.locator(".replay")).to_have_attribute("data-step-id", phone.game.last_step)
    follower.wait_for_url(f"**/steps/{len(logged)}")
    followed = slots(follower, "account", "panel", "standing")
    follower.reload()
    assert slots(follower, "account", "panel", "standing") == followed
    assert run_command("check", "-", input=export_game(site.store, phone.game_id)).exit_code == 0
