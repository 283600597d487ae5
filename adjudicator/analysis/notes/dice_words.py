"""The ways to tell dice: "two sixes", "4/6", "snake eyes", "a 4 I think"."""

import re
from dataclasses import replace
from itertools import takewhile

from adjudicator.analysis.notes.english import HARM_LETTERS
from adjudicator.analysis.notes.spot import Spot
from adjudicator.engine.phrasing import COMPASS, Kind, Token


def as_dice(spot: Spot) -> tuple[list[Token], int] | None:
    before, token, after, *_ = spot
    if (
        token.word in (",", "/", "+")
        and spot.between((Kind.NUMBER,), (Kind.NUMBER,))
        and token.end == after.start
    ):
        return [], 0
    # "a 3 for ammo", "7 on the ammo die", "2 for reinforcements"
    if (
        token.kind is Kind.NUMBER
        and after.word in ("for", "on")
        and any(t.value in ("ammo", "reinforce") for t in spot.ahead[1:2])
    ):
        return [replace(spot.ahead[1], start=token.start), replace(token, end=spot.ahead[1].end)], 2
    # "with 6, 3, 8, 1 for the ammo"
    run = list(takewhile(lambda each: each.kind is Kind.NUMBER or each.word in (",", "and"), spot.ahead))
    faces = [each for each in run if each.kind is Kind.NUMBER]
    if token.word == "with" and faces[2:] and [t.value for t in spot.ahead[len(run) + 1 :][:1]] == ["ammo"]:
        return [replace(token, kind=Kind.MARK, value="ammo"), *faces], len(run) + 2
    # "at the Hall (1) rolled 4": that is its cost, or its range.
    if (
        token.word == "("
        and after.kind is Kind.NUMBER
        and [t.value for t in spot.ahead[1:3]] == [")", "roll"]
    ):
        return [replace(token, value=",")], 2
    # "5 (W)"
    if token.kind is Kind.NUMBER and after.word == "(" and [t.word for t in spot.ahead[2:3]] == [")"]:
        _, letter, close = spot.ahead[:3]
        if harm := HARM_LETTERS.get(letter.word):
            return [token, replace(letter, kind=Kind.RESULT, value=harm, others=(), end=close.end)], 3
    # "3, no."
    if token.kind is Kind.NUMBER and [t.word for t in spot.ahead[:3]] in ([",", "no"], [",", "no", "."]):
        return [token, replace(spot.ahead[1], kind=Kind.RESULT, value="miss")], 2
    # "won by 8 to 3"
    if token.lemma == "win" and after.word == "by" and any(t.kind is Kind.NUMBER for t in spot.ahead[1:2]):
        return [replace(token, kind=Kind.MARK, value="roll")], 1
    # "r4 a7"
    if (
        token.kind is not Kind.PIECE
        and before.kind is Kind.NUMBER
        and before.word[0] == "r"
        and re.fullmatch(r"a\d", token.word)
    ):
        return [
            replace(token, kind=Kind.MARK, value="ammo"),
            replace(token, kind=Kind.NUMBER, value=token.word[1]),
        ], 0
    if token.word == "and" and spot.between((Kind.NUMBER,), (Kind.NUMBER,)) and _are_spelt(spot):
        return [], 0
    # "1 miss, 4 guard dead": the second is a die too.
    is_missed = token.means(Kind.RESULT, "miss") and before.kind is Kind.NUMBER
    if (
        is_missed
        and [t.kind for t in spot.ahead[:3]] == [Kind.BREAK, Kind.NUMBER, Kind.ROLE]
        and after.word in (",", "/")
    ):
        return [token, after, replace(after, kind=Kind.MARK, value="roll")], 1
    # "ammo=3"
    if token.word == "=" and before.means(Kind.MARK, "ammo", "damage") and after.kind is Kind.NUMBER:
        return [], 0
    # "de1 v fr1 4 x", "at de1 d6=3 W"
    if token.kind is Kind.NUMBER and len(spot.rest) == 1 and before.kind is not Kind.ACT:
        marks = dict(HARM_LETTERS) if before.value == "roll" else {}
        # But a bare "2 x" may be two shots.
        if marks or token.value not in "23":
            marks["x"] = "miss"
        if after.word in marks and after.start > token.end:
            return [token, replace(after, kind=Kind.RESULT, value=marks[after.word], others=())], 1
    # "fr1 2 S (D5)"
    if token.kind is Kind.NUMBER and after.word in COMPASS and [t.word for t in spot.ahead[1:2]] == ["("]:
        return [token, replace(after, kind=Kind.WAY, value=COMPASS[after.word], others=(), form="")], 1
    if token.kind is Kind.NUMBER and (after.word in ("times", "x") or after.means(Kind.MARK, "x")):
        return [replace(token, kind=Kind.TIMES, end=after.end)], 1
    if token.word in ("x", "×") and after.kind is Kind.NUMBER:
        return [replace(after, kind=Kind.TIMES, start=token.start)], 1
    if token.kind is Kind.UNKNOWN and (face := _plural_face(token.word)):
        return [replace(token, kind=Kind.NUMBER, value=face)] * _how_many(before), 0
    if token.kind is Kind.NUMBER and after.kind is Kind.UNKNOWN and _plural_face(after.word):
        return [], 0
    if token.word in ("double", "triple") and (after.kind is Kind.NUMBER or _plural_face(after.word)):
        return [replace(after, start=token.start)] * (_how_many(token) - 1) * (after.kind is Kind.NUMBER), 0
    if (token.word, after.word) == ("snake", "eyes"):
        return [replace(token, kind=Kind.NUMBER, value="1", word="1", end=after.end)] * 2, 1
    # "a 4 I think": a die that is only half remembered is forgotten.
    if token.kind is Kind.NUMBER and token.value[2:] == "" and after.value == "maybe" and len(spot.rest) == 1:
        return [replace(token, value="?", end=after.end)], 1
    return None


def is_forgotten_die(before: Token, mark: Token, after: Token) -> bool:
    apart = mark.start > before.end or before.kind is Kind.BREAK
    among_dice = before.kind is Kind.NUMBER or before.value in ("roll", "vs", "ammo", ":", "(", ",")
    return apart and (among_dice or after.kind is Kind.NUMBER)


def _are_spelt(spot: Spot) -> bool:
    """ "five and five kills him", but not "five and two guards die"."""
    counted = any(each.kind is Kind.ROLE for each in spot.ahead[1:2])
    return (spot.before.word + spot.after.word).isalpha() and not counted


def _plural_face(word: str) -> str:
    faces = ("zeros", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines")
    if word in faces:
        return str(faces.index(word))
    return word[0] if len(word) == 2 and word[0].isdecimal() and word[1] == "s" else ""


def _how_many(token: Token) -> int:
    if token.kind is Kind.NUMBER and token.value in "23456":
        return int(token.value)
    return {"double": 2, "triple": 3}.get(token.word, 0)
