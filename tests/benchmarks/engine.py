"""Judging, loading, correcting, seeking and logging."""

import os
import subprocess
from functools import partial
from itertools import cycle
from random import Random

from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import Seen, log_step
from adjudicator.services.games.revising import Amendment, Replace, revise
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.game.revision import Occasion
from domain.titles import GAMES
from tests.adjudicator.titles.sabotage import blurring as sabotage_blurring
from tests.adjudicator.titles.trenches import test_blurring as trenches_blurring
from tests.benchmarks.measuring import Row, faster, side_by_side, within
from tests.benchmarks.yardsticks import Stock, random_pgn, read_pgn
from tests.games import simulated
from tests.servers import COMMAND

STEPS = 2_000
_LOGGED = 101
_LONG = 20_000


def mixes():
    return map(_mix, GAMES)


def _mix(game):
    report = check(simulated(game, STEPS))
    rolled = sum(bool(step.rolls) for step in report.steps) / len(report.steps)
    in_play = [_in_play(ruleset_of(game), report.timeline.position(n)) for n in range(0, STEPS, 20)]
    return f"{game}: {min(in_play)} to {max(in_play)} pieces in play, a roll in {rolled:.0%} of the steps."


def _in_play(ruleset, position):
    return len(set(ruleset.pieces(position)) & set(" ".join(ruleset.describe(position)).split()))


def rows(folder):
    stock = Stock(folder)
    for game in GAMES:
        record = simulated(game, STEPS)
        with Store(folder / game) as store:
            game_id = import_record(store, record).game.id
            yield judging(game, record)
            yield checking_by_command(game, folder)
            yield from from_memory(game)
            yield from loading(game, folder / game, game_id, stock)
            yield correcting(game, record, store, game_id)
            for step in (20, 20_000):
                yield logging(game, step, store, stock)


def judging(game, record):
    steps, pgn = len(check(record).steps), random_pgn(STEPS)
    ours, theirs = side_by_side(partial(check, record), partial(read_pgn, pgn))
    rate, plies = steps / ours, STEPS / theirs
    return Row(
        f"Parse and judge 2,000 steps, {game}",
        f"{rate:,.0f} steps/s",
        f"python-chess {plies:,.0f} plies/s",
        f"half of it; is {rate / plies:.2f}",
        rate >= plies / 2,
    )


def checking_by_command(game, folder):
    """In a process of its own, so with the start of Python and the writing of JSON."""
    path, pgn = folder / f"{game}.txt", random_pgn(STEPS)
    path.write_text(simulated(game, _LONG), encoding="utf-8")
    # An installed copy has its bytecode, whatever this shell says.
    compiled = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    arguments = [*COMMAND, "check", path, "--json"]
    command = partial(subprocess.run, arguments, env=compiled, stdout=subprocess.DEVNULL, check=True)
    ours, theirs = side_by_side(command, partial(read_pgn, pgn), runs=5)
    rate, plies = _LONG / ours, STEPS / theirs
    what, goal = f"`check --json` on 20,000 steps, {game}", f"0.4 of it; is {rate / plies:.2f}"
    return Row(what, f"{rate:,.0f} steps/s", f"python-chess {plies:,.0f} plies/s", goal, rate >= 0.4 * plies)


def from_memory(game):
    """The same game as a full log and written up from memory, and one that is four times as long."""
    (full, short), (_, long) = (_BLURRERS[game](steps) for steps in (STEPS, 4 * STEPS))
    whole, blurred, longer = side_by_side(*(partial(check, text) for text in (full, short, long)), runs=5)
    yield within(f"Judge 2,000 steps from memory, {game}", blurred, "as a full log", whole, 3)
    yield within(f"The same for 8,000, {game}", longer, "2,000", blurred, 5)


def _blur_sabotage(steps):
    full = simulated("sabotage", steps)
    head, lines = sabotage_blurring.blurred(check(full), Random(1))
    return full, "\n".join(head + lines)


def _blur_trenches(steps):
    box = next(iter(trenches_blurring.BOXES))
    start, lines = trenches_blurring.blurred(box, 1, steps=steps)
    played = [step.text for step in trenches_blurring.game(box, 1, steps)[1:]]
    full = [line for line in start if line != "Option: log = memory"] + played
    return "\n".join(full), "\n".join([*start, *(line for some in lines for line in some)])


_BLURRERS = {"sabotage": _blur_sabotage, "trenches": _blur_trenches}


def loading(game, location, game_id, stock):
    def open_anew():
        with Store(location) as store:
            store.games.get(game_id).position()

    with Store(location) as store:
        opened, rebuilt, theirs = side_by_side(
            open_anew, lambda: store.games.rebuild(game_id).position(), stock.load, runs=15
        )
        timeline, chance = store.games.get(game_id).timeline, Random(1)
        seek, their_seek = side_by_side(
            lambda: timeline.position(chance.randrange(STEPS)), stock.seek, runs=51
        )
    yield faster(f"Open in a new application object, {game}", opened, "stock load", theirs, 10)
    yield faster(f"Rebuild from events alone, {game}", rebuilt, "stock load", theirs, 1)
    yield faster(f"Seek to a random step, {game}", seek, "stock `get(version=1000)`", their_seek, 50)


def correcting(game, record, store, game_id):
    """Step 10 is struck out and put back by turns, so each run has later judgements to change."""
    step = store.games.get(game_id).timeline.step(10)
    lines = cycle(['note "This never happened."', step.line])

    def correct():
        amendment = Amendment(Occasion.CORRECTION, "Benchmark", [Replace(step.id, next(lines))])
        revise(store, game_id, amendment, None, Stamp())

    ours, theirs = side_by_side(correct, partial(check, record), runs=10)
    return within(f"Correct step 10 of 2,000, {game}", ours, "judging it", theirs, 2)


def logging(game, step, store, stock):
    report = check(simulated(game, step + _LOGGED))
    lines = simulated(game, step + _LOGGED).splitlines()
    played = [import_record(store, "\n".join(lines[: report.lines[step - 1]])).game]
    coming = iter(report.steps[step:])

    def log():
        played[0] = log_step(store, played[0].id, next(coming).text, Seen.of(played[0]), Stamp())

    ours, theirs = side_by_side(log, stock.save, runs=_LOGGED)
    return within(f"Log one step from step {step:,}, {game}", ours, "stock save", theirs, 5)
