"""A sheet of games between two: `round`, `player`, `opponent` and `result`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.services.tournaments.loading import MOST_ROUNDS
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.sheets.entries import Line, Listed, Roll, result_of
from adjudicator.services.tournaments.sheets.game_rows import GameRow, RowReader
from adjudicator.services.tournaments.sheets.grid import Remarks
from adjudicator.services.tournaments.sheets.wording import Said
from domain.tournament.table import Mark

_VERBS = {
    Mark.WIN: "wins",
    Mark.DRAW: "draws",
    Mark.LOSS: "loses",
    Mark.ABSENT: "is absent",
    Mark.BYE: "has a bye",
}


def read_games(lines: Sequence[Line], roll: Roll, remarks: Remarks, draw: str) -> list[Listed]:
    """`draw` is what a draw scores, and so a half-point bye."""
    reader = RowReader(lines, roll, remarks, draw)
    read = []
    for line in lines:
        with remarks.reading(line.row):
            read.append(reader.game(line))
    if lines and not any(line.round for line in lines):
        read = list(_in_rounds(_each_once(read, lines[0].layout.names_sides, remarks), remarks))
    seats: dict[tuple[int, str], int] = {}
    games: list[GameRow] = []
    for game in read:
        with remarks.reading(game.row):
            places = [(game.round, name) for name in game.names]
            if not game.round:
                raise Unreadable("The round is missing.")
            if taken := next((place for place in places if place in seats), None):
                games[seats[taken]] = _merged(games[seats[taken]], game, taken[1], remarks)
            else:
                seats.update(dict.fromkeys(places, len(games)))
                games.append(game)
    return list(_listed(games, remarks))


def _each_once(games: Sequence[GameRow], sided: bool, remarks: Remarks) -> Sequence[GameRow]:
    """Without rounds, two rows of one pair may be a rematch, or one game that is listed twice."""
    meetings: dict[object, list[GameRow]] = defaultdict(list)
    for game in (each for each in games if each.opponent):
        meetings[game.names if sided else frozenset(game.names), game.date].append(game)

    def accounts(rows: Sequence[GameRow]) -> Counter[object]:
        seen = (each.seen_by(min(each.names)) for each in rows)
        return Counter((each.said, each.scores) for each in seen)

    def halves(rows: Sequence[GameRow]) -> tuple[list[GameRow], list[GameRow]]:
        return [each for each in rows if each.player == rows[0].player], [
            each for each in rows if each.player != rows[0].player
        ]

    if meetings and all(accounts(own) == accounts(theirs) for own, theirs in map(halves, meetings.values())):
        remarks.notice(
            "Every game is listed from both sides, and counts once. If they are rematches, add a round."
        )
        mirrored = {each.row for rows in meetings.values() for each in halves(rows)[1]}
        return [each for each in games if each.row not in mirrored]
    repeated = [rows for rows in meetings.values() if len(rows) > 1]
    rematches = any(len(accounts(rows)) > 1 for rows in repeated)
    for first, *later in repeated:
        for game in later:
            told = f"{game.player} and {game.opponent} meet in {first.row.label} too"
            if rematches:
                remarks.notice(f"{told}, so {game.row.label} counts as a rematch.")
            else:
                remarks.fault(
                    game.row, f"{told}, with the same result. Remove one, or add a column of rounds."
                )
    return games


def _in_rounds(games: Iterable[GameRow], remarks: Remarks) -> Iterator[GameRow]:
    remarks.notice("The sheet has no rounds, so each game is put in the round after its players' last.")
    last: Counter[str] = Counter()
    for game in games:
        number = 1 + max(last[name] for name in game.names)
        if number > MOST_ROUNDS:
            remarks.fault(game.row, f"From here on the games need more than {MOST_ROUNDS} rounds.")
            return
        for name in game.names:
            last[name] = number
        yield replace(game, round=number)


def _merged(first: GameRow, second: GameRow, name: str, remarks: Remarks) -> GameRow:
    """Two rows that seat `name` in one round must be of the same game."""
    before, now = first.seen_by(name), second.seen_by(name)
    if before.opponent != now.opponent:
        had = f"plays {before.opponent}" if before.opponent else "has no opponent"
        raise Ambiguous(f"{name} is in round {first.round} twice: in {first.row.label}, {name} {had}.")
    mirrored = first.player != second.player
    said = _agreed(first.said, second.seen_by(first.player).said, mirrored=mirrored)
    if not mirrored:
        remarks.notice(f"{second.row.label.capitalize()} repeats {first.row.label}, and counts once.")
    if said is None and first.said:
        raise Ambiguous(
            f"This disagrees with {first.row.label} about round {first.round}: "
            f"there {_account(before)}, and here {_account(now)}. Correct one of them."
        )
    scores = second.seen_by(first.player).scores
    if (first.scores and scores and first.scores != scores) or first.bye_points != second.bye_points:
        raise Ambiguous(f"This gives another score than {first.row.label}. Correct one of them.")
    return replace(first, said=said, scores=first.scores or scores)


def _agreed(first: Said | None, second: Said | None, *, mirrored: bool) -> Said | None:
    """What two rows say, both seen from one side; None if they disagree. A default outweighs a bare score."""
    if first is None or second is None or first == second:
        return first or second
    both = {first, second}
    if both == {wording.WON, wording.WALKED_OVER}:
        return wording.WALKED_OVER
    if both == {wording.LOST, wording.DEFAULTED}:
        return wording.DEFAULTED
    each_absent = mirrored and first.own is Mark.ABSENT and second.other is Mark.ABSENT
    return wording.BOTH_DEFAULTED if each_absent else None


def _account(game: GameRow) -> str:
    own = game.said.own if game.said else None
    return f"{game.player} {_VERBS[own] if own else 'has no result'}"


def _listed(games: Iterable[GameRow], remarks: Remarks) -> Iterable[Listed]:
    for game in games:
        if game.said is None:
            message = f"The result of {game.player} against {game.opponent} is missing."
            remarks.fault(game.row, f"{message} Fill it in, or write pending if the game is not over.")
            continue
        marks = [mark for mark in game.said if mark]
        yield Listed(game.round, game.names, result_of(marks, game.scores), game.bye_points, game.table)
