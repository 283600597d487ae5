"""What is owed now, and every line that may come next."""

from collections.abc import Iterator
from functools import partial

from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import dialogues, enemy_choices
from adjudicator.titles.sabotage.base_rules import REACTION_FIRE, STEALTH_CHECK
from adjudicator.titles.sabotage.commando_choices import CommandoChoices
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_REACTION
from adjudicator.titles.sabotage.turn import DIRECTIONS, under_way
from domain.titles.sabotage.position import (
    ENEMY_STEPS,
    EVENT,
    MOVEMENT,
    REINFORCEMENTS,
    SHOOTING,
    UNKNOWN,
    SabotagePosition,
)

_STEP_LABELS = {REINFORCEMENTS: "Reinforcements", MOVEMENT: "Enemy movement", SHOOTING: "Enemy shooting"}


def owed(position: SabotagePosition, options: Options) -> Iterator[Duty]:
    return (duty for duty in _duties(position, options) if _binds(position, options, duty))


def _binds(position: SabotagePosition, options: Options, duty: Duty) -> bool:
    return duty.rule not in position.waivers and not options.is_off(options.catalogue.rules[duty.rule])


def _duties(position: SabotagePosition, options: Options) -> Iterator[Duty]:
    if position.result:
        return
    if position.reactions:
        reactions = list(enemy_choices.reaction_duties(position, options))
        yield from reactions
        if any(_binds(position, options, duty) for duty in reactions):
            # Any other line would pass the reactions over.
            return
    for name, check in position.checks.items():
        choice = CommandoChoices(position, options, position.pieces[name]).check()
        yield Duty(
            STEALTH_CHECK.id, f"{name} must make a stealth check against {listing(check.enemies)}.", (choice,)
        )
    yield from enemy_choices.step_duties(position, options)


def choices(position: SabotagePosition, options: Options) -> list[Choice]:
    if position.result:
        return []
    if not position.turn:
        return [_next_turn(position)]
    duties = list(_duties(position, options))
    found = [choice for duty in duties for choice in duty.choices]
    binding = {duty.rule for duty in duties if _binds(position, options, duty)}
    reacting = REACTION_FIRE.id in binding or GOLIATH_REACTION.id in binding
    if not binding:
        found += markers(position)
    if not reacting:
        found += enemy_choices.optional_lines(position, options)
    if not reacting and STEALTH_CHECK.id not in binding and under_way(position):
        for commando in position.commandos():
            found += CommandoChoices(position, options, commando).lawful()
    if position.loot_due:
        found += (_loot(position, tile) for tile in position.killers if tile)
    if not binding:
        standing = [name for name, terrain in position.terrains.items() if not terrain.dismantled]
        found += (
            Choice(f"dismantle {spell(name)}", f"Dismantle {name}") for name in standing if len(standing) > 1
        )
        found.append(Choice("finish", "Finish the game"))
    return list({choice.line: choice for choice in found}.values())


def markers(position: SabotagePosition) -> Iterator[Choice]:
    """The markers that may come next, the natural one first."""
    if under_way(position):
        if position.phase == EVENT:
            yield from _events(position)
        passed = [ENEMY_STEPS.index(marker) for marker in position.markers]
        for phase in ENEMY_STEPS[max(passed, default=-1) + 1 :]:
            yield Choice(phase, _STEP_LABELS[phase])
        yield Choice("end", "End the turn")
    yield _next_turn(position)


def _events(position: SabotagePosition) -> Iterator[Choice]:
    if "" in position.events:
        return
    standing = [name for name, terrain in position.terrains.items() if not terrain.dismantled]
    places = [] if position.events else [""]
    places += [name for name in standing if name not in position.events and len(standing) > 1]
    for place in places:
        words, label = (f" on {spell(place)}", f"Event on {place}") if place else ("", "Event")
        for direction in DIRECTIONS:
            way = "direction forgotten" if direction == UNKNOWN else direction
            yield Choice(f"event {direction}{words}", f"{label}: {way}")


def _next_turn(position: SabotagePosition) -> Choice:
    return Choice(f"turn {position.turn + 1}", f"Start turn {position.turn + 1}")


def _loot(position: SabotagePosition, tile: str) -> Choice:
    dialogue = partial(dialogues.loot, position, tile)
    return Choice(f"loot at {spell(tile)}", f"Draw a token on {tile}", target=tile, dialogue=dialogue)


def attempts(position: SabotagePosition, options: Options, actor: str, target: str) -> list[Choice]:
    if not position.turn:
        return [] if actor or target else [_next_turn(position)]
    if not actor:
        if target in position.tiles:
            return [enemy_choices.arrival(position, position.tiles[target]), _loot(position, target)]
        return [] if target else [*markers(position), Choice("finish", "Finish the game")]
    piece = position.pieces.get(actor) or position.gone.get(actor)
    if piece and piece.is_commando:
        found = list(CommandoChoices(position, options, piece).attempts(target))
        return list({choice.line: choice for choice in found}.values())
    return list(enemy_choices.attempts(position, options, piece, target)) if piece and piece.is_enemy else []
