"""Taking back what overturned rulings changed, while keeping all that was played or corrected since."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from adjudicator.analysis.consequences import lost_its_cause
from adjudicator.analysis.course import Course
from adjudicator.analysis.replaying import Replay, Step
from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.options import Options
from adjudicator.services.games.recording import options_of
from adjudicator.services.games.revising import course_of
from adjudicator.services.games.revision_events import Revised
from adjudicator.store import Store
from domain.game.aggregate import Game
from domain.game.revision import Occasion
from domain.game.ruling import Adopt, Rewind, Ruling
from domain.game.step import step_name

_CLASHES_TOLD = 30


def appealed(game: Game, dispute_id: str) -> list[Ruling]:
    """What an appeal is against: the latest ruling and, if that confirmed others, those too."""
    rulings = game.rulings_on(dispute_id)
    return rulings[max((at for at, ruling in enumerate(rulings) if ruling.overturns), default=0) :]


def reinstated(game: Game, dispute_id: str) -> list[Ruling]:
    """The rulings that are in force again if the appeal succeeds."""
    overturning = {ruling.id for ruling in appealed(game, dispute_id)}
    return [ruling for ruling in game.rulings_on(dispute_id) if ruling.overturned_by in overturning]


def taken_back(store: Store, game: Game, dispute_id: str) -> tuple[Revised, list[str]]:
    """The game without those rulings' changes, and a sentence for each clash with what came after."""
    rulings = [ruling for ruling in appealed(game, dispute_id) if ruling.revised]
    if not rulings:
        return Revised(game), []
    merge = _Merge(store, game, dispute_id)
    for ruling in reversed(rulings):
        merge.take_back(ruling)
    before = merge.before(rulings[0])
    after = _judged(game, before, merge.steps, merge.given)
    clashes = [*merge.clashes, *_worse_off(before, game, after)]
    if more := clashes[_CLASHES_TOLD:]:
        clashes[_CLASHES_TOLD:] = [f"And {len(more)} more of the kind."]
    return Revised(after, restored=merge.restored), clashes


class _Merge:
    """The game's steps and options, as each ruling's changes are reversed, the latest first."""

    def __init__(self, store: Store, game: Game, dispute_id: str) -> None:
        self._game = game
        self._at = cache(partial(store.games.rebuild, game.id))
        self._others = [ruling for ruling in game.rulings.values() if ruling.dispute != dispute_id]
        self.steps = list(game.timeline)
        self.given = dict(game.given)
        self.restored: dict[str, int] = {}
        self.clashes: list[str] = []

    def before(self, ruling: Ruling) -> Game:
        return self._at(self._game.revisions[ruling.revision - 1].version - 1)

    def take_back(self, ruling: Ruling) -> None:
        before, after = self.before(ruling), self._at(ruling.version)
        for name in self._options_set(ruling):
            later = (each for each in self._others if each.version > ruling.version and self._stands(each))
            if self.given.get(name) != after.given.get(name) or any(
                name in self._options_set(each) for each in later
            ):
                self.clashes.append(f"{name} was set again after the ruling, and stays as it is.")
            elif (value := self.before(self._first(ruling, name)).given.get(name)) is None:
                self.given.pop(name, None)
            else:
                self.given[name] = value
        ruled = {step.id: step.line for step in after.timeline}
        now = {step.id: step for step in self.steps}
        changed = self._steps_changed(ruling)
        for step_id in changed:
            step = now.get(step_id)
            if (step and step.line) != ruled.get(step_id):
                self._keep_later_change(step_id, step, ruled.get(step_id, ""), before)
            elif step := self._original(ruling, step_id):
                now[step_id] = step
            else:
                now.pop(step_id, None)
        self._arrange(ruling, before, now)

    def _original(self, ruling: Ruling, step_id: str) -> Step | None:
        first = self._first(ruling, step_id)
        step = _step_in(self.before(first), step_id)
        if step:
            self.restored[step_id] = first.revision
        return step

    def _first(self, ruling: Ruling, key: str) -> Ruling:
        """The ruling to go back past: an earlier one, if its change lasted only by lying under this one's."""
        rulings = {each.revision: each for each in self._game.rulings.values() if each.revised}
        for revision in reversed(self._game.revisions[: ruling.revision - 1]):
            earlier = rulings.get(revision.number)
            touched = [
                *(change.step for change in revision.changes),
                *dict(revision.options),
                *revision.unset,
            ]
            if key in touched or (earlier and key in self._options_set(earlier)):
                undone = earlier in self._others and earlier and not self._stands(earlier)
                since = (
                    undone and earlier and self._game.rulings[earlier.overturned_by].version > ruling.version
                )
                return self._first(earlier, key) if earlier and since else ruling
        return ruling

    def _stands(self, ruling: Ruling) -> bool:
        """Whether its changes were not taken back."""
        return ruling.in_force or not self._game.rulings[ruling.overturned_by].takes_back

    def _options_set(self, ruling: Ruling) -> list[str]:
        if not ruling.revised:
            return []
        revision = self._game.revisions[ruling.revision - 1]
        adopted = (each.option for each in ruling.remedies if isinstance(each, Adopt) and each.whole_game)
        return list(dict.fromkeys((*dict(revision.options), *revision.unset, *adopted)))

    def _steps_changed(self, ruling: Ruling) -> Collection[str]:
        return dict.fromkeys(change.step for change in self._game.revisions[ruling.revision - 1].changes)

    def _keep_later_change(self, step_id: str, step: Step | None, ruled: str, before: Game) -> None:
        original = _step_in(before, step_id)
        if step is None and original:
            self.clashes.append(f"“{ruled}” was retracted after the ruling, and stays out.")
        elif step and (original is None or original.line != step.line):
            name = step_name(self._game.timeline.number_of(step_id) or 0).capitalize()
            reads = f" It still reads “{step.line}”." if "\n" not in step.line else " That is kept."
            self.clashes.append(f"{name} was corrected again after the ruling.{reads}")

    def _arrange(self, ruling: Ruling, before: Game, now: dict[str, Step]) -> None:
        """A step that comes back goes straight after the one that it followed."""
        present = {step.id for step in self.steps}
        cut = set(self._rewound_since(ruling))
        returning: dict[str, list[Step]] = {}
        anchor, rewound = "", False
        for step_id in (outline.id for outline in before.timeline.outline):
            if step_id in present:
                anchor, rewound = step_id, step_id in cut
            elif step_id in now and rewound:
                self.restored.pop(step_id)
                self.clashes.append(
                    f"“{now[step_id].line}” stays out: a later ruling rewound the game past it."
                )
            elif step_id in now:
                returning.setdefault(anchor, []).append(now[step_id])
        self.steps = [
            each
            for step in self.steps
            for each in (*filter(None, [now.get(step.id)]), *returning.get(step.id, ()))
        ]
        known = {outline.id for outline in before.timeline.outline}
        played_on = [step for step in self.steps if step.id not in known]
        if returning and played_on and any(isinstance(each, Rewind) for each in ruling.remedies):
            self.clashes.append(
                f"Play went on after the rewind, for {counted(len(played_on), 'step')}. "
                "That is kept, and now comes after the steps that return."
            )

    def _rewound_since(self, ruling: Ruling) -> Iterator[str]:
        for later in self._others:
            if later.version > ruling.version and self._stands(later):
                yield from (each.step for each in later.remedies if isinstance(each, Rewind))


