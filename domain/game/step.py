"""A step of a game: what was logged, by whom, and how it was judged."""

from enum import StrEnum
from typing import Generic

from msgspec import Struct

from domain.core.judgement import F, Judgement

SETUP_ID = "setup"
# In a margin, what starts the notes from which the step was drafted.
QUOTE = ">"


def step_id(count: int) -> str:
    """The id of the `count`th step that a game ever logged, retracted ones included."""
    return f"s{count}" if count else SETUP_ID


class Source(StrEnum):
    """Who rolled the dice."""

    PHYSICAL = "physical"
    SERVER = "server"
    # Nobody: a what-if made them up.
    SUPPOSED = "supposed"


class LoggedStep(Struct, Generic[F], frozen=True, omit_defaults=True, gc=False):
    """The id is permanent: it outlives replacement, and the renumbering that corrections cause."""

    id: str
    # As logged. The judgement's text differs only while the line is stranded as `void`.
    line: str
    judgement: Judgement[F]
    # The comments and `expect` lines that followed it in the record, and the notes quoted above it.
    margin: tuple[str, ...] = ()
    # One for each roll that was logged with it.
    sources: tuple[Source, ...] = ()
    author: str = ""
    time: str = ""
    # Its line in the record that it was read from; 0 for a step that was logged by itself.
    source_line: int = 0
    rules_version: int = 0

    @property
    def quotes(self) -> tuple[str, ...]:
        return tuple(line for line in self.margin if line.startswith(QUOTE))


def step_name(number: int) -> str:
    return f"step {number}" if number else "the set-up"
