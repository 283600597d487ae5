"""Runs of words that stand for something simpler: "no hit", "Hall or Shed", "we took the guard off"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from adjudicator.analysis.notes.dice_words import as_dice
from adjudicator.analysis.notes.meanings import meant
from adjudicator.analysis.notes.slips import slip_length
from adjudicator.analysis.notes.spot import EDGE, NAMED, Spot, is_noun
from adjudicator.engine.phrasing import Kind, Token

_OPPOSITES = {
    "hit": "miss",
    "dead": "unharmed",
    "wounded": "unharmed",
    "failed": "passed",
    "passed": "failed",
}


def settled(tokens: list[Token]) -> Iterator[Token]:
    at = 0
    while at < len(tokens):
        ahead = tokens[at + 1 : at + 12]
        opens = at < 2 or tokens[at - 2].means(Kind.BREAK, ".", ";", ")")
        spot = Spot(tokens[at - 1] if at else EDGE, tokens[at], next(iter(ahead), EDGE), ahead, opens)
        found, taken = _rewritten(spot) or as_dice(spot) or ([meant(spot)], 0)
        yield from found
        at += 1 + taken


def _rewritten(spot: Spot) -> tuple[list[Token], int] | None:
    """What stands for this token, and for how many after it."""
    _, token, after, ahead, _ = spot
    if token.kind in (Kind.PLACE, *NAMED, Kind.NUMBER, Kind.THING, Kind.WAY) and (slip := slip_length(spot)):
        return [], slip
    if (token.means(Kind.HEDGE, "not") and token.word != "wont") or token.means(Kind.MARK, "nobody"):
        denied = next((each for each in ahead[:3] if not _is_link(each)), EDGE)
        if denied.kind is Kind.RESULT and denied.value in _OPPOSITES:
            return [replace(denied, value=_OPPOSITES[denied.value], start=token.start)], ahead.index(
                denied
            ) + 1
    if after.word == "or" and token.kind is Kind.NUMBER and any(t.kind is token.kind for t in ahead[1:2]):
        return [replace(token, value="?", end=ahead[1].end)], 2
    if after.word == "or" and token.kind in (Kind.PLACE, Kind.PIECE, Kind.WAY):
        other = next((each for each in ahead[1:3] if each.kind is not Kind.PREPOSITION), EDGE)
        if other.kind is token.kind:
            either = replace(token, others=(other.value,), end=other.end)
            return [either, Token(Kind.HEDGE, "maybe", "or", other.end, other.end)], ahead.index(other) + 1
    # "fr1 w. de2 fires": the stop ends a sentence, and "w" is no "with".
    if token.word == "w" and spot.between((Kind.PIECE,), (Kind.PIECE,)) and after.start - token.end == 2:
        return [replace(token, kind=Kind.RESULT, value="wounded"), replace(EDGE, value=".")], 0
    # "no guards hit", "no guard survives"
    if token.word == "no" and [t.kind for t in spot.rest if t.kind is not Kind.BE] == [
        Kind.ROLE,
        Kind.RESULT,
    ]:
        result = spot.rest[-1]
        missed = replace(result, value="miss", start=token.start)
        return [missed if result.value in ("hit", "dead") else replace(missed, kind=Kind.FILL)], len(
            spot.rest
        )
    # "no guards left"
    if token.word == "no" and [each.word for each in ahead[1:2]] == ["left"]:
        return [
            replace(token, kind=Kind.MARK, value="nobody") if after.kind is Kind.ROLE else token,
            after,
        ], 2
    # "we took the guard off"
    if token.word in ("we", "i") and _taken_off(spot.rest):
        return [], 0
    if whom := _taken_off([token, *spot.rest]):
        last = replace(whom[-1], end=ahead[len(whom)].end)
        return [replace(token, kind=Kind.RESULT, value="dead"), *whom[:-1], last], len(whom) + 1
    # "lets de1 have it"
    if token.word in ("let", "lets") and [each.word for each in ahead[1:3]] == ["have", "it"]:
        return [replace(token, kind=Kind.ACT, value="shoot", lemma="shoot", form="s"), after], 3
    # "(a) moved, (b) fired"
    if (
        token.word == "("
        and after.word in tuple("abcdefgh")
        and [t.word for t in ahead[1:2]] == [")"]
        and spot.before.kind is Kind.BREAK
    ):
        return [], 2
    # "f/de3", for firing at him.
    if token.kind is Kind.ACT and after.value == "/" and (len(token.word) < 3 or _is_aimed(spot)):
        return [token], 1
    return None


def _is_aimed(spot: Spot) -> bool:
    """ "burst/ de3"."""
    clings = spot.token.end == spot.after.start and spot.token.value in ("shoot", "burst")
    return clings and [token.kind for token in spot.ahead[1:2]] == [Kind.PIECE]


def _taken_off(tokens: list[Token]) -> list[Token]:
    """The words for whoever is taken off."""
    if not tokens or tokens[0].lemma != "take":
        return []
    whom = list(takewhile(lambda token: token.kind in (Kind.MARK, *NAMED) or token.value == "it", tokens[1:]))
    off, *rest = [*tokens[1 + len(whom) :], EDGE]
    is_off = (
        whom
        and whom[-1].kind is not Kind.MARK
        and off.word in ("off", "off board", "off table", "off map")
        and not any(is_noun(t) or (t.kind is Kind.UNKNOWN and t.article) for t in rest)
    )
    return whom if is_off else []


def _is_link(token: Token) -> bool:
    return token.kind in (Kind.BE, Kind.FILL) or token.word in ("to", "even", "quite")
