"""Receipts: a seal that a player keeps outside the store, and to which its history can be held."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.evidence.inspection import MISFITS
from adjudicator.services.evidence.verification import Fault, Verification, Where
from adjudicator.services.tournaments.table_state import state_with
from adjudicator.services.tournaments.wording import tell_result
from adjudicator.store.chain import event_name, first_break
from adjudicator.store.repository import fold
from adjudicator.titles import ruleset_of
from domain.core.seal import Sealed
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Receipt as RecordedResult

_TEXT = re.compile(r"([\w.-]{1,120})\.r(\d{1,9})\.e([1-9]\d{0,8})\.([0-9a-f]{64})\.[0-9a-f]{4}", re.ASCII)
_LONGEST_TEXT = 2_000


@dataclass(frozen=True)
class Receipt:
    id: str
    # 0 for a tournament, which has no revisions.
    revision: int
    version: int
    seal: str

    @classmethod
    def of(cls, source: Game | Tournament | RecordedResult) -> Self:
        if isinstance(source, RecordedResult):
            return cls(source.game, source.revision, source.version, source.seal)
        return cls(source.id, source.revision if isinstance(source, Game) else 0, source.version, source.seal)

    @classmethod
    def read(cls, text: str) -> Self:
        """From the text itself, its link, or a message that holds either."""
        text = text[:_LONGEST_TEXT]
        matches = [*_TEXT.finditer(text), *_TEXT.finditer("".join(text.split()).lower())]
        for match in matches:
            if (receipt := cls(match[1], int(match[2]), int(match[3]), match[4])).text == match[0]:
                return receipt
        if matches:
            raise Unreadable("This receipt has a slip in it. Copy it again, or scan its QR code.")
        raise Unreadable("That is not a whole receipt. One looks like ID.r1.e250.SEAL.CHECK: copy all of it.")

    @property
    def noun(self) -> str:
        return "game" if self.revision else "tournament"

    @property
    def text(self) -> str:
        """It ends in four check characters, so that a slip in copying is never taken for an altered game."""
        body = f"{self.id}.r{self.revision}.e{self.version}.{self.seal}"
        return f"{body}.{sha256(body.encode()).hexdigest()[:4]}"


def check_receipt(
    receipt: Receipt, events: Sequence[Sealed], *, missing: str, tournament: Tournament | None = None
) -> Verification:
    """Hold a history to a receipt. `missing` says what it means if there are no events.

    `tournament` is the one that the game is played in, which may count another result than the log's.
    """
    report = Verification(f"The {receipt.noun} on this receipt", histories=int(bool(events)))
    report.events = len(events)
    if message := _fault(receipt, events) if events else missing:
        report.add(Fault(Where.RECEIPT, message, receipt.id))
        return report
    report.notes.append(
        f"Up to event {receipt.version}, its history is exactly what the receipt was given for."
    )
    later = len(events) - receipt.version
    report.notes.append(f"{counted(later, 'event')} came after." if later else "Nothing came after.")
    if receipt.revision:
        with suppress(*MISFITS):
            then = fold(Game(id=receipt.id), events[: receipt.version])
            now = fold(then.copy(), events[receipt.version :])
            report.notes += _since(then, now)
            report.notes += _results(then, now, tournament)
    return report


def _fault(receipt: Receipt, events: Sequence[Sealed]) -> str:
    if broken := first_break(events):
        return f"{event_name(events, broken.version)} {broken.told}."
    if len(events) < receipt.version:
        return (
            f"The history was cut short: the receipt is for event {receipt.version}, "
            f"and it now stops at event {len(events)}."
        )
    if events[receipt.version - 1].seal != receipt.seal:
        return (
            f"The history was rewritten and sealed anew: event {receipt.version} no longer has the "
            "receipt's seal. Something at or before that event was altered."
        )
    return ""


def _since(then: Game, now: Game) -> Iterator[str]:
    if logged := now.minted - then.minted:
        yield f"Logged since: {counted(logged, 'step')}."
    if raised := len(now.disputes) - len(then.disputes):
        yield f"Raised since: {counted(raised, 'dispute')}."
    for ruling in now.rulings.values():
        if ruling.id not in then.rulings:
            yield f"A ruling by {ruling.judge} ({ruling.decision}): “{ruling.reason}”"
    for revision in now.revisions[then.revision :]:
        reason = f": “{revision.reason}”" if revision.reason else "."
        yield f"Revision {revision.number} ({revision.occasion}), by {revision.author}{reason}"


def _results(then: Game, now: Game, tournament: Tournament | None) -> Iterator[str]:
    """A forfeit, a call of time or a mere claim can make the result that counts differ from the log's."""
    told = f"At the receipt, “{then.title}” stood at step {then.timeline.last} of revision {then.revision}."
    table = tournament.table_of_game(now.id) if tournament else None
    if tournament is None or table is None:
        before, after = _result(then), _result(now)
        yield (
            f"{told} Result: {before}." if before == after else f"{told} Result then: {before}. Now: {after}."
        )
        return
    state = state_with(tournament, (table.round, table.number), now)
    counts = tell_result(tournament, table, state.result) if state.result else "no result yet"
    yield f"{told} In round {table.round} of “{tournament.title}”, the result that counts now: {counts}."
    if state.claimed:
        yield "A player has set a result in the log, and nobody has agreed to it."
    elif not state.logged and (entry := table.entry):
        reason = f" (“{entry.reason}”)" if entry.reason else ""
        yield f"{entry.author} entered that{reason}, and it outweighs whatever the log says."
    for earlier in dict.fromkeys(each.result for each in table.receipts if each.seal == then.seal):
        if earlier and earlier != state.result:
            yield f"What counted earlier, and no longer does: {tell_result(tournament, table, earlier)}."


def _result(game: Game) -> str:
    return ruleset_of(game.heading.game).catalogue.results.get(game.position().result, "none yet")
