"""What the what-if page was asked, and what comes of it."""

from collections.abc import Mapping
from functools import cached_property
from random import Random

from adjudicator.analysis import victim_choices, with_die
from adjudicator.engine.choices import Choice
from adjudicator.engine.errors import Refused, Unreadable, UnreadableRecord
from adjudicator.engine.referee import Referee
from adjudicator.services.games import Departure, WhatIf, number_of, options_of, referee_at, what_if
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.aggregate import Game
from web.analysis.die_taps import read_die
from web.drawing.view import Scene

_CHOICES_OFFERED = 600


class WhatIfForm:
    """`course` is None until something is changed, and when `error` says why the change cannot be made."""

    def __init__(self, game: Game, fields: Mapping[str, str]) -> None:
        self.game = game
        self.number = number_of(game, fields.get("step") or game.last_step)
        self.step = game.timeline.step(self.number)
        self.departure = next((each for each in Departure if each == fields.get("change")), Departure.REPLACE)
        as_played = self.step.line if self.departure is Departure.REPLACE else ""
        self.line = fields.get("line", as_played).replace("\r\n", "\n").strip()
        self.tapped = self.has_choices and any(tap in fields for tap in ("die", "victims", "choice"))
        self.course: WhatIf | None = None
        self.error = ""
        try:
            if self.tapped:
                self.line = self._after_tap(fields)
            elif not self.needs_line or self.line != as_played:
                self.course = what_if(game, self.step.id, self.departure, self.line)
        except (Unreadable, UnreadableRecord, Refused) as error:
            self.error = str(error)

    @property
    def needs_line(self) -> bool:
        return self.departure in (Departure.REPLACE, Departure.INSERT)

    @property
    def has_choices(self) -> bool:
        """The set-up has neither dice nor choices."""
        return self.departure is Departure.INSERT or (self.departure is Departure.REPLACE and self.number > 0)

    @property
    def scene(self) -> Scene:
        return Scene(self.game.timeline, self.number, options_of(self.game))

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
        return referee_at(self.game, self.number - (self.departure is Departure.REPLACE))

    def _after_tap(self, fields: Mapping[str, str]) -> str:
        if "die" in fields:
            _, die, face = read_die(fields["die"])
            return with_die(self._referee, self.line, die, face)
        if "victims" in fields:
            return fields["victims"]
        for choices in self.choices.values():
            for choice in choices:
                if choice.line == fields["choice"]:
                    # Any dice will do to start from: each can then be tapped.
                    return choice.at_random(Random())
        raise Refused("That is not one of the choices at this step.")
