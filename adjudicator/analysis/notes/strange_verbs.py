"""A verb that we do not know, and what the rest of its clause shows it to mean."""

from itertools import pairwise, takewhile

from adjudicator.analysis.notes.segments import NOUNS, Segment
from adjudicator.analysis.notes.spelling import stems
from adjudicator.analysis.notes.spot import EDGE, NAMED, Spot
from adjudicator.engine.phrasing import MENTIONS, Kind, Token

_INTO = ("to", "into", "onto", "on to", "in to", "through")
_ON_THE_WAY = ("down", "after", "her", "him", "herself", "himself")


def act_of(spot: Spot) -> str:
    """ "" unless it can mean only one thing."""
    token, before, rest = spot.token, spot.before, spot.rest
    if token.kind is not Kind.UNKNOWN:
        return ""
    is_named = before.kind in NAMED or before.word == "just" or before.word.startswith("....")
    if token.word in ("lands", "landed") and is_named and any(t.kind is Kind.PLACE for t in rest[:2]):
        return "enter"
    follows_subject = before.kind in MENTIONS or before.means(Kind.BREAK, "then", "and", ",")
    if not is_inflected(token) or not follows_subject or before.possessive:
        return ""
    # "galumphs into the Hall"
    # But in "smoke at the Yard, drifts into the Gate" it is not he who goes.
    only_through = spot.after.word == "through" and all(each.value != "to" for each in rest)
    if goes_to_a_place(spot.ahead) and before.value != "," and not only_through:
        return "move"
    means = [other.kind for one, other in pairwise(rest) if one.value == "with"]
    # "pings the guard with the luger, 4", "pinged de1 with a 5"
    is_decided = any(each.kind in (Kind.NUMBER, Kind.RESULT) for each in spot.ahead[: len(rest) + 3])
    is_armed = Kind.ACT in means or (is_decided and not set(means).isdisjoint((Kind.THING, Kind.NUMBER)))
    if spot.after.kind in MENTIONS and is_armed:
        return "attack"
    # "finishes de1 (6), dead"
    kinds = {each.kind for each in rest}
    told = {each.kind for each in takewhile(lambda each: each.value != ".", spot.ahead[:8])}
    if before.kind is spot.after.kind is Kind.PIECE and {Kind.NUMBER, Kind.RESULT} <= told:
        return "attack"
    # "stonked the Yard with the mortar, 4 2 2", "pegged his grenade at H2, rolled a 9"
    rolled = any(each.kind is Kind.NUMBER for each in spot.ahead[: len(rest) + 3])
    aimed = {Kind.PLACE, Kind.THING} <= kinds and Kind.UNKNOWN not in kinds
    return "attack" * (rolled and aimed)


def is_inflected(token: Token) -> bool:
    """Whether it is a strange word that ends as a verb does."""
    is_plain = token.kind is Kind.UNKNOWN and not (token.value.istitle() or token.article)
    return is_plain and not {"s", "past"}.isdisjoint(stems(token.word).values())


def goes_to_a_place(ahead: list[Token]) -> bool:
    to, place, *_ = [*(t for t in ahead if t.kind is not Kind.FILL and t.word not in _ON_THE_WAY), EDGE, EDGE]
    return to.word in _INTO and place.kind is Kind.PLACE


def has_strange_verb(segment: Segment, rest: list[Token], later: list[Segment]) -> bool:
    """Dice would show that it was an attack, and in "Scout pulled the levers" the noun shows the deed."""
    noun = next((at for at, token in enumerate(rest) if token.kind in NOUNS), 0)
    # In "through the gap to F2" it is a noun.
    strange = [
        token
        for before, token in pairwise([EDGE, *rest[:noun]])
        if token.kind is Kind.UNKNOWN
        and not (token.article and before.value == "via" and rest[noun].preposition == "to")
    ]
    if (
        not strange
        or segment.of(Kind.NUMBER, Kind.RESULT)
        or segment.says(Kind.MARK, "nobody")
        or dice_follow(later)
    ):
        return False
    handled = rest[noun].kind is Kind.PIECE and rest[noun].article == "the" and noun == 1
    return not (handled and strange[0].word.endswith(("s", "ed")))


def dice_follow(later: list[Segment]) -> bool:
    """ ", 5", "and rolls a 5", ", needs a 4, gets a 3"."""
    told = takewhile(lambda each: not each.of(Kind.ACT, *NOUNS) and not each.mood, later[:2])
    return any(each.says(Kind.NUMBER) for each in told)
