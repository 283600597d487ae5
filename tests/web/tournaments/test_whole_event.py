"""A simulated Swiss of 64 players over six rounds, against standings that are worked out independently."""

from collections import Counter
from random import Random

from adjudicator.services.tournaments import organising
from adjudicator.services.tournaments.listing import TOURNAMENT_LIST
from adjudicator.services.tournaments.summaries import GAME_SUMMARIES
from domain.game.ruling import Penalise, SetResult
from tests.adjudicator.services.tournaments.event import Event, players

# In half points, for the attacker.
HALVES = {"attacker": 2, "draw": 1, "defender": 0}


def by_hand(names, games, byes, penalties):
    """Rank, points and deciding criterion by name. It shares no code with the product."""
    records = {name: [] for name in names}
    for first, second, halves in games:
        records[first].append((second, halves))
        records[second].append((first, 2 - halves))
    scored = {name: sum(halves for _, halves in records[name]) + 2 * byes.count(name) for name in names}
    points = {name: scored[name] - 2 * penalties.get(name, 0) for name in names}

    def head_to_head(name, level):
        """The verdict at each depth of narrowing down, as a list that sorts."""
        own = {each: sum(halves for other, halves in records[each] if other in level) for each in level}
        missing = {each: len(level - {each} - {other for other, _ in records[each]}) for each in level}
        if any(missing.values()):
            own = {a: all(own[a] > own[b] + 2 * missing[b] for b in level - {a}) for a in level}
        still = {each for each in level if own[each] == own[name]}
        return [] if still == level else [own[name], *head_to_head(name, still)]

    keys = {
        name: (
            points[name],
            head_to_head(name, {each for each in names if points[each] == points[name]}),
            sum(scored[other] for other, _ in records[name]),
            sum(scored[other] * halves for other, halves in records[name]),
            sum(halves == 2 for _, halves in records[name]),
        )
        for name in names
    }
    criteria = ("points", "head-to-head", "buchholz", "sonneborn-berger", "wins")

    def decided_by(name):
        alone = (
            n for n in range(5) if sum(key[: n + 1] == keys[name][: n + 1] for key in keys.values()) == 1
        )
        return next((criteria[depth] for depth in alone), "tie")

    return {
        name: (1 + sum(key > keys[name] for key in keys.values()), points[name] / 2, decided_by(name))
        for name in names
    }


def test_sixty_four_players_over_six_rounds(store):
    chance, names = Random(6), players(64)
    event = Event(store, names, rounds=6)
    games, byes, penalties = [], [], {}
    for number in range(1, 7):
        if number == 3:
            event.do(organising.set_withdrawn, event.entrant("Player 13"), True)
        for table, seated in zip(event.pair(games=True), event.seating(), strict=True):
            if table.bye:
                byes += seated
                continue
            result = chance.choices(list(HALVES), (4, 2, 4))[0]
            if (number, table.number) == (4, 1):
                event.play(table, "attacker")
                dispute = event.dispute(table)
                assert [name for name, row in event.rows.items() if row["provisional"]] in (
                    seated,
                    seated[::-1],
                )
                event.rule(table, dispute, SetResult("defender"), Penalise("attacker", 1))
                result, penalties[seated[0]] = "defender", 1
            else:
                event.play(table, result)
            games.append((*seated, HALVES[result]))
    event.do(organising.finish)

    rows = event.rows
    ours = {name: (row["rank"], row["points"], row["decided_by"]) for name, row in rows.items()}
    assert ours == by_hand(names, games, byes, penalties)
    assert [row["rank"] for row in rows.values()] == sorted(row["rank"] for row in rows.values())
    assert {"points", "buchholz", "sonneborn-berger"} <= {row["decided_by"] for row in rows.values()}
    assert event.board.final

    assert len(games) == 2 * 32 + 4 * 31 == len({frozenset(game[:2]) for game in games})
    assert len(byes) == 4 == len(set(byes))
    assert sum("Player 13" in game for game in games) == 2
    lean = Counter(game[0] for game in games)
    lean.subtract(game[1] for game in games)
    assert max(map(abs, lean.values())) <= 2

    for table in event.tournament.tables.values():
        assert table.bye or table.receipt.seal == store.games.get(table.game).seal
    for projection in (GAME_SUMMARIES, TOURNAMENT_LIST):
        live = projection.select(store, order=["id"])
        projection.reset(store)
        assert projection.select(store, order=["id"]) == live != []
    assert event.rows == rows
