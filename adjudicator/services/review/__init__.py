"""Reviewing stored games, one or many, and commenting on their steps."""

from adjudicator.services.review.comments import CHARACTERS, add_comment, comments_by_step, withdraw_comment
from adjudicator.services.review.reviews import MOST_GAMES, every_listed, review_across, review_of

__all__ = [
    "CHARACTERS",
    "MOST_GAMES",
    "add_comment",
    "comments_by_step",
    "every_listed",
    "review_across",
    "review_of",
    "withdraw_comment",
]
