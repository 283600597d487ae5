"""Reading a step: whose line it is, and which topic of the rules judges it."""

from collections.abc import Callable
from typing import NoReturn

from adjudicator.engine.common_lines import attribute
from adjudicator.engine.common_rules import SETUP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words, verb_among
from adjudicator.titles.sabotage import (
    actions,
    alarm,
    attacks,
    doors,
    enemy_fire,
    enemy_movement,
    equipment,
    explosives,
    goliath,
    moving,
    nest,
    orders,
    reaction,
    reinforcements,
    setup,
    stealth,
    turn,
    victory,
)
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.casualties import update_condition
from adjudicator.titles.sabotage.dice import read_report
from adjudicator.titles.sabotage.names import (
    KIND_WORDS,
    Wanted,
    find_piece,
    new_piece_name,
    pick,
    read_mention,
    read_tile,
)
from adjudicator.titles.sabotage.statement_lines import PREDICATES
from adjudicator.titles.sabotage.terms import Step
from domain.core.facts import PhaseBegun
from domain.titles.sabotage.position import (
    ENEMIES,
    ENEMY_STEPS,
    LAYING,
    UNKNOWN,
    Piece,
    SabotagePosition,
    Tile,
)

COMMANDO_VERBS: dict[str, Callable[[Action], None]] = {
    "move": moving.move,
    "sneak": moving.sneak,
    "exit": moving.leave,
    "check": stealth.check,
    "knife": attacks.knife,
    "shoot": attacks.shoot,
    "throw": attacks.throw,
    "bombard": attacks.bombard,
    "plant": explosives.plant,
    "detonate": explosives.detonate,
    "cut": goliath.cut,
    "drive": goliath.drive,
    "blow": goliath.blow,
    "take": equipment.take,
    "drop": equipment.drop,
    "give": equipment.give,
    "heal": equipment.heal,
    "wear": equipment.wear,
    "unlock": doors.unlock,
    "barricade": doors.barricade,
    "use": victory.use,
    "silence": alarm.silence,
    "save": actions.save,
}
_ENEMY_VERBS = ("move", "shoot", "explode")
_ARRIVE = ("arrive", "arrives")


def play(step: Step, words: Words) -> None:
    position, first = step.position, words.peek()
    if not position.turn and first != "turn":
        raise Unreadable("Play starts with a turn. Put “turn 1” before this line.", expected=("turn",))
    if marker := _MARKERS.get(first):
        words.take(first)
        marker(step, words)
    elif first in _ARRIVE or words.peek(1) in _ARRIVE:
        _arrival(step, words)
    elif first == "terrain" or (position.phase == LAYING and not _has_verb(words)):
        _lay_out(step, words)
    else:
        _piece_line(step, words)
    _follow_up(step)


def settle(step: Step) -> None:
    """What follows from a set-up or a `set`."""
    position = step.position
    for piece in position.pieces.values():
        if piece.is_friend:
            update_condition(step, piece)
    nest.refresh(step, fixing=not position.turn or position.phase == LAYING)
    if position.turn:
        victory.review(step)


def _follow_up(step: Step) -> None:
    nest.refresh(step)
    if len(step.position.terrains) > 1:
        alarm.explain_other_terrains(step)
    victory.review(step)


def _has_verb(words: Words) -> bool:
    verbs = (*COMMANDO_VERBS, *_ENEMY_VERBS)
    return words.peek() not in setup.DECLARATIONS and verb_among(words.peek(1), verbs) is not None


def _lay_out(step: Step, words: Words) -> None:
    """A set-up line between turns."""
    if step.position.phase != LAYING:
        turn.imply_end(step)
        step.keep(PhaseBegun(LAYING))
    start = len(step.facts)
    setup.set_up(step, words)
    attribute([fact for fact in step.facts[start:] if not fact.rule], SETUP, words.canonical)
    settle(step)


def _enemies(step: Step, words: Words) -> None:
    words.verb(("move",), "“move”")
    words.end()
    enemy_movement.move_all(step)


def _arrival(step: Step, words: Words) -> None:
    position = step.position
    name = ""
    kind = words.accept(*ENEMIES)
    if not kind and not words.accept("enemy") and words.peek() not in _ARRIVE:
        known = find_piece(position, words)
        if known and known.fate and known.is_enemy:
            name = known.name
            words.take(spell(name))
        else:
            name = new_piece_name(position, words, "the new enemy")
    words.verb(("arrive",))
    tile = read_tile(position, words)
    if not kind or words.peek() == "as":
        words.keyword(("as",), "“as” and a kind of enemy")
        kind = words.keyword(ENEMIES if kind in (None, UNKNOWN) else (str(kind),), "the enemy's kind")
    masked = bool(words.accept("masked"))
    words.end()
    reinforcements.arrive(step, name, tile, kind, masked)


