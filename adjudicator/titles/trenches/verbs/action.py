"""What holds for every line of a man: its phase, that he is in play, his one action and his kit."""

from dataclasses import dataclass, replace
from itertools import chain, product, starmap

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import PIECE_GONE
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.unknown import no
from adjudicator.engine.verbs import Trial, Verb
from adjudicator.titles.trenches import casualties, chauchat, gas, phases, rules
from adjudicator.titles.trenches.catalogue import ACTIONS, FIRST_TIME
from adjudicator.titles.trenches.flags import Step, flag_each, wonder
from adjudicator.titles.trenches.knowledge import IN_PLAY, holds, is_in, lost
from adjudicator.titles.trenches.wording import STATES, item_name
from domain.titles.trenches import MODEL
from domain.titles.trenches.facts import ActionSpent, ItemGained
from domain.titles.trenches.position import FATES, Man, TrenchesPosition
from domain.titles.trenches.subjects import CONDUCT, action_of, item_of, state_of

_DONE = {
    "move": "moved",
    "fire": "fired",
    "grenade": "handled a grenade",
    "flare": "handled the flare",
    "reload": "reloaded",
    "cut": "cut wire",
    "photo": "taken the photograph",
}


@dataclass
class Action(Verb[TrenchesPosition]):
    man: Man

    @property
    def spends(self) -> str:
        """The kind of action that it is, or "" if it costs none."""
        return self.word

    def choice(self, words: str, label: str, target: str = "") -> Choice:
        return Choice(f"{spell(self.man.name)} {self.word} {words}".rstrip(), label, self.man.name, target)

    def prepare(self, step: Step) -> None:
        if step.position.phase != ACTIONS:
            phases.enter(step, ACTIONS)
        if step.options.from_memory and not step.card and step.position.counters("gas"):
            self._allow_for_a_flight(step)

    def _allow_for_a_flight(self, step: Step) -> None:
        """A flight may be missing. It is allowed for only where it makes the deed lawful."""
        position = step.position
        men = {role: man for role, man in vars(self).items() if isinstance(man, Man)}

        def passes(*flights: tuple[Man, str]) -> bool:
            other = MODEL.copy(position)
            for man, area in flights:
                other.man(man.name).area = area
            deed = replace(self, **{role: other.man(each.name) for role, each in men.items()})
            return Trial(other, step.options, step.actor).passes(deed)

        fleeing = [man for man in men.values() if gas.may_have_fled(position, man)]
        if fleeing and not Trial(position, step.options, step.actor).passes(self):
            ways = [[(man, area) for area in position.neighbours(man.area)] for man in fleeing]
            if flights := list(filter(passes, chain(*ways))):
                gas.take_as_fled(step, flights)
            elif ways[1:] and any(starmap(passes, product(*ways))):
                gas.let_flee(step, fleeing)

    def checks(self, step: Step) -> None:
        position, name, kind = step.position, self.man.name, self.spends
        if position.phase != ACTIONS:
            phases.check(step, ACTIONS)
        check_in_play(step, self.man)
        if not kind:
            return
        conduct = position.conduct.get(name)
        if conduct and (others := [spent for spent in conduct.actions if spent != kind]):
            message = f"{name} has already {_DONE[others[0]]} in this turn."
            step.flag(rules.ACTION_ONE, message, causes=(action_of(name),))
        elif position.unknown and position.is_open(CONDUCT):
            wonder(step, rules.ACTION_ONE, f"{name} had already acted in this turn", "he could do no more")

    def effects(self, step: Step) -> None:
        position, name, kind = step.position, self.man.name, self.spends
        if position.firing and position.firing != name:
            chauchat.cease_fire(step, f"{name} acts")
        casualties.show_in_play(step, self.man)
        if kind and not (name in position.conduct and kind in position.conduct[name].actions):
            step.keep(ActionSpent(name, kind))


def check_in_play(step: Step, man: Man) -> None:
    position = step.position
    if not man.fate and not position.unknown:
        return
    gone, causes = is_in(position, man, FATES), (state_of(man.name),)
    if gone is not True:
        if gone:
            wonder(step, PIECE_GONE, f"{man.name} had left play", "he could neither act nor be attacked")
        return
    message = f"{man.name} has left play" + (f": he is {STATES[man.fate]}." if man.fate else ".")
    if man.fate == "exited" and man.side == "attacker" and position.scenario == FIRST_TIME:
        flag_each(step, PIECE_GONE, rules.FIRST_EXIT, message, causes=causes)
    else:
        step.flag(PIECE_GONE, message, causes=causes)


def check_held(step: Step, man: Man, item: str) -> None:
    if (held := holds(step.position, man, item)) is not True:
        message, causes = f"{man.name} has no {item_name(item)}.", (item_of(man.name, item),)
        step.flag(rules.EQUIPMENT_HELD, message, given=no(held), then="he could not use it", causes=causes)


def show_held(step: Step, man: Man, item: str) -> None:
    """If nobody knew whether he had it, his using it shows that he did."""
    if step.position.unknown and step.position.is_open(subject := item_of(man.name, item)):
        if item in man.items:
            step.settle((subject,))
        else:
            step.keep(ItemGained(man.name, item))


def enemies_of(step: Step, man: Man) -> list[Man]:
    """No rule forbids attacking a friend, but that is not offered."""
    return [other for other in able(step) if other.side != man.side]


def able(step: Step) -> list[Man]:
    """The men who may have a part in a line."""
    position = step.position
    if not step.binds(PIECE_GONE):
        return position.everyone()
    return [
        *position.men.values(),
        *(m for m in position.gone.values() if position.unknown and is_in(position, m, IN_PLAY)),
    ]


def man_named(position: TrenchesPosition, target: str) -> Man | None:
    return position.men.get(target) or position.gone.get(target)


def area_of(position: TrenchesPosition, target: str) -> str:
    """The area that a tap on this area or man means, or ""."""
    if position.is_area(target):
        return target
    man = man_named(position, target)
    return man.area if man and not lost(position, man) else ""
