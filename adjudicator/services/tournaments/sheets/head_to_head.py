"""A sheet of games between two: `round`, `player`, `opponent` and `result`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.sheets.entries import Line, Listed, Roll
from adjudicator.services.tournaments.sheets.grid import Remarks, Row
from adjudicator.services.tournaments.sheets.headings import Column
from adjudicator.services.tournaments.sheets.wording import Said
from domain.tournament.table import BYE, Ending, Mark, Result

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
class _Claim:
    row: Row
    round: int
    player: str
    opponent: str
    # None where the result is left blank, which the opponent's row may make good.
    said: Said | None

    def seen_by(self, name: str) -> "_Claim":
        if name == self.player:
            return self
        return _Claim(self.row, self.round, self.opponent, self.player, self.said and self.said.reversed())


def read_games(lines: Sequence[Line], roll: Roll, remarks: Remarks) -> list[Listed]:
    # An opponent called “None” is somebody, if that name stands as a player too.
    players = {name_key(line[Column.PLAYER]) for line in lines if not _is_nobody(line[Column.PLAYER])}
    seats: dict[tuple[int, str], int] = {}
    claims: list[_Claim] = []
    for line in lines:
        with remarks.reading(line.row):
            claim = _read_claim(line, roll, players)
            places = [(claim.round, name) for name in (claim.player, claim.opponent) if name]
            if taken := next((place for place in places if place in seats), None):
                claims[seats[taken]] = _merged(claims[seats[taken]], claim, taken[1], remarks)
            else:
                seats.update(dict.fromkeys(places, len(claims)))
                claims.append(claim)
    return list(_listed(claims, remarks))


def _is_nobody(player: str) -> bool:
    return wording.is_blank(player) or wording.result_in(player) == wording.HAD_BYE


def _read_claim(line: Line, roll: Roll, players: set[str]) -> _Claim:
    player, opponent, result = line[Column.PLAYER], line[Column.OPPONENT], line[Column.RESULT]
    alone = wording.means_nobody(opponent) and name_key(opponent) not in players
    said = None if wording.is_blank(result) else _read_result(result, player, opponent)
    if wording.result_in(player) == wording.HAD_BYE and not alone:
        # The bye is listed from its own side.
        return _bye(line, roll.read(opponent), said if said in (None, wording.HAD_BYE) else said.reversed())
    if _is_nobody(player):
        raise Unreadable("The player is missing.")
    if alone:
        return _bye(line, roll.read(player), said)
    if name_key(opponent) in _NOT_NAMES - players:
        raise Ambiguous(f"“{opponent}” stands where the opponent's name belongs. Who defaulted?")
    claim = _Claim(line.row, line.round, roll.read(player), roll.read(opponent), said)
    if claim.player == claim.opponent:
        raise Unreadable(f"{claim.player} is both the player and the opponent.")
    if said == wording.HAD_BYE:
        raise Ambiguous(f"This is a bye, yet {claim.opponent} is the opponent. Remove one or the other.")
    return claim


def _read_result(cell: str, player: str, opponent: str) -> Said:
    """The winner's name will do too."""
    winners = {name_key(player): wording.WON, name_key(opponent): wording.LOST}
    return wording.result_in(cell) or winners.get(name_key(cell)) or wording.read_result(cell)


def _bye(line: Line, player: str, said: Said | None) -> _Claim:
    if said not in _ALONE:
        raise Ambiguous(
            f"{player} has no opponent, yet the result is “{line[Column.RESULT]}”. "
            "Name the opponent, or write bye or absent."
        )
    return _Claim(line.row, line.round, player, "", _ALONE[said])


def _merged(first: _Claim, second: _Claim, name: str, remarks: Remarks) -> _Claim:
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
    return replace(first, said=said)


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


def _account(claim: _Claim) -> str:
    own = claim.said.own if claim.said else None
    return f"{claim.player} {_VERBS[own] if own else 'has no result'}"


def _listed(claims: Iterable[_Claim], remarks: Remarks) -> Iterable[Listed]:
    for claim in claims:
        if claim.said is None:
            message = f"The result of {claim.player} against {claim.opponent} is missing."
            remarks.fault(claim.row, f"{message} Fill it in, or write pending if the game is not over.")
            continue
        marks = tuple(mark for mark in claim.said if mark)
        result = Result(marks, Ending.FORFEITED if Mark.ABSENT in marks else Ending.PLAYED) if marks else None
        names = (claim.player, claim.opponent) if claim.opponent else (claim.player,)
        yield Listed(claim.round, names, BYE if Mark.BYE in marks else result)
