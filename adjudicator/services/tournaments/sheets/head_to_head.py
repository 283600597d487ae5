"""A sheet of games between two: `round`, `player`, `opponent` and `result`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.services.tournaments.loading import MOST_ROUNDS
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.sheets.entries import Line, Listed, Roll, result_of
from adjudicator.services.tournaments.sheets.grid import Remarks, Row
from adjudicator.services.tournaments.sheets.headings import Column
from adjudicator.services.tournaments.sheets.wording import Said
from domain.tournament.table import Mark

_VERBS = {
    Mark.WIN: "wins",
    Mark.DRAW: "draws",
    Mark.LOSS: "loses",
    Mark.ABSENT: "is absent",
    Mark.BYE: "has a bye",
}
_NOT_NAMES = {"absent", "forfeit", "noshow"}
# What each result means where there is no opponent.
_ALONE = {
    None: wording.HAD_BYE,
    wording.HAD_BYE: wording.HAD_BYE,
    wording.WON: wording.HAD_BYE,
    wording.WALKED_OVER: wording.HAD_BYE,
    wording.DEFAULTED: Said(Mark.ABSENT, None),
    wording.BOTH_DEFAULTED: Said(Mark.ABSENT, None),
}


@dataclass(frozen=True)
class _Game:
    row: Row
    round: int
    player: str
    opponent: str
    # None where the result is left blank, which the opponent's row may make good.
    said: Said | None
    scores: tuple[Fraction, ...] = ()
    bye_points: str = ""
    table: int = 0
    date: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.player, self.opponent) if self.opponent else (self.player,)

    def seen_by(self, name: str) -> "_Game":
        if name == self.player:
            return self
        said = self.said and self.said.reversed()
        return replace(self, player=self.opponent, opponent=self.player, said=said, scores=self.scores[::-1])


def read_games(lines: Sequence[Line], roll: Roll, remarks: Remarks, draw: str) -> list[Listed]:
    """`draw` is what a draw scores, and so a half-point bye."""
    reader = _Reader(lines, roll, remarks, draw)
    read = []
    for line in lines:
        with remarks.reading(line.row):
            read.append(reader.game(line))
    if lines and not any(line.round for line in lines):
        read = list(_in_rounds(_each_once(read, lines[0].layout.names_sides, remarks), remarks))
    seats: dict[tuple[int, str], int] = {}
    games: list[_Game] = []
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


class _Reader:
    """Reads each row by what the whole sheet shows."""

    def __init__(self, lines: Sequence[Line], roll: Roll, remarks: Remarks, draw: str) -> None:
        self._roll, self._remarks, self._draw = roll, remarks, draw
        # An opponent called “None” is somebody, if that name stands as a player too.
        self._players = {
            name_key(line[Column.PLAYER]) for line in lines if not _is_nobody(line[Column.PLAYER])
        }
        self._scored = any(wording.is_game_score(line[Column.RESULT]) for line in lines)

    def game(self, line: Line) -> _Game:
        player, opponent = line[Column.PLAYER], line[Column.OPPONENT]
        if line.layout.is_our_export and player:
            # We write no opponent as an empty cell, so anything else is a name, even “bye” or “-”.
            return self._between(line) if opponent else self._alone(line, player)
        if self._is_no_opponent(opponent):
            if _is_nobody(player):
                raise Unreadable("The player is missing.")
            return self._alone(line, player, opponent)
        if wording.result_in(player) == wording.HAD_BYE:
            return self._alone(line, opponent, player, turned=True)
        if _is_nobody(player):
            raise Unreadable("The player is missing.")
        if name_key(opponent) in _NOT_NAMES - self._players:
            raise Ambiguous(f"“{opponent}” stands where the opponent's name belongs. Who defaulted?")
        return self._between(line)

    def _is_no_opponent(self, cell: str) -> bool:
        named_bye = "bye" in cell.casefold() and wording.bye_worth(cell, self._draw)
        return bool(named_bye) or (wording.means_nobody(cell) and name_key(cell) not in self._players)

    def _between(self, line: Line) -> _Game:
        player, opponent, cell = line[Column.PLAYER], line[Column.OPPONENT], line[Column.RESULT]
        said = None if wording.is_blank(cell) else _read_result(line, player, opponent)
        game = _game_in(line, self._roll.read(player), self._roll.read(opponent), said)
        if game.player == game.opponent:
            raise Unreadable(f"{game.player} is both the player and the opponent.")
        if said == wording.HAD_BYE:
            raise Ambiguous(f"This is a bye, yet {game.opponent} is the opponent. Remove one or the other.")
        if self._scored and (scores := wording.scores_in(cell)):
            if said == wording.BOTH_DEFAULTED:
                self._remarks.notice(
                    f"0-0 in {line.row.label} counts as a draw. If both defaulted, write so."
                )
            return replace(game, said=wording.by_scores(*scores), scores=scores)
        if scores := wording.scores_in(line.layout.score(line.row)):
            if wording.by_scores(*scores) == said and cell != line.layout.score(line.row):
                return replace(game, scores=scores)
            if wording.by_scores(*scores).reversed() == said != wording.DREW:
                self._remarks.notice(f"Left out the score in {line.row.label}, in which the winner has less.")
        return game

    def _alone(self, line: Line, name: str, nobody: str = "", *, turned: bool = False) -> _Game:
        """`nobody` stands in the opponent's place. A bye that is `turned` is listed from its own side."""
        cell, player = line[Column.RESULT], self._roll.read(name)
        bye = _game_in(line, player, "", wording.HAD_BYE)
        scores = wording.scores_in(cell)
        # The player's own share tells, as the ½ of ½-0.
        own = str(scores[turned]) if scores and any(scores) else "" if turned else cell
        if worth := wording.bye_worth(nobody, self._draw) or wording.bye_worth(own, self._draw):
            return replace(bye, bye_points=worth)
        said = None if wording.is_blank(cell) else _read_result(line, name, nobody)
        said = said.reversed() if turned and said not in (None, wording.HAD_BYE) and said else said
        if said == wording.HAD_BYE:
            return replace(
                bye, bye_points=wording.bye_worth(line.layout.headed(line.row, "points", "pts"), self._draw)
            )
        if said in (wording.DREW, wording.LOST) and ("bye" in nobody.casefold() or cell in ("=", ".5")):
            return replace(bye, bye_points=self._draw if said == wording.DREW else "0")
        if said not in _ALONE:
            raise Ambiguous(
                f"{player} has no opponent, yet the result is “{cell}”. "
                "Name the opponent, or write bye, half-point bye, zero-point bye or absent."
            )
        return replace(bye, said=_ALONE[said])


