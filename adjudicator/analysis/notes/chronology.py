"""Notes that go back to an earlier turn, as when they follow each piece, put in the order of play."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from adjudicator.analysis.notes.passages import Passage, Skimmed
from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import Kind


def in_order_of_play(notes: Sequence[Skimmed]) -> list[Passage]:
    owners = list(_owners(notes))
    blocks = groupby(zip(owners, notes, strict=True), lambda pair: pair[0])
    runs = [[turn for _, each in block for turn in _numbers(each)] for owner, block in blocks if owner]
    runs = list(filter(None, runs))
    if not any(later[0] < run[-1] for run, later in pairwise(runs)):
        return _with_addenda_moved(notes)
    dated: list[tuple[int, Passage]] = []
    turn, final = 0, max(map(max, runs))
    for before, owner, each in zip(["", *owners], owners, notes, strict=False):
        # What has no date stays with the latest turn, so the talk after the game comes last.
        turn = turn if owner == before else 0 if owner or not dated else final
        if each.passage.number and owner and not _numbers(each):
            each = each._replace(passage=each.passage.as_turn())
        for mark, part in _parts(each):
            turn = int(mark) if mark.isdecimal() else {"next": turn + 1, "last": final}.get(mark, turn)
            if owner and turn and part.text:
                written = part.written if owner in part.written else f"{owner}: {part.written}"
                part = part._replace(written=written, text=f"{owner}: {part.text}")
            dated.append((turn, part._replace(turn=str(turn or ""))))
    return [part for _, part in sorted(dated, key=lambda pair: pair[0])]


def _with_addenda_moved(notes: Sequence[Skimmed]) -> list[Passage]:
    """ "Forgot: in round 2 Moth also saved" goes to the end of round 2."""
    placed: list[tuple[int, Passage]] = []
    turn = 0
    for each in notes:
        numbers, passage = _numbers(each), each.passage
        sentences = {segment.sentence for segment in each.segments}
        told = any(segment.says(Kind.PIECE) and not segment.mood for segment in each.segments)
        if len(numbers) == 1 and numbers[0] < turn and not passage.turn and told and len(sentences) == 1:
            added = passage._replace(is_addendum=True, opens_paragraph=False)
            placed.insert(_end_of(numbers[0], placed), (numbers[0], added))
        else:
            turn = max([turn, *numbers])
            placed.append((turn, passage))
    return [passage for _, passage in placed]


def _end_of(turn: int, placed: Sequence[tuple[int, Passage]]) -> int:
    """Where turns after it have no number, the first break may begin one."""
    start = next(at for at, (opened, _) in enumerate(placed) if opened >= turn)
    end = next(at for at, (opened, _) in enumerate(placed) if opened > turn)
    breaks = (at for at in range(start + 2, end) if placed[at][1].is_rule or placed[at][1].opens_paragraph)
    return next(breaks, end) if placed[end][0] > turn + 1 else end


def _numbers(note: Skimmed) -> list[int]:
    turns = [note.passage.turn, *(each.turn for each in note.segments if each.dates)]
    return [int(turn) for turn in turns if turn.isdecimal()]


def _owners(notes: Sequence[Skimmed]) -> Iterator[str]:
    """Whose name heads each passage, or those before it in its paragraph."""
    owner, above = "", None
    for each in notes:
        head, rest = each.segments[:1], each.segments[1:2]
        names = [token for segment in head for token in segment.telling]
        labelled = [token.kind for token in names] in ([Kind.PIECE], [Kind.ROLE]) and all(
            segment.joined_by(":", "-") for segment in rest
        )
        if labelled and not each.passage.turn and not head[0].turn:
            owner = names[0].value if names[0].kind is Kind.PIECE else names[0].word
        elif each.passage.opens_paragraph and not (above and owner and len(above.segments) == 1):
            owner = ""
        above = each if labelled else None
        yield owner


def _parts(note: Skimmed) -> Iterator[tuple[str, Passage]]:
    """The passage, cut wherever it passes to another turn. Each part comes with that turn, or ""."""
    passage, segments, offset = note
    cuts = [(0, passage.turn)]
    dates = [token for segment in segments if _mark(segment) for token in segment.of(Kind.TURN)]
    for at, segment in enumerate(segments):
        if mark := _mark(segment):
            # In "came in and moved on turn 1" the turn is that of the whole sentence.
            run = [each for each in segments[:at] if each.sentence == segment.sentence]
            alone = not segment.opens_turn and not any(map(_mark, run))
            start = (run[0] if run and alone else segment).tokens[0].start
            cuts.append((offset + start, mark))
    if not dates:
        yield passage.turn, passage
        return
    # The turn's own words are blanked, since the part now opens it.
    undated = "".join(
        " " if any(token.start <= at - offset < token.end for token in dates) else letter
        for at, letter in enumerate(passage.text)
    )
    for (start, mark), (end, _) in pairwise([*cuts, (len(passage.text), "")]):
        if written := passage.text[start:end].strip(" ,;:-–"):
            yield mark, passage._replace(written=written, text=undated[start:end].strip(" ,;:-–"))


def _mark(segment: Segment) -> str:
    last = any(token.form in ("last", "final") for token in segment.of(Kind.TURN))
    return "last" if last else segment.turn * segment.dates
