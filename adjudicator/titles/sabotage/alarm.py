"""Each terrain's alarm."""

from adjudicator.engine.catalogue import Rule
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import ALARM_OFF, ALARM_TERRAIN
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import AlarmStopped, AlarmTriggered, SwitchUsed
from domain.titles.sabotage.fact import Unchanged


def trigger(
    step: Step,
    terrain: str,
    rule: Rule,
    reason: str,
    causes: tuple[str, ...],
    *,
    clause: Authority | None = None,
    options: tuple[str, ...] = (),
) -> None:
    terrains = step.position.terrains
    if not terrain or terrains[terrain].alarm:
        return
    text = f"The alarm goes off on {terrain}: {reason}."
    step.derive(AlarmTriggered(terrain), rule, text, causes, clause=clause, options=options)


def stays_off(
    step: Step,
    terrain: str,
    rule: Rule,
    reason: str,
    causes: tuple[str, ...] = (),
    *,
    clause: Authority | None = None,
    options: tuple[str, ...] = (),
) -> None:
    if terrain and not step.position.terrains[terrain].alarm:
        quiet = Unchanged((subjects.alarm(terrain),))
        step.derive(quiet, rule, f"No alarm on {terrain}: {reason}.", causes, clause=clause, options=options)


def explain_other_terrains(step: Step) -> None:
    """After a step that triggered an alarm, say that it does not spread."""
    if not any(isinstance(fact, AlarmTriggered) for fact in step.facts):
        return
    told = {subject for fact in step.facts for subject in fact.subjects()}
    for name, terrain in step.position.terrains.items():
        if not terrain.dismantled and subjects.alarm(name) not in told:
            stays_off(step, name, ALARM_TERRAIN, "each terrain has its own")


def silence(action: Action) -> None:
    step, commando = action.step, action.commando
    action.words.accept("alarm")
    here = action.begin(1)
    if not here.terrain:
        return
    terrain = step.position.terrains[here.terrain]
    if commando.visible:
        step.flag(
            ALARM_OFF, f"{commando.name} is visible, and only a stealthy commando can turn the alarm off."
        )
    if terrain.silenced:
        step.flag(ALARM_OFF, f"The alarm of {terrain.name} has been turned off once already.")
    if not here.switch:
        step.flag(ALARM_OFF, f"There is no alarm switch on {here.name}.", clause=ASSUMED)
    if terrain.alarm:
        step.keep(SwitchUsed(terrain.name))
        text = f"{commando.name} turns off the alarm of {terrain.name}."
        stopped, causes = AlarmStopped(terrain.name), (subjects.place(commando.name),)
        if ALARM_OFF.id in step.findings or not step.derive(stopped, ALARM_OFF, text, causes):
            step.enact(stopped, ALARM_OFF, text, causes)
    else:
        step.enact(Unchanged(), ALARM_OFF, f"The alarm of {terrain.name} was not on.")
