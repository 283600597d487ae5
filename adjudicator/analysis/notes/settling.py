"""Words whose meaning their neighbours settle: "no hit", "two sixes", a `?` among dice."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from adjudicator.engine.phrasing import MENTIONS, Kind, Token

_OPPOSITES = {
    "hit": "miss",
    "dead": "unharmed",
    "wounded": "unharmed",
    "failed": "passed",
    "passed": "failed",
}
_APOLOGY = ("no", "sorry", "i mean", "no wait", "wait no", "oops")


def settled(tokens: list[Token]) -> Iterator[Token]:
    edge = Token(Kind.BREAK, "")
    skip = 0
    for at, token in enumerate(tokens):
        if skip:
            skip -= 1
            continue
        before = tokens[at - 1] if at else edge
        after, *_ = [*tokens[at + 1 : at + 2], edge]
        denied = next((each for each in tokens[at + 1 : at + 4] if not _is_link(each)), edge)
        if token.kind in (Kind.PLACE, Kind.PIECE, Kind.NUMBER) and (
            slip := _corrected(token, tokens[at + 1 : at + 7])
        ):
            skip = slip
        elif token.value == "," and before.kind is after.kind is Kind.NUMBER and token.end == after.start:
            continue
        elif token.word == "so that" and after.kind is Kind.BE:
            yield replace(token, kind=Kind.BREAK, value="so")
        elif token.kind is Kind.ACT and before.word == "with" and not (token.form or token.article):
            yield replace(token, article="a")
        elif token.lemma == "set off" and after.value in ("to", "via", "near"):
            yield replace(token, kind=Kind.ACT, value="move")
        elif token.means(Kind.BREAK, "?") and _is_die(before, token, after):
            yield replace(token, kind=Kind.NUMBER)
        elif token.means(Kind.HEDGE, "not") and denied.kind is Kind.RESULT and denied.value in _OPPOSITES:
            skip = tokens.index(denied, at) - at
            yield replace(denied, value=_OPPOSITES[denied.value], start=token.start)
        elif (
            after.word == "or"
            and token.kind in (Kind.PLACE, Kind.PIECE)
            and (other := _alternative(token, tokens[at + 2 : at + 4]))
        ):
            skip = tokens.index(other, at) - at
            yield replace(token, others=(other.value,), end=other.end)
            yield Token(Kind.HEDGE, "maybe", "or", other.end, other.end)
        elif token.means(Kind.MARK, "nobody") and denied.kind is Kind.RESULT and denied.value in _OPPOSITES:
            skip = tokens.index(denied, at) - at
            yield replace(denied, value=_OPPOSITES[denied.value], start=token.start)
        elif token.value == "arrow" and after.kind is Kind.ACT and before.kind is Kind.PLACE:
            yield replace(token, kind=Kind.BREAK, value="then")
        elif token.word == "for" and before.value == "," and after.kind in MENTIONS:
            yield replace(token, kind=Kind.BREAK, value="so")
        elif _says_nothing(before, token, after):
            yield replace(token, kind=Kind.FILL)
        elif token.lemma == "go up" and after.value in ("to", "via"):
            yield replace(token, kind=Kind.ACT, value="move")
        elif token.word == "no" and after.kind is Kind.ROLE:
            yield replace(token, kind=Kind.MARK, value="nobody")
        elif token.kind is Kind.NUMBER and (after.word in ("times", "x") or after.means(Kind.MARK, "x")):
            skip = 1
            yield replace(token, kind=Kind.TIMES, end=after.end)
        elif token.word in ("x", "×") and after.kind is Kind.NUMBER:
            skip = 1
            yield replace(after, kind=Kind.TIMES, start=token.start)
        elif token.kind is Kind.UNKNOWN and (face := _plural_face(token.word)):
            yield from [replace(token, kind=Kind.NUMBER, value=face)] * _how_many(before)
        elif token.kind is Kind.NUMBER and after.kind is Kind.UNKNOWN and _plural_face(after.word):
            continue
        elif token.word in ("double", "triple") and (after.kind is Kind.NUMBER or _plural_face(after.word)):
            if after.kind is Kind.NUMBER:
                yield from [replace(after, start=token.start)] * (_how_many(token) - 1)
        elif (
            token.word in ("got", "gets", "getting")
            and after.kind in (Kind.ROLE, Kind.PIECE)
            and denied is after
        ):
            yield replace(token, kind=Kind.RESULT, value="hit")
        elif (
            token.lemma == "leave"
            and after.kind in MENTIONS
            and any(t.kind is Kind.RESULT for t in tokens[at + 2 : at + 4])
        ):
            yield replace(token, kind=Kind.FILL)
        elif token.lemma == "pass" and not any(
            t.kind in (*MENTIONS, Kind.PLACE, Kind.THING) for t in takewhile(_in_segment, tokens[at + 1 :])
        ):
            yield replace(token, kind=Kind.RESULT, value="passed")
        elif token.lemma in ("go down", "down", "fall", "gone") and (
            after.kind in (Kind.THING, Kind.PLACE) or after.value in ("to", "via")
        ):
            yield (
                replace(token, kind=Kind.FILL)
                if token.lemma == "down"
                else replace(token, kind=Kind.ACT, value="move")
            )
        elif token.lemma == "drop" and after.kind in (Kind.ROLE, Kind.PIECE):
            yield replace(token, kind=Kind.RESULT, value="dead")
        elif token.lemma == "win" and after.kind is Kind.NUMBER:
            yield replace(token, kind=Kind.MARK, value="roll")
        elif token.means(Kind.MARK, "forgotten"):
            yield replace(token, kind=Kind.NUMBER, value="?")
        else:
            yield token


def _says_nothing(before: Token, token: Token, after: Token) -> bool:
    """ "was then shot", "the event says east", "Scout and Medic both"."""
    return (
        (token.word == "then" and before.kind is Kind.BE and after.form == "past")
        or (token.lemma == "say" and before.means(Kind.ACT, "event"))
        or (token.word == "both" and before.kind is Kind.PIECE)
    )


def _corrected(token: Token, ahead: list[Token]) -> int:
    """ "C5, no sorry, C6": how many tokens lie between a slip of the tongue and the word that was meant."""
    between = list(takewhile(lambda each: each.word in _APOLOGY or each.value in (",", "-"), ahead))
    meant = ahead[len(between) :][:1]
    apologises = any(each.word in _APOLOGY[1:] for each in between)
    return len(between) if apologises and [each.kind for each in meant] == [token.kind] else 0


def _alternative(token: Token, ahead: list[Token]) -> Token | None:
    other = next((each for each in ahead if each.kind is not Kind.PREPOSITION), None)
    return other if other and other.kind is token.kind else None


def _in_segment(token: Token) -> bool:
    return token.kind is not Kind.BREAK


def _is_link(token: Token) -> bool:
    return token.kind in (Kind.BE, Kind.FILL) or token.word in ("to", "even", "quite")


def _is_die(before: Token, mark: Token, after: Token) -> bool:
    apart = mark.start > before.end or before.kind is Kind.BREAK
    among_dice = before.kind is Kind.NUMBER or before.value in ("roll", "vs", "ammo", ":", "(", ",")
    return apart and (among_dice or after.kind is Kind.NUMBER)


def _plural_face(word: str) -> str:
    faces = ("zeros", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines")
    if word in faces:
        return str(faces.index(word))
    return word[0] if len(word) == 2 and word[0].isdecimal() and word[1] == "s" else ""


def _how_many(token: Token) -> int:
    if token.kind is Kind.NUMBER and token.value in "23456":
        return int(token.value)
    return {"double": 2, "triple": 3}.get(token.word, 0)
