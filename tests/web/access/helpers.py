import re

from adjudicator.services.access.loading import change_access
from adjudicator.services.access.sharing import leaving_events, placing_events

RECORD = """Game: sabotage
Title: At the gate

terrain Depot
tile Gate small outdoor
tile Lane small outdoor
link Gate east Lane
commando Scout at Gate

turn 1
Scout move Lane
"""


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def csrf_token(client):
    return re.search(r'name="csrf-token" content="([^"]+)"', client.get("/sign-in").text)[1]


def attach_game(store, game_id, tournament_id, entrants, stamp):
    change_access(store, lambda access: placing_events(access, game_id, tournament_id, entrants), stamp)


def detach_game(store, game_id, stamp):
    change_access(store, lambda access: leaving_events(access, game_id), stamp)
