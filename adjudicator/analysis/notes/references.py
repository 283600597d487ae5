"""What pronouns, "there", "again" and "the same" stand for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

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
    # Whoever was named last.
    antecedent: Token | None = None
    clause: Clause | None = None
    actors: Collection[str] = ()
    props: Collection[str] = ()
    led: Collection[str] = ()
    things: Collection[str] = ()
    # The piece that "I" stands for.
    speaker: str = ""
    namesake: str = ""
    # A turn has begun since the subjects were named, so only a pronoun reaches them.
    is_cold: bool = False
    # "he" or "she", for each actor who has been called so.
    genders: dict[str, str] = field(default_factory=dict)
    # An actor has been a subject in this turn.
    has_acted: bool = True
    # A line that holds only their names heads the lines below it.
    is_headed: bool = False
    # The actors whose deed was just taken back.
    undone: list[str] = field(default_factory=list)
    # Where the latest shot of this turn went, until somebody moves: "goes in" leads there.
    aim: Token | None = None
    # Where the latest clause's subject went just before it.
    way: Token | None = None
    # The actors whom a plan or a wish has named since the subjects were.
    rivals: list[str] = field(default_factory=list)

    def take_up(self, subjects: list[Token], *, aside: bool = False) -> None:
        """After an aside about somebody else, a verb with no subject may be either's."""
        earlier = [each.value for each in self.subjects if each.value in self.actors]
        if aside and len(subjects) == len(earlier) == 1 and subjects[0].value != earlier[0]:
            later = subjects[0].value in self.actors
            subjects = [replace(subjects[0], others=(earlier[0],), unsure=True)] if later else self.subjects
        elif aside and not earlier and not any(each.value in self.actors for each in subjects):
            subjects = self.subjects
        self.has_acted = self.has_acted or any(each.value in self.actors for each in subjects)
        self.is_headed = self.is_headed and subjects == self.subjects
        self.subjects, self.is_cold, self.rivals = subjects, False, []

    def begin_turn(self) -> None:
        self.has_acted = False
        self.is_cold, self.is_headed, self.aim, self.undone = True, False, None, []
        self.mentioned = [token for token in self.mentioned if token.kind is not Kind.THING]
        if self.namesake:
            self.take_up([Token(Kind.PIECE, self.namesake)])

    def lose(self) -> None:
        """Somebody has acted whom we do not know."""
        self.subjects, self.mentioned, self.antecedent, self.clause = [], [], None, None

    def note(self, segment: Segment) -> None:
        owners = {"he" if t.article == "his" else "sh" for t in segment.tokens if t.article in ("his", "her")}
        if (
            len(owners) == len(self.subjects) == 1
            and not segment.mood
            and self.subjects[0].value in self.actors
        ):
            self.genders.setdefault(self.subjects[0].value, *owners)
        if segment.mood == "undo" and (named := segment.of(Kind.PIECE)):
            self.undone = [token.value for token in named[:1] if token.value in self.actors]
        if segment.mood in ("would", "if"):
            self.rivals += [token.value for token in segment.of(Kind.PIECE) if token.value in self.actors]
        named = segment.of(Kind.PIECE, Kind.ROLE, Kind.THING, Kind.PLACE)
        self.antecedent = next(reversed(segment.of(Kind.PIECE, Kind.ROLE)), self.antecedent)
        self.mentioned = [
            *self.mentioned[-_REMEMBERED:],
            *(each for each in self.subjects if each.kind is Kind.PIECE),
            *(each for each in named if each.value != "there" and not each.possessive),
        ]

    def learn_women(self, segments: Iterable[Segment], actors: Collection[str]) -> None:
        """From any sentence that is about one actor alone, and says "she" or "herself"."""
        for _, sentence in groupby(segments, lambda segment: segment.sentence):
            told = [token for segment in sentence for token in segment.telling]
            named = {token.value for token in told if token.value in actors}
            is_hers = any(token.word.endswith("herself") or token.word == "she" for token in told)
            if is_hers and len(named) == 1 and told[0].value in named:
                self.genders[told[0].value] = "sh"

    def subject(self, token: Token) -> Token:
        if token.means(Kind.PRONOUN, "former", "latter") and len(self.subjects) == 2:
            return _standing_for(token, self.subjects[token.value == "latter"])
        if not token.means(Kind.PRONOUN, "he"):
            return self.referent(token, ())
        gender = token.word[:2]
        if self.speaker and [(t.value, t.word) for t in self.subjects] == [(self.speaker, "i")]:
            # Whoever he is, he is not the writer.
            men = (t for t in reversed(self.mentioned) if t.value in self.actors and t.value != self.speaker)
            return _standing_for(token, next(men, None))
        acting = [each for each in self.subjects if each.value in self.actors]
        fitting = [each for each in acting if self.genders.get(each.value, gender) == gender]
        if [each.word[:2] for each in self.subjects if each.kind is Kind.PRONOUN] == [gender]:
            # The very token, which the drafter names once a deed shows who it is.
            return self.subjects[0]
        # Of two, it is the one who has not been called otherwise.
        apart = {self.speaker, *(name for name, known in self.genders.items() if known != gender)}
        left = [name for name in self.actors if name not in apart]
        is_plain = self.is_cold or (acting and not (self.antecedent and self.antecedent.kind is Kind.ROLE))
        if gender == "he" and len(left) == 1 < len(self.actors) and is_plain:
            self.genders[left[0]] = gender
            return _standing_for(token, Token(Kind.PIECE, left[0]))
        women = [name for name, known in self.genders.items() if known == "sh"]
        if gender == "sh" and len(women) == 1 and (self.is_cold or not fitting):
            return _standing_for(token, Token(Kind.PIECE, women[0]))
        if not acting and gender == "sh":
            named = (t for t in reversed(self.mentioned) if t.value in self.actors)
            return _standing_for(token, next(named, None) if self.has_acted else None)
        if not acting:
            # Of those who have no name, only one who has just acted alone.
            lone = [t for t in self.subjects if t.kind is Kind.ROLE and not (t.form or self.is_cold)]
            return _standing_for(token, next(iter(lone), None) or self._recall(Kind.PIECE, but=self.things))
        # After a new turn's heading, only a pronoun that has been his before is surely his.
        untold = self.is_cold and len(self.actors) > 1 and any(t.value not in self.genders for t in fitting)
        if len(fitting) != 1 or untold:
            return token
        # In "de1 shoots fr1. He runs", either may run.
        met = self.clause.objects() if self.clause and self.clause.subjects == self.subjects else []
        met += self._wounded()
        rivals = dict.fromkeys([*(each.value for each in met), *self.rivals])
        others = tuple(name for name in rivals if name in self.actors and name != fitting[0].value)
        if not others:
            self.genders[fitting[0].value] = gender
        found = _standing_for(token, fitting[0])
        return replace(found, others=others, unsure=True) if others else found

    def _wounded(self) -> list[Token]:
        """Whom the latest deed wounded, while he is the last one named."""
        outcomes = self.clause.outcomes() if self.clause else ()
        hurt = [whom.value for result, whom in outcomes if whom and result.value == "wounded"]
        return [self.antecedent] if self.antecedent and self.antecedent.value in hurt else []

    def with_rivals(self, subject: Token) -> Token:
        """What is done "instead" may be done by anyone who was named since."""
        named = [token.value for token in self.mentioned[-2:] if token.value in self.actors]
        named += self.undone
        others = tuple(name for name in dict.fromkeys(named) if name != subject.value)
        return (
            replace(subject, others=others, unsure=True)
            if others and subject.value in self.actors
            else subject
        )

    def unless_nearer(self, subjects: list[Token], sentence: Sequence[Segment]) -> list[Token]:
        """A subject from an earlier sentence is not sure, once this one has named another actor."""
        has_own = any(each.names(subjects) or (each.verb and each.of(Kind.PRONOUN)) for each in sentence)
        if has_own or len(subjects) != 1 or subjects[0].value not in self.actors:
            return subjects
        nearer = [
            t.value for each in sentence if not each.verb for t in each.of(Kind.PIECE) if not t.preposition
        ]
        others = tuple(dict.fromkeys(name for name in nearer if name in self.actors))
        return [replace(subjects[0], others=others, unsure=True)] if others else subjects

    def referent(self, token: Token, subjects: Sequence[Token], *, has_thing: bool = False) -> Token:
        if token.means(Kind.PLACE, "there"):
            place = self._recall(Kind.PLACE) if token.word.startswith(("there", "same", "that")) else None
            return _standing_for(token, place) if place else replace(token, kind=Kind.MARK, value="here")
        if token.kind is not Kind.PRONOUN:
            return token
        own = {each.value for each in subjects}
        found = None
        if token.value == "i" and self.speaker:
            found = Token(Kind.PIECE, self.speaker, "i")
        elif token.value == "who":
            found = self.antecedent
        elif token.value == "him" and token.preposition == "with":
            # "takes the Pilot to the Hall, and exits with him"
            led = self.clause.subjects[1:] + self.clause.objects() if self.clause else []
            escorts = [each for each in led if each.kind is Kind.PIECE and each.value in self.led]
            found = next(iter(escorts or subjects), None)
        elif token.value in ("him", "he") and not own.isdisjoint(self.actors):
            # The enemy is never "her".
            kinds = (Kind.PIECE,) if token.word == "her" else (Kind.PIECE, Kind.ROLE)
            found = self._recall(*kinds, but=(*own, *self.things))
            # After "fr1 fires at de1", he may be either.
            met = [*self.clause.subjects, *self.clause.objects()] if self.clause else []
            others = {each.value for each in met if each.value in self.actors} - own
            if found and found.value in others:
                found = replace(found, others=tuple(sorted(others - {found.value})))
        elif token.value in ("him", "he"):
            gender = "sh" if token.word.startswith(("she", "her")) else "he"
            fitting = [name for name in self.actors if self.genders.get(name, gender) == gender]
            named = [each for each in reversed(self.mentioned) if each.value in fitting]
            found = next(iter([each for each in named if each.value != self.speaker] or named), None)
        elif token.value == "it":
            # "enters the Hall and smokes it", "and withdraws to it"
            leads = token.preposition == "to"
            found = (
                self._recall(Kind.PLACE, Kind.ROLE, *[Kind.THING] * (not leads))
                if has_thing or leads
                else None
            )
            if not found or found.kind is not Kind.PLACE:
                # In "from the nest he drove it", the nest is only where.
                where = [t.value for t in self.mentioned if t.kind is Kind.THING and t.preposition == "from"]
                found = self._recall(Kind.PIECE, Kind.ROLE, Kind.THING, but=(*self.actors, *where, "all"))
        elif token.value == "self" and subjects:
            found = subjects[0]
        return _standing_for(token, found)

    def company(self) -> list[Token]:
        """Whom a lone subject has just taken along, so that "they" are these two."""
        objects = self.clause.objects() if self.clause and self.clause.subjects == self.subjects[:1] else []
        return [token for token in objects if token.preposition == "with" and token.kind is Kind.PIECE]

    def complete(self, clause: Clause) -> None:
        """ "Butcher does the same", "Butcher too", "he follows", "fires again"."""
        if not (previous := self.clause):
            return
        bare = not clause.places() and not clause.objects()
        too = {token.value for token in clause.head if token.kind is not Kind.FILL} == {"too"}
        once_more = clause.says(Kind.TIMES, "again") or any(token.word in _ONCE_MORE for token in clause.head)
        same_one = [each.value for each in clause.subjects] == [each.value for each in previous.subjects]
        again = once_more and same_one and not clause.places() and clause.act in ("", previous.act or "shoot")
        again = again and all(token.value == "another" for token in clause.objects())
        # "to the Shed, mortar again"
        again = again and not (previous.act in ("move", "sneak") and clause.says(Kind.THING))
        # Nobody goes again to where he is.
        went = bool(previous.places()) and not any(map(previous.says, (Kind.THING, Kind.NUMBER, Kind.RESULT)))
        went = went and previous.act in ("", "move", "sneak")
        again = again and not went
        bare = bare or again
        sides = [any(t.value in self.actors for t in each.subjects) for each in (clause, previous)]
        is_theirs = sides == [True, False] and bool(previous.subjects)
        inside = clause.act in ("move", "sneak") and [t.word for t in clause.head] in (["in"], ["inside"])
        inside = inside or (
            clause.act in ("move", "sneak")
            and [t.word for t in clause.head[:1]] == ["into"]
            and not clause.places()
            and set(clause.values(Kind.THING)) <= set(previous.values(Kind.THING))
        )
        inside = inside or (previous.act == "unlock" and [t.word for t in clause.head] == ["through"])
        follows = clause.act == "follow" and not clause.places() and clause.has_word("in")
        # Another goes in where a shot has told. Otherwise he may only be entering play.
        is_cleared = same_one or previous.says(Kind.RESULT)
        if follows and not same_one:
            # "follows him in", whoever was named last.
            clause.head = [each for each in previous.subjects[:1] if each.kind is Kind.PIECE]
        elif (
            (inside or follows)
            and self.aim
            and is_cleared
            and all(t.value in self.actors for t in clause.subjects)
        ):
            clause.head = [replace(self.aim, preposition="to")]
        elif bare and same_one and clause.act == "shoot" and previous.verb in ("aim", "take aim"):
            clause.head[:0] = [t for t in previous.head if t.kind in (Kind.PLACE, Kind.THING, *MENTIONS)]
        elif clause.act == "follow" and bare:
            clause.head += [each for each in previous.subjects[:1] if each.kind is Kind.PIECE]
        elif clause.act == "same" and same_one and (went or previous.act in ("move", "sneak")):
            # He does what another did before he went there.
            clause.act = ""
        elif clause.act == "same" and is_theirs:
            # "Scout tried again", after the enemy's shot.
            clause.act = ""
        elif clause.act == "same" or (too and not clause.act) or again:
            clause.head += [t for t in previous.head if (too or not same_one) and t.word in ("out", "off")]
            wanted = {Kind.THING, *((Kind.PLACE, Kind.WAY, *MENTIONS) if bare else ())}
            wanted -= {token.kind for token in clause.head}
            if not same_one and any(word in clause.verb for word in ("again", "another")):
                # It is his own deed that he repeats, and not the last man's.
                wanted = set()
            clause.act, clause.verb = previous.act, previous.verb
            if not clause.act and clause.place_after("at") and clause.says(Kind.PREPOSITION, "at"):
                # "another go at the Hall"
                clause.act = "attack"
            clause.head[:0] = [t for t in previous.head if t.kind in wanted and t.preposition != "from"]
            leaves = clause.act == "exit" or (not clause.act and clause.has_word("out", "off"))
            if leaves and self.way and not clause.places():
                # "Scout to the Road and out. Medic likewise."
                clause.head.append(replace(self.way, preposition="at"))

    def follow(self, clause: Clause, moving: Collection[str]) -> None:
        """Takes a deed as the latest, now that the one before has all its words."""
        if previous := self.clause:
            place = next(
                (t for t in reversed(previous.head) if t.kind is Kind.PLACE and t.preposition != "from"), None
            )
            went = previous.act in moving or not (previous.act or previous.says(Kind.NUMBER))
            self.way = place if went and previous.subjects == clause.subjects else None
        place = next(
            (t for t in reversed(clause.head) if t.kind is Kind.PLACE and t.preposition != "from"), None
        )
        if place and all(each.value in self.actors or each.kind is Kind.PRONOUN for each in clause.subjects):
            is_aimed = clause.act in ("shoot", "throw", "attack", "unlock") or clause.says(Kind.THING)
            self.aim = place if is_aimed and clause.act not in moving else None
        self.clause = clause

    def _recall(self, *kinds: Kind, but: Collection[str] = ()) -> Token | None:
        return next((t for t in reversed(self.mentioned) if t.kind in kinds and t.value not in but), None)


def _standing_for(token: Token, found: Token | None) -> Token:
    return (
        replace(found, preposition=token.preposition, part=token.part, possessive=False) if found else token
    )
