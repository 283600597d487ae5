"""What players do with a dispute: raise it, answer, comment, appeal and withdraw."""

from collections.abc import Callable

from adjudicator.engine import limits
from adjudicator.engine.errors import Conflict, Refused
from adjudicator.services.disputes import texts
from adjudicator.services.disputes.claims import read_claim
from adjudicator.services.disputes.locating import as_disputed, dispute_of
from adjudicator.services.disputes.ready_claims import in_words
from adjudicator.services.games.locating import number_of
from adjudicator.services.games.recording import judge_typed, referee_at
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.dispute import Claim, Dispute, Status
from domain.game.dispute_events import ClaimMade, CommentMade, DisputeRaised, DisputeWithdrawn, RulingAppealed

DISPUTES = 500
CLAIMS = 12
REMARKS = 300


def raise_dispute(
    store: Store, game_id: str, step_id: str, claim: Claim, stamp: Stamp, revision: int | None = None
) -> Game:
    """`revision` is the one that the player saw. It is stale only if this step was changed since."""

    def decide(game: Game) -> list[Event]:
        later = game.revisions[revision:] if revision else []
        if any(change.step == step_id for each in later for change in each.changes):
            raise Conflict("This step was corrected while you wrote. Nothing was stored: look at it again.")
        if len(game.disputes) >= DISPUTES:
            raise Refused(f"A game holds at most {DISPUTES} disputes.")
        number = number_of(game, step_id)
        return [DisputeRaised(f"d{len(game.disputes) + 1}", step_id, number, _checked(game, number, claim))]

    return store.games.change(game_id, decide, stamp)


def add_claim(store: Store, game_id: str, dispute_id: str, claim: Claim, stamp: Stamp) -> Game:
    def decide(game: Game, dispute: Dispute) -> Event:
        require_open(game, dispute)
        if len(dispute.claims) >= CLAIMS:
            raise Refused(f"A dispute holds at most {CLAIMS} claims. Add a comment instead.")
        disputed = as_disputed(store, game, dispute)
        return ClaimMade(dispute.id, _checked(disputed, number_of(disputed, dispute.step), claim))

    return _change(store, game_id, dispute_id, decide, stamp)


def comment(store: Store, game_id: str, dispute_id: str, text: str, stamp: Stamp) -> Game:
    def decide(game: Game, dispute: Dispute) -> Event:
        if len(dispute.remarks) >= REMARKS:
            raise Refused(f"A dispute holds at most {REMARKS} comments.")
        return CommentMade(dispute.id, texts.prose(text, "your comment"))

    return _change(store, game_id, dispute_id, decide, stamp)


def appeal(store: Store, game_id: str, dispute_id: str, grounds: str, stamp: Stamp) -> Game:
    def decide(game: Game, dispute: Dispute) -> Event:
        if dispute.status is Status.APPEALED:
            raise Conflict("This ruling is already under appeal. Add a comment instead.")
        if dispute.status is not Status.RULED:
            raise Refused("There is no ruling to appeal against.")
        return RulingAppealed(dispute.id, texts.prose(grounds, "the grounds of your appeal"))

    return _change(store, game_id, dispute_id, decide, stamp)


def withdraw(store: Store, game_id: str, dispute_id: str, reason: str, stamp: Stamp, *, judge: bool) -> Game:
    """Withdraws the appeal, if that is what is open."""

    def decide(game: Game, dispute: Dispute) -> Event:
        require_open(game, dispute)
        if not judge and stamp.author != dispute.brought_by:
            raise Refused(f"Only {dispute.brought_by}, who brought this, or a judge can withdraw it.")
        return DisputeWithdrawn(dispute.id, texts.prose(reason, "the reason", required=False))

    return _change(store, game_id, dispute_id, decide, stamp)


def require_open(game: Game, dispute: Dispute) -> None:
    if dispute.status is Status.WITHDRAWN:
        raise Conflict("This dispute has been withdrawn. Nothing was stored.")
    if dispute.status is Status.RULED:
        judge = game.rulings_on(dispute.id)[-1].judge
        raise Conflict(
            f"{judge} has already ruled on this dispute. Nothing was stored. To reopen it, appeal the ruling."
        )


def _change(
    store: Store, game_id: str, dispute_id: str, decide: Callable[[Game, Dispute], Event], stamp: Stamp
) -> Game:
    return store.games.change(game_id, lambda game: [decide(game, dispute_of(game, dispute_id))], stamp)


def _checked(game: Game, number: int, claim: Claim) -> Claim:
    """The claim with its statement and its other version of the line in canonical spelling.

    Where the side added no words of its own, what it claims is put into words.
    """
    party = texts.name(claim.party, "your name or side")
    statement = texts.prose(claim.statement, "the statement", required=False, limit=limits.LINE_CHARACTERS)
    instead = texts.prose(claim.instead, "the line", required=False, limit=limits.LINE_CHARACTERS)
    words = texts.prose(claim.words, "your claim in a few words", required=not (statement or instead))
    if statement:
        referee = referee_at(game, number)
        statement = read_claim(referee, statement).text
        words = words or f"{in_words(statement, referee.ruleset.pieces(referee.position))}."
    if instead:
        if number == 0:
            raise Refused("Say in words what is wrong with the set-up. A judge can then replace it.")
        instead = judge_typed(referee_at(game, number - 1), instead, first=number == 1)[0].text
        if instead == game.timeline.step(number).line:
            raise Refused(
                "That is just what the record says. Change a die or the line, or pick another claim."
            )
    return Claim(party, words or "The step was logged wrongly.", statement, instead)
