"""What somebody says of a step. It changes nothing in the game."""

from msgspec import Struct


class Comment(Struct, frozen=True):
    id: str
    # The id of its step, and the step's line when the comment was made.
    step: str
    line: str
    text: str
    author: str
    time: str
    # It stays in the history, and is shown no more.
    withdrawn: bool = False
