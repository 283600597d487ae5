"""A line or two for each turn. It says what the record holds, and never that something did not happen."""

from bisect import bisect_right

from msgspec import Struct

from adjudicator.analysis.review.chronicle import Chronicle, Turn
from adjudicator.engine.chronicle import Happening

_CHARACTERS = 190
# What weighs less is told only in a turn that has little else.
_NOTABLE = 1.0
# The weights from which it may be a turn's second sentence, and its third.
_ROOM_FROM = (0.1, 0.2)
# What weighs as much is told however long the turn's account grows.
_VITAL = 6.0
_MOST_SENTENCES = 7


class TurnStory(Struct, frozen=True):
    turn: int
    text: str
    first_step: int
    last_step: int


def story(chronicle: Chronicle) -> list[TurnStory]:
    return [
        TurnStory(turn.turn, _tell(chronicle, turn), turn.steps[0], turn.steps[-1])
        for turn in chronicle.turns
    ]


def _tell(chronicle: Chronicle, turn: Turn) -> str:
    groups: dict[tuple[str, str], list[Happening]] = {}
    # Each group is told where it ends.
    places: dict[tuple[str, str], int] = {}
    told = (happening for number in turn.steps for happening, _ in chronicle.told(number))
    for place, happening in enumerate(told):
        key = happening.kind, happening.group
        groups.setdefault(key, []).append(happening)
        places[key] = place
    weights = {key: max(each.weight for each in alike) for key, alike in groups.items()}
    chosen: dict[tuple[str, str], str] = {}
    for key in sorted(groups, key=weights.__getitem__, reverse=True)[:_MOST_SENTENCES]:
        if weights[key] < _NOTABLE and len(chosen) >= 1 + bisect_right(_ROOM_FROM, weights[key]):
            break
        text = chronicle.chronicler.merge(groups[key])
        if not chosen or weights[key] >= _VITAL or len(text) + sum(map(len, chosen.values())) <= _CHARACTERS:
            chosen[key] = text
    sentences = dict.fromkeys(chosen[key] for key in sorted(chosen, key=places.__getitem__))
    return " ".join(sentences) or "The record holds no move, attack or loss for this turn."
