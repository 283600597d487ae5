"""A newcomer's name, his description and his place are one segment, whatever stands between them."""

from dataclasses import replace
from itertools import takewhile

from adjudicator.analysis.notes.segments import NEAR, Segment
from adjudicator.analysis.notes.spot import EDGE
from adjudicator.engine.phrasing import NEWCOMER, Kind, Token

_DESCRIBING = (Kind.ROLE, Kind.THING, Kind.MARK, Kind.FILL, Kind.UNKNOWN)


def with_newcomers_whole(found: list[Segment]) -> list[Segment]:
    """ "A Frenchman, fr11, with a rifle, came on at A3", "fr11 A3 (French, rifle)"."""
    for at, name in enumerate(found):
        if not _names_a_newcomer(name, found[at + 1 : at + 2]):
            continue
        while found[at + 1 :] and (_describes(after := found[at + 1], name) or _places(after, name)):
            name.tokens += _known(found.pop(at + 1))
        word = name.tokens[0]
        if (
            word.kind is Kind.UNKNOWN
            and word.value.istitle()
            and name.says(Kind.ROLE)
            and name.says(Kind.PLACE)
        ):
            word.kind, word.form = Kind.ROLE, NEWCOMER
        if at and name.joined_by(",") and _is_description(before := found[at - 1]) and before.says(Kind.ROLE):
            name.tokens[:0], name.joints, before.tokens = _known(before), before.joints, []
    for at, segment in enumerate(found):
        # "fr11 at A3 and fr12 at A4, both French with rifles"
        both, *words = segment.tokens or [EDGE]
        if both.word in ("both", "all", "each") and words and all(map(_is_shared, words)):
            near = (each for each in found[max(0, at - NEAR) : at] if each.sentence == segment.sentence)
            for name in [each for each in near if any(token.form == NEWCOMER for token in each.tokens)]:
                name.tokens += [
                    replace(word, start=name.tokens[-1].end, end=name.tokens[-1].end) for word in words
                ]
    return [each for each in found if each.tokens]


def _known(segment: Segment) -> list[Token]:
    return [token for token in segment.tokens if token.kind is not Kind.UNKNOWN and token.value != "who"]


def _names_a_newcomer(segment: Segment, later: list[Segment]) -> bool:
    # "Recruit (French, rifle)"
    is_word = [token.kind for token in segment.tokens] == [Kind.UNKNOWN]
    if is_word and later and later[0].bracketed and later[0].of(Kind.ROLE, Kind.THING):
        return True
    # "new man: Recruit, French, rifle"
    if (
        is_word
        and later
        and segment.joined_by(":")
        and later[0].joined_by(",")
        and later[0].leads_with(Kind.ROLE)
    ):
        return segment.tokens[0].value.istitle() and _is_description(later[0])
    only_enters = all(act.value in ("enter", "launch") for act in segment.of(Kind.ACT))
    return [token.form for token in segment.tokens].count(NEWCOMER) == 1 and only_enters


def _describes(segment: Segment, name: Segment) -> bool:
    apart = segment.sentence != name.sentence or segment.joined_by(";", "then", "/")
    # "(both French)", "and an officer, fr6,"
    another = segment.says(Kind.PRONOUN) or (segment.joined_by("and") and segment.says(Kind.ROLE))
    return not (apart or another) and _is_description(segment)


def _is_description(segment: Segment) -> bool:
    strange = segment.of(Kind.UNKNOWN)
    is_known = not strange or (len(strange) == 1 and (segment.bracketed or segment.says(Kind.ROLE)))
    return is_known and all(map(_is_describing, segment.tokens))


def _is_describing(token: Token) -> bool:
    kit = token.value == "with" or token.lemma == "rifle grenade"
    # "poor Germans", "no officer"
    remarks = token.means(Kind.MARK, "nobody") or (token.kind is Kind.ROLE and token.form in ("s", NEWCOMER))
    return kit or (token.kind in _DESCRIBING and not remarks)


def _is_shared(token: Token) -> bool:
    return _is_describing(token) or (token.kind is Kind.ROLE and token.form == "s")


def _places(segment: Segment, name: Segment) -> bool:
    way = list(takewhile(lambda token: token.kind is not Kind.PLACE, segment.tokens))
    leads = all(
        token.kind in (Kind.PREPOSITION, Kind.FILL, Kind.BE)
        or token.value in ("enter", "who")
        or token.word == "placed"
        for token in way
    )
    is_open = segment.sentence == name.sentence and not name.says(Kind.PLACE)
    return is_open and leads and segment.says(Kind.PLACE)
