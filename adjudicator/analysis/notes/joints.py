"""Where a passage's tokens are cut into segments: at punctuation, and where the writer left it out."""

from adjudicator.analysis.notes.appositions import with_newcomers_whole
from adjudicator.analysis.notes.english import QUESTION_WORDS
from adjudicator.analysis.notes.segments import SUBSTANCE, Segment, bound
from adjudicator.analysis.notes.settling import settled
from adjudicator.engine.phrasing import MENTIONS, NEWCOMER, TOWARDS, Kind, Token

_FINITE = ("s", "past")
_DONE_IN_PLACE = ("use", "take", "knife", "plant", "wear", "save", "heal", "prime")
_NOTHING = Token(Kind.FILL, "")


def segments(tokens: list[Token]) -> list[Segment]:
    found = [Segment()]
    sentence = depth = 0
    tokens = list(settled(_without_counts(tokens)))
    for at, token in enumerate(tokens):
        last = found[-1]
        if token.kind is Kind.BREAK:
            latest = next((each for each in reversed(found) if each.tokens), last)
            # "??" is mostly surprise.
            asks = token.word.startswith("?") and any(t.word in QUESTION_WORDS for t in latest.tokens[:1])
            latest.asked = latest.asked or token.value == "?" or asks
            depth = max(0, depth + {"(": 1, ")": -1}.get(token.value, 0))
            sentence += token.value in ".?" and not depth
            if last.tokens:
                found.append(last := Segment())
            last.joints.append(token)
        else:
            if last.tokens and (cut := _Gap(last, token, tokens[at + 1 : at + 4]).joint()):
                sentence += cut == "."
                found.append(last := Segment(joints=[Token(Kind.BREAK, cut, "", token.start, token.start)]))
            last.tokens.append(token)
        last.sentence, last.bracketed = sentence, depth > 0
    found = with_newcomers_whole([each for each in found if each.tokens])
    for segment in {each.sentence: each for each in found}.values():
        segment.ends_sentence = True
    for segment, after in reversed(list(zip(found, [*found[1:], Segment()], strict=False))):
        idle = after.ends_telling and not after.of(*MENTIONS, Kind.PLACE)
        segment.ends_telling = segment.ends_sentence or idle
    return list(map(bound, found))


def _without_counts(tokens: list[Token]) -> list[Token]:
    """ "Scout 1) Hall 2) knife": a number that closes no bracket only counts the deeds."""
    kept: list[Token] = []
    depth = count = 0
    for token in tokens:
        is_close = token.word == ")" and not depth and bool(kept) and kept[-1].end == token.start
        # The first number may have been taken for a bullet.
        if is_close and not kept[-1].article and kept[-1].word in (str(count + 1), "2" * (not count)):
            count = int(kept.pop().word)
            token.value = token.word = ":" if count == 1 else ";"
        depth = max(0, depth + token.means(Kind.BREAK, "(") - token.means(Kind.BREAK, ")"))
        kept.append(token)
    return kept


def _is_present(verb: Token | None) -> bool:
    return verb is not None and verb.kind is Kind.ACT and verb.form == "s"


