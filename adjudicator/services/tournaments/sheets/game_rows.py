"""What one row of a list of games says: who met, and the result, score or bye."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.sheets.entries import Line, Roll
from adjudicator.services.tournaments.sheets.grid import Remarks, Row
from adjudicator.services.tournaments.sheets.headings import Column
from adjudicator.services.tournaments.sheets.wording import Said
from domain.tournament.table import Mark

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
class GameRow:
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

    def seen_by(self, name: str) -> "GameRow":
        if name == self.player:
            return self
        said = self.said and self.said.reversed()
        return replace(self, player=self.opponent, opponent=self.player, said=said, scores=self.scores[::-1])


class RowReader:
    """Reads each row by what the whole sheet shows."""

    def __init__(self, lines: Sequence[Line], roll: Roll, remarks: Remarks, draw: str) -> None:
        self._roll, self._remarks, self._draw = roll, remarks, draw
        # An opponent called “None” is somebody, if that name stands as a player too.
        self._players = {
            name_key(line[Column.PLAYER]) for line in lines if not _is_nobody(line[Column.PLAYER])
        }
        self._scored = any(wording.is_game_score(line[Column.RESULT]) for line in lines)

    def game(self, line: Line) -> GameRow:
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

    def _between(self, line: Line) -> GameRow:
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

    def _alone(self, line: Line, name: str, nobody: str = "", *, turned: bool = False) -> GameRow:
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


def _game_in(line: Line, player: str, opponent: str, said: Said | None) -> GameRow:
    table, date = wording.table_in(line[Column.ROUND]), line.layout.headed(line.row, "date", "day", "datum")
    return GameRow(line.row, line.round, player, opponent, said, table=table, date=date)


def _is_nobody(player: str) -> bool:
    return wording.is_blank(player) or wording.result_in(player) == wording.HAD_BYE


def _read_result(line: Line, player: str, opponent: str) -> Said:
    """The winner's name will do too, and comes first in a column of winners."""
    cell = line[Column.RESULT]
    named = {name_key(player): wording.WON, name_key(opponent): wording.LOST}.get(name_key(cell))
    return (named if line.layout.names_winners else wording.result_in(cell) or named) or wording.read_result(
        cell
    )
