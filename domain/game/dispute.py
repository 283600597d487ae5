"""A dispute about one step: what each side claims, and how far it has come."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    OPEN = "open"
    RULED = "ruled"
    APPEALED = "appealed"
    WITHDRAWN = "withdrawn"


class Claim(Struct, frozen=True, omit_defaults=True):
    """What one side says. Only `party` and `words` are needed."""

    party: str
    words: str
    # `[not] STATEMENT` about the position after the step, or `[not] VERDICT [RULE]` about the step itself.
    statement: str = ""
    # The line that should have been logged, where the claim contests the record itself.
    instead: str = ""
    author: str = ""
    time: str = ""


class Occurrence(StrEnum):
    COMMENT = "comment"
    APPEAL = "appeal"
    WITHDRAWAL = "withdrawal"


class Remark(Struct, frozen=True):
    """A comment, or the reason given for an appeal or a withdrawal."""

    occurrence: Occurrence
    text: str
    author: str
    time: str
    version: int


class Dispute(Struct, frozen=True):
    id: str
    # The step's permanent id; then the step as it stood when it was disputed.
    step: str
    number: int
    line: str
    card: str
    revision: int
    # The first is the claim that raised it.
    claims: tuple[Claim, ...]
    request: str
    # The version of its latest event that was more than a comment.
    version: int
    status: Status = Status.OPEN
    remarks: tuple[Remark, ...] = ()

    @property
    def author(self) -> str:
        return self.claims[0].author

    @property
    def time(self) -> str:
        return self.claims[0].time

    @property
    def brought_by(self) -> str:
        """Who may withdraw it: whoever appealed, while an appeal is open, and else whoever raised it."""
        return self.appeal.author if self.appeal else self.author

    @property
    def is_open(self) -> bool:
        """Whether it waits for a judge, for the first time or on appeal."""
        return self.status in (Status.OPEN, Status.APPEALED)

    @property
    def appeal(self) -> Remark | None:
        """The appeal that waits for a judge."""
        appeals = [remark for remark in self.remarks if remark.occurrence is Occurrence.APPEAL]
        return appeals[-1] if self.status is Status.APPEALED else None
