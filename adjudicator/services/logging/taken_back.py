"""What the table took back, and where the replay shows it: undone steps, and server rolls never logged."""

from collections import defaultdict
from dataclasses import dataclass, field

from adjudicator.services.logging.server_dice import waiting_casts
from domain.game.aggregate import Game
from domain.game.cast import Cast
from domain.game.revision import Change, Occasion, Revision
from domain.game.step import Source

# How far on to look for the roll that took the place of one that was set aside.
_STEPS_AHEAD = 12


@dataclass(frozen=True)
class Undone:
    revision: Revision
    change: Change

    @property
    def server_rolled(self) -> bool:
        return Source.SERVER in self.change.sources


@dataclass
class SetAside:
    undone: list[Undone] = field(default_factory=list)
    abandoned: list[Cast] = field(default_factory=list)
    # Rolls whose step may yet be finished.
    waiting: list[Cast] = field(default_factory=list)


def set_aside(game: Game) -> dict[int, SetAside]:
    """By step number. Each is with the step that took its place; a server roll is with the next roll too."""
    undos = [each for each in game.revisions if each.occasion is Occasion.UNDO]
    if not undos and not game.casts:
        return {}
    found: defaultdict[int, SetAside] = defaultdict(SetAside)
    places = _Places(game)
    for undone in (Undone(revision, change) for revision in undos for change in revision.changes):
        for number in places.after(undone.change.follows, rolled=undone.server_rolled):
            found[number].undone.append(undone)
    waiting = waiting_casts(game)
    for cast in game.casts:
        if cast in waiting:
            found[game.timeline.last].waiting.append(cast)
        else:
            for number in places.after(cast.follows, rolled=True):
                found[number].abandoned.append(cast)
    return dict(found)


class _Places:
    def __init__(self, game: Game) -> None:
        self._timeline = game.timeline
        self._numbers = {outline.id: number for number, outline in enumerate(game.timeline.outline)}
        self._followed = {change.step: change.follows for each in game.revisions for change in each.changes}

    def after(self, step: str, *, rolled: bool) -> set[int]:
        while step not in self._numbers:
            step = self._followed[step]
        last = self._timeline.last
        first = min(self._numbers[step] + 1, last)
        ahead = range(first, min(first + _STEPS_AHEAD, last) + 1) if rolled else ()
        return {first, next((n for n in ahead if self._timeline.step(n).judgement.rolls), first)}
