"""What a store shows to its users, in the terms of the public API."""

from adjudicator.services.games.exchange import record_of
from adjudicator.services.games.revising import at_revision
from adjudicator.services.tournaments.ranking import standings_of
from adjudicator.store.rows import history_ids
from domain.core.facts import COMMON_FACTS
from domain.titles import GAMES, model_of
from domain.topics import EVENTS
from tests.cases import FIXTURES
from web.app import create_app

STORES = FIXTURES / "stores"


def ids_in(store, kind):
    statement = (
        "SELECT originator_id FROM {events} WHERE originator_version = 1 AND topic LIKE ? ORDER BY {at}"
    )
    statement = statement.format(events=store.database.events_table, at=store.database.position_column)
    return [each for (each,) in store.database.rows(statement, f"{kind}.%")]


def events_in(store):
    return [event for each in history_ids(store) for event in store.journal.read(each)]


def kinds_lacking(store):
    """The topics and the facts that this version can store, and that the store does not hold."""
    steps = [step for each in ids_in(store, "game") for step in store.games.get(each).timeline]
    facts = {
        kind for game in GAMES for kind in (*COMMON_FACTS, *model_of(game).facts) if not kind.__subclasses__()
    }
    facts -= {type(fact) for step in steps for fact in step.judgement.facts}
    return sorted({*EVENTS, *(kind.__name__ for kind in facts)} - {event.topic for event in events_in(store)})


def shown_by(store, token):
    client = create_app(store).test_client()
    games = [store.games.get(game_id) for game_id in ids_in(store, "game")]
    return {
        "games": {game.id: _game(store, game) | _readers(client, game, token) for game in games},
        "standings": {
            each: [
                [row["rank"], row["player"], row["points"]]
                for row in standings_of(store, each).as_json()["standings"]
            ]
            for each in ids_in(store, "tournament")
        },
    }


def _game(store, game):
    return {
        "seal": game.seal,
        "revisions": [record_of(at_revision(store, game, each.number)) for each in game.revisions],
        "verdicts": " ".join(step.judgement.verdict for step in game.timeline),
        "authors": sorted({step.author for step in game.timeline}),
        "disputes": " ".join(dispute.status for dispute in game.disputes.values()),
        "rulings": [ruling.reason for ruling in game.rulings.values()],
    }


def _readers(client, game, token):
    page = f"/games/{game.id}/steps/{game.timeline.last}"
    answers = [client.get(page, headers=headers) for headers in ({}, {"Authorization": f"Bearer {token}"})]
    return {"opens to anyone, and to the link": " ".join(str(answer.status_code) for answer in answers)}
