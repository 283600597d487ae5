"""Which step a request stored, so that a retry gets the answer that the first try would have had."""

from dataclasses import dataclass

from adjudicator.engine.errors import Refused
from adjudicator.store import Store
from adjudicator.store.codec import Stamp, unseal
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.aggregate import Game
from domain.game.events import ActionLogged, Placing, StepJudged

_EVENTS_PER_READ = 64


@dataclass(frozen=True)
class Logged:
    """A step as it was stored, whatever has been logged, undone or corrected since."""

    id: str
    number: int
    revision: int
    judgement: Judgement[Fact]


def logged_by(store: Store, game: Game, stamp: Stamp) -> Logged:
    """`game` already holds what was written under this stamp."""
    last = game.timeline.step(game.timeline.last)
    if game.requests[-1] == stamp.request and last.time == stamp.time:
        return Logged(last.id, game.timeline.last, game.revision, last.judgement)
    judged = None
    for through in range(game.version, 0, -_EVENTS_PER_READ):
        stretch = store.journal.read(game.id, after=max(through - _EVENTS_PER_READ, 0), through=through)
        for sealed in reversed(stretch):
            event = unseal(sealed)
            if event.request != stamp.request:
                continue
            if isinstance(event, StepJudged):
                judged = event
            elif judged and isinstance(event, ActionLogged) and event.placing is Placing.APPENDED:
                revision = sum(each.version < sealed.originator_version for each in game.revisions)
                return Logged(judged.step, judged.number, revision, judged.judgement)
    raise Refused("That request id was already used for something else. Give each step a new one.")
