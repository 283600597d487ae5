"""Judging, loading, correcting, seeking and logging."""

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
from tests.benchmarks.measuring import Row, faster, side_by_side, within
from tests.benchmarks.yardsticks import Stock, random_pgn, read_pgn
from tests.games import simulated

STEPS = 2_000
_LOGGED = 101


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
        f"a quarter of it; is {rate / plies:.2f}",
        rate >= plies / 4,
    )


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
