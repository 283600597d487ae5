"""Giving a ruling. It and the revision that carries it out are stored together, or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.engine.errors import Conflict, Refused
from adjudicator.engine.notation.spelling import fold, suggestion
from adjudicator.services.access import access_of
from adjudicator.services.disputes import texts
from adjudicator.services.disputes.locating import dispute_of
from adjudicator.services.disputes.raising import require_open
from adjudicator.services.disputes.remedies import amendment_of, checked_remedies
from adjudicator.services.disputes.taking_back import reinstated, taken_back
from adjudicator.services.games.recording import Seen, options_of
from adjudicator.services.games.revising import amended
from adjudicator.services.games.revision_events import Revised, events_between
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from domain.access.aggregate import Target
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.dispute import Dispute, Status
from domain.game.dispute_events import RulingGiven
from domain.game.events import RevisionOpened
from domain.game.revision import Occasion
from domain.game.ruling import Citation, Correct, Decision, Remedy, Rewind, Ruling, TakeBack


@dataclass(frozen=True)
class Order:
    """What a judge decides. `overturns` is for an appeal: without it, the earlier ruling stays in force."""

    decision: Decision
    reason: str
    remedies: Sequence[Remedy]
    rules: Sequence[str] = ()
    overturns: bool = False


@dataclass(frozen=True)
class Heard:
    """The game, and the version of the dispute, that a judge had before them."""

    seen: Seen
    version: int

    @classmethod
    def of(cls, game: Game, dispute: Dispute) -> "Heard":
        return cls(Seen.of(game), dispute.version)

    def require(self, game: Game, dispute: Dispute, *, revising: bool) -> None:
        require_open(game, dispute)
        if self.version != dispute.version:
            raise Conflict(
                "This dispute has a new claim, appeal or ruling since you last saw it. "
                "Nothing was stored: look, and try again."
            )
        # Play may go on while a judge thinks. That matters only to a ruling that changes the record.
        if revising or self.seen.revision != game.revision:
            self.seen.require(game)


def rule(
    store: Store, game_id: str, dispute_id: str, order: Order, heard: Heard | None, stamp: Stamp
) -> Game:
    """Of two judges who rule at once, one gets `Conflict`."""
    return store.games.change(
        game_id, lambda game: ruling_events(store, game, dispute_id, order, heard), stamp
    )


def preview_ruling(
    store: Store, game: Game, dispute_id: str, order: Order, stamp: Stamp
) -> tuple[Game, Ruling]:
    """The game and the ruling as `rule` would leave them. Nothing is stored."""
    after = draft(game, ruling_events(store, game, dispute_id, order), stamp).aggregate
    return after, after.rulings_on(dispute_id)[-1]


def ruling_events(
    store: Store, game: Game, dispute_id: str, order: Order, heard: Heard | None = None
) -> list[Event]:
    dispute = dispute_of(game, dispute_id)
    require_open(game, dispute)
    if heard:
        heard.require(game, dispute, revising=False)
    reason = texts.prose(order.reason, "the reason for your ruling")
    if order.overturns and dispute.status is not Status.APPEALED:
        raise Refused("Only a ruling on an appeal can overturn another.")
    if TakeBack() in order.remedies and not order.overturns:
        raise Refused("To take back what a ruling changed, overturn it.")
    revised, clashes = (
        taken_back(store, game, dispute_id) if TakeBack() in order.remedies else (Revised(game), [])
    )
    named = {each.step for each in order.remedies if isinstance(each, Correct | Rewind)}
    if any(revised.game.timeline.number_of(step) is None and game.timeline.number_of(step) for step in named):
        raise Refused("The take-back removes a step that you correct or rewind to. Choose another.")
    remedies = checked_remedies(revised.game, order.remedies, seats_of(store, game))
    if amendment := amendment_of(revised.game, dispute, remedies, reason):
        revised = amended(revised, amendment)
    changes = list(events_between(game, revised))
    if heard and changes:
        heard.require(game, dispute, revising=True)
    given = RulingGiven(
        f"r{len(game.rulings) + 1}",
        dispute.id,
        order.decision,
        reason,
        _citations(game, order.rules),
        remedies,
        game.revision,
        order.overturns,
        tuple(each.id for each in reinstated(game, dispute_id) if order.overturns),
        tuple(clashes),
    )
    return [RevisionOpened(Occasion.RULING, reason), *changes, given] if changes or amendment else [given]


def seats_of(store: Store, game: Game) -> Sequence[str]:
    """The entrants who play a tournament's game, in the order of its sides."""
    return access_of(store).sharing_of(Target.game(game.id)).entrants


def _citations(game: Game, rule_ids: Sequence[str]) -> tuple[Citation, ...]:
    options = options_of(game)
    rules = options.catalogue.rules
    cited = []
    for rule_id in dict.fromkeys(fold(texts.name(each, "the rule")) for each in rule_ids):
        if rule_id not in rules:
            raise Refused(f"“{rule_id}” is no rule of this game. {suggestion(rule_id, rules)}")
        entry = rules[rule_id]
        clauses = tuple((options.authority(entry, each.authority), each.says) for each in entry.clauses)
        cited.append(Citation(entry.id, options.authority(entry), entry.says, entry.source, clauses))
    return tuple(cited)
