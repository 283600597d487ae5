"""Reading a step: whose line it is, and which verb reads the rest."""

from typing import NoReturn

from adjudicator.engine.common_lines import attribute
from adjudicator.engine.common_rules import SETUP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words, verb_among
from adjudicator.engine.ruleset import COMMON_WORDS, by_word, read_verb
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import setup, turn, unrecorded
from adjudicator.titles.sabotage.knowledge import Wanted
from adjudicator.titles.sabotage.mentions import at_mention, read_mention
from adjudicator.titles.sabotage.statement_lines import PREDICATES
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs import COMMANDO_VERBS, ENEMY_VERBS, TABLE_VERBS
from adjudicator.titles.sabotage.verbs.action import Action
from adjudicator.titles.sabotage.verbs.arrive import Arrive
from adjudicator.titles.sabotage.verbs.enemy_shoot import EnemyShoot
from domain.core.facts import PhaseBegun
from domain.titles.sabotage.position import COMMANDO, LAYING, MOVEMENT, Piece, SabotagePosition

_ARRIVE = ("arrive", "arrives")
_STATEMENT = "That is a statement. During play, start it with “seen”, “set” or “expect”."
_TABLE = by_word(TABLE_VERBS)
_ANY_VERB = {*by_word(COMMANDO_VERBS), *by_word(ENEMY_VERBS)}


def read_step(step: Step, words: Words) -> Verb[SabotagePosition]:
    position, first = step.position, words.peek()
    if not position.turn and first != "turn":
        raise Unreadable(
            "Play starts with a turn. Put “turn 1” before this line.", expected=("turn",), unknown="turn"
        )
    if (commando := position.pieces.get(words.raw[0] if first else "")) and commando.kind == COMMANDO:
        words.take(spell(commando.name))
        return _read_action(step, commando, words)
    if first in _ARRIVE or (words.peek(1) in _ARRIVE and first not in _TABLE):
        return Arrive.read(step, None, words)
    if verb := _TABLE.get(first):
        words.take(first)
        return verb.read(step, None, words)
    if not at_mention(position, words):
        _refuse_opening(position, words)
    mention = read_mention(position, words)
    if words.peek() in PREDICATES or (words.done and isinstance(mention, Wanted) and mention.tile):
        raise Unreadable(_STATEMENT)
    if isinstance(mention, Piece) and mention.is_commando:
        return _read_action(step, mention, words)
    mentions = [mention]
    while not verb_among(words.peek(), by_word(ENEMY_VERBS)) and at_mention(position, words):
        mentions.append(read_mention(position, words))
    verbs = ENEMY_VERBS if len(mentions) == 1 else (EnemyShoot,)
    return read_verb(words, verbs, "something that an enemy does").read(step, mentions, words)


def lays_out(position: SabotagePosition, words: Words) -> bool:
    """Whether a `terrain` line, or one after it, is a set-up line between turns."""
    first = words.peek()
    if first == "terrain":
        return bool(position.turn)
    if first in _TABLE or words.peek(1) in _ARRIVE:
        return False
    return first in setup.DECLARATIONS or verb_among(words.peek(1), _ANY_VERB) is None


def lay_out(step: Step, words: Words) -> None:
    if step.position.phase != LAYING:
        turn.check_end(step)
        turn.end(step)
        step.keep(PhaseBegun(LAYING))
    start = len(step.facts)
    setup.set_up(step, words)
    attribute([fact for fact in step.facts[start:] if not fact.rule], SETUP, words.canonical)


def _refuse_opening(position: SabotagePosition, words: Words) -> NoReturn:
    if words.peek() in setup.DECLARATIONS:
        raise Unreadable(
            f"“{words.peek()}” starts a set-up line. Put it before the first turn, "
            "or between turns after a “terrain” line."
        )
    markers = [verb.word for verb in TABLE_VERBS if " " not in verb.word]
    words.refuse("a piece or a turn marker", (*map(spell, position.pieces), *markers, *COMMON_WORDS))


def _read_action(step: Step, commando: Piece, words: Words) -> Verb[SabotagePosition]:
    step.actor = commando.name
    if words.peek() in PREDICATES:
        raise Unreadable(_STATEMENT)
    cost = _cut_cost(words) if "cost" in words.keys else None
    verb = read_verb(words, COMMANDO_VERBS)
    if verb.meets_enemy and commando.saved:
        unrecorded.pass_to(step, MOVEMENT)
    action = verb.read(step, commando, words)
    if cost is not None and isinstance(action, Action):
        words.end()
        action.stated_cost = cost
        words.said += ("cost", str(cost))
    return action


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
