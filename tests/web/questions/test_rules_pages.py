import re

from adjudicator.titles import ruleset_of


def shown(page):
    entries = re.findall(r'<article class="rule-entry" id="([^"]+)"([^>]*)>', page.text)
    return {rule for rule, attributes in entries if not attributes.endswith(" hidden")}


def test_every_rule_has_its_anchor_and_every_option_is_explained(client, kind):
    catalogue = ruleset_of(kind).catalogue
    page = client.get(f"/rules/{kind}")
    assert shown(page) == set(catalogue.rules)
    assert [name for name in catalogue.options if f"<code>{name} = " not in page.text] == []


def test_rules_are_found_by_words_and_by_authority(client, kind):
    rules = ruleset_of(kind).catalogue.rules
    assert shown(client.get(f"/rules/{kind}?q=STRANDED+correction")) == {"step.stranded"}
    assumed = shown(client.get(f"/rules/{kind}?authority=assumed"))
    assert {rule.id for rule in rules.values() if rule.authority == "assumed"} <= assumed
    assert "piece.gone" not in assumed


def test_one_search_covers_every_game(client, kind):
    assert f'href="/rules/{kind}#step.stranded"' in client.get("/rules?q=stranded").text
    assert "<i>" not in client.get("/rules?q=<i>").text


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/chess").status_code == client.get("/api/rules/chess").status_code == 404


def test_the_api_gives_the_whole_catalogue(client, kind):
    catalogue = ruleset_of(kind).catalogue
    answer = client.get(f"/api/rules/{kind}").json
    assert {rule["id"]: rule["authority"] for rule in answer["rules"]} == {
        rule.id: rule.authority for rule in catalogue.rules.values()
    }
    assert [option["name"] for option in answer["options"]] == list(catalogue.options)
