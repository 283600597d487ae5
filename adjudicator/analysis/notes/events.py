"""The words that tell of a turn's event, which has no subject and often no verb."""

from adjudicator.analysis.notes.moods import MAYBE
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import COMPASS, MENTIONS, Clause, Kind


def is_bare(segment: Segment, later: list[Segment]) -> bool:
    """Just after a turn's number: 'Round 2 - N.', 'T3 "Fog"'."""
    alone = not later or later[0].joined_by(".", ")")
    way = segment.bracketed and [token.kind for token in segment.tokens] == [Kind.WAY]
    titled = segment.says(Kind.QUOTE) and not segment.of(Kind.ACT, *MENTIONS)
    return not segment.mood and (titled or (alone and (way or _is_compass_letter(segment))))


def tells_the_way(phrase: Phrase) -> bool:
    """Before anybody acts, a direction is the event's: "Fog, north", "the patrols go west"."""
    segment = phrase.segment
    if not segment.says(Kind.WAY) or phrase.mood in ("would", "if", "not", "undo"):
        return False
    tells_more = any(
        each.of(Kind.PIECE, Kind.PLACE, Kind.THING, Kind.NUMBER) or each.says(Kind.ACT, "event")
        for each in (*phrase.before, segment)
    )
    doubts = segment.asked or any(each.says(Kind.HEDGE, MAYBE) for each in (segment, *phrase.after[:1]))
    # Not "guards to the east", or "things went south".
    others = [token for token in segment.telling if token.kind not in (Kind.WAY, Kind.QUOTE)]
    is_plain = not others or (others[0].lemma == "patrol" and all(t.kind is Kind.ACT for t in others[1:]))
    return is_plain and not (tells_more or doubts)


def tells_more(clause: Clause, segment: Segment) -> bool:
    """ "Event: Fog, patrols go north"."""
    apart = segment.joined_by(".") and all(token.word != "direction" for token in segment.tokens)
    if clause.act != "event" or clause.says(Kind.WAY) or clause.says(Kind.NUMBER) or apart:
        return False
    told = segment.of(Kind.WAY, Kind.QUOTE, Kind.UNKNOWN) and not segment.of(Kind.PIECE, Kind.PLACE)
    return (
        bool(told)
        or any(token.word == "direction" for token in segment.tokens)
        or _is_compass_letter(segment)
    )


def tells_what_it_brings(clause: Clause, segment: Segment) -> bool:
    """ "event 9, gas on F6"."""
    kinds = {t.kind for t in segment.telling if t.value not in ("enter", "lands")} - {Kind.PREPOSITION}
    is_new = all(token.word != "still" for token in segment.tokens)
    is_rolled = clause.act == "event" and clause.says(Kind.NUMBER) and not clause.places()
    return is_rolled and is_new and segment.leads_with(Kind.THING) and kinds == {Kind.THING, Kind.PLACE}


def _is_compass_letter(segment: Segment) -> bool:
    return len(segment.tokens) == 1 and segment.tokens[0].word in COMPASS