def _piece_line(step: Step, words: Words) -> None:
    position = step.position
    if words.peek() not in KIND_WORDS and not find_piece(position, words):
        _refuse_opening(position, words)
    mention = read_mention(position, words)
    if words.peek() in PREDICATES or (words.done and isinstance(mention, Wanted) and mention.tile):
        raise Unreadable("That is a statement. During play, start it with “set” or “expect”.")
    if isinstance(mention, Piece) and mention.is_commando:
        _commando_line(step, mention, words)
    else:
        _enemy_line(step, mention, words)


def _refuse_opening(position: SabotagePosition, words: Words) -> NoReturn:
    if words.peek() in setup.DECLARATIONS:
        raise Unreadable(
            f"“{words.peek()}” starts a set-up line. Put it before the first turn, "
            "or between turns after a “terrain” line."
        )
    words.refuse(
        "a piece or a turn marker", (*map(spell, position.pieces), *_MARKERS, "set", "note", "expect")
    )


def _commando_line(step: Step, commando: Piece, words: Words) -> None:
    step.actor = commando.name
    cost = _cut_cost(words) if "cost" in words.keys else None
    action = Action(step, commando, words, cost)
    COMMANDO_VERBS[words.verb(COMMANDO_VERBS)](action)
    action.tell_cost()
    if cost is not None:
        words.said += ("cost", str(cost))


def _cut_cost(words: Words) -> int:
    """Take `cost N` off the end of the line."""
    at, said, start = words.at, words.said, words.keys.index("cost")
    words.at, words.said = start, []
    words.take("cost")
    cost = words.number("the cost in actions", 0, 9)
    words.end()
    del words.raw[start:], words.keys[start:]
    words.at, words.said = at, said
    return cost


def _enemy_line(step: Step, first: Piece | Wanted, words: Words) -> None:
    position = step.position
    mentions = [first]
    while not verb_among(words.peek(), _ENEMY_VERBS) and (
        words.peek() in KIND_WORDS or find_piece(position, words)
    ):
        mentions.append(read_mention(position, words))
    verb = words.verb(_ENEMY_VERBS if len(mentions) == 1 else ("shoot",), "something that an enemy does")
    enemies: list[Piece] = []
    for mention in mentions:
        enemy = pick(position, mention, _likely_to(position, verb), enemies)
        if not enemy.is_enemy:
            raise Unreadable(f"{enemy.name} is not a soldier or a Goliath, and cannot {verb} by itself.")
        if enemy in enemies:
            raise Unreadable(f"{enemy.name} is named twice. Name each shooter once.")
        enemies.append(enemy)
    enemy = enemies[0]
    step.actor = enemy.name
    if verb == "move":
        destination = read_tile(position, words)
        words.end()
        enemy_movement.move(step, enemy, destination)
    elif verb == "shoot":
        aim = _read_aim(position, words, enemy)
        report = read_report(
            position, words, aim if isinstance(aim, Tile) else position.tile_of(aim), rerolls=True
        )
        words.end()
        enemy_fire.shoot(step, enemies, aim, report)
    else:
        words.end()
        goliath.recognise(step, enemy)
        goliath.explode(step, enemy)


def _likely_to(position: SabotagePosition, verb: str) -> Callable[[Piece], bool]:
    """Which of several nameless tokens a line most likely means: one that still owes this."""
    if verb == "move":
        unmoved = orders.unmoved(position)
        movers = {enemy.name for enemy, order in unmoved if order.ways or order.motive == orders.UNTOLD}
        return lambda enemy: enemy.name in movers
    if position.reactions:
        return lambda enemy: reaction.owed_by(position, enemy) is not None
    if verb == "explode":
        return lambda enemy: bool(goliath.in_sight(position, enemy))
    return lambda enemy: enemy.name not in position.acted


def _read_aim(position: SabotagePosition, words: Words, shooter: Piece) -> Piece | Tile:
    if not words.find(position.pieces) and words.find(position.tiles):
        return read_tile(position, words)
    if words.peek() not in KIND_WORDS and not find_piece(position, words):
        words.refuse("a commando or a tile", (*map(spell, position.pieces), *map(spell, position.tiles)))
    return pick(position, read_mention(position, words), lambda piece: piece.tile == shooter.tile)


_MARKERS: dict[str, Callable[[Step, Words], None]] = {
    "turn": turn.begin,
    "event": turn.event,
    **dict.fromkeys(ENEMY_STEPS, turn.enemy_step),
    "end": turn.end,
    "finish": turn.finish,
    "enemies": _enemies,
    "loot": equipment.loot,
    "dismantle": setup.dismantle,
}
