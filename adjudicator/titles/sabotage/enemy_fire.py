"""Who must shoot in the enemy's shooting step, and with how many dice."""

from collections.abc import Iterator

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Unknown, both, some
from adjudicator.titles.sabotage import knowledge, paratrooper
from adjudicator.titles.sabotage.base_rules import ENEMY_SHOOT
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import ENEMY_AT_LARGE, Step
from adjudicator.titles.sabotage.tiles import in_range, reach_of
from domain.core.facts import PHASE
from domain.core.verdict import EARLIER
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import MAUSER, MP40, PARATROOPER, Piece


def dice_of(step: Step, soldier: Piece) -> tuple[int | None, str]:
    """How many dice he rolls (None if we cannot tell), and the option that assumes it, or ""."""
    number = f"{soldier.kind}.dice" if soldier.dice is None and soldier.kind in (MAUSER, MP40) else ""
    if number:
        usual = step.options.number(number)
    elif soldier.dice is not None or soldier.kind == PARATROOPER:
        usual = soldier.dice or paratrooper.PARATROOPER_DICE
    else:
        return None, ""
    return step.amount("dice", usual, soldier.name), number


def shots_due(step: Step) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """For each tile, the soldiers who have yet to shoot in this step, and the commandos they may aim at."""
    position = step.position
    targets: dict[str, list[Piece]] = {}
    for commando in position.commandos():
        if commando.tile and knowledge.hunted(position, commando) is True:
            for name in in_range(position, commando.tile, reach_of(step, ENEMY_AT_LARGE)):
                targets.setdefault(name, []).append(commando)
    for name, commandos in targets.items():
        waiting = [
            p for p in position.on(position.tiles[name]) if p.is_soldier and p.name not in position.acted
        ]
        if soldiers := [soldier for soldier in waiting if dice_of(step, soldier)[0] != 0]:
            yield soldiers, [commando for commando in commandos if commando.tile == name] or commandos


def check_step(step: Step) -> None:
    position = step.position
    for soldiers, targets in shots_due(step):
        who, whom = listing(names_of(soldiers)), listing(names_of(targets), "or")
        message, causes = (
            f"{EARLIER}{who} should have shot at {whom}.",
            (subjects.stealth(targets[0].name),),
        )
        step.omit(ENEMY_SHOOT, message, soldiers[0].name, PHASE, causes=causes)
    if position.unknown and not position.acted:
        for commando in position.commandos():
            near = in_range(position, commando.tile, reach_of(step, ENEMY_AT_LARGE)) if commando.tile else ()
            watched = some(knowledge.present(position, position.tiles[name], ANY_SOLDIER) for name in near)
            if isinstance(given := both(knowledge.hunted(position, commando), watched), Unknown):
                step.omit(ENEMY_SHOOT, f"A shot at {commando.name} is missing.", "", PHASE, given=given)
