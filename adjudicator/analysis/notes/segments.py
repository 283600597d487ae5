"""A passage's tokens cut into segments, each with one verb at most."""

from dataclasses import dataclass, field, replace
from itertools import takewhile

from adjudicator.analysis.notes.settling import settled
from adjudicator.engine.phrasing import MENTIONS, NEWCOMER, Kind, Token

# Verbs that another in the same breath makes precise: "uses the crowbar to open".
LIGHT = ("use", "take", "attack", "wait", "look", "give")
_OPENERS = ("start", "beginning", "come", "early", "late", "during", "end", "now", "began", "begin")
_CLOSERS = ("end", "ends", "ended", "endeth", "finished", "concluded", "done")
_QUIET = (Kind.FILL, Kind.BE, Kind.TURN)
_SUBSTANCE = (*MENTIONS, Kind.PLACE, Kind.NUMBER, Kind.THING, Kind.WAY)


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
    mood: str = ""

    def joined_by(self, *values: str) -> bool:
        return any(joint.value in values for joint in self.joints)

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def says(self, kind: Kind, *values: str) -> bool:
        return any(token.means(kind, *values) for token in self.tokens)

    def leads_with(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.telling[:1])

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
    def closes_turn(self) -> bool:
        """ "End of turn 3.", "That was turn 3.", "Turn 3 done."."""
        at = next((at for at, t in enumerate(self.tokens) if t.kind is Kind.TURN and t.value != "next"), None)
        if at is None or not self.ends_sentence or self.of(*MENTIONS, Kind.PLACE, Kind.NUMBER):
            return False
        before, after = ({token.word for token in side} for side in (self.tokens[:at], self.tokens[at + 1 :]))
        return bool(before & {*_CLOSERS, "was", "much"} or after & {*_CLOSERS, "over"})

    @property
    def telling(self) -> list[Token]:
        return [token for token in self.tokens if token.kind not in _QUIET]

    @property
    def verb(self) -> Token | None:
        acts = self.of(Kind.ACT)
        precise = [act for act in acts if act.value not in LIGHT]
        # "starts shooting", "goes to cut"
        if (
            len(precise) > 1
            and precise[0].value in ("move", "enter", "follow")
            and precise[1].value != "check"
        ):
            return precise[1]
        return next(iter(precise or acts), None)


def segments(tokens: list[Token]) -> list[Segment]:
    found = [Segment()]
    sentence = depth = 0
    tokens = list(settled(tokens))
    for at, token in enumerate(tokens):
        last = found[-1]
        if token.kind is Kind.BREAK:
            if token.value == "?":
                next((each for each in reversed(found) if each.tokens), last).asked = True
            depth = max(0, depth + {"(": 1, ")": -1}.get(token.value, 0))
            sentence += token.value in ".?" and not depth
            if last.tokens:
                found.append(last := Segment())
            last.joints.append(token)
        else:
            if cut := _cut_before(last, token, tokens[at + 1 : at + 4]):
                sentence += cut == "."
                found.append(last := Segment(joints=[Token(Kind.BREAK, cut, "", token.start, token.start)]))
            last.tokens.append(token)
        last.sentence, last.bracketed = sentence, depth > 0
    found = _without_appositions([each for each in found if each.tokens])
    for segment in {each.sentence: each for each in found}.values():
        segment.ends_sentence = True
    return list(map(_bound, found))


def _without_appositions(found: list[Segment]) -> list[Segment]:
    """ "Recruit (French, rifle) comes on at A5" as "Recruit comes on at A5 (French, rifle)"."""
    for at, name in enumerate(found):
        aside = list(takewhile(lambda each: each.bracketed, found[at + 1 :]))
        rest = found[at + 1 + len(aside) :][:1]
        describes = aside and all(
            len(each.tokens) < 4 and not each.of(Kind.ACT, Kind.HEDGE) for each in aside
        )
        is_new = [t.kind is Kind.UNKNOWN or t.form == NEWCOMER for t in name.tokens] == [True]
        if is_new and describes and rest and rest[0].leads_with(Kind.ACT, Kind.PREPOSITION):
            name.tokens += rest[0].tokens
            del found[at + 1 + len(aside)]
    return found


