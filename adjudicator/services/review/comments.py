"""Comments on steps. One follows its step through corrections, and outlives its retraction."""

from collections.abc import Iterator

from adjudicator.engine.errors import NotFound, Refused
from adjudicator.services.disputes.texts import prose
from adjudicator.services.games.locating import anchor_of, number_of
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.comment import Comment
from domain.game.comment_events import CommentWithdrawn, StepCommented

CHARACTERS = 2_000
_MOST_COMMENTS = 1_000


def add_comment(store: Store, game_id: str, step_id: str, text: str, stamp: Stamp) -> Comment:
    text = prose(text, "the comment", limit=CHARACTERS)

    def decide(game: Game) -> Iterator[Event]:
        if len(game.comments) >= _MOST_COMMENTS:
            raise Refused(f"A game has at most {_MOST_COMMENTS:,} comments.")
        number = number_of(game, step_id)
        line = game.timeline.step(number).line if number else ""
        yield StepCommented(f"c{len(game.comments) + 1}", step_id, line, text)

    # A retry stores nothing, and finds the comment of its first try.
    comments = reversed(store.games.change(game_id, decide, stamp).comments.values())
    if found := next((each for each in comments if (each.step, each.text) == (step_id, text)), None):
        return found
    raise Refused("That request id was used for another write. Send the comment with a new one.")


def withdraw_comment(store: Store, game_id: str, comment_id: str, stamp: Stamp, *, judge: bool) -> Comment:
    def decide(game: Game) -> Iterator[Event]:
        if (comment := game.comments.get(comment_id)) is None:
            raise NotFound(f"This game has no comment “{comment_id[:20]}”.")
        if not judge and comment.author != stamp.author:
            raise Refused("Only its author or a judge can withdraw a comment.")
        if not comment.withdrawn:
            yield CommentWithdrawn(comment_id)

    return store.games.change(game_id, decide, stamp).comments[comment_id]


def comments_by_step(game: Game) -> dict[int, list[Comment]]:
    """In the order of play. Those on a retracted step stand at the one before the gap."""
    shown = [comment for comment in game.comments.values() if not comment.withdrawn]
    numbers = {step.id: number for number, step in enumerate(game.timeline.outline)} if shown else {}
    found: dict[int, list[Comment]] = {}
    for comment in shown:
        number = numbers[comment.step] if comment.step in numbers else anchor_of(game, comment.step)
        found.setdefault(number, []).append(comment)
    return dict(sorted(found.items()))
