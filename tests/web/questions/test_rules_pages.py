import re

from playwright.sync_api import expect

from adjudicator.titles import ruleset_of
from domain.game.ruling import LetStand
from tests.accessibility import assert_usable
from tests.adjudicator.services.disputes.tables import MISS, disputed, ruled
from tests.web_fixtures import PHONE


def shown(page):
    return set(re.findall(r'<article class="rule-entry" id="([^"]+)"', page.text))


def answer(client, question, game=""):
    page = client.get("/rules", query_string={"q": question, "game": game}).text
    return page.partition('aria-label="Answer"')[2].partition('<div class="columns">')[0]


def test_every_rule_has_its_anchor_and_every_option_is_explained(client, kind):
    catalogue = ruleset_of(kind).catalogue
    page = client.get(f"/rules/{kind}")
    assert shown(page) == set(catalogue.rules)
    assert [name for name in catalogue.options if f"<code>{name} = " not in page.text] == []


def test_rules_are_filtered_by_authority(client, kind):
    rules = ruleset_of(kind).catalogue.rules
    assumed = shown(client.get(f"/rules/{kind}?authority=assumed"))
    assert {rule.id for rule in rules.values() if rule.authority == "assumed"} <= assumed
    assert "piece.gone" not in assumed


def test_an_answer_has_the_rule_its_authority_source_readings_and_a_board(client_as):
    told = answer(client_as(), "what if we tie in a bayonet fight")
    for part in (
        "melee.damage",
        "printed",
        "Errata for Hand to Hand",
        "Both take that result",
        "<svg",
        "<table",
    ):
        assert part in told
    case = re.search(r'href="(/questions/ask[^"]+)"', told)[1]
    assert "fr1 fight de1" in client_as().get(case).text


def test_a_rule_that_we_lack_is_not_answered_but_sent_to_the_box(client_as):
    told = answer(client_as(), "where does a missed grenade land", "trenches")
    assert "We do not hold the dispersion diagram" in told
    assert "Look up in your box" in told


def test_an_off_topic_question_gets_nothing_and_stays_text(client_as):
    page = client_as().get("/rules", query_string={"q": '"><i>best pizza'}).text
    assert "We found no rule" in page
    assert "<i>" not in page


def test_an_answer_shows_the_precedents_that_the_visitor_may_see(client, client_as, store):
    game = ruled(store, disputed(store, MISS, 3), LetStand(), rules=("fire.table",))
    (ruling,) = game.rulings.values()
    asked = (ruling.citations[0].rule, game.heading.game)
    assert ruling.reason in answer(client, *asked)
    assert ruling.reason not in answer(client_as(), *asked)


def test_the_api_gives_the_ids_best_first(client_as):
    ask = client_as().get
    assert ask("/api/rules/sabotage/ask?q=do+I+roll+for+the+bazooka").json["rules"][0] == "panzerfaust.range"
    assert ask("/api/rules/sabotage/ask?q=pizza").json == {"rules": []}
    assert ask("/api/rules/sabotage/ask").status_code == 422
    assert ask("/api/rules/chess/ask?q=castle").status_code == 404


def test_on_a_phone_a_question_is_asked_from_the_home_page(open_page):
    page = open_page("/", PHONE)
    page.get_by_label("Ask about a rule").fill("can the Germans hit the barrel by accident?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Enemy shots cannot destroy a barrel.")).to_be_in_viewport()
    assert_usable(page)
    page.get_by_role("link", name="barrel.enemy-fire").first.click()
    expect(page.locator(".rule-entry:target")).to_be_in_viewport()


def test_the_rules_are_a_few_screens_long_and_the_aid_prints_on_one_page(open_page, kind):
    page = open_page(f"/rules/{kind}", PHONE)
    assert page.evaluate("document.documentElement.scrollHeight") < 4 * PHONE["height"]
    page.get_by_role("link", name="One-page aid").click()
    expect(page.get_by_role("table").first).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/chess").status_code == client.get("/api/rules/chess").status_code == 404


def test_the_api_gives_the_whole_catalogue(client, kind):
    catalogue = ruleset_of(kind).catalogue
    answer = client.get(f"/api/rules/{kind}").json
    assert {rule["id"]: rule["authority"] for rule in answer["rules"]} == {
        rule.id: rule.authority for rule in catalogue.rules.values()
    }
    assert [option["name"] for option in answer["options"]] == list(catalogue.options)
