"""Catalogue entries that every game shares, because they belong to the record and not to a rulebook."""

from adjudicator.engine.catalogue import Kind, Option, Rule
from domain.core.verdict import Authority

_TOPIC = "The record"
_SOURCE = "After Action's record format"


def _unchecked(rule: str, says: str) -> Rule:
    return Rule(rule, Authority.NONE, _TOPIC, says, _SOURCE, breakable=False)


SETUP = _unchecked("record.setup", "The set-up is taken as the record gives it.")
SET = _unchecked("step.set", "The table made something so, by a card, a rule that we lack or a mistake.")
CARD = _unchecked("step.card", "A card bent the rules. The record does not define it, so we cannot check it.")
FORGOTTEN = _unchecked("step.forgotten", "The step rests on something that nobody remembers.")
STRANDED = _unchecked(
    "step.stranded",
    "A correction, a branch or another reading left this line with an unknown name or an open choice. "
    "It is kept, and changes nothing.",
)
AFTER_RESULT = _unchecked("step.after-result", "The game already had its result.")
READING = _unchecked("step.reading", "From this step on, the game is judged under another reading.")
UNRECORDED = _unchecked("turn.unrecorded", "A part of the turn has no line in the record.")
PIECE_GONE = Rule(
    "piece.gone",
    Authority.PRINTED,
    _TOPIC,
    "A piece that has left play does nothing more. If it acts, it is put back, as it was at the table.",
    "Both rulebooks, wherever they take a piece out of the game",
)

UNKNOWN_STEP = _unchecked(
    "step.unknown", "Whether the step kept to the rules depends on play that the record leaves out."
)
SEEN = _unchecked("step.seen", "The table looked like this, as the players recall it.")
CARD_USE = Rule(
    "card.use",
    Authority.TABLE,
    _TOPIC,
    "A card that the table has defined does what they entered. Only its owner plays it, within its limit.",
    "The owner's own cards",
)

COMMON_RULES = (
    *(SETUP, SET, SEEN, CARD, CARD_USE, FORGOTTEN, UNKNOWN_STEP, STRANDED, AFTER_RESULT, READING),
    *(UNRECORDED, PIECE_GONE),
)

MEMORY = "memory"
LOG = Option(
    "log",
    Kind.RECORD,
    "Does the record hold every step?",
    "full",
    (UNKNOWN_STEP.id,),
    {"full": "Yes, it is a full log", MEMORY: "No, it is from notes or memory"},
)
