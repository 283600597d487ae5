from tests.accessibility import assert_usable
from tests.web_fixtures import PHONE


def test_an_owner_invites_a_judge_to_a_private_game_and_revokes_the_link(open_page, game_id):
    owner = open_page(viewport=PHONE)
    owner.goto(f"/games/{game_id}/access")
    owner.get_by_label("Only those who hold").check()
    owner.get_by_role("button", name="Save").click()
    owner.get_by_label("Who is it for?").fill("Head judge")
    owner.get_by_label("Also rules").check()
    owner.get_by_role("button", name="Make the link").click()
    link = owner.get_by_role("textbox", name="Their link").input_value()
    owner.reload()
    assert owner.get_by_role("textbox", name="Their link").input_value() == link
    assert_usable(owner)

    judge = open_page("/sign-in", viewport=PHONE)
    judge.get_by_label("Paste a link or token").fill(link)
    judge.get_by_role("button", name="Sign in").click()
    judge.get_by_role("link", name="Head judge").click()
    judge.get_by_role("link", name="At the gate").wait_for()
    assert_usable(judge)

    owner.get_by_role("button", name="Revoke the link of Head judge").click()
    assert_usable(owner)
    owner.get_by_role("button", name="Revoke").click()
    owner.get_by_text("is revoked").wait_for()
    assert judge.goto(f"/games/{game_id}/steps/1").status == 404
