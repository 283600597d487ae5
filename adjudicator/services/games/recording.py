"""Starting a stored game, and logging its steps."""

from collections.abc import Iterator
from dataclasses import dataclass

from adjudicator.engine import limits
from adjudicator.engine.errors import Conflict, Refused, Unreadable
from adjudicator.engine.notation.decoding import decode, split_lines
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Report
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from domain.core.events import Event
from domain.core.facts import Fact, ReadingAdopted
from domain.core.judgement import Judgement
from domain.game.aggregate import Game, Origin
from domain.game.events import ActionLogged, DiceRolled, GameStarted, StepJudged
from domain.game.ruling import SetResult
from domain.game.step import Source, step_id


@dataclass(frozen=True)
class Seen:
    """The revision and the id of the last step that a writer had before them."""

    revision: int
    step: str

    @classmethod
    def of(cls, game: Game) -> "Seen":
        return cls(game.revision, game.last_step)

    def require(self, game: Game) -> None:
        if self != Seen.of(game):
            raise Stale(game, self)


class Stale(Conflict):
    """`newer` holds the numbers of the steps that the writer had not seen."""

    def __init__(self, game: Game, seen: Seen) -> None:
        super().__init__(
            "The game has changed since you last saw it. Nothing was stored: look, and try again."
        )
        self.game = game
        known = game.timeline.number_of(seen.step) or 0
        changed = [change.number for later in game.revisions[seen.revision :] for change in later.changes]
        self.newer = range(max(1, min([known + 1, *changed])), game.timeline.last + 1)


def options_of(game: Game) -> Options:
    return Options(ruleset_of(game.heading.game).catalogue, game.given, game.defaults)


def referee_at(game: Game, number: int | None = None) -> Referee:
    """A referee who judges on from after this step, by default the last."""
    return Referee(ruleset_of(game.heading.game), options_of(game), game.position(number))


def start_game(
    store: Store, report: Report, stamp: Stamp, *, game_id: str = "", origin: Origin | None = None
) -> Game:
    """Store a checked record. Raises `UnreadableRecord`, and stores nothing, if it has errors."""
    return store.games.create(opening_events(report, origin), stamp, game_id)


def opening_events(report: Report, origin: Origin | None = None) -> Iterator[Event]:
    options = report.require_readable()
    yield GameStarted(report.heading, options.given, Options(options.catalogue).values, origin)
    for number, step in enumerate(report.timeline):
        action = ActionLogged(step.id, number, step.line, step.margin, step.source_line)
        yield from step_events(action, step.judgement, options.catalogue.version)


def log_step(
    store: Store, game_id: str, line: str, seen: Seen | None, stamp: Stamp, *, judge: bool = False
) -> Game:
    """Judge one line and append it, whatever its verdict. Without `seen`, it follows whatever is last."""

    def decide(game: Game) -> Iterator[Event]:
        if seen:
            seen.require(game)
        return next_step_events(game, line, judge=judge)

    return store.games.change(game_id, decide, stamp)


def next_step_events(
    game: Game, line: str, source: Source = Source.PHYSICAL, *, judge: bool = False
) -> Iterator[Event]:
    """Unless a judge logs it, a step may change neither the rules nor a result that a ruling set."""
    if game.timeline.last >= limits.STEPS:
        raise Refused(f"A game has at most {limits.STEPS:,} steps.")
    referee = referee_at(game)
    result = referee.position.result
    judgement, margin = judge_typed(referee, line, first=game.timeline.last == 0)
    if not judge and adopts_reading(judgement):
        raise Refused("Only a judge can adopt a reading. Dispute the step that it bears on, and ask for one.")
    if not judge and referee.position.result != result and _ruled_result(game, result):
        raise Refused("A ruling set this result, so only a judge can change it. You can appeal the ruling.")
    action = ActionLogged(step_id(game.minted + 1), game.timeline.last + 1, judgement.text, margin)
    return step_events(action, judgement, referee.ruleset.catalogue.version, source)


def adopts_reading(judgement: Judgement[Fact]) -> bool:
    """How much is logged is no reading: the table chooses that."""
    return any(isinstance(fact, ReadingAdopted) and fact.option != "log" for fact in judgement.facts)


def _ruled_result(game: Game, result: str) -> bool:
    return any(remedy.result == result for _, remedy in game.in_force(SetResult))


def judge_typed(referee: Referee, line: str, *, first: bool) -> tuple[Judgement[Fact], tuple[str, ...]]:
    """Judge a line that came by itself and not in a record. Gives its comment too, as a margin."""
    lines = [each for each in split_lines(decode(line)) if each.strip()]
    words = Words(lines[0] if lines else "")
    if len(lines) > 1 or words.done:
        raise Unreadable("Give one step, on one line.")
    if first and words.peek() != "turn":
        raise Unreadable("A game's first step is a `turn` line, such as “turn 1”.")
    return referee.judge(words), (f"# {words.comment}",) if words.comment else ()


def step_events(
    action: ActionLogged, judgement: Judgement[Fact], rules_version: int, source: Source = Source.PHYSICAL
) -> Iterator[Event]:
    yield action
    for roll in judgement.rolls:
        yield DiceRolled(action.step, roll.sides, roll.faces, roll.purpose, source)
    yield StepJudged(action.step, action.number, judgement, rules_version)
