"""Ways to speak of a deed or a place without telling that anything happened. Dice would show that it did."""

from itertools import pairwise

from adjudicator.analysis.notes.moods import IMPERSONAL
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import MENTIONS, Clause, Kind, Reading, Token


def is_talk(phrase: Phrase, clause: Clause, reading: Reading) -> bool:
    if clause.says(Kind.NUMBER):
        return False
    segment, tokens = phrase.segment, phrase.segment.tokens
    at, verb = next(((at, t) for at, t in enumerate(tokens) if t.kind in (Kind.ACT, Kind.RESULT)), (0, None))
    return (
        # "needs a 4 to hit", "The mortar takes two actions"
        segment.says(Kind.MARK, "need")
        or (phrase.led_by_thing and clause.act == "take" and segment.says(Kind.MARK, "count"))
        or _has_another_subject(clause, tokens[:at])
        or _is_gerund(phrase, clause, verb)
        # "Boom" may be his charge, or only what is to come.
        or (clause.act == "explode" and " detonate " in reading[0] and not clause.head)
        or (reading[-1].endswith(" exit") and _goes_on(phrase, clause))
        or (" move " in reading[0] and _tells_where_things_are(phrase, clause))
        or (reading[0].startswith("set ") and (any(map(_is_figurative, tokens)) or _may_leave(phrase, verb)))
        # A last word after talk, such as "Over and out."
        or (reading[0].startswith("set ") and segment.joined_by(".") and not tokens[1:])
        or (any("roll ?" in line for line in reading) and not _is_plain(phrase, clause, verb, tokens[:at]))
    )


def _has_another_subject(clause: Clause, ahead: list[Token]) -> bool:
    """ "In the video Scout runs", "The trench runs", "Gunner's mortar reaches"."""
    if not ahead or clause.act in IMPERSONAL:
        return False
    return (
        any(token.kind is Kind.UNKNOWN and token.article for token in ahead)
        or (ahead[-1].kind is Kind.FILL and ahead[-1].article == "the")
        or (ahead[0].possessive and (clause.act == "move" or not clause.says(Kind.RESULT)))
    )


def _goes_on(phrase: Phrase, clause: Clause) -> bool:
    """ "exits from the Shed and goes to the Ditch", "is off, C7, C6": he only leaves his place."""
    after = next(iter(phrase.after), Segment())
    is_route = after.joined_by(",") and after.of(Kind.PLACE) == after.tokens and not clause.places()
    is_onward = after.joined_by("and", "then") and not (after.mood or after.of(*MENTIONS))
    return after.says(Kind.PLACE) and (is_route or is_onward)


def _is_gerund(phrase: Phrase, clause: Clause, verb: Token | None) -> bool:
    """ "Shooting the barrel releases the gas"."""
    segment = phrase.segment
    leans = any(each.verb for each in phrase.before) or phrase.after or segment.joined_by("after")
    if not verb or verb.form != "ing" or leans or segment.says(Kind.BE):
        return False
    return phrase.strange or not clause.places()


def _tells_where_things_are(phrase: Phrase, clause: Clause) -> bool:
    """ "Hall next to Shed", "The Field and the Dock were…", and the end of "Scout panzerf. at Hall"."""
    segment = phrase.segment
    if clause.act or segment.names(clause.subjects):
        return False
    if segment.joined_by(".") and segment.tokens[0].value == "at":
        return True
    # "covers D5 and E5"
    watches = any(
        each.says(Kind.ACT, "look", "wait") and each.says(Kind.PLACE) for each in phrase.before[-1:]
    )
    if watches and segment.joined_by("and") and segment.leads_with(Kind.PLACE):
        return True
    # "Dock this time, 1 1 3", "Lab with p-thing"
    rolled = any(each.leads_with(Kind.NUMBER) and each.of(Kind.NUMBER)[1:] for each in phrase.after[:1])
    if rolled or any(
        one.value == "with" and other.kind is Kind.UNKNOWN for one, other in pairwise(segment.tokens)
    ):
        return True
    if phrase.headed or any(each.verb for each in phrase.before):
        return False
    near = [
        each for each in (*phrase.before, segment, *phrase.after[:1]) if not (each.verb or each.bracketed)
    ]
    tokens = [token for each in near for token in each.tokens]
    return any(t.kind is Kind.BE or t.value in ("near", "nobody") or t.possessive for t in tokens)


def _may_leave(phrase: Phrase, verb: Token | None) -> bool:
    """ "I took fr3 off the board" may be his way out."""
    is_taken_off = verb is not None and verb.kind is Kind.RESULT and verb.lemma == "take"
    return is_taken_off and phrase.segment.says(Kind.PIECE)


def _is_figurative(token: Token) -> bool:
    """ "is a dead man", "is as good as dead", "is dead last"."""
    return (token.article == "a" and token.value != "wounded") or token.word in ("as", "last")


def _is_plain(phrase: Phrase, clause: Clause, verb: Token | None, ahead: list[Token]) -> bool:
    """An attack without dice needs a verb, and no strange word: "has a clear shot" is none."""
    segment = phrase.segment
    is_noun = bool(verb and (verb.form == "ing" or (verb.article and verb.lemma != "burst")))
    is_noun = is_noun or any(token.article == "a" and token.kind not in MENTIONS for token in ahead)
    if is_noun or (phrase.strange and not (clause.act and clause.says(Kind.RESULT))):
        return False
    return (
        bool(clause.act)
        or not segment.says(Kind.BE)
        or (clause.says(Kind.RESULT) and segment.names(clause.subjects))
    )
