"""Which segments tell what happened, and which are plans, wishes, denials, questions or asides."""

from itertools import groupby, pairwise

from adjudicator.analysis.notes.english import QUESTION_WORDS
from adjudicator.analysis.notes.segments import NEAR, Segment
from adjudicator.analysis.notes.slips import APOLOGIES
from adjudicator.engine.phrasing import MENTIONS, Kind

# It may have happened, so its readings are offered.
MAYBE = "maybe"
# The writer says that play is missing.
LOST = "lost"
# It happened, but the notes may have told it before.
RETOLD = "retold"
# Acts of the table, not of a piece.
IMPERSONAL = ("event", "reinforce", "finish", "win", "lose")
_LINKS = (Kind.FILL, Kind.BE, Kind.PREPOSITION)
_STRONGEST_FIRST = (LOST, "undo", "if", "would", "not", "aside", "earlier", MAYBE)


def mark_moods(segments: list[Segment], *, next_is_a_plan: bool) -> None:
    """ "Next turn" is a plan in notes that go on to give that turn its number."""
    for _, grouped in groupby(segments, lambda segment: segment.sentence):
        sentence = list(grouped)
        hedge: Segment | None = None
        for segment, after in pairwise([*sentence, Segment()]):
            is_plan = next_is_a_plan and segment.says(Kind.TURN, "next")
            segment.mood = "if" if is_plan else _own_mood(segment, dice_follow=_are_dice(after))
            if hedge and _reaches(hedge, segment):
                # After "we said …", a deed in its own words may well have been done.
                is_told = hedge.mood == "if" and _is_only_speech(hedge) and _is_a_whole_deed(segment)
                segment.mood = segment.mood if segment.mood == LOST else MAYBE if is_told else hedge.mood
            elif not segment.bracketed or (hedge and hedge.bracketed):
                hedge = segment if segment.mood and segment.of(Kind.HEDGE, Kind.TURN) else None
            elif segment.mood and not hedge:
                hedge = segment
        _mark_questions(sentence)
    _mark_second_thoughts(segments)
    # What stands in one bracket with a question, a plan or a denial is a thought, and no deed.
    for bracketed, grouped in groupby(segments, lambda segment: segment.bracketed):
        within = list(grouped)
        if bracketed and any(each.mood not in ("", RETOLD) or each.asked for each in within):
            for segment in within:
                segment.mood = segment.mood or (MAYBE if segment.of(Kind.PLACE, Kind.ACT) else "")


def _own_mood(segment: Segment, *, dice_follow: bool) -> str:
    tokens, verb = segment.tokens, segment.verb
    hedges = {token.value for token in segment.of(Kind.HEDGE)}
    rolled = bool(segment.of(Kind.NUMBER))
    # With dice, these tell what he did. A number after "needs to" is rather what he needs.
    forced = ("has to", "must", "needs to") if rolled else ("has to",) * dice_follow
    if all(token.word in forced for token in segment.of(Kind.HEDGE)):
        hedges = set()
    if any(token.word == "had to" for token in tokens):
        hedges.discard("would")
    for turn in segment.of(Kind.TURN):
        opens = turn is next(each for each in tokens if each.kind not in (Kind.FILL, Kind.PREPOSITION))
        if turn.value == "next" and not (opens and segment.opens_turn):
            hedges.add("earlier" if turn.form == "last" else "would")
        elif turn.form == "last" and not turn.article and len(tokens) > 1 and not (verb and verb.form == "s"):
            hedges.add("earlier")
    if LOST in hedges and _is_about_details(segment):
        return "not"
    if mood := next((mood for mood in _STRONGEST_FIRST if mood in hedges), ""):
        return mood
    # But "a grenade, which he picked up" is what he did next.
    is_next = bool(verb and verb.value == "take") and segment.joined_by(",") and segment.leads_with(*MENTIONS)
    is_relative = bool(verb) and any(joint.word == "which" for joint in segment.joints)
    if segment.joined_by("that") or (is_relative and not is_next):
        return "earlier"
    if segment.joined_by("purpose"):
        return "" if rolled else MAYBE
    if verb and verb.value not in IMPERSONAL:
        before, after = tokens[: tokens.index(verb)], tokens[tokens.index(verb) + 1 :]
        strange = [token for token in before if token.kind is Kind.UNKNOWN]
        governed = (
            bool(before) and before[-1].word == "to" and not any(t.value in ("chosen", "try") for t in before)
        )
        if verb.form in ("", "ing") and any(
            token.word in ("is", "was", "were") for token in after[verb.value != "exit" :]
        ):
            return "earlier"
        if verb.article not in ("", "a", "an") and not any(
            token.kind in (*MENTIONS, Kind.ACT) or token.word in ("makes", "made") for token in before
        ):
            return "" if segment.of(Kind.RESULT, Kind.NUMBER) and not segment.of(Kind.PLACE) else "earlier"
        if verb.form == "" and any(token.value == "have" for token in before):
            # "My opponent had Scout shoot", but not "has a grenade to throw"
            if any(one.value == "have" and other.kind is Kind.PIECE for one, other in pairwise(before)):
                return ""
            if any(token.kind is Kind.THING for token in before):
                return "not"
        if strange and (
            governed or ((verb.form in ("", "ing") or verb.article) and not rolled) or len(strange) > 3
        ):
            return MAYBE
        if any(token.word == "had" for token in before[-2:]):
            return RETOLD
    return RETOLD if segment.joined_by("after", "because") else ""


