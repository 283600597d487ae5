"""The one interface between the generic code and a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, Generic, cast

from adjudicator.engine import cards
from adjudicator.engine.catalogue import Catalogue, Rule
from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import nearest, spell
from adjudicator.engine.notation.words import Words, verb_among
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, Unknown
from adjudicator.engine.verbs import Trial, V, Verb
from domain.core.facts import TurnBegun
from domain.core.model import Model, P

Verbs = tuple[type[Verb[Any]], ...]

OPEN = Unknown("it was so", "it was not so")


class Statement(ABC, Generic[P]):
    """Something that is so or not in a position, such as `g1 active`."""

    @abstractmethod
    def holds(self, position: P) -> bool:
        """As the position has it, which is a mere guess where `truth` is unknown."""

    def truth(self, position: P) -> Truth:
        if position.unknown and any(map(position.is_open, self.subjects(position))):
            return OPEN
        return self.holds(position)

    @abstractmethod
    def subjects(self, position: P) -> tuple[str, ...]:
        """What `why` looks up: the latest fact about any of these explains the statement, true or not."""

    @abstractmethod
    def impose(self, step: Judging[P], true: bool, by: str) -> None:
        """Make it so, or not so, with `step.keep`. `by` is the piece that a `set` credits, or ""."""

    def observe(self, step: Judging[P], true: bool) -> None:
        """The table looked so, or did not: make that known. Nothing is derived from it."""
        self.impose(step, true, "")

    @abstractmethod
    def absence(self, position: P) -> tuple[Rule, str]:
        """Why it is not so when no fact bears on it: the rule that could make it so, and a sentence."""


class Ruleset(ABC, Generic[P]):
    """A game's rules. Every method is pure: no clock, no store, and no chance but the one passed in."""

    model: Model[P]
    catalogue: Catalogue
    # The lines that start with their verb, such as `turn`, in the order in which they are offered.
    table_verbs: Verbs = ()

    @abstractmethod
    def set_up(self, step: Judging[P], words: Words) -> None:
        """Read one set-up line."""

    @abstractmethod
    def describe(self, position: P) -> Sequence[str]:
        """Set-up lines that lay this position out again."""

    @abstractmethod
    def statement(self, position: P, words: Words) -> Statement[P]:
        """Read a statement, leaving any words that follow it."""

    @abstractmethod
    def pieces(self, position: P) -> Sequence[str]:
        """The name of every piece, in play or not."""

    def places(self, position: P) -> Sequence[str]:
        """The name of every tile or area in play."""
        return ()

    def reach(self, position: P, options: Options, actor: str) -> Mapping[str, int] | None:
        """Each place that the piece can still move to in this turn, and its cost. None if we cannot tell."""
        return None

    def unordered(self, position: P) -> Sequence[str]:
        """The pieces that take their go one after another, in an order that a record from memory may lack."""
        return ()

    def actor(self, position: P, name: str) -> tuple[Any, Verbs]:
        """The piece of this name as its verbs take it, and those verbs."""
        return None, ()

    def actors(self, step: Judging[P]) -> Iterable[str]:
        """The pieces that are offered choices."""
        return self.pieces(step.position)

    @abstractmethod
    def opening(self, chance: Random) -> Sequence[str]:
        """The set-up lines of a simulated game."""

    def is_scored(self, subject: str) -> bool:
        """Whether the result is counted from it, so that a `set` of it deserves a judge's look."""
        return False

    def figures(self, position: P) -> Mapping[str, int]:
        """The numbers by which a tournament may rank this game."""
        return {"turns": position.turn}

    def duties(self, step: Trial[P]) -> Iterable[Duty]:
        """What the rules require now, most urgent first, whether they bind or not."""
        return ()

    def settle(self, step: Judging[P]) -> None:
        """Derive what follows from the finished set-up, or from a `set`, a `seen` or a `gap`."""

    def follow_up(self, step: Judging[P]) -> None:
        """Derive what follows from any deed, such as the result."""

    def lose_track(self, step: Judging[P]) -> None:
        """A `gap`: any piece may now be anywhere, and in any state."""

    def event_may_follow(self, position: P) -> bool:
        """Whether an event that the record leaves out may have come since the latest step."""
        return any(isinstance(fact, TurnBegun) for fact in position.latest)

    def catch_up(self, step: Judging[P]) -> None:
        """A `seen` differs from the position. Allow for any play that the record may have left out."""

    def optional_play(
        self, step: Judging[P], about: Collection[str]
    ) -> Iterable[Callable[[Judging[P]], None]]:
        """Ways to allow for what even a full log may lack, where a `seen` about these subjects needs it."""
        return ()

    def read(self, step: Judging[P], words: Words) -> Verb[P]:
        """Read a step: a verb of the table, or a piece and one of its verbs."""
        table = by_word(self.table_verbs)
        if verb := table.get(words.peek()):
            words.take(verb.word)
            return verb.read(step, None, words)
        pieces = self.pieces(step.position)
        if not words.find(pieces):
            words.refuse("a piece or a turn marker", (*map(spell, pieces), *table, *COMMON_WORDS))
        step.actor = words.name(pieces, "a piece")
        actor, verbs = self.actor(step.position, step.actor)
        return read_verb(words, verbs).read(step, actor, words)

    def play(self, step: Judging[P], words: Words) -> None:
        """Judge one step. The referee has dealt with the lines and endings that all games share."""
        deed = self.foresee(step, words)
        deed.effects(step)
        self.follow_up(step)

    def foresee(self, step: Judging[P], words: Words) -> Verb[P]:
        """Judge a step as far as that goes without its dice."""
        if not step.position.turn and words.peek() != "turn" and nearest(words.peek(), ("turn",)):
            words.refuse("a turn marker", ("turn",))
        deed = self.read(step, words)
        words.end()
        deed.prepare(step)
        deed.checks(step)
        if step.hand:
            step.try_events(deed.checks)
        return deed

    def owed(self, position: P, options: Options) -> Iterable[Duty]:
        """The duties that neither an option, a card nor a record from memory lifts."""
        if position.result or options.from_memory:
            return []
        trial = Trial(position, options)
        return [duty for duty in self.duties(trial) if trial.binds(options.catalogue.rules[duty.rule])]

    def choices(
        self, position: P, options: Options, actor: str | None = None, card: str = ""
    ) -> Iterable[Choice]:
        """The duties' choices, and every candidate that passes its checks.

        `actor` keeps to one piece's, or with "" to those of no piece. `card` is one that the line will play.
        """
        if position.result:
            return []
        table = Trial(position, options, card=cards.card_named(position, card))
        duties = self.owed(position, options)
        found = [choice for duty in duties for choice in duty.choices if actor in (None, choice.actor)]
        if not actor:
            found += map(table.choice, table.lawful(self._table_verbs(position), None))
        for name in self.actors(table) if position.turn else ():
            if actor in (None, name):
                found += self._choices_of(position, options, name, card)
        return list({choice.line: choice for choice in found}.values())

    def attempts(
        self, position: P, options: Options, actor: str, target: str, card: str = ""
    ) -> Iterable[Choice]:
        """What a table might do with this piece and target ("" for none), whether legal or not."""
        if actor and (not position.turn or actor not in self.pieces(position)):
            return []
        piece, verbs = self.actor(position, actor) if actor else (None, self._table_verbs(position))
        trial = Trial(position, options, actor, cards.card_named(position, card))
        found = [trial.choice(deed) for verb in verbs for deed in verb.candidates(trial, piece, target)]
        if position.turn and not actor and not target:
            found.append(Choice("gap", "Some play is not recorded", verb="gap"))
        if position.turn and (options.from_memory or position.unknown):
            found += self.sightings(position, actor, target)
        return list({choice.line: choice for choice in found}.values())

    def sightings(self, position: P, actor: str, target: str) -> Iterable[Choice]:
        """The `seen` lines that these taps might mean."""
        return ()

    def improvise(self, position: P, options: Options, chance: Random) -> Iterable[str]:
        """The next line or lines of random legal play."""
        return [chance.choice(list(self.choices(position, options))).at_random(chance)]

    def _table_verbs(self, position: P) -> Verbs:
        """Play starts with a turn."""
        return self.table_verbs if position.turn else (by_word(self.table_verbs)["turn"],)

    def _choices_of(self, position: P, options: Options, name: str, card: str) -> Iterator[Choice]:
        piece, verbs = self.actor(position, name)
        trial = Trial(position, options, name, cards.card_named(position, card))
        return map(trial.choice, trial.lawful(verbs, piece))


COMMON_WORDS = ("set", "seen", "gap", "note", "expect")


@cache
def by_word(verbs: Verbs) -> dict[str, type[Verb[Any]]]:
    synonyms = {synonym: verb for verb in verbs for synonym in verb.synonyms}
    return synonyms | {verb.word: verb for verb in verbs}


def read_verb(words: Words, verbs: tuple[type[V], ...], what: str = "an action") -> type[V]:
    """Read one of these verbs in any form, and drop a `to`, `at` or `into` after it."""
    known = by_word(verbs)
    word = verb_among(words.peek(), known)
    if word is None:
        words.refuse(what, [verb.word for verb in verbs])
    words.take(known[word].word)
    words.skip_filler()
    return cast(type[V], known[word])
