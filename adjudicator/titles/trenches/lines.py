"""Which rule reads each kind of step."""

from collections.abc import Callable

from adjudicator.engine.common_rules import AFTER_RESULT
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    equipment,
    events,
    fire,
    gas,
    grenades,
    melee,
    movement,
    photo,
    reinforcements,
    turn,
)
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.reading import read_man
from domain.titles.trenches.position import Man

_OF_THE_TURN: dict[str, Callable[[Step, Words], None]] = {
    "turn": turn.begin,
    "reinforcements": reinforcements.call_up,
    "gas": gas.drift,
    "event": events.event,
    "end": turn.end,
    "finish": turn.finish,
}
_OF_A_MAN: dict[str, Callable[[Step, Man, Words], None]] = {
    "move": movement.move,
    "exit": movement.leave,
    "cut": movement.cut,
    "flee": gas.flee,
    "fire": fire.fire,
    "burst": fire.burst,
    "prime": grenades.prime,
    "throw": grenades.throw,
    "launch": grenades.launch,
    "throwback": grenades.throw_back,
    "reload": equipment.reload,
    "take": equipment.take,
    "flare": photo.fire_flare,
    "photo": photo.photograph,
    "fight": melee.fight,
}
_FIRST_WORDS = (*_OF_THE_TURN, "set", "note")


def play(step: Step, words: Words) -> None:
    position, first = step.position, words.peek()
    if not position.turn and first != "turn":
        words.offered.append("turn")
        raise Unreadable("No turn has begun. Start with “turn 1”.", unknown="turn")
    undecided = position.finished and not position.result
    if first in _OF_THE_TURN:
        _OF_THE_TURN[words.take(first)](step, words)
    elif words.peek(1) in ("arrive", "arrives"):
        reinforcements.arrive(step, words)
    else:
        man = read_man(position, words, _FIRST_WORDS)
        _OF_A_MAN[words.verb(_OF_A_MAN)](step, man, words)
    if undecided:
        # The referee does this for a game that has a result.
        step.findings = {rule: f for rule, f in step.findings.items() if not f.verdict.flagged}
        step.unchecked(AFTER_RESULT, "The game was already finished.")
