"""Words whose meaning their neighbours settle: "no hit", "two sixes", a `?` among dice."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from adjudicator.engine.phrasing import MENTIONS, Kind, Token

_OPPOSITES = {
    "hit": "miss",
    "dead": "unharmed",
    "wounded": "unharmed",
    "failed": "passed",
    "passed": "failed",
}
_APOLOGY = ("no", "sorry", "i mean", "no wait", "wait no", "oops")
_NAMED = (Kind.ROLE, Kind.PIECE)
_ROLLING = ("throw", "make", "take out", "get")
_GOING = ("back", "move", "sneak")
_LETTERS = {"w": "wounded", "k": "dead"}
_EDGE = Token(Kind.BREAK, "")


class _Spot(NamedTuple):
    """A token, with its neighbours. `ahead` starts with `after`."""

    before: Token
    token: Token
    after: Token
    ahead: list[Token]
    # Whether `before` does.
    opens_clause: bool

    @property
    def rest(self) -> list[Token]:
        """What follows, as far as the next break."""
        return list(takewhile(lambda each: each.kind is not Kind.BREAK, self.ahead))

    def between(self, before: tuple[Kind, ...], after: tuple[Kind, ...]) -> bool:
        return self.before.kind in before and self.after.kind in after


# The first that fits gives a token its other meaning.
_MEANINGS: tuple[tuple[Callable[[_Spot], object], Kind, str], ...] = (
    # "so that was it"
    (lambda s: s.token.word == "so that" and s.after.kind in (Kind.BE, Kind.RESULT), Kind.BREAK, "so"),
    # "… , for de1 had moved"
    (
        lambda s: s.token.word == "for" and s.before.value == "," and s.after.kind in MENTIONS,
        Kind.BREAK,
        "so",
    ),
    # "S: Road | B: Ditch", "S mv Road | B mv Ditch"
    (lambda s: s.token.word == "|" and s.after.kind is Kind.PIECE and _is_label(s.ahead), Kind.BREAK, ";"),
    # "Turn 5 saw Scout run"
    (lambda s: s.token.lemma == "see" and s.between((Kind.TURN,), MENTIONS), Kind.FILL, ""),
    # "Hall -> knife"
    (lambda s: s.token.value == "arrow" and s.between((Kind.PLACE,), (Kind.ACT,)), Kind.BREAK, "then"),
    # "and after in the Yard"
    (lambda s: s.token.word == "after" and s.after.kind is Kind.PREPOSITION, Kind.BREAK, "then"),
    # "n saves", "2 n 3"
    (lambda s: s.token.word == "n" and _is_and(s), Kind.BREAK, "and"),
    # "Scout m Hall", "back 2 Hall"
    (
        lambda s: s.token.word == "m" and s.token.kind is not Kind.PIECE and _is_place(s.after),
        Kind.ACT,
        "move",
    ),
    (
        lambda s: s.token.word == "2" and s.before.value in _GOING and _is_place(s.after),
        Kind.PREPOSITION,
        "to",
    ),
    # "sets off to", "goes up through", "goes down the hatch"
    (lambda s: s.token.lemma in ("set off", "go up") and _leads_somewhere(s.after), Kind.ACT, "move"),
    (lambda s: s.token.lemma in ("go down", "fall", "gone") and _is_way_down(s.after), Kind.ACT, "move"),
    (lambda s: s.token.lemma == "down" and _is_way_down(s.after), Kind.FILL, ""),
    # "was then shot", "the event says east", "Scout and Medic both", "likewise left"
    (lambda s: s.token.word == "then" and s.before.kind is Kind.BE and s.after.form == "past", Kind.FILL, ""),
    (lambda s: s.token.word == "then" and _is_after_subject(s), Kind.FILL, ""),
    (lambda s: s.token.lemma == "say" and s.before.means(Kind.ACT, "event"), Kind.FILL, ""),
    (lambda s: s.token.word == "both" and Kind.PIECE in (s.before.kind, s.after.kind), Kind.FILL, ""),
    (lambda s: s.token.word == "likewise" and s.after.kind is Kind.ACT, Kind.FILL, ""),
    (lambda s: s.token.word == "having" and s.before.kind is Kind.HEDGE, Kind.FILL, ""),
    # "There were tears"
    (
        lambda s: s.token.word == "there" and s.before.kind is Kind.BREAK and s.after.kind is Kind.BE,
        Kind.FILL,
        "",
    ),
    # "put a sten burst into the Hall"
    (
        lambda s: s.token.lemma == "burst into" and (s.token.article or s.before.kind is Kind.THING),
        Kind.ACT,
        "shoot",
    ),
    # "knocked him out of the fight"
    (lambda s: s.token.article == "the" and s.token.word == "fight" and s.before.word == "of", Kind.FILL, ""),
    # "kills nothing"
    (lambda s: s.token.means(Kind.RESULT, "dead") and s.after.word == "nothing", Kind.RESULT, "miss"),
    # "missing likewise", "Nothing falls"
    (lambda s: s.token.word == "likewise" and s.before.kind is Kind.RESULT, Kind.FILL, ""),
    (lambda s: s.token.kind is Kind.RESULT and s.before.word == "nothing", Kind.RESULT, "miss"),
    # "leaves fr1 dead"
    (lambda s: s.token.lemma == "leave" and _tells_a_state(s), Kind.FILL, ""),
    (lambda s: s.token.word == "no" and s.after.kind is Kind.ROLE, Kind.MARK, "nobody"),
    # "second try was a 6"
    (lambda s: s.token.value == "try" and s.before.word in ("second", "third", "next"), Kind.TIMES, "again"),
    # "wins 7 to 3", "threw a two"
    (lambda s: s.token.lemma == "win" and s.after.kind is Kind.NUMBER, Kind.MARK, "roll"),
    (
        lambda s: s.token.lemma in _ROLLING and s.after.kind is Kind.NUMBER and s.after.article,
        Kind.MARK,
        "roll",
    ),
    (lambda s: s.token.means(Kind.MARK, "forgotten"), Kind.NUMBER, "?"),
    (lambda s: s.token.means(Kind.BREAK, "?") and _is_die(s.before, s.token, s.after), Kind.NUMBER, "?"),
    # "blew up and took Scout with it"
    (
        lambda s: s.token.lemma == "take" and [t.word for t in s.rest[1:]] == ["with", "it"],
        Kind.RESULT,
        "dead",
    ),
    # "got the guard", "drops him"
    (lambda s: s.token.word in ("got", "gets", "getting") and s.after.kind in _NAMED, Kind.RESULT, "hit"),
    (lambda s: s.token.lemma == "drop" and s.after.kind in _NAMED, Kind.RESULT, "dead"),
    (lambda s: s.token.lemma == "pass" and not any(map(_is_noun, s.rest)), Kind.RESULT, "passed"),
    (
        lambda s: s.token.word == "did" and s.after.kind is Kind.ROLE and _is_armed(s.rest),
        Kind.RESULT,
        "dead",
    ),
    (lambda s: s.token.word == "saved" and s.token.article == "the", Kind.MARK, "saved"),
    # "Adler comes down the trench", "and charges onto the Apron"
    (lambda s: s.token.lemma == "come down" and s.before.kind is Kind.PIECE, Kind.ACT, "move"),
    (
        lambda s: s.token.lemma == "charge" and not s.token.article and _goes_to_a_place(s.ahead),
        Kind.ACT,
        "move",
    ),
    # "made A6", "Tears were shed"
    (lambda s: s.token.word in ("made", "makes") and s.after.kind is Kind.PLACE, Kind.ACT, "move"),
    (lambda s: s.token.value == "move" and s.token.form == "s" and s.after.value == "be", Kind.UNKNOWN, ""),
    # "a 2 did nothing", "[2] x, again"
    (lambda s: s.token.lemma == "do nothing" and s.before.kind is Kind.NUMBER, Kind.RESULT, "miss"),
    (lambda s: s.token.word in ("x", "no") and s.before.value == ")" and not s.rest, Kind.RESULT, "miss"),
    # "de1 x fr2"
    (lambda s: s.token.word == "x" and s.between(_NAMED, _NAMED), Kind.PREPOSITION, "at"),
    # "Scout galumphs into the Hall" can only be a move.
    (lambda s: _is_strange_verb(s) and _goes_to_a_place(s.ahead), Kind.ACT, "move"),
    (lambda s: _is_strange_verb(s) and s.token.word in ("lands", "landed") and _is_on(s), Kind.ACT, "enter"),
    # "ammo DR=4", "no reinforcements (rolled 0)"
    (lambda s: s.token.means(Kind.MARK, "roll") and s.before.value in ("ammo", "damage"), Kind.FILL, ""),
    (
        lambda s: s.token.word == "no" and s.after.value == "reinforce" and _has_die(s.ahead[:4]),
        Kind.FILL,
        "",
    ),
    # 'we drew "Fog"'
    (lambda s: s.token.word in ("drew", "draws", "draw") and s.after.kind is Kind.QUOTE, Kind.ACT, "event"),
    # "event ->"
    (lambda s: s.token.value == "arrow" and s.before.value == "event" and not s.rest, Kind.WAY, "east"),
)


def settled(tokens: list[Token]) -> Iterator[Token]:
    at = 0
    while at < len(tokens):
        ahead = tokens[at + 1 : at + 12]
        opens = at < 2 or tokens[at - 2].means(Kind.BREAK, ".", ";", ")")
        spot = _Spot(tokens[at - 1] if at else _EDGE, tokens[at], next(iter(ahead), _EDGE), ahead, opens)
        found, taken = _rewritten(spot) or _dice(spot) or ([_meant(spot)], 0)
        yield from found
        at += 1 + taken


def _meant(spot: _Spot) -> Token:
    token = spot.token
    if (
        token.kind is Kind.ACT
        and spot.before.word in ("with", "w", "w/")
        and not (token.form or token.article)
    ):
        return replace(token, article="a")
    if (
        token.word in _LETTERS
        and not spot.rest
        and (spot.before.kind is Kind.PIECE or spot.before.value == ")")
    ):
        return replace(token, kind=Kind.RESULT, value=_LETTERS[token.word])
    return next(
        (replace(token, kind=kind, value=value) for fits, kind, value in _MEANINGS if fits(spot)), token
    )


def _rewritten(spot: _Spot) -> tuple[list[Token], int] | None:
    """What stands for this token, and for how many after it."""
    _, token, after, ahead, _ = spot
    if token.kind in (Kind.PLACE, *_NAMED, Kind.NUMBER, Kind.THING, Kind.WAY) and (
        slip := _corrected(token, ahead)
    ):
        return [], slip
    if token.means(Kind.HEDGE, "not") or token.means(Kind.MARK, "nobody"):
        denied = next((each for each in ahead[:3] if not _is_link(each)), _EDGE)
        if denied.kind is Kind.RESULT and denied.value in _OPPOSITES:
            return [replace(denied, value=_OPPOSITES[denied.value], start=token.start)], ahead.index(
                denied
            ) + 1
    if after.word == "or" and token.kind is Kind.NUMBER and any(t.kind is token.kind for t in ahead[1:2]):
        return [replace(token, value="?", end=ahead[1].end)], 2
    if after.word == "or" and token.kind in (Kind.PLACE, Kind.PIECE, Kind.WAY):
        other = next((each for each in ahead[1:3] if each.kind is not Kind.PREPOSITION), _EDGE)
        if other.kind is token.kind:
            either = replace(token, others=(other.value,), end=other.end)
            return [either, Token(Kind.HEDGE, "maybe", "or", other.end, other.end)], ahead.index(other) + 1
    # "fr1 w. de2 fires": the stop ends a sentence, and "w" is no "with".
    if token.word == "w" and spot.between((Kind.PIECE,), (Kind.PIECE,)) and after.start - token.end == 2:
        return [replace(token, kind=Kind.RESULT, value="wounded"), replace(_EDGE, value=".")], 0
    # "lets de1 have it"
    if token.word in ("let", "lets") and [each.word for each in ahead[1:3]] == ["have", "it"]:
        return [replace(token, kind=Kind.ACT, value="shoot", lemma="shoot", form="s"), after], 3
    # "f/de3", for firing at him.
    if token.kind is Kind.ACT and len(token.word) < 3 and after.value == "/":
        return [token], 1
    return None


def _dice(spot: _Spot) -> tuple[list[Token], int] | None:
    before, token, after, *_ = spot
    if (
        token.word in (",", "/", "+")
        and spot.between((Kind.NUMBER,), (Kind.NUMBER,))
        and token.end == after.start
    ):
        return [], 0
    # "a 3 for ammo"
    if token.kind is Kind.NUMBER and after.word == "for" and any(t.value == "ammo" for t in spot.ahead[1:2]):
        return [replace(spot.ahead[1], start=token.start), replace(token, end=spot.ahead[1].end)], 2
    if token.word == "and" and spot.between((Kind.NUMBER,), (Kind.NUMBER,)) and _are_spelt(spot):
        return [], 0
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


def _corrected(token: Token, ahead: list[Token]) -> int:
    """ "C5, no sorry, C6": how many tokens lie between a slip of the tongue and the word that was meant."""
    dice = _faces([token, *ahead])[1:]
    between = [*dice, *takewhile(_is_regret, ahead[len(dice) :])]
    between += [each for each in ahead[len(between) :][:1] if each.kind is Kind.PREPOSITION]
    meant = ahead[len(between) :]
    if [each.kind for each in meant[:1]] != [token.kind] or len(_faces(meant)) <= len(dice) > 0:
        return 0
    # A bare "no" may as well be a miss.
    bare = token.kind is Kind.PLACE and [each.word for each in between] == ["no"]
    return len(between) if bare or any(each.word in _APOLOGY[1:] for each in between) else 0


def _is_regret(token: Token) -> bool:
    return token.word in (*_APOLOGY, "it", "was") or token.value in (",", "-")


def _faces(tokens: list[Token]) -> list[Token]:
    """The dice with which these begin, and each "and" between them."""
    run = list(takewhile(lambda each: each.kind is Kind.NUMBER or each.word == "and", tokens))
    return run if run and run[0].kind is run[-1].kind is Kind.NUMBER else []


def _is_place(token: Token) -> bool:
    return token.kind is Kind.PLACE and token.form != "guessed"


def _is_label(tokens: list[Token]) -> bool:
    return any(t.word == ":" or t.kind is Kind.ACT or t.value == "arrow" for t in tokens[1:2])


def _are_spelt(spot: _Spot) -> bool:
    """ "five and five kills him", but not "five and two guards die"."""
    counted = any(each.kind is Kind.ROLE for each in spot.ahead[1:2])
    return (spot.before.word + spot.after.word).isalpha() and not counted


def _is_and(spot: _Spot) -> bool:
    is_initial = spot.token.kind is Kind.PIECE and (spot.before is _EDGE or spot.token.form != "guessed")
    if spot.before.value in ("event", ":") or is_initial:
        return False
    return spot.after.kind is Kind.ACT or spot.between((Kind.NUMBER,), (Kind.NUMBER,))


def _is_after_subject(spot: _Spot) -> bool:
    """ "Scout then moves", but not "shoots de1 then moves"."""
    return spot.before.kind in MENTIONS and spot.opens_clause and spot.after.kind is Kind.ACT


def _is_strange_verb(spot: _Spot) -> bool:
    token, before = spot.token, spot.before
    follows_subject = before.kind in MENTIONS or before.means(Kind.BREAK, "then", "and")
    inflected = token.value.islower() and token.word.endswith(("s", "ed")) and not token.article
    return token.kind is Kind.UNKNOWN and inflected and follows_subject and not before.possessive


def _goes_to_a_place(ahead: list[Token]) -> bool:
    to, place, *_ = [*(each for each in ahead if each.kind is not Kind.FILL), _EDGE, _EDGE]
    return to.word in ("to", "into", "onto", "on to", "in to") and place.kind is Kind.PLACE


def _is_armed(tokens: list[Token]) -> bool:
    return any(token.value == "with" for token in tokens[1:2])


def _is_on(spot: _Spot) -> bool:
    return spot.before.kind in (Kind.PIECE, Kind.ROLE) and spot.after.value == "at"


def _has_die(tokens: list[Token]) -> bool:
    return any(token.kind is Kind.NUMBER for token in tokens)


def _leads_somewhere(token: Token) -> bool:
    return token.means(Kind.PREPOSITION, "to", "via", "near")


def _is_way_down(token: Token) -> bool:
    return token.kind in (Kind.THING, Kind.PLACE) or token.value in ("to", "via")


def _tells_a_state(spot: _Spot) -> bool:
    return spot.after.kind in MENTIONS and any(each.kind is Kind.RESULT for each in spot.ahead[1:3])


def _is_noun(token: Token) -> bool:
    return token.kind in (*MENTIONS, Kind.PLACE, Kind.THING)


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
