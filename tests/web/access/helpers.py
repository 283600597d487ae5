import re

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
