"""`fr11 arrive A3 as french with rifle`: one man of the reinforcements."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice, Dialogue, Pick
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Trial, Verb
from adjudicator.titles.trenches import first_time, phases, reinforcements, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import lies, lost
from adjudicator.titles.trenches.reading import (
    read_area,
    read_kit,
    read_standing,
)
from adjudicator.titles.trenches.verbs.action import check_in_play
from domain.core.facts import TURN
from domain.titles.trenches.facts import (
    AmericansDue,
    ManPlaced,
    ManReturned,
)
from domain.titles.trenches.position import (
    NATIONS,
    TrenchesPosition,
)
from domain.titles.trenches.subjects import REINFORCEMENT_ROLL, kit_of

_MOST_ROLLED = 9
_STANDINGS = ("", " officer", " veteran", " loader")
_KITS = {
    "rifle": "Rifle",
    "rifle grenade": "Rifle and grenade",
    "rifle cutters": "Rifle and cutters",
    "rifle bag": "Rifle and bag of grenades",
    "rifle grenade launcher": "Rifle, grenade and launcher",
    "pistol": "Pistol",
    "pistol grenade": "Pistol and grenade",
    "trenchgun": "Trench gun",
    "chauchat": "Chauchat",
    "flamethrower": "Flamethrower",
    "machinegun": "Machine gun",
    "mp18": "MP18",
}
_USUAL_KITS = ("rifle", "rifle grenade", "rifle cutters")


@dataclass
class Arrive(Verb[TrenchesPosition]):
    word = "arrive"

    # With no name, until the questions or the line have given one.
    man: ManPlaced

    @classmethod
    def read(cls, step: Step, actor: str | None, words: Words) -> Self:
        area = read_area(step.position, words)
        if not actor:
            return next(iter(cls.candidates(Trial(step.position, step.options), None, area)))
        words.keyword(("as",), "“as” and his nation")
        nation = words.keyword(NATIONS, "a nation")
        return cls(read_kit(words, actor, nation, area, read_standing(words), arrived=True))

    @classmethod
    def targets(cls, step: Step, actor: None) -> Iterable[str]:
        if phases.is_past(step.position, REINFORCEMENTS) and step.binds(rules.TURN_ORDER):
            return ()
        return step.position.areas("blue") if step.binds(rules.REINFORCE_BLUE) else step.position.all_areas()

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        if step.position.turn and step.position.is_area(target):
            yield cls(ManPlaced("", _nations(step, target)[0], target))

    def offer(self, step: Step) -> Choice:
        position, area = step.position, self.man.area

        def dialogue() -> Dialogue:
            nations = _nations(step, area)
            latest = (
                " ".join(list(position.men.values())[-1].items) if position.arrivals and position.men else ""
            )
            kits = dict.fromkeys(kit for kit in (latest, *_USUAL_KITS) if kit in _KITS)
            men = {f"{nations[0]} with {kit}": f"{nations[0].title()}, {_KITS[kit].lower()}" for kit in kits}
            men |= {n + rank: f"{n.title()}{rank or ', other kit'}…" for n in nations for rank in _STANDINGS}
            who = yield Pick(f"Who arrives in {area}?", men)
            if " with " not in who:
                who += f" with {(yield Pick('What does he carry?', _KITS))}"
            return f"{reinforcements.new_name(position, who.split()[0])} arrive {area} as {who}"

        return Choice(f"arrive {area}", f"A man arrives in {area}", target=area, dialogue=dialogue)

    def checks(self, step: Step) -> None:
        position, nation, name = step.position, self.man.nation, self.man.man or "A new man"
        phases.check(step, REINFORCEMENTS)
        self._check_area(step, name)
        known = position.gone.get(self.man.man)
        if known and name not in first_time.refills(position, step.options):
            check_in_play(step, known)
        elif nation == "french" and position.scenario == FIRST_TIME:
            first_time.check_bowl(step, name)
        if position.scenario == PHOTO and nation != "german":
            step.flag(rules.PHOTO_RAIDERS, reinforcements.NONE_FOR_RAIDERS, causes=(TURN,))
        elif first_time.is_timetabled(position, nation):
            first_time.check_arrival(step, name, nation)
        else:
            self._check_roll(step, name)

    def _check_area(self, step: Step, name: str) -> None:
        position, area, rule = step.position, self.man.area, rules.REINFORCE_BLUE
        if area not in position.areas("blue"):
            step.flag(rule, f"{name} cannot arrive in {area}: it is not a blue area.")
        elif taken := lies(position, "man", area):
            holder = next((man.name for man in position.men_in(area) if not lost(position, man)), "")
            step.flag(
                rule,
                f"{name} cannot arrive in {area}: {holder} is there.",
                given=taken,
                then="it was not free",
            )

    def _check_roll(self, step: Step, name: str) -> None:
        position, rule = step.position, rules.REINFORCE_ROLL
        roll, came = position.reinforcement_roll, reinforcements.arrived_by_roll(position) + 1
        if roll is not None and came > roll:
            message = f"The roll allows {counted(roll, 'man', 'men')}, and {name} makes {came}."
            step.flag(rule, message, causes=(REINFORCEMENT_ROLL,))
        elif roll is None and came > _MOST_ROLLED and not step.waived(rule):
            step.flag(
                rule, f"No roll allows more than {_MOST_ROLLED} men, and {name} makes {came}.", causes=(TURN,)
            )
        elif roll is None and REINFORCEMENTS in position.recorded:
            step.unchecked(rules.REINFORCE_BOWL, "The record gives no roll to count this man against.")
        elif roll is None and step.options.from_memory:
            wonder(step, rule, f"the roll was less than {came}", f"{name} could not arrive")
        elif roll is None:
            step.lack(rules.REINFORCE_BOWL)

    def effects(self, step: Step) -> None:
        position, name = step.position, self.man.man
        if not name:
            raise Unreadable(
                f"Begin with his name, as in “fr11 arrive {self.man.area} as french with rifle”."
            )
        phases.enter(step, REINFORCEMENTS)
        if name in position.gone and name not in first_time.refills(position, step.options):
            step.keep(ManReturned(name))
        step.enact(self.man, rules.REINFORCE_BLUE, f"{name} arrives in {self.man.area}.")
        if position.unknown:
            step.settle(kit_of(name))
        if position.americans_due and self.man.nation == "american":
            step.keep(AmericansDue(position.americans_due - 1))


def _nations(step: Step, area: str) -> list[str]:
    """Those of which a man may arrive there, the likeliest first; or all, if none may."""
    position = step.position
    due = first_time.due_now(position, step.options)
    nations = sorted(reinforcements.PREFIXES, key=lambda nation: nation not in due)
    lawful = [n for n in nations if isinstance(step, Trial) and step.passes(Arrive(ManPlaced("", n, area)))]
    # No rule that we hold brings Germans into a scenario.
    return [nation for nation in lawful if not (position.scenario and nation == "german")] or nations