def _are_dice(segment: Segment) -> bool:
    return segment.joined_by(":") and all(token.kind is Kind.NUMBER for token in segment.tokens)


def _is_only_speech(hedge: Segment) -> bool:
    return {token.lemma for token in hedge.of(Kind.HEDGE) if token.value == "if"} == {"say"}


def _is_a_whole_deed(segment: Segment) -> bool:
    return segment.leads_with(Kind.PIECE) and bool(segment.verb and segment.verb.form in ("s", "past"))


def _is_about_details(segment: Segment) -> bool:
    """What a record from memory may lack anyway: dice, routes, and what the enemy did."""
    if len(segment.telling) == 1:
        return segment.bracketed or segment.joined_by(",", "-", "but")
    return any(
        token.word in ("why", "how", "who", "way", "route", "direction", "exact", "exactly", "order", "card")
        or token.value in ("roll", "ammo", "event", "reinforce", "shoot", "check")
        or (token.kind is Kind.ROLE and token.value != "all")
        for token in segment.tokens
    )


def _reaches(hedge: Segment, segment: Segment) -> bool:
    """Whether a hedge earlier in the sentence covers this segment too."""
    if hedge.bracketed and not segment.bracketed:
        return False
    if hedge.says(Kind.PRONOUN, "who") and segment.joined_by(",") and not segment.joined_by("and"):
        return False
    if segment.joined_by("but", ";", "/") or segment.says(Kind.MARK, "instead"):
        return False
    if hedge.mood == "if":
        return not any(joint.word == "so" for joint in segment.joints)
    if hedge.mood in (LOST, "undo", RETOLD) or segment.joined_by("so", "because"):
        return False
    verb, first = segment.verb, next(iter(segment.telling), None)
    if hedge.mood == "would" and segment.joined_by(":") and not segment.of(Kind.NUMBER):
        return True
    own_subject = bool(first and first.kind in MENTIONS and len(segment.telling) > 1)
    if not hedge.verb and not hedge.of(*MENTIONS, Kind.PLACE):
        # "Maybe: …", "Should have: …". A bare "no" or "pizza" covers nothing.
        return hedge.mood in ("would", "earlier", MAYBE) and segment.joined_by(":")
    if (
        own_subject
        and hedge.mood == "earlier"
        and any(t.word.startswith("last ") for t in hedge.of(Kind.HEDGE))
    ):
        return segment.joined_by("and", ",") and not segment.says(Kind.NUMBER)
    if own_subject:
        return hedge.mood == "would" and segment.joined_by("and", "or") and not (verb and verb.form)
    if hedge.mood == "aside":
        return True
    if not verb:
        return hedge.mood != "not" or segment.joined_by("and", "or") or not segment.of(Kind.PLACE)
    if hedge.mood in (MAYBE, "earlier") or segment.joined_by("or"):
        return True
    perfect = any(
        token.word == "have" or token.word.endswith(("dve", "lda", "htve")) for token in hedge.tokens
    )
    if verb.form == "past":
        return perfect
    return verb.form != "s" and (hedge.mood == "would" or segment.joined_by("and"))


def _mark_questions(sentence: list[Segment]) -> None:
    for at, segment in enumerate(sentence):
        if _is_inverted(segment):
            for each in sentence[at:]:
                if each.bracketed or not segment.bracketed:
                    each.mood = "if"
        elif segment.asked and not segment.mood and (segment.verb or not segment.of(Kind.NUMBER)):
            segment.mood = MAYBE
            opening = next((n for n in range(at + 1) if sentence[n].tokens[0].word in QUESTION_WORDS), None)
            for each in sentence[opening : at + 1] if opening is not None else ():
                each.mood = "if"
            if at and len(segment.tokens) == 1 and segment.joined_by("and"):
                sentence[at - 1].mood = sentence[at - 1].mood or MAYBE


def _is_inverted(segment: Segment) -> bool:
    """ "did Scout move", with or without its question mark."""
    first, second, *_ = [*segment.tokens, segment.tokens[0]]
    if first.word in ("why", "how", "what"):
        return bool(segment.verb)
    # "Had Scout gone", "had he rolled a 6"
    if first.word == "had" and second.kind in MENTIONS:
        return any(
            t.form == "past" or t.word == "gone" for t in segment.tokens[2:4]
        ) and not segment.joined_by("and")
    asks = first.word in QUESTION_WORDS and first.word != "who" and first.kind is not Kind.RESULT
    # "Only then did Scout fire"
    asks = asks and (segment.asked or not segment.joined_by("then", "so"))
    return asks and second.kind in MENTIONS and bool(segment.verb or segment.asked)


