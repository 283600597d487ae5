"""The tokens that the box holds."""

from adjudicator.titles.sabotage.expansion_rules import BOX_LIMITS
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.titles.sabotage.position import BARREL, GOLIATH, MAUSER, MP40, PARATROOPER, SabotagePosition

BARRELS, NESTS, SPECIALS, MASKED = "barrels", "nests", "special tokens", "masked regulars"
_IN_THE_BOX = {BARRELS: 8, NESTS: 2, SPECIALS: 10, MASKED: 9}


def token_for(kind: str, masked: bool) -> str:
    """Which of the box's tokens such a piece needs; "" for one of the base game's."""
    if kind in (GOLIATH, PARATROOPER):
        return SPECIALS
    if kind in (MAUSER, MP40) and masked:
        return MASKED
    return BARRELS if kind == BARREL else ""


def left_in_box(position: SabotagePosition, token: str) -> int:
    if token == NESTS:
        return _IN_THE_BOX[token] - len(position.nests)
    return _IN_THE_BOX[token] - sum(
        token_for(p.kind, p.masked) == token for p in position.pieces.values() if p.tile
    )


def check(step: Step, token: str, more: int = 0) -> None:
    """`more` are about to come into play."""
    if token and (left := left_in_box(step.position, token) - more) < 0:
        held = _IN_THE_BOX[token]
        step.flag(
            BOX_LIMITS,
            f"{held - left} {token} are in play, and the box has {held}.",
            causes=(token,),
            clause=ASSUMED,
        )


def check_all(step: Step) -> None:
    for token in _IN_THE_BOX:
        check(step, token)
