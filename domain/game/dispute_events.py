"""The events of disputes and rulings. They belong to the game, so they are sealed and exported with it."""

from typing import Any

from msgspec.structs import replace

from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.dispute import Claim, Dispute, Occurrence, Remark, Status
from domain.game.ruling import Citation, Decision, Remedy, Ruling


class DisputeRaised(Event, frozen=True):
    topic = "game.dispute-raised"

    dispute: str
    step: str
    number: int
    claim: Claim

    def apply(self, game: Game) -> None:
        step = game.timeline.step(self.number)
        claims = (_signed(self.claim, self),)
        game.disputes[self.dispute] = Dispute(
            self.dispute,
            self.step,
            self.number,
            step.line,
            step.judgement.card,
            game.revision,
            claims,
            self.request,
            game.version,
        )
        game.updated = self.time


class ClaimMade(Event, frozen=True):
    topic = "game.claim-made"

    dispute: str
    claim: Claim

    def apply(self, game: Game) -> None:
        claims = (*game.disputes[self.dispute].claims, _signed(self.claim, self))
        _change(game, self.dispute, self, claims=claims, version=game.version)


class _Remarked(Event, frozen=True):
    dispute: str
    text: str

    def note(self, game: Game, occurrence: Occurrence, **changes: Any) -> None:
        remark = Remark(occurrence, self.text, self.author, self.time, game.version)
        _change(game, self.dispute, self, remarks=(*game.disputes[self.dispute].remarks, remark), **changes)


class CommentMade(_Remarked, frozen=True):
    topic = "game.comment-made"

    def apply(self, game: Game) -> None:
        self.note(game, Occurrence.COMMENT)


class RulingAppealed(_Remarked, frozen=True):
    topic = "game.ruling-appealed"

    def apply(self, game: Game) -> None:
        self.note(game, Occurrence.APPEAL, status=Status.APPEALED, version=game.version)


class DisputeWithdrawn(_Remarked, frozen=True):
    """Withdrawing an appeal leaves the ruling as it was."""

    topic = "game.dispute-withdrawn"

    def apply(self, game: Game) -> None:
        status = Status.RULED if game.rulings_on(self.dispute) else Status.WITHDRAWN
        self.note(game, Occurrence.WITHDRAWAL, status=status, version=game.version)


class RulingGiven(Event, frozen=True):
    """Follows the events of the revision that carries out its remedies, and is stored with them."""

    topic = "game.ruling-given"

    ruling: str
    dispute: str
    decision: Decision
    reason: str
    citations: tuple[Citation, ...]
    remedies: tuple[Remedy, ...]
    revision_seen: int
    overturns: bool = False
    reinstates: tuple[str, ...] = ()
    clashes: tuple[str, ...] = ()

    def apply(self, game: Game) -> None:
        earlier = game.rulings_on(self.dispute)
        for ruling in earlier:
            if self.overturns and ruling.in_force:
                game.rulings[ruling.id] = replace(ruling, overturned_by=self.ruling)
            elif ruling.id in self.reinstates:
                game.rulings[ruling.id] = replace(ruling, overturned_by="")
        game.rulings[self.ruling] = Ruling(
            self.ruling,
            self.dispute,
            self.author,
            self.time,
            self.decision,
            self.reason,
            self.citations,
            self.remedies,
            self.revision_seen,
            game.revision,
            game.version,
            self.request,
            on_appeal=bool(earlier),
            overturns=self.overturns,
            reinstates=self.reinstates,
            clashes=self.clashes,
        )
        _change(game, self.dispute, self, status=Status.RULED, version=game.version)


def _signed(claim: Claim, event: Event) -> Claim:
    return replace(claim, author=event.author, time=event.time)


def _change(game: Game, dispute: str, event: Event, **changes: Any) -> None:
    game.disputes[dispute] = replace(game.disputes[dispute], **changes)
    game.updated = event.time
