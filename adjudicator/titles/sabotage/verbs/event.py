"""event north "Fog" on Depot"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine import cards
from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import omissions, turn, unrecorded
from adjudicator.titles.sabotage.base_rules import TURN_ORDER
from adjudicator.titles.sabotage.names import read_terrain
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage.position import EVENT, OPPOSITE, UNKNOWN, SabotagePosition
from domain.titles.sabotage.turn_facts import EventDrawn

_DIRECTIONS = (*OPPOSITE, UNKNOWN)


@dataclass
class Event(Verb[SabotagePosition]):
    word = "event"

    direction: str
    title: str = ""
    # "" where it holds for every terrain.
    terrain: str = ""

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        words.skip_filler()
        direction = words.keyword(_DIRECTIONS, "a direction")
        title = words.text("the card's title") if words.quoted else ""
        return cls(direction, title, read_terrain(step.position, words) if words.accept("on") else "")

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        position = step.position
        if target or position.phase != EVENT or "" in position.events:
            return ()
        standing = [name for name, terrain in position.terrains.items() if not terrain.dismantled]
        places = [""] * (not position.events) + standing * (len(standing) > 1)
        return [cls(direction, terrain=place) for place in places for direction in _DIRECTIONS]

    def offer(self, step: Step) -> Choice:
        words, label = (
            (f" on {spell(self.terrain)}", f"Event on {self.terrain}") if self.terrain else ("", "Event")
        )
        way = "direction forgotten" if self.direction == UNKNOWN else self.direction
        return Choice(f"event {self.direction}{words}", f"{label}: {way}")

    def checks(self, step: Step) -> None:
        position = step.position
        omissions.check(step)
        if position.phase != EVENT and not (unrecorded.unmarked(step) and turn.under_way(position)):
            step.flag(TURN_ORDER, "The event comes first in a turn, before anybody acts.")
        elif self.terrain in position.events:
            step.flag(TURN_ORDER, "This turn has had its event already.")
        if self.direction == UNKNOWN:
            step.unchecked(FORGOTTEN, "Nobody remembers the event's direction.")

    def effects(self, step: Step) -> None:
        omissions.close(step)
        card = f"The event “{self.title}”" if self.title else "The event"
        way = "in a direction that nobody remembers" if self.direction == UNKNOWN else self.direction
        text = f"{card} sends patrols {way}{f' on {self.terrain}' if self.terrain else ''}."
        step.enact(EventDrawn(self.direction, self.terrain), TURN_ORDER, text)
        cards.play_event(step, self.title)
