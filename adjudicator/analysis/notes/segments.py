"""A stretch of tokens with one verb at most, and how its words bind to one another."""

from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from adjudicator.engine.phrasing import MENTIONS, Kind, Token

# Verbs that another in the same breath makes precise: "uses the crowbar to open".
LIGHT = ("use", "take", "attack", "wait", "look", "give")
# No segment is read in the light of more neighbours, so that time grows in step with the notes.
NEAR = 40
_OPENERS = ("start", "beginning", "come", "early", "late", "during", "end", "now", "began", "begin", "game")
_CLOSERS = ("end", "ends", "ended", "endeth", "finished", "concluded", "done")
_GROUND = ("trench", "room", "map", "board", "edge")
_QUIET = (Kind.FILL, Kind.BE, Kind.TURN)
NOUNS = (Kind.PLACE, Kind.THING, Kind.WAY, *MENTIONS)
SUBSTANCE = (*MENTIONS, Kind.PLACE, Kind.NUMBER, Kind.THING, Kind.WAY)


@dataclass
class Segment:
    tokens: list[Token] = field(default_factory=list)
    # The punctuation and conjunctions before it.
    joints: list[Token] = field(default_factory=list)
    sentence: int = 0
    bracketed: bool = False
    # A question mark ends it.
    asked: bool = False
    ends_sentence: bool = False
    # Nothing after it in its sentence names a piece or a place.
    ends_telling: bool = False
    mood: str = ""

    def joined_by(self, *values: str) -> bool:
        return any(joint.value in values for joint in self.joints)

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def says(self, kind: Kind, *values: str) -> bool:
        return any(token.means(kind, *values) for token in self.tokens)

    def names(self, subjects: list[Token]) -> bool:
        named = {token.value for token in self.of(Kind.PIECE, Kind.ROLE) if token.preposition != "near"}
        return self.says(Kind.PRONOUN, "they") or any(each.value in named for each in subjects)

    def article_of(self, token: Token) -> str:
        """Also in "the second shot"."""
        before = self.tokens[: self.tokens.index(token)]
        return token.article or next((each.article for each in before[-1:] if each.kind is Kind.FILL), "")

    def leads_with(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.telling[:1])

    @property
    def leads_with_dice(self) -> bool:
        """ "5", "d6=5"."""
        return [t.kind for t in self.telling if not t.means(Kind.MARK, "roll")][:1] == [Kind.NUMBER]

    @property
    def opens_with_fillers(self) -> bool:
        """Nothing but such words stands before its turn, or its end."""
        return all(
            (token.kind in (Kind.FILL, Kind.PREPOSITION) or token.word in _OPENERS)
            and token.word not in ("until", "till", "for")
            for token in takewhile(lambda token: token.kind is not Kind.TURN, self.tokens)
        )

    @property
    def opens_turn(self) -> bool:
        """ "T3", "In the third round", "At the start of turn 3"; but not "until turn 3"."""
        aside = self.bracketed or self.joined_by("because", "or", "that", "purpose")
        return self.says(Kind.TURN) and self.opens_with_fillers and not (aside or self.closes_turn)

    @property
    def turn(self) -> str:
        """The turn that it names: a number, "next" or ""."""
        return next((token.value for token in self.of(Kind.TURN)), "")

    @property
    def dates(self) -> bool:
        """Whether what it tells is of the turn that it names, and no plan or memory."""
        if not self.turn or self.bracketed:
            return False
        if self.turn == "next":
            return self.opens_turn and self.mood not in ("would", "if", "earlier")
        # "Turn 3 will be loud", "home by turn 4"
        foretold = any(
            one.kind is Kind.TURN and other.word == "will" and not other.possessive
            for one, other in pairwise(self.tokens)
        )
        by = [token.word for token in self.tokens[1:][-2:-1]] == ["by"] and self.tokens[-1].kind is Kind.TURN
        # Strange words alone make no memory of it: "The assault opened in turn 7".
        is_told = not self.mood or (self.mood == "maybe" and not self.of(Kind.HEDGE) and not self.asked)
        return (self.opens_turn or is_told) and not (foretold or by)

    @property
    def closes_turn(self) -> bool:
        """ "End of turn 3.", "That was turn 3.", "Turn 3 done."."""
        at = next((at for at, t in enumerate(self.tokens) if t.kind is Kind.TURN and t.value != "next"), None)
        if at is None or not self.ends_telling or self.of(*MENTIONS, Kind.PLACE, Kind.NUMBER):
            return False
        before, after = ({token.word for token in side} for side in (self.tokens[:at], self.tokens[at + 1 :]))
        return bool(before & {*_CLOSERS, "was", "much", "much for"} or after & {*_CLOSERS, "over"})

    @property
    def telling(self) -> list[Token]:
        return [token for token in self.tokens if token.kind not in _QUIET]

    @property
    def verb(self) -> Token | None:
        acts = self.of(Kind.ACT)
        precise = [act for act in acts if act.value not in LIGHT]
        # "stuck the guard with his knife"
        if means := [
            act for one, act in pairwise(self.tokens) if one.value == "with" and act.means(Kind.ACT, "knife")
        ]:
            return means[0]
        # "starts shooting", "goes to cut"
        if (
            len(precise) > 1
            and precise[0].value in ("move", "enter", "follow")
            and precise[1].value != "check"
        ):
            return precise[1]
        return next(iter(precise or acts), None)


