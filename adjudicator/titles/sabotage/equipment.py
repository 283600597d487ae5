"""Holding and using equipment."""

from collections.abc import Callable, Iterable

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Unknown, no
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import ACTION_REACH, EQUIPMENT_HELD, MOVE_DOOR
from adjudicator.titles.sabotage.mentions import read_piece
from adjudicator.titles.sabotage.names import BOMBARDMENT, CROWBAR, SPOTTED, UNIFORM, known_items
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import ItemGained, ItemLost, UniformChanged
from domain.titles.sabotage.position import Piece


def at_hand(step: Step, commando: Piece) -> Iterable[str]:
    """The items that it is worth offering him the use of."""
    position = step.position
    if step.binds(EQUIPMENT_HELD) and "has:" not in position.unknown:
        return dict.fromkeys(commando.items)
    return [item for item in known_items(position) if item not in (SPOTTED, BOMBARDMENT)]


def require(step: Step, commando: Piece, item: str) -> None:
    if lacking := no(knowledge.holds(step.position, commando, item)):
        causes = (subjects.held(commando.name, item),)
        step.flag(
            EQUIPMENT_HELD,
            f"{commando.name} has no {item}.",
            given=lacking,
            then="he could not use it",
            causes=causes,
        )


def show(step: Step, commando: Piece, item: str) -> None:
    """Using an item that he may have shows that he has it."""
    if isinstance(knowledge.holds(step.position, commando, item), Unknown):
        if item not in commando.items:
            step.keep(ItemGained(commando.name, item))
        step.settle((subjects.held(commando.name, item),))


def use_up(step: Step, commando: Piece, item: str, rule: Rule = EQUIPMENT_HELD) -> None:
    text = f"{commando.name}'s {item} is used up."
    _part_with(step, commando, item, lambda lost, causes: step.derive(lost, rule, text, causes))


def hand_over(step: Step, commando: Piece, item: str, text: str) -> None:
    _part_with(step, commando, item, lambda lost, causes: step.enact(lost, EQUIPMENT_HELD, text, causes))
    if commando.disguised and UNIFORM not in commando.items:
        step.enact(UniformChanged(commando.name, worn=False), EQUIPMENT_HELD, text)


def _part_with(
    step: Step, commando: Piece, item: str, tell: Callable[[ItemLost, tuple[str, ...]], object]
) -> None:
    held, subject = knowledge.holds(step.position, commando, item), subjects.held(commando.name, item)
    if held:
        tell(ItemLost(commando.name, item), (subject,))
        allow_for_another(step, commando, item, unsure=isinstance(held, Unknown))


def allow_for_another(step: Step, commando: Piece, item: str, *, unsure: bool = False) -> None:
    """He has parted with one. Since a gap, nothing has said how many he carried."""
    if unsure or "has:" in step.position.unknown:
        step.blur((subjects.held(commando.name, item),), UNKNOWN_STEP)


def stir_ground(step: Step, commando: Piece, item: str) -> None:
    """He takes it up or lays it down, on a tile that the record may not show."""
    step.blur((subjects.lying(tile, item) for tile in commando.maybe_at), UNKNOWN_STEP)


def check_reach(step: Step, commando: Piece, other: Piece) -> None:
    if other is not commando and knowledge.stands(step.position, other, commando.tile) is not True:
        step.unchecked(
            ACTION_REACH, f"{other.name} is not on {commando.name}'s tile, and we hold no rule for that."
        )


def require_crowbar(step: Step, commando: Piece) -> None:
    lacking = no(knowledge.holds(step.position, commando, CROWBAR))
    if lacking and not (step.excused(MOVE_DOOR) or step.excused(EQUIPMENT_HELD)):
        if lacking is True:
            step.flag(MOVE_DOOR, "That takes a crowbar.", causes=(subjects.held(commando.name, CROWBAR),))
        require(step, commando, CROWBAR)


def read_friend(step: Step, words: Words) -> Piece:
    friend = read_piece(step, words, "a commando")
    if not friend.is_friend:
        raise Unreadable(f"{friend.name} is not a commando or an escort. Name one who is.")
    return friend


def is_near(commando: Piece, other: Piece) -> bool:
    """Whether they may share a tile. We hold no rule for handing anything further, so that is not offered."""
    return commando.tile == other.tile or bool(commando.maybe_at or other.maybe_at)
