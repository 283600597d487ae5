"""The events of comments on steps."""

from msgspec.structs import replace

from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.comment import Comment


class StepCommented(Event, frozen=True):
    topic = "game.step-commented"

    comment: str
    step: str
    line: str
    text: str

    def apply(self, game: Game) -> None:
        game.comments[self.comment] = Comment(
            self.comment, self.step, self.line, self.text, self.author, self.time
        )


class CommentWithdrawn(Event, frozen=True):
    topic = "game.comment-withdrawn"

    comment: str

    def apply(self, game: Game) -> None:
        game.comments[self.comment] = replace(game.comments[self.comment], withdrawn=True)
