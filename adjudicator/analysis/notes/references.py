"""What pronouns, "there", "again" and "the same" stand for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import MENTIONS, Clause, Kind, Token

_ONCE_MORE = ("second", "third", "2nd", "3rd", "another")
_REMEMBERED = 12


@dataclass
class Thread:
    """What a later clause may lean on."""

    subjects: list[Token] = field(default_factory=list)
    # Pieces, things and places, the latest last.
    mentioned: list[Token] = field(default_factory=list)
    clause: Clause | None = None
    actors: Collection[str] = ()
    # The piece that "I" stands for.
    speaker: str = ""

    def note(self, segment: Segment) -> None:
        named = segment.of(Kind.PIECE, Kind.ROLE, Kind.THING, Kind.PLACE)
        self.mentioned = [
            *self.mentioned[-_REMEMBERED:],
            *(each for each in self.subjects if each.kind is Kind.PIECE),
            *(each for each in named if each.value != "there" and not each.possessive),
        ]

    def subject(self, token: Token) -> Token:
        if token.means(Kind.PRONOUN, "he"):
            acting = [each for each in self.subjects if each.value in self.actors]
            return _standing_for(token, acting[-1] if acting else self._recall(Kind.PIECE, Kind.ROLE))
        return self.referent(token, ())

    def referent(self, token: Token, subjects: Sequence[Token]) -> Token:
        if token.means(Kind.PLACE, "there"):
            place = self._recall(Kind.PLACE) if token.word == "there" else None
            return _standing_for(token, place) if place else replace(token, kind=Kind.MARK, value="here")
        if token.kind is not Kind.PRONOUN:
            return token
        own = {each.value for each in subjects}
        found = None
        if token.value == "i" and self.speaker:
            found = Token(Kind.PIECE, self.speaker)
        elif token.value == "who":
            found = self._recall(Kind.PIECE, Kind.ROLE, but=[each.value for each in self.subjects])
        elif token.value in ("him", "he") and not own.isdisjoint(self.actors):
            found = self._recall(Kind.PIECE, Kind.ROLE, but=own)
        elif token.value in ("him", "he"):
            found = next((each for each in reversed(self.mentioned) if each.value in self.actors), None)
        elif token.value == "it":
            found = self._recall(Kind.PIECE, Kind.ROLE, Kind.THING, but=self.actors)
        elif token.value == "self" and subjects:
            found = subjects[0]
        return _standing_for(token, found)

    def complete(self, clause: Clause) -> None:
        """ "Butcher does the same", "Butcher too", "he follows", "fires again"."""
        if not (previous := self.clause):
            return
        bare = not clause.places() and not clause.objects()
        too = clause.says(Kind.MARK, "too") and all(t.kind in (Kind.MARK, Kind.FILL) for t in clause.head)
        once_more = clause.says(Kind.TIMES, "again") or any(token.word in _ONCE_MORE for token in clause.head)
        same_one = [each.value for each in clause.subjects] == [each.value for each in previous.subjects]
        again = once_more and same_one and not clause.places() and clause.act in ("", previous.act)
        again = again and all(token.value == "another" for token in clause.objects())
        bare = bare or again
        if clause.act == "follow" and bare:
            clause.head += [each for each in previous.subjects[:1] if each.kind is Kind.PIECE]
        elif clause.act == "same" or (too and not clause.act) or again:
            wanted = {Kind.THING, *((Kind.PLACE, Kind.WAY, *MENTIONS) if bare else ())}
            wanted -= {token.kind for token in clause.head}
            clause.act, clause.verb = previous.act, previous.verb
            clause.head[:0] = [t for t in previous.head if t.kind in wanted and t.preposition != "from"]

    def _recall(self, *kinds: Kind, but: Collection[str] = ()) -> Token | None:
        return next((t for t in reversed(self.mentioned) if t.kind in kinds and t.value not in but), None)


def _standing_for(token: Token, found: Token | None) -> Token:
    return (
        replace(found, preposition=token.preposition, part=token.part, possessive=False) if found else token
    )