def _game_in(line: Line, player: str, opponent: str, said: Said | None) -> _Game:
    table, date = wording.table_in(line[Column.ROUND]), line.layout.headed(line.row, "date", "day", "datum")
    return _Game(line.row, line.round, player, opponent, said, table=table, date=date)


def _is_nobody(player: str) -> bool:
    return wording.is_blank(player) or wording.result_in(player) == wording.HAD_BYE


def _read_result(line: Line, player: str, opponent: str) -> Said:
    """The winner's name will do too, and comes first in a column of winners."""
    cell = line[Column.RESULT]
    named = {name_key(player): wording.WON, name_key(opponent): wording.LOST}.get(name_key(cell))
    return (named if line.layout.names_winners else wording.result_in(cell) or named) or wording.read_result(
        cell
    )


def _each_once(games: Sequence[_Game], sided: bool, remarks: Remarks) -> Sequence[_Game]:
    """Without rounds, two rows of one pair may be a rematch, or one game that is listed twice."""
    meetings: dict[object, list[_Game]] = defaultdict(list)
    for game in (each for each in games if each.opponent):
        meetings[game.names if sided else frozenset(game.names), game.date].append(game)

    def accounts(rows: Sequence[_Game]) -> Counter[object]:
        seen = (each.seen_by(min(each.names)) for each in rows)
        return Counter((each.said, each.scores) for each in seen)

    def halves(rows: Sequence[_Game]) -> tuple[list[_Game], list[_Game]]:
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


def _in_rounds(games: Iterable[_Game], remarks: Remarks) -> Iterator[_Game]:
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


def _merged(first: _Game, second: _Game, name: str, remarks: Remarks) -> _Game:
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


def _account(game: _Game) -> str:
    own = game.said.own if game.said else None
    return f"{game.player} {_VERBS[own] if own else 'has no result'}"


def _listed(games: Iterable[_Game], remarks: Remarks) -> Iterable[Listed]:
    for game in games:
        if game.said is None:
            message = f"The result of {game.player} against {game.opponent} is missing."
            remarks.fault(game.row, f"{message} Fill it in, or write pending if the game is not over.")
            continue
        marks = [mark for mark in game.said if mark]
        yield Listed(game.round, game.names, result_of(marks, game.scores), game.bye_points, game.table)
