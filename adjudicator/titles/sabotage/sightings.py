"""The `seen` lines that a tap may mean."""

from collections.abc import Iterator

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.titles.sabotage.knowledge import SOLDIER
from adjudicator.titles.sabotage.names import KIND_NAMES
from domain.titles.sabotage.position import GOLIATH, MAUSER, MP40, PARATROOPER, SabotagePosition

_KINDS = (MAUSER, MP40, PARATROOPER, GOLIATH)


def by_tap(position: SabotagePosition, actor: str, target: str) -> Iterator[Choice]:
    piece = position.pieces.get(actor)
    if target in position.tiles and piece and (piece.is_enemy or piece.maybe_at):
        yield _seen(f"{spell(actor)} at {spell(target)}", f"{actor} is on {target}", actor, target)
    elif target in position.tiles and not actor:
        yield _seen(f"{SOLDIER} at {spell(target)}", "A soldier is here", target=target)
        yield _seen(f"not {SOLDIER} at {spell(target)}", "No soldier is here", target=target)
        yield from (
            _seen(
                f"{kind} at {spell(target)}",
                f"{KIND_NAMES[kind][0].upper()}{KIND_NAMES[kind][1:]} here",
                target=target,
            )
            for kind in _KINDS
        )
    elif piece and piece.is_commando and not target:
        yield from (
            _seen(f"{spell(actor)} {state}", f"{actor} is {state}", actor)
            for state in ("stealthy", "visible")
        )


def _seen(statement: str, label: str, actor: str = "", target: str = "") -> Choice:
    return Choice(f"seen {statement}", label, actor, target, verb="seen")