def _step_in(game: Game, step_id: str) -> Step | None:
    number = game.timeline.number_of(step_id)
    return None if number is None else game.timeline.step(number)


def _judged(game: Game, before: Game, steps: Sequence[Step], given: dict[str, str]) -> Game:
    """Verdicts of an older version of the rules come back too, unless a judge has accepted new ones since."""
    accepted = any(each.occasion is Occasion.REJUDGEMENT for each in game.revisions[before.revision :])
    stored = [course_of(each) for each in ([game] if accepted else [before, game])]
    replay = Replay(stored[-1], Options(options_of(game).catalogue, given, game.defaults), 0, stored=stored)
    replay.set_up(steps[0], game.heading.scenario)
    if steps[1:] and not steps[1].line.startswith("turn "):
        raise Refused("With the take-back, the game would not begin with a `turn` line. Correct that first.")
    for step in steps[1:]:
        replay.carry(step)
    return replace(game, timeline=replay.timeline, given=given)


def _worse_off(before: Game, game: Game, after: Game) -> Iterator[str]:
    """The steps that were played or corrected since the ruling, and do not fit the game without it."""
    old = {step.id: step.line for step in before.timeline}
    was = {step.id: step.judgement for step in game.timeline if old.get(step.id) != step.line}
    for number, step in enumerate(after.timeline):
        now, then = step.judgement, was.get(step.id)
        if then is None or old.get(step.id) == step.line:
            continue
        kept = f"Step {number}, “{step.line}”, came after the ruling. It is kept, but"
        if now.text.startswith("void ") and not then.text.startswith("void "):
            yield f"{kept} no longer fits, and is void."
        elif now.verdict.flagged and now.verdict is not then.verdict:
            yield f"{kept} is now {now.verdict}."
        elif step.line.startswith("set ") and _is_groundless(game, after, number):
            yield f"{kept} what it followed from is taken back. Retract it if it should go too."


def _is_groundless(game: Game, after: Game, number: int) -> bool:
    step = after.timeline.step(number)
    so_far = Course(after.timeline.copy(through=number - 1), options_of(after))
    return lost_its_cause(course_of(game), game.timeline.number_of(step.id) or 0, so_far, step.judgement, ())
