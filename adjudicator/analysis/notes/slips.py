"""A word that the writer takes back in the same breath: "C5, no sorry, C6"."""

from itertools import takewhile

from adjudicator.analysis.notes.spot import Spot
from adjudicator.engine.phrasing import Kind, Token

APOLOGIES = ("sorry", "i mean", "no wait", "wait no", "oops", "make that", "or rather")


def slip_length(spot: Spot) -> int:
    """How many tokens lie between a slip of the tongue and the word that was meant."""
    token, ahead = spot.token, spot.ahead
    dice = _faces([token, *ahead])[1:]
    between = [*dice, *takewhile(_is_regret, ahead[len(dice) :])]
    between += [each for each in ahead[len(between) :][:1] if each.kind is Kind.PREPOSITION]
    meant = ahead[len(between) :]
    if [each.kind for each in meant[:1]] != [token.kind] or len(_faces(meant)) <= len(dice) > 0:
        return 0
    # After a target, a bare "no" may as well be a miss.
    is_subject = token.kind is Kind.PIECE and spot.before.kind is Kind.BREAK
    bare = (token.kind is Kind.PLACE or is_subject) and [
        each.word for each in between if each.word != ","
    ] == ["no"]
    return len(between) if bare or any(each.word in (*APOLOGIES, "actually") for each in between) else 0


def _is_regret(token: Token) -> bool:
    return token.word in (*APOLOGIES, "no", "actually", "it", "was") or token.value in (",", "-")


def _faces(tokens: list[Token]) -> list[Token]:
    """The dice with which these begin, and each "and" between them."""
    run = list(takewhile(lambda each: each.kind is Kind.NUMBER or each.word == "and", tokens))
    return run if run and run[0].kind is run[-1].kind is Kind.NUMBER else []
