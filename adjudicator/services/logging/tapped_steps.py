"""From a player's taps to a stored step: the warning first, then the dice and questions, then the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_lines import ASIDES
from adjudicator.engine.errors import Conflict
from adjudicator.engine.notation.words import Words
from adjudicator.services.games.recording import Seen, judge_typed, next_step_events, referee_at
from adjudicator.services.logging.answers import Answers
from adjudicator.services.logging.cards import Card
from adjudicator.services.logging.offers import Owed, Pointer, breaches, find_choice, foresee, owed
from adjudicator.services.logging.retries import Logged, logged_by
from adjudicator.services.logging.scripts import Script, script_of
from adjudicator.services.logging.server_dice import Casting
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.core.judgement import Roll
from domain.core.verdict import Finding
from domain.game.aggregate import Game
from domain.game.cast import Cast
from domain.game.cast_events import CastsLogged, DiceCast
from domain.game.step import Source, step_id


@dataclass(frozen=True)
class Taps:
    """All that a player has said of one step: a whole line, or a choice and the answers so far."""

    what: str | Pointer
    answers: Sequence[Any] = ()
    dice: Source = Source.PHYSICAL
    card: Card | None = None
    # The rules that they were warned of, and log it in spite of.
    despite: Sequence[str] = ()
    # The piece that was pointed at, as a line spells it.
    aim: str = ""
    # Whether the answers were given to a forecast, and so may need asking again.
    ahead: bool = False
    # For a step tapped behind others that waited: the texts of the duties that its player knew of.
    known: Sequence[str] | None = None


@dataclass(frozen=True)
class Unfinished:
    """No step was stored: there are duties to do first, a warning to heed, or else a question to answer."""

    findings: Sequence[Finding] = ()
    script: Script | None = None
    # What the server has rolled for it.
    rolls: Sequence[Roll] = ()
    owed: Sequence[Owed] = ()
    # Of the answers given, those that lead to the question, and those that still wait for theirs.
    answers: Sequence[Any] = ()
    later: Sequence[Any] = ()


def log_taps(
    store: Store, game_id: str, taps: Taps, seen: Seen, stamp: Stamp, *, judge: bool = False
) -> Logged | Unfinished:
    unfinished = None

    def cast(game: Game) -> list[DiceCast]:
        return [] if stamp.request in game.requests else _Attempt(game, taps, seen, judge).rolls_due()

    def log(game: Game) -> list[Event]:
        nonlocal unfinished
        outcome = _Attempt(game, taps, seen, judge).outcome()
        unfinished = outcome if isinstance(outcome, Unfinished) else None
        return [] if isinstance(outcome, Unfinished) else outcome

    if taps.dice is Source.SERVER:
        # A write of its own, which leaves the request's id for the step.
        store.games.change(game_id, cast, Stamp(stamp.author, judge=stamp.judge))
    game = store.games.change(game_id, log, stamp)
    return unfinished or logged_by(store, game, stamp)


class _Attempt:
    def __init__(self, game: Game, taps: Taps, seen: Seen, judge: bool) -> None:
        seen.require(game)
        self._game = game
        self._taps = taps
        self._judge = judge
        self._referee = referee_at(game)
        self._card = taps.card.ending(self._referee.ruleset.catalogue) if taps.card else ""

    def rolls_due(self) -> list[DiceCast]:
        if self._overlooked() or not self._choice or self._unheeded(self._foreseen):
            return []
        return Casting(self._game, self._choice, self._answers()).fresh

    def outcome(self) -> Unfinished | list[Event]:
        if duties := self._overlooked():
            return Unfinished(owed=duties)
        choice, answers = self._choice, self._answers()
        if choice is None:
            return self._logging(str(self._taps.what))
        if self._unheeded(self._foreseen):
            return Unfinished(self._foreseen)
        if self._taps.dice is Source.PHYSICAL:
            reached, leading = answers.converse(choice)
            if isinstance(reached, str):
                return self._logging(reached)
            script = Script(reached) if answers.left else script_of(choice, leading)
            return Unfinished(script=script, answers=answers.used, later=answers.left)
        casting = Casting(self._game, choice, answers)
        if casting.fresh:
            raise Conflict("The game changed while the dice were rolled. Try again.")
        if isinstance(casting.reached, str):
            return self._logging(casting.reached, casting.stored)
        return Unfinished(script=Script(casting.reached), rolls=_rolls(casting.stored), answers=answers.used)

    def _answers(self) -> Answers:
        return Answers(self._taps.answers, self._taps.aim, ahead=self._taps.ahead)

    def _overlooked(self) -> list[Owed]:
        """What the steps before this one have made due, unless this one does some of it."""
        what, known = self._taps.what, self._taps.known
        line = what.line if isinstance(what, Pointer) else what
        if known is None or Words(line).peek() in ASIDES:
            return []
        duties = owed(self._referee)
        if any(f"{line} ".startswith(f"{offer.line} ") for duty in duties for offer in duty.offers):
            return []
        return [duty for duty in duties if duty.text not in known]

    @cached_property
    def _choice(self) -> Choice | None:
        taps = self._taps
        if not isinstance(taps.what, Pointer):
            return None
        return find_choice(self._referee, taps.what, taps.card.title if taps.card else "", ahead=taps.ahead)

    @cached_property
    def _foreseen(self) -> list[Finding]:
        return foresee(self._referee, self._choice, self._card) if self._choice else []

    def _unheeded(self, findings: Sequence[Finding]) -> bool:
        return any(finding.rule not in self._taps.despite for finding in findings)

    def _logging(self, line: str, casts: Sequence[Cast] = ()) -> Unfinished | list[Event]:
        game = self._game
        if self._card:
            line = _with_card(line, self._card)
        judgement, _ = judge_typed(self._referee.fork(), line, first=game.timeline.last == 0)
        if self._unheeded(findings := breaches(judgement.findings)):
            return Unfinished(findings, rolls=_rolls(casts))
        if not casts:
            return list(next_step_events(game, line, judge=self._judge))
        used = CastsLogged(step_id(game.minted + 1), tuple(cast.version for cast in casts))
        return [*next_step_events(game, line, Source.SERVER, judge=self._judge), used]


def _rolls(casts: Sequence[Cast]) -> list[Roll]:
    return [cast.roll for cast in casts]


def _with_card(line: str, card: str) -> str:
    """The card goes before any comment."""
    words = Words(line)
    return f"{words.rest()} {card}" + (f" # {words.comment}" if words.comment else "")
