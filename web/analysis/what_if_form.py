"""What the what-if page was asked, and what comes of it."""

from functools import cached_property
from random import Random
from typing import Any

from flask import url_for
from marshmallow import EXCLUDE, Schema, ValidationError, fields
from webargs.multidictproxy import MultiDictProxy
from werkzeug.datastructures import MultiDict

from adjudicator.analysis import victim_choices, with_die
from adjudicator.engine.choices import Choice
from adjudicator.engine.errors import Refused, Unreadable, UnreadableRecord
from adjudicator.engine.referee import Referee
from adjudicator.services.games import (
    Departure,
    Supposition,
    WhatIf,
    number_of,
    options_of,
    referee_at,
    what_if,
)
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.aggregate import Game
from web.analysis.die_taps import read_die
from web.analysis.schemas import SuppositionField, written
from web.drawing.view import Scene

_CHOICES_OFFERED = 600
_FAULTS = (Unreadable, UnreadableRecord, Refused)


class _WhatIfFormSchema(Schema):
    step = fields.String(load_default="")
    change = fields.Enum(Departure, by_value=True, load_default=Departure.REPLACE)
    line = fields.String()
    also = fields.List(SuppositionField(), load_default=list)
    title = fields.String(load_default="")
    # What was tapped, if anything.
    die = fields.String()
    victims = fields.String()
    choice = fields.String()


class WhatIfForm:
    """One step is being changed, and `also` holds the changes to others.

    `course` is None until something is changed, and when `error` says why the change cannot be made.
    """

    def __init__(self, game: Game, typed: MultiDict[str, str]) -> None:
        schema = _WhatIfFormSchema(unknown=EXCLUDE)
        try:
            sent = schema.load(MultiDictProxy(typed, schema))
        except ValidationError:
            raise Refused("This address holds no whole what-if. Check that the link is complete.") from None
        self.game = game
        self.number = number_of(game, sent["step"] or game.last_step)
        self.step = game.timeline.step(self.number)
        self.departure: Departure = sent["change"]
        self.title: str = sent["title"]
        self.also: list[Supposition] = sent["also"]
        self._as_played = self.step.line if self.departure is Departure.REPLACE else ""
        self.line: str = sent.get("line", self._resumed()).replace("\r\n", "\n").strip()
        self.tapped = self.has_choices and any(tap in sent for tap in ("die", "victims", "choice"))
        self.course: WhatIf | None = None
        self.error = ""
        try:
            if self.tapped:
                self.line = self._after_tap(sent)
            elif self.changes:
                self.course = self._course(self.changes)
        except _FAULTS as error:
            self.error = str(error)

    @property
    def changes(self) -> list[Supposition]:
        own = Supposition(self.step.id, self.departure, self.line if self.needs_line else "")
        return self.also if self.needs_line and self.line == self._as_played else [*self.also, own]

    def address(
        self, step: str, change: str = "", line: str | None = None, *, keep: bool = False, without: int = -1
    ) -> str:
        """Of a what-if with this one's other changes, or with all of them if `keep`."""
        others = (
            self.changes if keep and not self.error and self.departure is not Departure.STOP else self.also
        )
        also = [written(each) for at, each in enumerate(others) if at != without]
        return url_for(
            "branches.new", game_id=self.game.id, step=step, change=change or None, line=line, also=also
        )

    @property
    def needs_line(self) -> bool:
        return self.departure in (Departure.REPLACE, Departure.INSERT)

    @property
    def has_choices(self) -> bool:
        """The set-up has neither dice nor choices."""
        return self.departure is Departure.INSERT or (self.departure is Departure.REPLACE and self.number > 0)

    @property
    def scene(self) -> Scene:
        if self.course and self.departure is Departure.STOP:
            return Scene(self.course.timeline, self.course.timeline.last, options_of(self.game))
        return Scene(self.game.timeline, self.number, options_of(self.game))

    @property
    def gone(self) -> list[str]:
        """The lines that go with a change."""
        steps = self.course.revised.consequences if self.course else ()
        return [self.game.timeline.step(number_of(self.game, step)).line for step in steps]

    @cached_property
    def judgement(self) -> Judgement[Fact] | None:
        """Of the line in the box, if that is a step that can be read."""
        try:
            return self._referee.trial(self.line) if self.has_choices and self.line else None
        except Unreadable:
            return None

    @cached_property
    def victims(self) -> dict[tuple[str, ...], Judgement[Fact]]:
        """Where the hits of the line in the box could go."""
        try:
            return victim_choices(self._referee, self.line) if self.has_choices else {}
        except Unreadable:
            return {}

    @cached_property
    def choices(self) -> dict[str, list[Choice]]:
        """What could lawfully be done instead, by the piece that would do it."""
        referee = self._referee
        by_actor: dict[str, list[Choice]] = {}
        lawful = referee.ruleset.choices(referee.position, referee.options)
        actor_first = sorted(lawful, key=lambda choice: choice.actor != self.step.judgement.actor)
        for choice in actor_first[:_CHOICES_OFFERED]:
            by_actor.setdefault(choice.actor, []).append(choice)
        return by_actor

    @cached_property
    def _referee(self) -> Referee:
        """Just before the line in the box, with the other changes made."""
        game, last = self.game, self.number - (self.departure is Departure.REPLACE)
        try:
            if earlier := [each for each in self.also if number_of(game, each.step) <= last]:
                stop = Supposition(game.timeline.outline[last].id, Departure.STOP)
                return referee_at(self._course([*earlier, stop]).revised.game)
        except _FAULTS:
            # `error` tells of it.
            pass
        return referee_at(game, last)

    def _course(self, changes: list[Supposition]) -> WhatIf:
        return what_if(self.game, *changes[-1], also=changes[:-1])

    def _resumed(self) -> str:
        """Coming back to a step that was changed takes that change up again."""
        if self.departure in (Departure.REPLACE, Departure.REMOVE):
            for each in self.also:
                if each.step == self.step.id and each.departure in (Departure.REPLACE, Departure.REMOVE):
                    self.also.remove(each)
                    return each.line or self._as_played
        return self._as_played

    def _after_tap(self, sent: dict[str, Any]) -> str:
        if "die" in sent:
            _, die, face = read_die(sent["die"])
            return with_die(self._referee, self.line, die, face)
        if "victims" in sent:
            return str(sent["victims"])
        for choices in self.choices.values():
            for choice in choices:
                if choice.line == sent["choice"]:
                    # Any dice will do to start from: each can then be tapped.
                    return choice.at_random(Random())
        raise Refused("That is not one of the choices at this step.")
