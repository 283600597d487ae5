"""What the turn requires now: the damage of a hit, reinforcements, gas and the event."""

from collections.abc import Iterator

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice, Dialogue, Dice, Duty, Pick
from adjudicator.engine.notation.spelling import counted, spell
from adjudicator.engine.options import Options
from adjudicator.engine.verbs import Trial, Verb
from adjudicator.titles.trenches import damage, damage_dice, first_time, gas, phases, reinforcements, rules
from adjudicator.titles.trenches.catalogue import EVENT, GAS, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.knowledge import (
    FALLEN,
)
from adjudicator.titles.trenches.verbs.arrive import Arrive
from adjudicator.titles.trenches.verbs.drift import Drift
from adjudicator.titles.trenches.verbs.event import DrawEvent
from adjudicator.titles.trenches.verbs.flee import Flee
from adjudicator.titles.trenches.verbs.reinforce import Reinforce
from adjudicator.titles.trenches.wording import STATES
from domain.titles.trenches.position import Man, TrenchesPosition


def of_the_turn(trial: Trial[TrenchesPosition]) -> Iterator[Duty]:
    """Each has the lines that pass their checks, and waits while none does."""
    position = trial.position

    def duty(
        rule: Rule, text: str, verb: type[Verb[TrenchesPosition]], man: Man | None = None
    ) -> Iterator[Duty]:
        his = Trial(position, trial.options, man.name) if man else trial
        if choices := tuple(map(his.choice, his.lawful([verb], man))):
            yield Duty(rule.id, text, choices)

    if not phases.is_past(position, REINFORCEMENTS) and position.scenario != PHOTO:
        yield from duty(rules.TURN_ORDER, "The turn begins with reinforcements.", Reinforce)
        for nation, men in first_time.due_now(position, trial.options).items():
            due = counted(men, f"more {nation.title()} soldier")
            yield from duty(rules.FIRST_ARRIVALS, f"Place {due} on blue areas.", Arrive)
        if not first_time.due_now(position, trial.options) and (
            more := reinforcements.still_allowed(position, trial.options)
        ):
            text = f"Place up to {counted(more, 'more man', 'more men')} on blue areas."
            yield from duty(rules.REINFORCE_ROLL, text, Arrive)
    if not phases.is_past(position, GAS):
        if counters := gas.to_roll(position):
            yield from duty(rules.GAS_DRIFT, f"Roll for {counted(len(counters), 'gas counter')}.", Drift)
        for man in gas.men_to_flee(position):
            yield from duty(rules.GAS_FLEE, f"{man.name} is in gas, and must flee it.", Flee, man)
    if not phases.is_past(position, EVENT):
        yield from duty(rules.TURN_ORDER, "Roll for the event before the men act.", DrawEvent)


def of_damage(position: TrenchesPosition, options: Options) -> Iterator[Duty]:
    for man in damage.awaited(position):
        how = "in the blast" if man.name in position.blasted else "hit"
        text = f"{man.name} is {how}. Give the damage, if any."
        yield Duty(rules.DAMAGE_TABLE.id, text, tuple(damage_choices(position, options, man)))


def damage_choices(position: TrenchesPosition, options: Options, man: Man) -> list[Choice]:
    """The `set` lines that give the damage that he has taken."""
    start, column = f"set {spell(man.name)}", damage.die_for(position, options, man)
    if column is None:
        harms = {state: f"{man.name} is {STATES[state]}" for state in ("wounded", *FALLEN)}
        labels = harms | {man.state: f"{man.name} takes no {'more ' * man.wounded}harm"}
        return [Choice(f"{start} {state}", label, man.name, verb="set") for state, label in labels.items()]
    outcomes = {int(face): damage_dice.after(man.state, result) for face, result in column.cells.items()}

    def dialogue() -> Dialogue:
        (face,) = yield Dice(f"Damage to {man.name}", column.sides, 1)
        if face is not None:
            return f"{start} {outcomes[face]} roll {face}"
        answers = {state: STATES[state].capitalize() for state in outcomes.values()}
        return f"{start} {(yield Pick(f'How is {man.name}?', answers))} roll ?"

    return [
        Choice(f"{start} roll", f"Roll the damage to {man.name}", man.name, dialogue=dialogue, verb="set")
    ]
