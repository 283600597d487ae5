"""`us1 launch G5 roll 5 ammo 4`: the Vivien-Bessières rifle grenade."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.titles.trenches import (
    ammunition,
    grenades,
    photo,
    rules,
)
from adjudicator.titles.trenches.dialogues import ammunition_die
from adjudicator.titles.trenches.flags import Step, flag_each
from adjudicator.titles.trenches.knowledge import holds
from adjudicator.titles.trenches.reading import (
    read_area,
    read_outcome,
    read_particulars,
)
from adjudicator.titles.trenches.verbs.action import show_held
from adjudicator.titles.trenches.verbs.throw import Throw
from domain.titles.trenches.grid import MOST_COLUMNS, MOST_ROWS
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import action_of, item_of


@dataclass
class Launch(Throw):
    word = "launch"
    synonyms = ()

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        aim = read_area(step.position, words)
        given = read_particulars(step, words, 10, ("ammo", "lands", "damage"), ("roll", "ammo"))
        read_outcome(step, words, given, damage=True)
        return cls(man, aim, "grenade", given)

    @classmethod
    def reach(cls, step: Step) -> int:
        return grenades.LAUNCHED if step.options["launcher.range"] == "table" else MOST_COLUMNS + MOST_ROWS

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        equipped = "rifle" in man.items or not step.binds(rules.LAUNCHER_NEEDS)
        return [deed for deed in super().candidates(step, man, target) if equipped and deed.item == "grenade"]

    def offer(self, step: Step) -> Choice:
        return self.rolling(step, "", f"Launch a rifle grenade at {self.aim}", ammunition_die(step.options))

    def check_means(self, step: Step) -> None:
        position, man, rule = step.position, self.man, rules.LAUNCHER_NEEDS
        for item in ("rifle", "grenade"):
            lacks, causes = no(holds(position, man, item)), (item_of(man.name, item),)
            flag_each(
                step, rule, rules.EQUIPMENT_HELD, f"{man.name} has no {item}.", given=lacks, causes=causes
            )
        if step.options["launcher.marker"] == "yes":
            lacks, causes = no(holds(position, man, "launcher")), (item_of(man.name, "launcher"),)
            message, then = f"{man.name} has no launcher.", "he could not launch it"
            step.flag(rule, message, given=lacks, then=then, causes=causes, options=("launcher.marker",))
        shots = position.conduct_of(man.name).shots
        if "launch" in shots or "rifle" in shots:
            done = "launched a grenade" if "launch" in shots else "fired his rifle"
            message = f"{man.name} has already {done} in this turn."
            step.flag(rules.LAUNCHER_RATE, message, causes=(action_of(man.name),))
        ammunition.check_ready(step, man, "rifle")
        photo.check_rifle(step, man)

    def check_range(self, step: Step, areas: int) -> None:
        if not 1 <= areas <= self.reach(step):
            message = f"A rifle grenade goes 1 to {grenades.LAUNCHED} areas, and {self.aim} is {areas} away."
            step.flag(rules.GRENADE_RANGE, message, options=("launcher.range",) if areas else ())
        photo.check_night(step, self.man, areas)

    def effects(self, step: Step) -> None:
        super().effects(step)
        man, given = self.man, self.given
        show_held(step, man, "rifle")
        ammunition.show_ready(step, man, "rifle")
        if given.roll:
            passed = given.passed if given.hit is not None or None not in given.roll else None
            ammunition.roll_for_shot(step, man, "rifle", given.ammo, passed, due=True)
