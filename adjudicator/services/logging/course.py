"""The turn markers that lie ahead, so that a phone with no network can go from phase to phase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_lines import ASIDES
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.referee import Referee
from adjudicator.services.logging.offers import Offer, legal, rehearse, tried

_STAGES = 24
_FINISH = "finish"


@dataclass(frozen=True)
class Stage:
    """The markers on offer at one point. The next stage comes after the one whose line is `taken`."""

    taken: str
    offers: Sequence[Offer]


def course(referee: Referee) -> Iterator[Stage]:
    """To the end of the next turn, as if the table did nothing but move the turn on."""
    ahead, until = referee.fork(), referee.position.turn + 1
    done: set[tuple[int, str]] = set()
    for _ in range(_STAGES):
        turn = ahead.position.turn
        if turn > until or ahead.position.result:
            return
        markers = {each.line: each for each in (*_due_markers(ahead), *_markers(ahead))}
        offers = list(map(Offer.of, markers.values()))
        fresh = (each for each in markers.values() if (turn, each.line) not in done)
        taken = next((each.line for each in fresh if _plays(ahead, each)), "")
        yield Stage(taken, offers)
        if not taken:
            return
        done.add((turn, taken))


def sequels(referee: Referee, choices: Sequence[Choice]) -> dict[str, Offer]:
    """By a marker's line, the one line that the rules would then require, where that needs no dice."""
    found = {}
    for choice in choices:
        if choice.actor or choice.target or choice.dialogue or choice.line == _FINISH:
            continue
        ahead = referee.fork()
        due = _due_markers(ahead) if _plays(ahead, choice) else []
        if len(due) == 1 and not due[0].dialogue and due[0].line not in (each.line for each in choices):
            found[choice.line] = Offer.of(due[0])
    return found


def _markers(referee: Referee) -> list[Choice]:
    """What is owed bars none, as it may be done. A line that leaves play unrecorded is no marker."""
    lawful = {choice.line for choice in legal(referee, "")}
    return [
        each
        for each in tried(referee, "", "")
        if each.line.split()[0] not in (_FINISH, *ASIDES) and (each.line in lawful or "?" not in each.line)
    ]


def _due_markers(referee: Referee) -> list[Choice]:
    duties = referee.ruleset.owed(referee.position, referee.options)
    return [each for duty in duties for each in duty.choices if not each.actor and not each.target]


def _plays(referee: Referee, choice: Choice) -> bool:
    try:
        referee.judge(rehearse(choice, 0))
    except Unreadable:
        return False
    return True
