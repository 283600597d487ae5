"""Where turns begin that the writer did not number: at a title, a ruled line or a paragraph.

Such a break counts only where the numbers around it leave room, and the writer's habit speaks for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from adjudicator.analysis.notes.passages import Passage, Skimmed
from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import Kind

_PARAGRAPH, _TITLE = 1, 2
_LONGEST_TITLE = 8


@dataclass
class _Stretch:
    """The notes from one numbered turn to the next. Places are indexes of passages."""

    first: int
    is_numbered: bool = False
    # The latest turn that it can reach; None at the end of the notes.
    last: int | None = None
    # "End of turn 4" shows that it does reach it.
    is_closed: bool = False
    # How often it says "next turn".
    nexts: int = 0
    deeds: list[int] = field(default_factory=list)
    breaks: dict[int, int] = field(default_factory=dict)

    @property
    def room(self) -> int | None:
        return None if self.last is None else max(0, self.last - self.first - self.nexts)

    def breaks_of(self, strength: int) -> list[int]:
        return [at for at, found in self.breaks.items() if found >= strength]


def with_turn_breaks(notes: Sequence[Skimmed]) -> list[Passage]:
    stretches, passages = _stretches(notes), [each.passage for each in notes]
    chosen = _chosen(stretches)
    if chosen == [[]] and not stretches[0].nexts and _has_a_paragraph_a_turn(notes, stretches[0]):
        chosen = [stretches[0].breaks_of(_PARAGRAPH)]
    lapses = any(chosen[:-1]) or len(stretches) == 1
    for stretch, breaks in zip(stretches, chosen, strict=True):
        for at in breaks:
            passages[at] = passages[at]._replace(turn="next", turn_is_guessed=not passages[at].is_rule)
        spare = lapses if stretch.room is None else stretch.room - len(breaks)
        if (
            spare
            and not stretch.is_numbered
            and stretch.deeds
            and (stretch.is_closed or _is_named(stretch, notes))
        ):
            start = stretch.deeds[0]
            passages[start] = passages[start]._replace(turn=str(stretch.first + spare))
        elif spare:
            for at in stretch.deeds:
                passages[at] = passages[at]._replace(may_run_on=True)
    for at in (at for at, each in enumerate(notes) if passages[at].turn and _is_title(each, notes)):
        passages[at] = passages[at]._replace(text="")
    return passages


def _is_named(stretch: _Stretch, notes: Sequence[Skimmed]) -> bool:
    """ "We join them at turn 7", and the next number is 8."""
    return any(
        each.turn == str(stretch.last) and each.mood not in ("would", "if")
        for note in notes[: stretch.deeds[0] + 1]
        for each in note.segments
    )


def _chosen(stretches: list[_Stretch]) -> list[list[int]]:
    *bounded, final = stretches
    # What he writes within a turn is no sign of a new one. Before the first number he may only be chatting.
    signs = [
        strength
        for strength in (_PARAGRAPH, _TITLE)
        if all(len(each.breaks_of(strength)) <= (each.room or 0) for each in bounded[1:])
    ]
    chosen = []
    for stretch in bounded:
        room = stretch.room or 0
        exact = [each for each in (_TITLE, _PARAGRAPH) if len(stretch.breaks_of(each)) == room]
        chosen.append(stretch.breaks_of((exact or signs)[0])[-room:] if room and (exact or signs) else [])
    shown = {_TITLE, *(each.breaks[at] for each, ats in zip(bounded, chosen, strict=True) for at in ats)}
    return [*chosen, next((final.breaks_of(each) for each in signs if each in shown), [])]


def _has_a_paragraph_a_turn(notes: Sequence[Skimmed], whole: _Stretch) -> bool:
    """For notes with no numbers. Most paragraphs must tell of several pieces, or open with the event."""
    bounds = [whole.deeds[0], *whole.breaks_of(_PARAGRAPH), len(notes)] if whole.deeds else []
    full = []
    for start, end in pairwise(bounds):
        segments = [segment for note in notes[start:end] for segment in note.segments]
        doers = {each.telling[0].value for each in segments if each.leads_with(Kind.PIECE) and not each.mood}
        full.append(len(doers) > 1 or any(each.says(Kind.ACT, "event") for each in segments[:1]))
    return len(full) > 1 and 2 * sum(full) >= len(full)


def _stretches(notes: Sequence[Skimmed]) -> list[_Stretch]:
    found = [_Stretch(1)]
    # The strongest break since the latest deed and its place, and whether this turn has had a deed.
    waiting, told = (0, 0), False
    for at, each in enumerate(notes):
        is_title = _is_title(each, notes)
        if (strength := _TITLE if is_title else each.passage.opens_paragraph) > waiting[0]:
            waiting = (strength, at)
        for sign, turn in () if is_title else _signs(each):
            stretch = found[-1]
            if sign == "deed":
                stretch.deeds.append(at)
                if told and waiting[0]:
                    stretch.breaks[waiting[1]] = waiting[0]
            elif turn == "next":
                stretch.nexts += 1
            elif int(turn) < stretch.first + (stretch.is_numbered and sign == "opens"):
                continue
            else:
                stretch.is_closed = sign == "closes"
                stretch.last = int(turn) - (not stretch.is_closed)
                found.append(_Stretch(stretch.last + 1, is_numbered=not stretch.is_closed))
            waiting, told = (0, 0), sign == "deed"
    return found


def _signs(note: Skimmed) -> Iterator[tuple[str, str]]:
    """A turn that "opens" or "closes", and each "deed". A sentence is dated as a whole."""
    if note.passage.turn:
        yield "opens", note.passage.turn
    for _, grouped in groupby(note.segments, lambda segment: segment.sentence):
        sentence = list(grouped)
        yield from (("opens", each.turn) for each in sentence if each.dates and not each.closes_turn)
        yield from [("deed", "")] * any(map(_is_deed, sentence))
        yield from (("closes", each.turn) for each in sentence if each.closes_turn and not each.bracketed)


def _is_deed(segment: Segment) -> bool:
    named = segment.says(Kind.PIECE) and bool(segment.of(Kind.ACT, Kind.NUMBER))
    named = named or (segment.says(Kind.ACT, "event") and segment.says(Kind.WAY))
    return not segment.mood and (named or segment.says(Kind.PLACE))


def _is_title(note: Skimmed, notes: Sequence[Skimmed]) -> bool:
    """A ruled line, or a few words that are set off and name no piece."""
    passage, written = note.passage, note.passage.written
    if passage.is_rule:
        return True
    tokens = [token for segment in note.segments for token in (*segment.joints, *segment.tokens)]
    if passage.turn or len(written.split()) > _LONGEST_TITLE:
        return False
    if any(token.kind in (Kind.PIECE, Kind.NUMBER, Kind.TURN) for token in tokens):
        return False
    shouts = written.isupper() and 2 * sum(each.passage.written.isupper() for each in notes) < len(notes)
    says_next = any(token.word in ("next", "next one") for token in tokens) and len(written.split()) < 4
    return passage.is_set_off or (shouts and passage.opens_paragraph) or says_next


def with_lone_numbers(notes: Sequence[Skimmed]) -> Iterator[Skimmed]:
    """A number on a line of its own is a turn, if it falls between the turns around it.

    With words after it, it must also head a paragraph.
    """
    turns = [[int(turn) for _, turn in _signs(each) if turn.isdecimal()] for each in notes]
    latest = 0
    for at, each in enumerate(notes):
        passage, number = each.passage, each.passage.number
        counts = any(segment.says(Kind.MARK, "count") for segment in each.segments[:1])
        heads = passage.opens_paragraph and latest and not counts
        if number and not turns[at] and (passage.is_only_number or heads):
            # With no turn after it, it may as well be a die, unless it is near or set apart.
            bound = latest + (5 if passage.opens_paragraph or not latest else 2)
            if latest < number < next((n for later in turns[at:] for n in later if n > latest), bound):
                each, turns[at] = each._replace(passage=passage.as_turn(), segments=[]), [number]
        latest = max([latest, *turns[at]])
        yield each
