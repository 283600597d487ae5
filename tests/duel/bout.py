"""Plays a bout through the product, and prints what it saw. It runs in a process of its own."""

import json

from tests.duel import install

RECORD = """Game: duel
fencer Red at A
fencer Blue at F
turn 1
Red step B
Blue step D
turn 2
gap
Red step C
turn 3
seen Blue at D
"""


def play():
    install()
    import adjudicator
    from adjudicator.store import Store
    from tests.web.table.tables import Writer
    from tests.web_fixtures import token_for
    from web.app import create_app

    report = adjudicator.check(RECORD)
    with Store() as store:
        client = create_app(store).test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token_for(store, 'owner')}"
        phone = Writer(
            client, store, client.post("/api/games", data=RECORD, content_type="text/plain").json["id"]
        )
        offered = [choice.line for choice in adjudicator.choices(RECORD) if choice.actor == "Red"]
        lunge = {"line": "Red lunge Blue", "actor": "Red", "target": "Blue"}
        tapped = phone.post("taps", choice=lunge, answers=[[6]]).status_code
        pages = [client.get(f"/games/{phone.id}/{page}") for page in ("steps/2", "steps/9", "log", "review")]
    with adjudicator.Library() as library:
        replay = library.replay(phone.id)
        stored = [replay.step(len(replay)).text, replay.holds("Red at B", step=2)]
    return {
        "verdicts": [step.verdict for step in report.steps],
        "mistakes": [mistake.rule for mistake in report.mistakes],
        "offered": offered,
        "tapped": tapped,
        "stored": stored,
        "pages": [page.status_code for page in pages],
        "drawn": 'data-at="B"' in pages[0].text,
        "result": "The left fencer wins" in pages[1].text,
        "simulated": len(adjudicator.check(adjudicator.simulate("duel", 4, 1)).steps),
    }


if __name__ == "__main__":
    print(json.dumps(play()))
