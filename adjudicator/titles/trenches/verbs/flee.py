"""`fr1 flee E4`: out of the gas, which costs him no action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.titles.trenches import (
    casualties,
    gas,
    obstacles,
    phases,
    rules,
)
from adjudicator.titles.trenches.catalogue import END, GAS
from adjudicator.titles.trenches.flags import Step, flag_each, wonder
from adjudicator.titles.trenches.knowledge import lies, lost, maybe
from adjudicator.titles.trenches.reading import (
    read_area,
)
from adjudicator.titles.trenches.routes import Going
from adjudicator.titles.trenches.verbs.action import Action, area_of, check_in_play
from domain.titles.trenches.facts import (
    ManMoved,
)
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import marker_in


@dataclass
class Flee(Action):
    word = "flee"

    area: str

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man, read_area(step.position, words))

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        anywhere = not step.binds(rules.GAS_FLEE) and man.area in step.position.counters("gas")
        return step.position.all_areas() if anywhere else step.position.neighbours(man.area)

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        position, area = step.position, area_of(step.position, target)
        # Gas that may be anywhere does not make every step a flight.
        in_gas = (
            gas.is_in_reach(position, man) and not lost(position, man) and lies(position, "gas", man.area)
        )
        return [cls(man, area)] if in_gas and area not in ("", man.area) else []

    def offer(self, step: Step) -> Choice:
        return self.choice(self.area, f"Flee to {self.area}", self.area)

    def prepare(self, step: Step) -> None:
        phases.enter(step, GAS)

    def checks(self, step: Step) -> None:
        position, man, rule = step.position, self.man, rules.GAS_FLEE
        # An event may bring gas, so a flight after the gas phase is in order.
        if position.phase == END or not phases.is_past(position, GAS):
            phases.check(step, GAS)
        check_in_play(step, man)
        step.lack(rules.GAS_SAFEST)
        if lost(position, man):
            wonder(step, rule, f"{man.name} was not in gas beside {self.area}", "he could not flee there")
            return
        clear = no(lies(position, "gas", man.area))
        if clear and step.options.from_memory and not phases.is_past(position, GAS):
            clear = maybe(f"no gas had come to {man.area}")
        message = f"{man.name} has nothing to flee: there is no gas in {man.area}."
        step.flag(
            rule, message, given=clear, then="he had nothing to flee", causes=(marker_in("gas", man.area),)
        )
        if distance(man.area, self.area) != 1:
            flag_each(step, rule, rules.MOVE_ADJACENT, f"{self.area} does not share a side with {man.area}.")
        going = Going(position, step.options, man)
        if going.table:
            obstacles.check_route(step, going, going.along([self.area]))

    def effects(self, step: Step) -> None:
        position, man = step.position, self.man
        casualties.show_in_play(step, man)
        origin = self.area if lost(position, man) else man.area
        causes = (marker_in("gas", origin),) if origin in position.counters("gas") else ()
        text = f"{man.name} flees {'' if lost(position, man) else f'from {origin} '}to {self.area}."
        step.enact(ManMoved(man.name, origin, (self.area,), "flee"), rules.GAS_FLEE, text, causes)
