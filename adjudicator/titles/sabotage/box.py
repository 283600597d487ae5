"""The tokens that the box holds."""

from adjudicator.titles.sabotage.expansion_rules import BOX_LIMITS
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.titles.sabotage.position import BARREL, GOLIATH, MAUSER, MP40, PARATROOPER, SabotagePosition

BARRELS, NESTS, SPECIALS, MASKED = "barrels", "nests", "special tokens", "masked regulars"
_IN_THE_BOX = {BARRELS: 8, NESTS: 2, SPECIALS: 10, MASKED: 9}
_KINDS = {MASKED: (MAUSER, MP40), SPECIALS: (GOLIATH, PARATROOPER), BARRELS: (BARREL,)}


def token_for(kind: str, masked: bool) -> str:
    """Which of the box's tokens such a piece needs; "" for one of the base game's."""
    token = next((token for token, kinds in _KINDS.items() if kind in kinds), "")
    return "" if token == MASKED and not masked else token


def left_in_box(position: SabotagePosition, token: str) -> int:
    if token == NESTS:
        return _IN_THE_BOX[token] - len(position.nests)
    kinds, masked = _KINDS[token], token == MASKED
    placed = [p for p in position.pieces.values() if p.kind in kinds and p.tile and (p.masked or not masked)]
    return _IN_THE_BOX[token] - len(placed)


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
