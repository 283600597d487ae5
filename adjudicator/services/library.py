"""The public face of replays and of the store."""

import os
from collections.abc import Mapping
from typing import Any, Self

from adjudicator import analysis
from adjudicator.analysis import Comparison, Explanation
from adjudicator.analysis.review import Review
from adjudicator.analysis.review import review as review_timeline
from adjudicator.engine.choices import Choice
from adjudicator.engine.errors import NotFound
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import position_json
from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.games.listing import Listed
from adjudicator.services.games.recording import log_step, options_of
from adjudicator.services.games.revising import at_revision
from adjudicator.services.review import every_listed, review_of
from adjudicator.store import Store
from adjudicator.store.codec import OWNER, Stamp
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.aggregate import Game
from domain.game.heading import Heading
from domain.game.timeline import Timeline


class Replay:
    """A judged game, to be looked at after any step. Step 0 is the set-up; None means the last."""

    def __init__(self, timeline: Timeline, options: Options, source: Heading | Game | None = None) -> None:
        self._timeline = timeline
        self._options = options
        self._source = source or Heading(timeline.game)

    def __len__(self) -> int:
        return self._timeline.last

    def step(self, number: int | None = None) -> Judgement[Fact]:
        return self._timeline.step(self._number(number)).judgement

    def holds(self, statement: str, step: int | None = None) -> bool:
        """Whether `[not] STATEMENT` is known to be so after a step. What the record leaves open is not."""
        referee = self._referee(step)
        claim, true = referee.claim(Words(statement))
        return claim.truth(referee.position) is true

    def position(self, step: int | None = None) -> dict[str, Any]:
        return position_json(self._timeline.position(self._number(step)))

    def why(self, statement: str, step: int | None = None) -> Explanation:
        """The chain of causes behind `[not] STATEMENT`, or behind its absence."""
        return analysis.why(self._timeline, self._options, statement, self._number(step))

    def compare(self) -> Comparison:
        """Each other reading that would change the game."""
        return analysis.compare(self._timeline, self._options)

    def choices(self, step: int | None = None) -> list[Choice]:
        """What may be done after a step without breaking a rule."""
        referee = self._referee(step)
        return list(referee.ruleset.choices(referee.position, referee.options))

    def review(self) -> Review:
        if isinstance(self._source, Game):
            return review_of(self._source)
        return review_timeline(self._timeline, self._options, self._source)

    def _referee(self, step: int | None) -> Referee:
        position = self._timeline.position(self._number(step))
        return Referee(ruleset_of(self._timeline.game), self._options, position)

    def _number(self, number: int | None) -> int:
        if number is not None and not 0 <= number <= len(self):
            raise NotFound(f"There is no step {number}: this game has {len(self)}.")
        return len(self) if number is None else number


def replay(record: str | bytes, options: Mapping[str, str] | None = None) -> Replay:
    """Judge a record without storing it. Raises `UnreadableRecord` for bad lines."""
    report = check(record, options)
    return Replay(report.timeline, report.require_readable(), report.heading)


def why(
    record: str | bytes, statement: str, step: int | None = None, options: Mapping[str, str] | None = None
) -> Explanation:
    return replay(record, options).why(statement, step)


def compare(record: str | bytes, options: Mapping[str, str] | None = None) -> Comparison:
    return replay(record, options).compare()


def choices(
    record: str | bytes, step: int | None = None, options: Mapping[str, str] | None = None
) -> list[Choice]:
    return replay(record, options).choices(step)


def review(record: str | bytes, options: Mapping[str, str] | None = None) -> Review:
    return replay(record, options).review()


class Library:
    """The stored games in a folder or at a PostgreSQL URL; by default, those that the commands use."""

    def __init__(self, location: str | os.PathLike[str] | None = None, *, author: str = OWNER) -> None:
        self._store = Store(location)
        self._author = author

    def import_record(self, record: str | bytes) -> str:
        """Store a record or an export, and give the game's id."""
        return import_record(self._store, record, Stamp(self._author)).game.id

    def games(self, search: str = "", *, game: str = "", result: str = "") -> list[Listed]:
        """The stored games, newest first. `search` and the rest are the filters of the site's list."""
        return list(every_listed(self._store, search=search, game=game, result=result))

    def export(self, game_id: str) -> str:
        return export_game(self._store, game_id)

    def replay(self, game_id: str, revision: int | None = None) -> Replay:
        game = self._store.games.get(game_id)
        if revision is not None:
            game = at_revision(self._store, game, revision)
        return Replay(game.timeline, options_of(game), game)

    def log(self, game_id: str, line: str) -> Judgement[Fact]:
        """Judge one more step and store it, whatever its verdict."""
        stamp = Stamp(self._author, judge=True)
        timeline = log_step(self._store, game_id, line, None, stamp, judge=True).timeline
        return timeline.step(timeline.last).judgement

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
