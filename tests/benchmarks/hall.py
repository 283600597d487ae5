"""What one request may cost the others: a step beside costly questions, and an upload's memory."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path
from statistics import median
from time import sleep
from zipfile import ZIP_DEFLATED, ZipFile

from adjudicator.services.evidence.archive import export_archive
from adjudicator.services.evidence.archive_file import HISTORY, game_member
from adjudicator.services.games.history import history_lines
from adjudicator.services.tournaments.games import link_record
from adjudicator.services.tournaments.organising import create_tournament
from adjudicator.services.tournaments.rounds import pair_round
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.tournament.terms import Terms
from tests.benchmarks.measuring import Row, percentile, seconds, within
from tests.games import simulated, stored
from tests.servers import Server, connect
from tests.web_fixtures import token_for

COSTLY_QUESTION = "Game: trenches\nmap 26 by 38\nturn 1\n" + "set gas at A1-Z38\nset not gas at A1-Z38\n" * 59
_MEGABYTES = 300


def rows(folder):
    with Store(folder) as store:
        yield from _beside_questions(store, folder)
        for what, data in _uploads(store):
            with Server(folder) as server, closing(connect(server.port)) as connection:
                connection.request("POST", "/api/verify", data)
                status, peak = connection.getresponse().status, _peak_megabytes(server)
            what = f"Verify {what}, {len(data) / 1e6:.1f} MB zipped"
            yield Row(
                what, f"{peak} MB, answers {status}", "none", f"under {_MEGABYTES} MB", peak < _MEGABYTES
            )


def _beside_questions(store, folder):
    game = stored(store, "sabotage", 100)
    game_id, played = game.id, [game.last_step]
    token = token_for(store, "player", game_id=game_id)
    with Server(folder) as server, ThreadPoolExecutor(8) as pool:

        def log():
            body = {"line": 'note "tea"', "revision": 1, "last_step": played[-1]}
            played.append(server.ask(f"/api/games/{game_id}/steps", body, token)[1]["id"])

        def steps():
            return [sleep(0.05) or seconds(log) for _ in range(40)]

        steps()
        quiet = median(steps())
        asking = [pool.submit(server.ask, "/api/questions", {"record": COSTLY_QUESTION}) for _ in range(8)]
        busy, still_asking = steps(), not all(each.done() for each in asking)
    what = "A step beside eight costly questions" + ("" if still_asking else " (which ended first)")
    yield within(f"{what}, median", median(busy), "quiet server", quiet, 20)
    yield within(f"{what}, 95%", percentile(busy, 0.95), "quiet server", quiet, 20)


def _uploads(store):
    event = create_tournament(store, Terms("Benchmark", "trenches"), ["A", "B"], Stamp()).id
    pair_round(store, event, 1, Stamp())
    (game_id,) = link_record(store, event, (1, 1), simulated("trenches", 20_000), Stamp()).games
    yield "an archive with a game of 20,000 steps", export_archive(store, event)
    history = "\n".join(history_lines(store.journal.read(event)))
    event_line = f"#@ 1 game.started {'0' * 64} ".encode()
    for what, filler in {
        "one line": b"x",
        "short lines": b"#\n",
        "long events": event_line + b"x" * 100_000 + b"\n",
        "wide letters": "\N{GAME DIE}".encode() + b"x" * 100_000 + b"\n",
    }.items():
        file = BytesIO()
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr(HISTORY, history)
            archive.writestr(game_member(game_id), filler * (250_000_000 // len(filler)))
        yield f"250 MB of {what}", file.getvalue()


def _peak_megabytes(server):
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) // 1024
    )