def bound(segment: Segment) -> Segment:
    """Gives each noun its preposition and count, and leaves as numbers only what may be dice."""
    kept: list[Token] = []
    preposition = ""
    rolled = any(token.means(Kind.MARK, "roll", "ammo") and token.word != "dice" for token in segment.tokens)
    rolled = rolled or any(token.lemma.endswith(" roll") for token in segment.tokens)
    bare = all(token.kind in (Kind.NUMBER, Kind.FILL) for token in segment.tokens)
    for at, token in enumerate(segment.tokens):
        before = kept[-1] if kept else None
        after = next(iter(segment.tokens[at + 1 :]), None)
        if token.kind is Kind.PREPOSITION:
            # "out of", "back in to": the last one governs, but "in at" and "up to" lose nothing.
            preposition = token.value
        elif token.kind is Kind.NUMBER:
            token = _number(token, before, after, spelt_out=rolled or bare)
        elif token.kind in SUBSTANCE:
            # In "across the mud the Lookout" it belongs to the mud.
            spent = token.article and before and before.kind is Kind.UNKNOWN and before.article
            token.preposition, preposition = "" if spent else preposition, ""
        elif token.kind is Kind.FILL and token.word in _GROUND and after and after.kind is Kind.PIECE:
            # "In the trench de1 moves"
            preposition = ""
        elif token.kind is not Kind.FILL and token.kind is not Kind.MARK and token.kind is not Kind.UNKNOWN:
            preposition = ""
        if before and before.means(Kind.MARK, "count"):
            token.count = before.count
        kept.append(token)
    segment.tokens = kept
    return segment


def _number(token: Token, before: Token | None, after: Token | None, *, spelt_out: bool) -> Token:
    if not token.value.isdecimal():
        return token
    if len(token.word) == 2 and token.word[0] == "0" and before is None:
        # A row's number.
        return replace(token, kind=Kind.FILL)
    number, in_words = int(token.value[:6]), token.word.isalpha()
    # In "6 1 3 one wound" the dice are the figures.
    alike = before and before.kind is Kind.NUMBER and before.word.isalpha() == in_words
    # But in "a five one wound" only the first is.
    alike = alike and not (before and before.article and number == 1 and after and after.word == "wound")
    among_dice = bool(alike or (before and before.means(Kind.MARK, "roll"))) or token.article in ("a", "an")
    counts = after is not None and _counts(number, after, in_words=in_words)
    counts = counts and not (before and before.value == "ammo")
    # In "Hall 4 guard dead" it is a die.
    counts = counts and not (
        before
        and before.kind not in (Kind.BE, Kind.RESULT)
        and after
        and after.kind is Kind.ROLE
        and number > 1
        and after.form != "s"
    )
    if counts and not (
        among_dice and after and after.kind is not Kind.MARK and after.word not in ("dice", "die")
    ):
        return replace(token, kind=Kind.MARK, value="count", count=min(number, 20))
    if before and (before.means(Kind.MARK, "need") or before.word in ("of", "from")) and not spelt_out:
        return replace(token, kind=Kind.FILL)
    if 10 < number < 100 and not among_dice and (after is not None or not set(token.value) <= set("123456")):
        return replace(token, kind=Kind.UNKNOWN)
    if before and before.means(Kind.MARK, "need"):
        return replace(token, kind=Kind.FILL)
    if (
        after
        and after.kind is Kind.UNKNOWN
        and not among_dice
        and (before is None or after.word.endswith("s"))
    ):
        return replace(token, kind=Kind.UNKNOWN)
    if in_words and not (
        spelt_out or among_dice or (after and after.kind is Kind.NUMBER) or _is_opposed(before, after)
    ):
        return (
            replace(token, kind=Kind.PRONOUN, value="another")
            if number == 1
            else replace(token, kind=Kind.MARK, value="count", count=number)
        )
    return token


def _is_opposed(before: Token | None, after: Token | None) -> bool:
    return any(token and token.value == "vs" for token in (before, after))


def _counts(number: int, after: Token, *, in_words: bool) -> bool:
    """Whether a number says how many of what follows it. "2 hits" does, and "5 hits" is a die."""
    if after.article:
        return False
    if after.means(Kind.RESULT, "hit", "wounded", "dead"):
        return number < 4 and after.form != "past" and (in_words or (number == 1) == (after.form == ""))
    units = ("dice", "die", "d6", "d10", "shots", "more", "left", "away")
    is_a_shot = in_words and number == 1 and after.word == "shot"
    if after.kind is Kind.THING:
        return in_words and number < 4
    return (
        after.kind in (Kind.ROLE, Kind.WAY)
        or after.means(Kind.MARK, "unit")
        or after.word in units
        or is_a_shot
    )
