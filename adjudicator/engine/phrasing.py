"""The one interface between the grammar of loose notes and a game's words."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, NamedTuple

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.model import P

# One way to write a clause in the notation: one line, or several.
Reading = tuple[str, ...]


class Kind(Enum):
    PIECE = auto()
    # A piece by what it is: "the guard", "the officer".
    ROLE = auto()
    PRONOUN = auto()
    PLACE = auto()
    THING = auto()
    ACT = auto()
    RESULT = auto()
    NUMBER = auto()
    TIMES = auto()
    WAY = auto()
    # A word that qualifies its neighbours: "masked", "ammo", "rolled".
    MARK = auto()
    PREPOSITION = auto()
    QUOTE = auto()
    TURN = auto()
    BREAK = auto()
    # A word that says that something did not happen, or may not have.
    HEDGE = auto()
    BE = auto()
    FILL = auto()
    UNKNOWN = auto()


MENTIONS = (Kind.PIECE, Kind.ROLE, Kind.PRONOUN)
# The prepositions that give a goal: "to the Yard", "> Yard".
TOWARDS = ("to", "arrow")
COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
# The form of a role that is a name like those of the pieces, which no piece bears yet.
NEWCOMER = "newcomer"
# For each kind, each meaning and the phrases that have it, with commas between.
Lexicon = Mapping[Kind, Mapping[str, str]]


@dataclass(slots=True)
class Token:
    """A word or phrase of the notes. `value` is its meaning, and `others` what else it may stand for."""

    kind: Kind
    value: str
    word: str = ""
    start: int = 0
    end: int = 0
    others: tuple[str, ...] = ()
    # The phrase of the lexicon that it is a form of.
    lemma: str = ""
    # Of a verb: "", "s", "past" or "ing".
    form: str = ""
    # The preposition, the article and the number that stand before it.
    preposition: str = ""
    article: str = ""
    count: int = 1
    possessive: bool = False
    # The words leave its meanings open, and a rule that one of them would break does not settle it.
    unsure: bool = False
    # Which part of its clause it stands in, counted by commas and the like.
    part: int = 0

    def means(self, kind: Kind, *values: str) -> bool:
        return self.kind is kind and (not values or self.value in values)


class Outcome(NamedTuple):
    result: Token
    # Whom it befell, if the words say.
    whom: Token | None


@dataclass(slots=True)
class Clause:
    """What one piece is said to do. `act` is "" where the notes give no verb."""

    subjects: list[Token] = field(default_factory=list)
    act: str = ""
    # Which of the act's phrases the notes use.
    verb: str = ""
    # What follows the subject, and then the dice and results that were added after a pause.
    head: list[Token] = field(default_factory=list)
    tail: list[Token] = field(default_factory=list)
    # The title of a card that was played for it.
    card: str = ""

    @property
    def subject(self) -> Token | None:
        return self.subjects[0] if self.subjects else None

    @property
    def tokens(self) -> list[Token]:
        return [*self.head, *self.tail]

    def values(self, kind: Kind) -> list[str]:
        return [token.value for token in self.tokens if token.kind is kind]

    def says(self, kind: Kind, *values: str) -> bool:
        return any(token.means(kind, *values) for token in self.tokens)

    def has_word(self, *words: str) -> bool:
        return any(token.word in words for token in self.head)

    def places(self, *but: str) -> list[str]:
        """Its own places, except those after these prepositions."""
        return [t.value for t in self.head if t.kind is Kind.PLACE and t.preposition not in but]

    def place_after(self, *prepositions: str) -> str:
        return next(
            (t.value for t in self.head if t.kind is Kind.PLACE and t.preposition in prepositions), ""
        )

    def objects(self) -> list[Token]:
        return [token for token in self.head if token.kind in MENTIONS and not token.possessive]

    @property
    def may_leave_only_cover(self) -> bool:
        """ "Goes out" and "gets away" need not mean out of the game."""
        vague = self.verb.endswith((" out", " off", " away", " clear", "escape")) or self.has_word("out")
        return vague and not self.has_word("map", "board", "table", "game", "play", "edge")

    @property
    def times(self) -> int:
        return max((int(times) for times in self.values(Kind.TIMES) if times.isdecimal()), default=1)

    def dice(self, *marks: str) -> dict[str, list[str]]:
        """The numbers, each under the latest of these marks before it, or else under `roll`."""
        found: dict[str, list[str]] = {mark: [] for mark in ("roll", *marks)}
        under = "roll"
        for token in self.tokens:
            if token.kind is not Kind.NUMBER and token.value in found:
                under = token.value
            elif token.kind is Kind.NUMBER:
                found[under].append(token.value)
        return found

    def outcomes(self) -> Iterator[Outcome]:
        """Each result, with the pieces named after it in its part of the clause, or else before it."""
        tokens = self.tokens
        for at, result in enumerate(tokens):
            if result.kind is Kind.RESULT:
                after = _mentions(tokens[at + 1 :], result.part)
                before = _mentions(reversed(tokens[:at]), result.part)[:1]
                whom: Sequence[Token | None] = after or before or (None,)
                yield from (Outcome(result, each) for each in whom)


def _mentions(tokens: Iterable[Token], part: int) -> list[Token]:
    found: list[Token] = []
    for token in tokens:
        if token.part != part or (found and token.kind is Kind.RESULT):
            break
        if (
            token.kind in MENTIONS
            and not token.possessive
            and token.preposition not in ("by", "from", "near")
        ):
            found.append(token)
    return found


class Table(Generic[P]):
    """The game as drafted so far, on which readings are tried."""

    def __init__(
        self, referee: Referee, lines: Sequence[str] = (), last_seen: Mapping[str, str] | None = None
    ) -> None:
        self.referee = referee
        self.position: P = referee.position
        # The lines of this turn.
        self.lines = lines
        # Where the record last had each piece.
        self.last_seen = last_seen or {}

    def broken(self, reading: Reading) -> list[str] | None:
        """The rules that these lines would break; None if they cannot be read."""
        referee = self.referee.fork()
        try:
            findings = [finding for line in reading for finding in referee.judge(line).findings]
        except Unreadable:
            return None
        return [finding.rule for finding in findings if finding.verdict.flagged]

    def after(self, reading: Reading) -> "Table[P]":
        """The table once these lines, which can be read, are played."""
        referee = self.referee.fork()
        for line in reading:
            referee.judge(line)
        return Table(referee, [*self.lines, *reading], self.last_seen)

    def holds(self, statement: str) -> bool:
        try:
            claim, true = self.referee.claim(Words(statement))
        except Unreadable:
            return False
        return claim.truth(self.position) is true

    def first_readable(self, *readings: Reading) -> list[Reading]:
        return next(([each] for each in readings if self.broken(each) is not None), [])

    def first_lawful(self, *readings: Reading) -> list[Reading]:
        return next(([each] for each in readings if self.broken(each) == []), [])

    def likeliest(self, *readings: Reading) -> list[Reading]:
        """Of wordings for one and the same deed, the first of those that break the fewest rules."""
        tried = [(len(broken), each) for each in readings if (broken := self.broken(each)) is not None]
        return [min(tried, key=lambda pair: pair[0])[1]] if tried else []


class Dialect(ABC, Generic[P]):
    """How players speak of one game."""

    lexicon: Lexicon
    # The acts that dice and results may follow.
    rolled: Collection[str]
    # The acts that take a piece to another place.
    moving: Collection[str]
    # The acts without which a later one may break a rule.
    enabling: Collection[str]
    # The things that are used on a place without dice.
    aimed: Collection[str] = ()
    # The acts that two subjects do to each other.
    mutual: Collection[str] = ()
    # Whole lines that a record from memory can do without. They are dropped if they get a later line flagged.
    markers: Collection[str] = ()
    # The verbs of the lines with which a turn begins, in their order. Notes may tell of them later.
    openers: Sequence[str] = ()
    # Whether a record from memory may give the actors of a turn in any order.
    in_any_order = False
    # The result that "we won" and "we lost" tell of, by their acts, where all play on one side.
    results: Mapping[str, str] = {}
    # The commonest lines, each with what it means.
    crib: Mapping[str, str]

    @abstractmethod
    def names(self, position: P) -> Mapping[Kind, Collection[str]]:
        """The pieces, places and things that this game has named."""

    @abstractmethod
    def actors(self, position: P) -> Collection[str]:
        """The pieces whose every action a record from memory holds."""

    @abstractmethod
    def holders(self, position: P, thing: str) -> Collection[str]:
        """The actors who carry this."""

    @abstractmethod
    def bearers(self, position: P, role: Token) -> Collection[str]:
        """The actors whom a role may stand for, such as "everyone"."""

    @abstractmethod
    def readings(self, table: Table[P], clause: Clause) -> Iterable[Reading]:
        """Each deed that the clause may mean. An empty reading says that there is nothing to add."""

    def props(self, position: P) -> Collection[str]:
        """The pieces that are only used, so that a bare name says that somebody used it."""
        return ()

    def things(self, position: P) -> Collection[str]:
        """The pieces that are never called "he"."""
        return ()

    def led(self, position: P) -> Collection[str]:
        """The pieces that go where an actor takes them."""
        return ()

    def whereabouts(self, position: P) -> Mapping[str, str]:
        """The place of each piece that the record may lose track of, while it is known."""
        return {}

    def place(self, position: P, word: str) -> str:
        """The place that a word stands for, where places have no declared names."""
        return ""

    def takes_newcomers(self, position: P, place: str) -> bool:
        """Whether an actor whom the set-up does not name may arrive there."""
        return False

    def untold_harm(self, position: P) -> Iterable[Reading]:
        """What the latest line may have done, which takes a line of its own to say."""
        return ()

    def missing_lines(self, position: P) -> Mapping[str, tuple[str, str]]:
        """Lines that the set-up seems to lack, each with the reason and the name whose line it follows."""
        return {}