class _Gap:
    """The space between a segment and the next token. Each method gives the joint that is missing, or ""."""

    def __init__(self, segment: Segment, token: Token, ahead: list[Token]) -> None:
        self.segment, self.token, self.ahead = segment, token, ahead
        self.before, self.verb = segment.tokens[-1], segment.verb
        self.first = next(iter(segment.of(Kind.ACT, Kind.PREPOSITION, *SUBSTANCE)), _NOTHING)
        # What the segment tells beyond its subject.
        self.said = [t for t in segment.of(*SUBSTANCE) if t is not self.first or t.kind is Kind.PLACE]
        self.following = next((t for t in ahead if t.kind not in (Kind.FILL, Kind.BE)), _NOTHING)

    def joint(self) -> str:
        token = self.token
        if token.means(Kind.PRONOUN, "who"):
            return ","
        if token.kind is Kind.TURN and token.value != "next":
            return self._before_turn()
        if token.kind is Kind.HEDGE:
            return self._before_hedge()
        # "The goliath is in the Hall with nobody in the Bunker"
        if token.means(Kind.MARK, "nobody") and self.first.kind in MENTIONS and self.segment.says(Kind.PLACE):
            return ","
        # "Scout onto Hall rolls a 5 for stealth"
        if token.word == "rolls" and not self.verb and self.before.kind is Kind.PLACE and self._has_route():
            return ","
        if self._moves_on():
            return "then"
        # A name that was misheard: "… moves to the Lane minor goes"
        if token.kind is Kind.UNKNOWN and not token.article and self.said and self._acts_next():
            return ","
        if self._does("event") and token.kind is not Kind.PIECE:
            return ""
        # "Gunner Shed mortar Dock"
        aims = token.kind is Kind.THING or token.means(Kind.ACT, "throw", "shoot")
        aims = aims and any(each.kind is Kind.PLACE for each in self.ahead[:2])
        if self._has_gone() and (aims or token.means(Kind.ACT, *_DONE_IN_PLACE)):
            return ","
        # "knifes mauser Office uses plans"
        struck = self._does("knife") and self.before.kind in MENTIONS and self.before is not self.first
        if struck and token.kind is Kind.PLACE and _is_present(self.following):
            return "then"
        # "Recruit at A3 Rookie at A5"
        if token.form == NEWCOMER and self.before.kind is Kind.PLACE and self.first.form == NEWCOMER:
            return ","
        if self.following is not _NOTHING:
            if token.kind in MENTIONS:
                return "," if token.kind is Kind.PIECE and self._is_next_man() else self._before_subject()
            # "fr1 F6 G6 picks up", "Scout Sewer > Tunnel kills"
            listed = len(self.segment.of(Kind.PLACE)) > 1 and self.before.kind is Kind.PLACE and not self.verb
            if listed and token.kind in (Kind.ACT, Kind.RESULT) and token.form in _FINITE:
                return ","
        is_verb = token.kind is Kind.ACT and not token.article
        return (
            self._before_verb() if is_verb and (token.value, self.before.kind) != ("event", Kind.WAY) else ""
        )

    def _has_route(self) -> bool:
        return not self.segment.says(Kind.THING) and self.segment.says(Kind.PREPOSITION, "to")

    def _has_gone(self) -> bool:
        """ "Scout Hall", "Scout in at Road"; but "Scout in Hall" says only where he is."""
        kinds = [token.kind for token in self.segment.tokens]
        placed = (kinds[:1] == [Kind.PIECE] or self.segment.joined_by("then")) and kinds[-1] is Kind.PLACE
        return (
            placed
            and set(kinds[1:]) <= {Kind.PLACE, Kind.PREPOSITION}
            and kinds.count(Kind.PREPOSITION) in (0, 2)
        )

    def _acts_next(self) -> bool:
        kinds = [each.kind for each in self.ahead[:2]]
        goes = kinds == [Kind.PREPOSITION, Kind.PLACE] and self.ahead[0].word == "to"
        is_done = self.before.kind in (Kind.PLACE, Kind.THING, *MENTIONS)
        return is_done and (
            any(map(_is_present, self.ahead[:1])) or (goes and self.before.kind is Kind.PLACE)
        )

    def _does(self, *acts: str) -> bool:
        return self.verb is not None and self.verb.value in acts

    def _before_turn(self) -> str:
        """ "… cut the wire turn two Scout goes"."""
        runs_on = self.following.kind in MENTIONS and self.before.kind is not Kind.PREPOSITION
        if runs_on and not self.segment.opens_with_fillers:
            return "."
        return "," * bool(self.said and len(self.token.word) < 4)

    def _before_hedge(self) -> str:
        segment, token, before, verb = self.segment, self.token, self.before, self.verb
        if token.value == "aside" and not token.article:
            # "… rolls 5 fr1 wounded brb coffee"
            rolled = verb and segment.of(Kind.NUMBER) and before.kind in (Kind.RESULT, Kind.UNKNOWN)
            return "." * bool(rolled or before.kind is Kind.PLACE)
        finite = bool(verb and (verb.form in _FINITE or verb.word.startswith(("put", "set", "cut"))))
        went = segment.of(Kind.PLACE)[:1] == [before] != [self.first]
        if token.value == "not" and (self.said or finite) and (verb or went):
            return "," * bool(verb or self.following.kind is not Kind.ACT)
        return "," * bool(
            token.value in ("would", "if")
            and (finite or (went and self.first.value == "to"))
            and (self.said or self._does("exit", "save"))
            and not segment.of(Kind.HEDGE)
        )

    def _moves_on(self) -> bool:
        """A move after a deed that is complete: "mauser dead > Ramp", "uses plans back to Hall"."""
        before, route = self.before, [each.kind for each in self.ahead[:2]]
        if self.token.value == "arrow" and route[:1] == [Kind.PLACE]:
            spent = self._does("take", "plant", "knife", "heal", "loot") and before.kind in SUBSTANCE
            spent = spent or (before is self.verb and before.form == "past" and self._does(*_DONE_IN_PLACE))
            spent = spent or (self._does("use") and before.kind is Kind.PIECE and before is not self.first)
            # But "throws smoke Road -> Yard" gives its flight.
            flies = self._does("throw") and not self.segment.says(Kind.PREPOSITION)
            thrown = before.kind is Kind.PLACE and any(
                thing.form or (thing.value == "smoke" and not flies) for thing in self.segment.of(Kind.THING)
            )
            struck = before.kind in MENTIONS and (self.segment.says(Kind.RESULT) or self._does("heal"))
            return spent or thrown or struck or before.value == "dead"
        used = self._does(*_DONE_IN_PLACE) and before is not self.verb
        return used and self.token.means(Kind.MARK, "back") and route == [Kind.PREPOSITION, Kind.PLACE]

    def _is_next_man(self) -> bool:
        before, following = self.before, self.following
        goes_on = following.value in ("back", *TOWARDS) or _is_present(following)
        handled = self._does("prime", "take", "plant") and before.kind is Kind.THING
        return (
            ((before.form == "s" or following.word == ":") and before.value in ("exit", "save"))
            or (before.word == "with" and following.form == "ing")
            or before.word == following.word == "out"
            # "event east Scout pistol on Hall"
            or (self._does("event") and before.kind is Kind.WAY)
            # "moves in Scout back to"
            or (before.word == "in" and self._does("move") and goes_on)
            or (
                before.kind is following.kind is Kind.PLACE
                and not self.verb
                and self.first.kind in (Kind.PIECE, Kind.PLACE)
            )
            # "primes gren. fr2 E4"
            or (handled and (following.kind is Kind.PLACE or following.value in TOWARDS))
        )

    def _before_subject(self) -> str:
        segment, token, verb = self.segment, self.token, self.verb
        before, following = self.before, self.following
        # "the TNT it leaves"
        if token.word == "it" and before.kind is Kind.THING and following.form in _FINITE:
            return "that"
        # "gets a 1 it goes to D8"
        if token.word == "it" and before.kind is Kind.NUMBER and following.form in _FINITE:
            return ","
        named = token.kind is Kind.PIECE
        # "fr1 wounded de2 goes", "on the other side fr1 left"
        told = self.said or (segment.of(Kind.RESULT) and segment.of(*MENTIONS) and not token.possessive)
        # "Scout takes the photo Medic primes"
        told = told or (
            named and segment.leads_with(Kind.PIECE) and _is_present(verb) and _is_present(following)
        )
        # "left the board Doc moved"
        told = told or (named and self._does("exit") and before is not verb and following.form in _FINITE)
        set_apart = self.first.kind is Kind.PREPOSITION and before.kind in (Kind.UNKNOWN, Kind.ACT)
        set_apart = set_apart and named and not (verb and not verb.article)
        # "With everything lit up de1 shot"
        set_apart = set_apart or (named and before is verb and segment.tokens[0].word == "with")
        if not (told or set_apart) or before.kind is Kind.PREPOSITION:
            return ""
        acts = (
            following.kind is Kind.ACT and not following.article and token.value not in ("him", "it", "them")
        )
        # "to E7 de1 does a burst"
        acts = acts or (named and following.kind is Kind.ACT and self.ahead[0].word in ("does", "did"))
        # "fought de1 hand to hand"
        acts = acts and not (
            before is verb and not following.form and following.value in (before.value, "fight")
        )
        # "killed the guard Scout was going to"
        after_name = named and before.kind in (Kind.ROLE, Kind.PIECE) and verb is not before
        hedges = following.kind is Kind.HEDGE and (after_name or token.word == "i")
        # "de1 dead fr1 > E6"
        is_state = before.kind is Kind.RESULT and not before.form and before.value != "hit"
        is_over = is_state or before.kind in (Kind.PLACE, Kind.NUMBER)
        goes = named and following.value in TOWARDS and is_over
        if not (acts or hedges or goes):
            return ""
        return (
            "that" if before.word == "that" or (before.kind is Kind.ROLE and following.form != "s") else ","
        )

    def _before_verb(self) -> str:
        segment, token, before, verb = self.segment, self.token, self.before, self.verb
        if not verb:
            values = {each.value for each in segment.tokens}
            went = segment.says(Kind.PLACE) and not values.isdisjoint(TOWARDS)
            only_dice = segment.joined_by("and") and all(t.kind is Kind.NUMBER for t in segment.tokens)
            rolled = before.kind is Kind.RESULT or segment.says(Kind.MARK, "roll") or only_dice
            if rolled and token.form in _FINITE and segment.of(Kind.NUMBER):
                return ","
            # "mortars the Field drops smoke"
            if (
                token.form in _FINITE
                and before.kind is Kind.PLACE
                and any(t.form == "s" for t in segment.of(Kind.THING))
            ):
                return ","
            if before.word == "to" and went and "chosen" not in values:
                return "purpose"
            return "," * bool(went and segment.of(*MENTIONS) and before.kind is not Kind.PREPOSITION)
        # "follows him off the board", "attacks hand to hand", "takes a rifle shot"
        if (
            (verb.value == "follow" and token.word.startswith("off"))
            # "sent Scout scurrying"
            or (verb.lemma == "send" and token.form == "ing")
            or (verb.value == "attack" and not token.form)
            # "fired a single shot"
            or (token.word == "shot" and before.kind is Kind.FILL and before.article)
            or ((verb.value == "take" or before.kind is Kind.THING) and token.word in ("shot", "shots"))
        ):
            return ""
        if before.word == "to":
            return "" if verb.value in ("use", token.value) else "purpose"
        # But "puts the uniform on goes to the Hall".
        if (
            before.kind is Kind.PREPOSITION
            and before.value != "arrow"
            and not (self.said and _is_present(token))
        ):
            return ""
        # "pulls pin throws"
        is_done = self.said or (
            verb.value in ("prime", "reload") and _is_present(verb) and _is_present(token)
        )
        return "," * bool(is_done and not (token.value == verb.value and not token.form))
