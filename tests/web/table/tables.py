"""Games that are waiting at the table, and a phone's requests to them."""

from itertools import count

from adjudicator.engine.choices import Dice
from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import referee_at
from adjudicator.titles.records import check
from tests.games import simulated

# Two hits leave a choice between soldiers who differ, so a question follows the roll.
AT_THE_GATE = """Game: sabotage
terrain Depot
tile Gate large outdoor
tile Lane large outdoor
tile Yard large outdoor
link Gate east Lane
link Lane east Yard
weapon sten dice 2
commando Scout at Gate visible with sten
commando Medic at Gate visible
enemy guard mauser at Lane
enemy hooded mp40 masked at Lane
enemy sentry paratrooper at Lane
turn 1
event east
"""
TWO_MAUSERS = """Game: sabotage
terrain Depot
tile Gate large outdoor
tile Lane large outdoor
link Gate east Lane
weapon pistol dice 1
commando Scout at Gate visible with pistol
commando Medic at Gate visible
enemy first mauser at Lane
enemy second mauser at Lane
barrel at Lane
turn 1
event east
"""
SHOT = {"line": "Scout shoot Lane with sten", "actor": "Scout", "target": "Lane"}

_requests = count()


def at_the_gate(store):
    return import_record(store, AT_THE_GATE).game.id


def before_a_shot(store, game):
    """A game in which a piece may make a shot, and is owed nothing first. Gives its id and that choice."""
    record = simulated(game)
    lines = record.splitlines()
    for step in list(check(record).timeline)[1:]:
        if step.judgement.rolls and step.judgement.actor:
            stored = import_record(store, "\n".join(lines[: step.source_line - 1])).game
            referee = referee_at(stored)
            shots = [choice for choice in choices_in(stored) if is_shot(choice)]
            if shots and not any(referee.ruleset.owed(referee.position, referee.options)):
                return stored.id, shots[0]
    raise AssertionError("Nobody shoots in this game.")


def choices_in(game):
    referee = referee_at(game)
    return list(referee.ruleset.choices(referee.position, referee.options))


def is_shot(choice):
    return bool(choice.actor and choice.target and choice.odds and isinstance(choice.answer([]), Dice))


def pointer(choice):
    return {"line": choice.line, "actor": choice.actor, "target": choice.target}


class Writer:
    """Posts as one who has seen the game as it stands, unless the body says otherwise."""

    def __init__(self, client, store, game_id):
        self.client, self.store, self.id = client, store, game_id

    @property
    def game(self):
        return self.store.games.get(self.id)

    @property
    def seen(self):
        return {"revision": self.game.revision, "last_step": self.game.last_step}

    @property
    def latest(self):
        return self.game.timeline.step(self.game.timeline.last)

    def post(self, path, **body):
        return self.client.post(
            f"/api/games/{self.id}/{path}", json=self.seen | {"request": f"r{next(_requests)}"} | body
        )

    def get(self, path, **query):
        return self.client.get(f"/api/games/{self.id}/{path}", query_string=query).json

    def replay(self, number=None):
        return self.client.get(f"/games/{self.id}/steps/{number or self.game.timeline.last}").text
