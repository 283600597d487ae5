"""On a grid, a man may go by the area where he stands: "G3 fires at fr1", "C4 > D4"."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from adjudicator.analysis.notes.moods import IMPERSONAL, MAYBE
from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import MENTIONS, NEWCOMER, TOWARDS, Dialect, Kind, Token

_MEN = ("man", "guy", "one", "chap", "fellow", "bloke", "lad", "soldier", "figure")


class Standing:
    """Makes such an area a role, so that who is there is asked only when his deed is drafted."""

    def __init__(self, dialect: Dialect[Any]) -> None:
        self.dialect = dialect
        # The latest subject, while that is a man by his name or a thing.
        self._lead: Token | None = None

    def name(self, segments: list[Segment], position: Any, text: str, *, headed: bool) -> None:
        if self._lead and self._lead.kind is Kind.THING:
            self._lead = None
        for at, segment in enumerate(segments):
            seat = _seat(segment)
            if seat and self.dialect.place(position, seat[-1].word):
                before, after = (
                    next((each for each in side if each.sentence == segment.sentence), None)
                    for side in (segments[max(at - 1, 0) : at], segments[at + 1 : at + 2])
                )
                men, rest = self.dialect.bearers(position, _role(seat[-1])), segment.telling[len(seat) :]
                is_apart = men and (segment.joined_by(";") or _are_several(segments[max(at - 2, 0) : at]))
                if before and not is_apart and _leads_to_it(before, manned=bool(men)):
                    continue
                if not men and _is_newcomer(seat[-1], rest, text):
                    _put(segment, seat, replace(_role(seat[-1]), value=seat[-1].word, form=NEWCOMER))
                elif men and not (rest or headed) and _is_labelled(after):
                    _put(segment, seat, _role(seat[-1]))
                elif _is_deed(rest, manned=bool(men)) and (men or not (headed or seat[1:])):
                    self._as_doer(segment, seat, men)
                elif _is_way(rest) and not headed and (men or not seat[1:]):
                    self._as_mover(segment, seat, men, after)
            if segment.leads_with(Kind.PIECE) or (
                segment.leads_with(Kind.THING) and segment.says(Kind.PLACE)
            ):
                self._lead = None if _are_several(segments[max(at - 1, 0) : at + 1]) else segment.telling[0]

    def _as_doer(self, segment: Segment, seat: list[Token], men: Collection[str]) -> None:
        first, *others = segment.telling[len(seat) :]
        _put(segment, seat, _role(seat[-1]))
        # "G7 vs A7" takes him nowhere.
        if first.kind is Kind.PREPOSITION and others[0].kind is Kind.PLACE:
            _put(segment, others[:1], replace(others[0], kind=Kind.ROLE))
        if first.kind is Kind.ACT and men:
            self._lead = None

    def _as_mover(
        self, segment: Segment, seat: list[Token], men: Collection[str], after: Segment | None
    ) -> None:
        """After a man by his name, the areas may as well be the rest of his route."""
        # "G3 > D3, 5" may be a shot, and "G3 to G7 held" a stretch of the trench.
        is_route = all(
            token.kind is Kind.PLACE or token.value in (*TOWARDS, "via")
            for token in segment.telling[len(seat) :]
        )
        if after and (after.leads_with_dice or not any(joint.word for joint in after.joints)):
            is_route = is_route and after.leads_with(Kind.PLACE, *MENTIONS)
        lead = self._lead
        if not lead or seat[1:]:
            _put(segment, seat, _role(seat[-1]))
        elif lead.kind is Kind.PIECE and men and lead.value not in men and not segment.says(Kind.BE):
            either = Token(Kind.PIECE, lead.value, others=tuple(men), unsure=True)
            segment.tokens.insert(0, replace(either, start=seat[0].start, end=seat[0].start))
        else:
            return
        if not is_route:
            segment.mood = segment.mood or MAYBE


def _role(area: Token) -> Token:
    return replace(area, kind=Kind.ROLE, preposition="", article="")


def _put(segment: Segment, words: list[Token], man: Token) -> None:
    segment.tokens = [man if t is words[-1] else t for t in segment.tokens if t not in words[:-1]]


def _seat(segment: Segment) -> list[Token]:
    """The words up to an area that stands where a subject does: "G3", "the man in G3", "the German on G3"."""
    telling, area = segment.telling, next(iter(segment.of(Kind.PLACE)), None)
    if not area or area.preposition not in ("", "at"):
        return []
    seat, ahead = (side[: side.index(area) + 1] for side in (telling, segment.tokens))
    if len(seat) == 1:
        return seat
    noun = next(reversed(ahead[:-2]), None)
    is_man = noun and (noun.word in _MEN or (noun.kind is Kind.ROLE and not noun.form))
    is_plain = all(token.kind not in (Kind.PIECE, Kind.THING, Kind.ACT) for token in seat)
    return seat if is_man and is_plain and not segment.says(Kind.BE) else []


def _are_several(pair: list[Segment]) -> bool:
    """ "fr1 and fr2 advance": any routes that follow are one for each."""
    if [[token.kind for token in each.telling] for each in pair] != [[Kind.PIECE], [Kind.PIECE, Kind.ACT]]:
        return False
    return pair[1].joined_by("and")


def _leads_to_it(before: Segment, *, manned: bool) -> bool:
    """After "fr1:" or "fr1 D3," an area is on his way, and after "fires," it is his aim."""
    if before.says(Kind.NUMBER) or not before.telling or (manned and before.says(Kind.RESULT)):
        return False
    if manned and all(token.kind is Kind.UNKNOWN for token in before.tokens) and not before.tokens[1:]:
        # "Ger: G3 fires"
        return False
    if before.leads_with(Kind.ROLE) and before.telling[0].form != NEWCOMER:
        return False
    is_whole = before.says(Kind.PLACE) and (before.verb or before.says(Kind.PREPOSITION, *TOWARDS))
    return not (manned and is_whole and before.leads_with(*MENTIONS))


def _is_deed(rest: list[Token], *, manned: bool) -> bool:
    """Or a harm that he suffers. "G3 shot, 5" and "G3 throw 7" give the target first."""
    kinds = [token.kind for token in rest]
    if kinds[:1] == [Kind.RESULT]:
        return rest[0].value in ("wounded", "out", "dead", "hit")
    if kinds[:2] == [Kind.PREPOSITION, Kind.PIECE]:
        return manned and rest[0].value in ("at", "vs", "arrow")
    if kinds[:2] == [Kind.PREPOSITION, Kind.PLACE]:
        return manned and rest[0].value in ("at", "vs")
    if kinds[:1] == [Kind.THING]:
        return manned and Kind.PLACE in kinds and kinds[1] is not Kind.RESULT and rest[0].value != "gas"
    if kinds[:1] != [Kind.ACT] or rest[0].value in (*IMPERSONAL, "drift"):
        return False
    has_aim = any(token.kind in (Kind.PLACE, *MENTIONS) and token.preposition != "by" for token in rest)
    if rest[0].form == "past":
        return has_aim or (manned and rest[0].word not in ("shot", "pinned", "attacked", "bombed"))
    return rest[0].form == "s" or (manned and not rest[0].form and (has_aim or rest[0].value == "prime"))


def _is_labelled(deed: Segment | None) -> bool:
    """What follows "G3:" or a table's "G3 |"."""
    if not deed or not deed.joined_by(":", "-") or deed.mood:
        return False
    return deed.leads_with(Kind.ACT, Kind.THING) or [t.value in TOWARDS for t in deed.telling[:1]] == [True]


def _is_way(rest: list[Token]) -> bool:
    return [token.kind for token in rest[:2] if token.value not in TOWARDS][:1] == [Kind.PLACE]


def _is_newcomer(area: Token, rest: list[Token], text: str) -> bool:
    """ "f5 arrives at A6": the writer gives an area its capital."""
    places = [token for token in rest if token.kind is Kind.PLACE]
    arrives = bool(places) and rest[0].value in ("enter", "reinforce", "at")
    return arrives and text[area.start].islower() and text[places[0].start].isupper()
