"""Each terrain's alarm."""

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.unknown import Truth
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import ALARM_TERRAIN
from adjudicator.titles.sabotage.terms import Step
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import AlarmTriggered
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
    given: Truth = True,
) -> None:
    if not terrain:
        return
    if (alarmed := knowledge.alarmed(step.position, terrain)) is not True:
        text = f"The alarm goes off on {terrain}{', if it was not on already' * bool(alarmed)}: {reason}."
        step.derive(AlarmTriggered(terrain), rule, text, causes, clause=clause, options=options, given=given)
    elif given is True:
        step.confirm(subjects.alarm(terrain), rule, causes, clause)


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
    if terrain and not knowledge.alarmed(step.position, terrain):
        quiet = Unchanged((subjects.alarm(terrain),))
        step.derive(quiet, rule, f"No alarm on {terrain}: {reason}.", causes, clause=clause, options=options)


def explain_other_terrains(step: Step) -> None:
    """After a step that triggered an alarm, say that it does not spread."""
    if AlarmTriggered not in map(type, step.facts):
        return
    told = {subject for fact in step.facts for subject in fact.subjects()}
    for name, terrain in step.position.terrains.items():
        if not terrain.dismantled and subjects.alarm(name) not in told:
            stays_off(step, name, ALARM_TERRAIN, "each terrain has its own")