def _names_another(segment: Segment, deed: Segment, later: list[Segment]) -> bool:
    """ "sorry that was fr2", "no, at fr2", "not fr1": the deed before was told wrongly."""
    words = [token.word for token in segment.tokens]
    if len(words) == 2 and words[0] == "not":
        return segment.tokens[1].value in [token.value for token in deed.of(Kind.PIECE, Kind.PLACE)[1:]]
    # The right word may follow a comma.
    told = later[0] if len(words) == 1 and later else segment
    meant = [t.kind for t in told.tokens[told is segment :] if t.kind not in _LINKS and t.word != "it"][:1]
    if words == ["no"] and segment.joined_by("or"):
        return True
    if told.verb or not meant:
        return False
    if words[0] == "no":
        is_plain = segment.bracketed or words[1:3] == ["it", "was"]
        return meant[0] in (Kind.PIECE, Kind.PLACE) and is_plain
    return words[0] in APOLOGIES and meant[0] in (Kind.PIECE, Kind.PLACE, Kind.NUMBER, Kind.RESULT)


def _has_a_weapon(segment: Segment) -> bool:
    return segment.leads_with(Kind.THING) or (segment.leads_with(Kind.PIECE) and segment.says(Kind.THING))


def _undoes_itself(segment: Segment) -> bool:
    """ "de1 shoots fr1 no wait"."""
    return segment.tokens[-1].means(Kind.HEDGE, "undo") and bool(segment.verb and segment.of(Kind.PIECE))


def _mark_second_thoughts(segments: list[Segment]) -> None:
    """What is taken back, tried in vain or given with an "or" did not surely happen."""
    for at, segment in enumerate(segments):
        before = segments[max(0, at - NEAR) : at]
        earlier = [each for each in before if each.verb or each.of(Kind.PLACE) or _has_a_weapon(each)]
        later = segments[at + 1 : at + 3]
        if any(token.value == "try" for token in segment.of(Kind.MARK)) and not segment.mood:
            done = any(each.of(Kind.NUMBER, Kind.RESULT) for each in (segment, *later))
            segment.mood = "" if done else MAYBE
        if (
            at
            and segment.joined_by("purpose")
            and (
                segments[at - 1].says(Kind.BE)
                or (not segments[at - 1].verb and segments[at - 1].says(Kind.UNKNOWN))
            )
        ):
            segment.mood = "would"
        if earlier and (segment.mood == "undo" or [token.word for token in segment.tokens] == ["no"]):
            # "Scout to the Hall, shoot the Yard? Tempting, but no."
            sentence = [each for each in before if each.sentence == earlier[-1].sentence]
            # "Any guards? No." asks about no deed.
            is_mooted = sentence[-1].asked and bool(
                sentence[-1].verb or not sentence[-1].of(Kind.ROLE, Kind.THING, Kind.RESULT)
            )
            for each in sentence if is_mooted else ():
                each.mood = "undo" if each in earlier else each.mood
        if not earlier or earlier[-1].mood not in ("", RETOLD) or _undoes_itself(segment):
            continue
        last, alone = earlier[-1], not segment.verb and not segment.of(Kind.PLACE, Kind.NUMBER, *MENTIONS)
        words = [token.word for token in segment.tokens]
        if segment.mood == "undo" or (
            words in (["no"], ["sorry"], ["i mean"]) and later and later[0].of(Kind.PLACE)
        ):
            last.mood = segment.mood = "undo"
            # "to F4 for a nicer shot, then put him back": our own cut does not end the deed.
            if (
                earlier[1:]
                and any(not joint.word for joint in last.joints)
                and not last.of(*MENTIONS, Kind.PLACE)
            ):
                earlier[-2].mood = "undo"
        elif _names_another(segment, last, later):
            last.mood = MAYBE
        elif segment.joined_by("or") and (segment.verb or segment.of(Kind.PLACE, Kind.PIECE)):
            if not any(token.word.startswith("should") for token in segment.tokens):
                last.mood = segment.mood = MAYBE
        elif alone and last is before[-1] and segment.sentence == last.sentence:
            # "…, which I thought was unsporting" doubts nothing.
            doubts = segment.says(Kind.HEDGE, MAYBE) or words[-1] in ("hopefully", "ideally", "in theory")
            if doubts and not (last.of(Kind.NUMBER) or segment.joined_by("so")):
                last.mood = MAYBE
            elif segment.bracketed and (segment.of(Kind.TURN) or words[0] in ("plan", "planned", "idea")):
                last.mood = segment.mood or ("would" if segment.tokens[0].value == "next" else "")
