"""Facts: the only things that change a position.

A fact's class name and fields are part of the stored format. Add to them; never rename or remove.
"""

from typing import Any, ClassVar

from msgspec import Struct

from domain.core.cards import Card, Play
from domain.core.position import Position, family_of
from domain.core.verdict import Authority

RESULT = "result"
TURN = "turn"
PHASE = "phase"


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag_field="is", tag=True):
    """Something that a step made so, or that did not happen. One with no `text` is bookkeeping.

    A subject is a short key for one aspect of a position, such as `at:g1`. Each cause is a subject,
    and means the latest earlier fact about it. So no correction can leave a cause dangling.
    """

    # False where it leaves its subjects as they were, or only adds to them: it makes nothing known.
    settles: ClassVar[bool] = True
    # True of what a deed uses up, lawful or not: to use it again is a mistake of its own.
    is_price: ClassVar[bool] = False

    rule: str = ""
    text: str = ""
    # None where the record says so outright, rather than a rule deriving it.
    authority: Authority | None = None
    causes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    def apply(self, position: Any) -> None:
        """Change the position. Never judges and never fails. What did not happen changes nothing."""

    def subjects(self) -> tuple[str, ...]:
        """The aspects of the position that this fact settles, changed or not."""
        return ()

    @property
    def derived(self) -> bool:
        return self.authority not in (None, Authority.NONE)


class ScenarioChosen(Fact, frozen=True):
    scenario: str

    def apply(self, position: Position) -> None:
        position.scenario = self.scenario


class TurnBegun(Fact, frozen=True):
    turn: int

    def apply(self, position: Position) -> None:
        position.turn = self.turn
        position.phase = ""
        position.waivers.clear()
        position.plays = position.held_open = ()

    def subjects(self) -> tuple[str, ...]:
        return (TURN,)


class PhaseBegun(Fact, frozen=True):
    phase: str

    def apply(self, position: Position) -> None:
        position.phase = self.phase

    def subjects(self) -> tuple[str, ...]:
        return (PHASE,)


class RulesWaived(Fact, frozen=True):
    card: str
    rules: tuple[str, ...]

    def apply(self, position: Position) -> None:
        position.waivers.update(dict.fromkeys(self.rules, self.card))


class ReadingAdopted(Fact, frozen=True):
    option: str
    value: str

    def apply(self, position: Position) -> None:
        position.readings[self.option] = self.value


class ResultReached(Fact, frozen=True):
    """An empty result reopens the game."""

    result: str

    def apply(self, position: Position) -> None:
        position.result = self.result

    def subjects(self) -> tuple[str, ...]:
        return (RESULT,)


class Blurred(Fact, frozen=True):
    """The record leaves these subjects open. One that ends with a colon stands for its whole family."""

    settles = False

    about: tuple[str, ...]
    # The turn's later lines may have been played earlier, so they cannot settle them.
    for_the_turn: bool = False

    def apply(self, position: Position) -> None:
        unknown = position.unknown
        if self.for_the_turn:
            position.held_open += self.about
        for subject in self.about:
            if subject.endswith(":"):
                for member in [each for each in unknown if each.startswith(subject)]:
                    del unknown[member]
            unknown[subject] = ()

    def subjects(self) -> tuple[str, ...]:
        return self.about


class RuledOut(Fact, frozen=True):
    """An open subject does not have these values."""

    settles = False

    subject: str
    values: tuple[str, ...]

    def apply(self, position: Position) -> None:
        position.unknown[self.subject] = tuple(dict.fromkeys(position.ruled_out(self.subject) + self.values))

    def subjects(self) -> tuple[str, ...]:
        return (self.subject,)


class Settled(Fact, frozen=True):
    """These subjects are known: for sure, or only by the assumed rule or number that `doubt` names."""

    settles = False

    about: tuple[str, ...]
    doubt: str = ""

    def apply(self, position: Position) -> None:
        unknown = position.unknown
        for subject in self.about:
            if subject in position.held_open:
                continue
            if self.doubt:
                position.doubts[subject] = self.doubt
            else:
                position.doubts.pop(subject, None)
            if unknown and family_of(subject) in unknown:
                unknown[subject] = None
            elif unknown:
                unknown.pop(subject, None)


class Sighted(Fact, frozen=True):
    """A `seen` line. `claim` is its statement, with any `not`."""

    settles = False

    claim: str
    about: tuple[str, ...] = ()

    def apply(self, position: Position) -> None:
        position.sightings += (self.claim,)

    def subjects(self) -> tuple[str, ...]:
        return self.about


class TrackLost(Fact, frozen=True):
    """A `gap`: what was seen or derived before it says nothing of what comes after."""

    def apply(self, position: Position) -> None:
        position.sightings = position.latest = ()
        position.doubts.clear()


class CardDefined(Fact, frozen=True):
    """The whole card, as far as its lines have given it."""

    card: Card

    def apply(self, position: Position) -> None:
        position.cards[self.card.title] = self.card

    def subjects(self) -> tuple[str, ...]:
        return (card_subject(self.card.title),)


class CardPlayed(Fact, frozen=True):
    play: Play

    def apply(self, position: Position) -> None:
        position.plays += (self.play,)
        if self.play.title not in position.ever_played:
            position.ever_played += (self.play.title,)

    def subjects(self) -> tuple[str, ...]:
        return (card_subject(self.play.title),)


class Withheld(Fact, frozen=True):
    """A card lifted the rule that would have changed these subjects."""

    settles = False

    about: tuple[str, ...] = ()

    def subjects(self) -> tuple[str, ...]:
        return self.about


def presumed(subject: str) -> str:
    """Open while the subject stands as written only for want of a die, so that a sighting may correct it."""
    return f"presumed:{subject}"


def card_subject(title: str) -> str:
    return f"card:{title}"


COMMON_FACTS = (
    *(ScenarioChosen, TurnBegun, PhaseBegun, RulesWaived, ReadingAdopted, ResultReached),
    *(Blurred, RuledOut, Settled, Sighted, TrackLost, CardDefined, CardPlayed, Withheld),
)
