"""Where every write to a game meets its table: the store calls `oversee` before it saves one."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from adjudicator.engine.errors import Refused
from adjudicator.services.tournaments.games import tournament_of
from adjudicator.services.tournaments.life_cycle import Act, permit, stage_of
from adjudicator.services.tournaments.loading import after
from adjudicator.services.tournaments.names import entrant_named
from adjudicator.services.tournaments.reporting import receipt_events
from adjudicator.services.tournaments.table_state import FINISH, TableState, claim_to, state_with
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft, draft
from domain.core.events import Event
from domain.core.facts import CardDefined
from domain.game.aggregate import Game
from domain.game.revision import Occasion
from domain.game.ruling import LetStand, Ruling, TakeBack
from domain.game.step import LoggedStep
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Mark, Result, ResultClaim
from domain.tournament.table_events import ClaimSettled, ResultClaimed, ResultConfirmed, TableRuled


def oversee(store: Store, game: Game, changed: Game, stamp: Stamp) -> list[Draft[Any]]:
    """Refuses what the table's stage forbids. Else gives the tournament's events, to save along.

    Any write to a game that has a result gives one, so it cannot slip past a confirmation or a call of time.
    """
    tournament = tournament_of(store, game.id)
    if tournament is None:
        return []
    write = _Write(game, changed, stamp)
    if (table := tournament.table_of_game(game.id)) is None:
        if game.id in tournament.replaced and write.changes_play:
            raise Refused("The seats were changed, and this game no longer counts. Open your new table.")
        return []
    place = (table.round, table.number)
    was, now = state_with(tournament, place, game), state_with(tournament, place, changed)
    if write.changes_play:
        permit(write.act, tournament, was, judge=stamp.judge, reason=write.reason if stamp.judge else "")
    box = tournament.rounds[table.round].conditions.box
    if box and not stamp.judge and write.defines_card:
        raise Refused(f"Every table plays with the box “{box}”, so only a judge can add or change a card.")
    events = list(write.consequences(tournament, was, now))
    state = state_with(after(tournament, events), place, changed) if events else now
    return [draft(tournament, [*events, *receipt_events([state])], stamp)]


class _Write:
    """One write to a game, told from the game before and after it."""

    def __init__(self, before: Game, after: Game, stamp: Stamp) -> None:
        self.before, self.after, self.stamp = before, after, stamp
        self.revises = after.revision != before.revision
        self.changes_play = self.revises or _played(after) != _played(before)

    @property
    def act(self) -> Act:
        opened = self.after.revisions[self.before.revision :]
        return Act.PLAY if all(each.occasion is Occasion.UNDO for each in opened) else Act.REVISE

    @cached_property
    def steps(self) -> list[LoggedStep[Any]]:
        """Those that it adds."""
        known, timeline = {each.id for each in self.before.timeline.outline}, self.after.timeline
        return [timeline.step(number) for number, each in enumerate(timeline.outline) if each.id not in known]

    @property
    def defines_card(self) -> bool:
        added = self.steps if self.changes_play else []
        return any(isinstance(fact, CardDefined) for step in added for fact in step.judgement.facts)

    @property
    def ruling(self) -> Ruling | None:
        return next(
            (each for name, each in self.after.rulings.items() if name not in self.before.rulings), None
        )

    @property
    def reason(self) -> str:
        if self.revises:
            return self.after.revisions[-1].reason
        return "".join(
            "".join(step.margin).lstrip("# ") or step.line.partition(' because "')[2] for step in self.steps
        )

    def consequences(self, tournament: Tournament, was: TableState, now: TableState) -> Iterator[Event]:
        brought = now.in_log if _marks(now.in_log) != _marks(was.in_log) else None
        agrees = self._lets_stand(now.claim)
        by_player = self.steps if brought and not self.stamp.judge else []
        if brought and (mere := [step for step in by_player if _is_mere_word(step, tournament, now)]):
            yield from self._claim(tournament, now, brought, mere[-1])
        elif (claim := claim_to(now.table, now.in_log)) and (agrees or (brought and self._writes_anew())):
            yield ClaimSettled(*now.place, claim.marks)
        settled = stage_of(tournament, was).settled
        overrules = self.stamp.judge and self.changes_play and (settled or (self.revises and bool(brought)))
        if (agrees or overrules) and was.game and now.game:
            yield TableRuled(*now.place, now.revision, now.game.steps, was.game.result)

    def _claim(
        self, tournament: Tournament, now: TableState, result: Result, step: LoggedStep[Any]
    ) -> Iterator[Event]:
        author = entrant_named(tournament, self.stamp.author)
        claimant = author.id if author and author.id in now.table.entrants else ""
        yield ResultClaimed(*now.place, ResultClaim(result.marks, step.id, claimant))
        if claimant and len(result.marks) > 1:
            yield ResultConfirmed(*now.place, claimant, result, now.revision)

    def _lets_stand(self, claim: ResultClaim | None) -> bool:
        ruling = self.ruling
        if not (claim and ruling and LetStand() in ruling.remedies):
            return False
        return self.after.disputes[ruling.dispute].step == claim.step

    def _writes_anew(self) -> bool:
        """An undo or a take-back only uncovers what was there, claim and all."""
        if not self.revises:
            return True
        taken_back = (ruling := self.ruling) and TakeBack() in ruling.remedies
        return not taken_back and any(change.after for change in self.after.revisions[-1].changes)


def _played(game: Game) -> tuple[int, list[int]]:
    """Not the rolls themselves, whose authors an import marks."""
    return game.minted, [cast.version for cast in game.casts]


def _marks(result: Result | None) -> tuple[Mark, ...]:
    return result.marks if result else ()


def _is_mere_word(step: LoggedStep[Any], tournament: Tournament, now: TableState) -> bool:
    """Whether the step brings the result by saying so, or by breaking off, and not by play."""
    if step.line.partition(" ")[0] != FINISH:
        return step.line.startswith("set ")
    if tournament.terms.cooperative:
        return _marks(now.in_log) == (Mark.LOSS,)
    return bool(now.game and now.game.turn < tournament.rounds[now.table.round].conditions.turn_limit)