def _cut_before(segment: Segment, token: Token, ahead: list[Token]) -> str:
    """The joint that the writer left out before this token, if he did."""
    if not segment.tokens:
        return ""
    before, verb = segment.tokens[-1], segment.verb
    first = next(iter(segment.of(Kind.ACT, Kind.PREPOSITION, *_SUBSTANCE)), None)
    said = [each for each in segment.of(*_SUBSTANCE) if each is not first or each.kind is Kind.PLACE]
    following = next((each for each in ahead if each.kind not in (Kind.FILL, Kind.BE)), None)
    if token.means(Kind.PRONOUN, "who"):
        return ","
    if token.kind is Kind.TURN and token.value != "next":
        # "… cut the wire turn two Scout goes"
        runs_on = following and following.kind in MENTIONS and before.kind is not Kind.PREPOSITION
        return "." if runs_on and not segment.opens_with_fillers else "," * bool(said and len(token.word) < 4)
    if token.value == "aside" and not token.article and before.kind in (Kind.RESULT, Kind.UNKNOWN):
        # "… rolls 5 fr1 wounded brb coffee"
        return "." * bool(verb and segment.of(Kind.NUMBER))
    if token.kind is Kind.HEDGE:
        finite = bool(verb and verb.form in ("s", "past"))
        if (
            token.value == "not"
            and (said or finite)
            and (verb or segment.of(Kind.PLACE)[:1] == [before] != [first])
        ):
            return "," if verb or not (following and following.kind is Kind.ACT) else ""
        return (
            "," if token.value in ("would", "if") and finite and said and not segment.of(Kind.HEDGE) else ""
        )
    if _goes_on(segment, token, ahead):
        return "then"
    if verb and verb.value == "event" and token.kind is not Kind.PIECE:
        return ""
    if token.kind is Kind.PIECE and before.form == "s" and before.value in ("exit", "save") and following:
        return ","
    # "the TNT it leaves"
    if token.word == "it" and before.kind is Kind.THING and following and following.form in ("s", "past"):
        return "that"
    if token.kind is Kind.PIECE and before.word == "with" and following and following.form == "ing":
        return ","
    # "fr1 wounded de2 goes", "on the other side fr1 left"
    told = said or (segment.of(Kind.RESULT) and segment.of(*MENTIONS) and not token.possessive)
    set_apart = first and first.kind is Kind.PREPOSITION and before.kind in (Kind.UNKNOWN, Kind.ACT)
    set_apart = set_apart and token.kind is Kind.PIECE and not (verb and not verb.article)
    if token.kind in MENTIONS and (told or set_apart) and before.kind is not Kind.PREPOSITION and following:
        acts = (
            following.kind is Kind.ACT and not following.article and token.value not in ("him", "it", "them")
        )
        # "fought de1 hand to hand"
        acts = acts and not (before is verb and not following.form and following.value == before.value)
        acts = acts or (token.word == "i" and following.kind is Kind.HEDGE)
        # "killed the guard Scout was going to", "Scout got out Medic had a go"
        after_name = (
            token.kind is Kind.PIECE and before.kind in (Kind.ROLE, Kind.PIECE) and verb is not before
        )
        acts = acts or (after_name and following.kind is Kind.HEDGE)
        goes = (
            token.kind is Kind.PIECE
            and following.value in ("to", "arrow")
            and before.kind in (Kind.PLACE, Kind.NUMBER)
        )
        if acts or goes:
            relative = before.word == "that" or (before.kind is Kind.ROLE and following.form != "s")
            return "that" if relative else ","
    if token.kind is Kind.PIECE and before.word == "out" and following and following.word == "out":
        return ","
    # "fr1 F6 G6 picks up", "Scout Sewer > Tunnel kills"
    listed = len(segment.of(Kind.PLACE)) > 1 and before.kind is Kind.PLACE and not verb
    if listed and token.kind in (Kind.ACT, Kind.RESULT) and token.form in ("s", "past") and following:
        return ","
    if token.kind is not Kind.ACT or token.article or (token.value == "event" and before.kind is Kind.WAY):
        return ""
    went = any(place.kind is Kind.PLACE for place in said) and any(
        t.value in ("to", "arrow") for t in segment.tokens
    )
    if not verb:
        if before.kind is Kind.RESULT and token.form in ("s", "past") and segment.of(Kind.NUMBER):
            return ","
        if before.word == "to" and went and not any(each.value == "chosen" for each in segment.tokens):
            return "purpose"
        return "," if went and segment.of(*MENTIONS) and before.kind is not Kind.PREPOSITION else ""
    # "follows him off the board"
    if verb.value == "follow" and token.word.startswith("off"):
        return ""
    # "attacks hand to hand", "takes a rifle shot"
    if (verb.value == "attack" and not token.form) or (verb.value == "take" and token.word == "shot"):
        return ""
    if before.word == "to":
        return "" if verb.value == "use" or token.value == verb.value else "purpose"
    if before.kind is Kind.PREPOSITION and before.value != "arrow":
        return ""
    return "," if said and not (token.value == verb.value and not token.form) else ""


