"""`fr1 throw G5 roll 7`: a grenade or a bag of them, by hand."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Self

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, odds_of_any, spell_faces
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    damage_dice,
    grenades,
    rules,
)
from adjudicator.titles.trenches.dialogues import UNSAID, ask_ammunition, ask_blast
from adjudicator.titles.trenches.fire_table import GRENADE_NEEDS
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import lost
from adjudicator.titles.trenches.reading import (
    Particulars,
    read_area,
    read_outcome,
    read_particulars,
)
from adjudicator.titles.trenches.verbs.action import (
    Action,
    area_of,
    check_held,
)
from adjudicator.titles.trenches.verbs.prime import check_pin
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import GrenadeThrown
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import THROWN, Man
from domain.titles.trenches.subjects import item_of, pin_of

_FATES = {"explodes": "It explodes", "back": "It is thrown back"}


@dataclass
class Throw(Action):
    word = "throw"
    synonyms: ClassVar[tuple[str, ...]] = ("lob", "toss")

    aim: str
    item: str
    given: Particulars = field(default_factory=Particulars)

    @property
    def spends(self) -> str:
        return "grenade"

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        aim = read_area(step.position, words)
        item = words.keyword(THROWN, "what he throws") if words.accept("with") else _in_hand(step, man, aim)
        given = read_particulars(step, words, 10, ("lands", "damage"))
        read_outcome(step, words, given, damage=True)
        return cls(man, aim, item, given)

    @classmethod
    def reach(cls, step: Step) -> int:
        return max(grenades.BY_HAND.values())

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        position = step.position
        ready = man.pins or position.unknown or not step.binds(rules.GRENADE_PRIME)
        if not ready or not any(item in man.items for item in THROWN):
            return ()
        anywhere = lost(position, man) or not step.binds(rules.GRENADE_RANGE)
        return position.all_areas() if anywhere else position.around(man.area, cls.reach(step))

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        aim = area_of(step.position, target) if target != man.name else ""
        return [cls(man, aim, item) for item in THROWN if aim and item in man.items]

    def offer(self, step: Step) -> Choice:
        named = f" with {self.item}" if "bag" in self.man.items or self.man.pin("bag") else ""
        return self.rolling(step, named, f"Throw the {item_name(self.item)} at {self.aim}", None)

    def rolling(self, step: Step, words: str, label: str, ammo: Dice | None) -> Choice:
        position, aim, line = step.position, self.aim, f"{spell(self.man.name)} {self.word} {self.aim}{words}"

        def dialogue() -> Dialogue:
            (face,) = yield Dice("To land on target", 10, 1, GRENADE_NEEDS)
            dice, held_out = yield from ask_ammunition(ammo)
            said = f"{line} roll {spell_faces((face,))}{dice}"
            lands = (
                None
                if face is None
                else aim
                if face >= GRENADE_NEEDS
                else grenades.dispersed(step, aim, face)
            )
            if lands is None or step.waived(rules.GRENADE_THROW) or step.waived(rules.GRENADE_DISPERSION):
                near = sorted(position.around(aim, grenades.DISPERSES), key=lambda area: distance(area, aim))
                answers = {a: a for a in (aim, *near)} | {UNSAID: "Somewhere else, or nobody remembers"}
                lands = lands or (yield Pick("Where did it land?", answers)).replace(UNSAID, "")
                said += f" lands {lands}" if lands else ""
            harmful = damage_dice.column_for(step.options, self.item) and damage_dice.caught(
                position, step.options, lands
            )
            if harmful and (ammo or (yield Pick(f"It lands in {lands}. What then?", _FATES)) == "explodes"):
                said += yield from ask_blast(step, lands, self.item)
            # Without a `miss` before it, `passed` or `failed` would speak of the forgotten throw.
            return said + " miss" * (face is None and bool(held_out)) + held_out

        odds = odds_of_any(10, 1, GRENADE_NEEDS)
        return Choice(line, label, self.man.name, aim, odds=odds, dialogue=dialogue, needed=GRENADE_NEEDS)

    def checks(self, step: Step) -> None:
        super().checks(step)
        man = self.man
        self.check_means(step)
        check_pin(step, man, self.item, rules.GRENADE_PRIME)
        if lost(step.position, man):
            wonder(step, rules.GRENADE_RANGE, f"{self.aim} was out of his range", "he could not aim there")
        else:
            self.check_range(step, distance(man.area, self.aim))

    def check_means(self, step: Step) -> None:
        check_held(step, self.man, self.item)
        if "throw" in step.position.conduct_of(self.man.name).shots:
            step.unchecked(rules.FIRE_REPEAT, "We do not hold how many grenades a man may throw in a turn.")

    def check_range(self, step: Step, areas: int) -> None:
        if not 1 <= areas <= grenades.BY_HAND[self.item]:
            reach = "1 area" if self.item == "bag" else "1 or 2 areas"
            message = f"A {item_name(self.item)} is thrown {reach}, and {self.aim} is {areas} away."
            step.flag(rules.GRENADE_RANGE, message)

    def effects(self, step: Step) -> None:
        super().effects(step)
        man, areas = self.man, distance(self.man.area, self.aim)
        thrown = GrenadeThrown(man.name, self.item, man.area, self.aim, areas, self.word == "launch")
        grenades.fly(step, thrown, self.given)


def _in_hand(step: Step, man: Man, aim: str) -> str:
    """Where his kit is unknown, a throw too far for a bag is a grenade's."""
    is_open = step.position.is_open
    primed = [item for item in THROWN if man.pin(item) and not is_open(pin_of(man.name, item))]
    is_far = not lost(step.position, man) and distance(man.area, aim) > grenades.BY_HAND["bag"]
    if is_far and not primed and is_open(item_of(man.name, "grenade")):
        return "grenade"
    if len(primed) > 1:
        raise Ambiguous(f"{man.name} has primed both. After the area, add “with grenade” or “with bag”.")
    return next(iter(primed or [item for item in THROWN if item in man.items]), "grenade")
