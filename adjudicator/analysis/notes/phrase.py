"""What the grammar makes of a stretch of notes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import Clause, Kind, Reading


@dataclass(eq=False)
class Phrase:
    """A stretch of a passage, and the clause in it if there is one."""

    start: int
    end: int
    clause: Clause | None = None
    mood: str = ""
    # The turn that it opens: a number, or "next".
    turn: str = ""
    # It ends that turn instead.
    closes: bool = False
    # It only leads in to the next phrase, as "Scout:" does.
    leads_in: bool = False
    # It names no subject, and nothing on its line does.
    unsaid: bool = False
    # Its subject stands apart, as a heading or a label.
    headed: bool = False
    # Its subject is a thing, or a word that we do not know.
    led_by_thing: bool = False
    by_stranger: bool = False
    # It holds words that mean nothing to us.
    strange: bool = False
    # Its own segment, and the others of its sentence.
    segment: Segment = field(default_factory=Segment)
    before: Sequence[Segment] = ()
    after: Sequence[Segment] = ()

    @property
    def sentence(self) -> int:
        return self.segment.sentence

    @property
    def has_verb(self) -> bool:
        """Also "mortars the Hall 4 4 2"."""
        clause = self.clause or Clause()
        is_fired = any(token.kind is Kind.THING and token.form in ("s", "past") for token in clause.head[:1])
        return bool(clause.act) or (is_fired and clause.says(Kind.NUMBER))

    @property
    def stranger(self) -> str:
        """The name that stands where its subject would, and that no piece bears."""
        acts = any(token.kind in (Kind.ACT, Kind.PREPOSITION) for token in self.segment.tokens[1:2])
        first = self.segment.tokens[:1] if self.by_stranger and acts else []
        return "".join(
            t.value for t in first if t.kind is Kind.UNKNOWN and t.value.istitle() and not t.article
        )

    @property
    def bracketed(self) -> bool:
        return self.segment.bracketed


@dataclass(frozen=True)
class Left:
    """Words that stayed a note, on this line of the notes, and what they may have meant."""

    line: int
    words: str
    readings: tuple[Reading, ...] = ()
    gap: bool = False
    # They name a doer or dice, and something of the game, though we find no reading.
    is_vague: bool = False

    @property
    def is_doubtful(self) -> bool:
        return bool(self.readings or self.gap or self.is_vague)