def _goes_on(segment: Segment, token: Token, ahead: list[Token]) -> bool:
    """A move after a deed that is complete: "mauser dead > Ramp", "uses plans back to Hall"."""
    route = [each.kind for each in ahead[:2]]
    if token.value == "arrow" and route[:1] == [Kind.PLACE]:
        spent = segment.verb and segment.verb.value in ("take", "plant", "knife", "heal", "loot")
        return segment.tokens[-1].value == "dead" or bool(spent and segment.tokens[-1].kind in _SUBSTANCE)
    used = (
        segment.verb and segment.verb.value in ("use", "take", "knife") and segment.tokens[-1] != segment.verb
    )
    return bool(used) and token.means(Kind.MARK, "back") and route == [Kind.PREPOSITION, Kind.PLACE]


def _bound(segment: Segment) -> Segment:
    """Gives each noun its preposition and count, and leaves as numbers only what may be dice."""
    kept: list[Token] = []
    preposition = ""
    rolled = any(token.means(Kind.MARK, "roll", "ammo") and token.word != "dice" for token in segment.tokens)
    bare = all(token.kind in (Kind.NUMBER, Kind.FILL) for token in segment.tokens)
    for at, token in enumerate(segment.tokens):
        before = kept[-1] if kept else None
        after = next(iter(segment.tokens[at + 1 :]), None)
        if token.kind is Kind.PREPOSITION:
            # "out of", "back in to": the last one governs, but "in at" and "up to" lose nothing.
            preposition = token.value
        elif token.kind is Kind.NUMBER:
            token = _number(token, before, after, spelt_out=rolled or bare)
        elif token.kind in _SUBSTANCE:
            token.preposition, preposition = preposition, ""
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
    number, in_words = int(token.value[:6]), token.word.isalpha()
    among_dice = bool(
        before and (before.kind is Kind.NUMBER or before.means(Kind.MARK, "roll"))
    ) or token.article in ("a", "an")
    counts = after is not None and _counts(number, after, in_words=in_words)
    # In "Hall 4 guard dead" it is a die.
    counts = counts and not (
        before and after and after.kind is Kind.ROLE and number > 1 and after.form != "s"
    )
    if counts and not (among_dice and after and after.kind is not Kind.MARK and after.word != "dice"):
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
        spelt_out or among_dice or (after and after.kind is Kind.NUMBER) or (before and before.value == "vs")
    ):
        return (
            replace(token, kind=Kind.PRONOUN, value="another")
            if number == 1
            else replace(token, kind=Kind.MARK, value="count", count=number)
        )
    return token


def _counts(number: int, after: Token, *, in_words: bool) -> bool:
    """Whether a number says how many of what follows it. "2 hits" does, and "5 hits" is a die."""
    if after.article:
        return False
    if after.means(Kind.RESULT, "hit", "wounded", "dead"):
        return number < 4 and after.form != "past" and (in_words or (number == 1) == (after.form == ""))
    units = ("dice", "die", "d6", "d10", "shots", "more", "left")
    return after.kind in (Kind.ROLE, Kind.WAY) or after.means(Kind.MARK, "unit") or after.word in units
