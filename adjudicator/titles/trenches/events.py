"""The event: its roll, what the owner's table makes of it, and a shell or counters on the map."""

from adjudicator.engine import limits
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import fold, listing
from adjudicator.engine.notation.words import FILLERS, Faces, Words
from adjudicator.titles.trenches import damage_dice, phases, rules
from adjudicator.titles.trenches.catalogue import EVENT
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.reading import read_areas, read_outcome, read_particulars
from adjudicator.titles.trenches.tables.events import EFFECTS, QUIET, SHELL, Event, EventTable
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches import subjects
from domain.titles.trenches.facts import EventDrawn, MarkerPlaced

_RULE, _TABLE = rules.EVENT_TABLE, EventTable.option


def event(step: Step, words: Words) -> None:
    position = step.position
    given = read_particulars(position, words, 10)
    title = words.text("the event's title") if words.quoted else ""
    effect = words.accept(*EFFECTS) or ""
    areas: tuple[str, ...] = ()
    if effect or words.peek() in (*FILLERS, "on"):
        words.at += words.peek() in (*FILLERS, "on")
        words.said.append("at")
        areas = read_areas(position, words)
    damage = words.faces(10) if areas and words.accept("damage") else ()
    read_outcome(position, words, given)

    phases.mark(step, EVENT)
    if given.roll:
        step.roll(Roll("event", 10, given.roll))
    listed = _look_up(step, given.roll)
    effect = effect or (listed.likely_effect if listed and areas else "")
    if areas and effect not in EFFECTS:
        raise Ambiguous(f"Say what the event brings there: put {listing(EFFECTS, 'or')} before “at”.")
    if listed:
        _compare(step, listed, Event(title, effect))
        text = f"On {a_face(given.roll[0] or 0)}, the event is “{listed.title}”."
        step.derive(EventDrawn(listed.title, effect, areas), _RULE, text, number=_TABLE)
    elif title or areas:
        step.enact(EventDrawn(title, effect, areas), _RULE, f"The event is “{title or effect}”.")
    _carry_out(step, effect, areas, damage)
    step.hold_card()


def _look_up(step: Step, faces: Faces) -> Event | None:
    if not (table := EventTable.of(step.options)):
        step.unchecked(_RULE, "We do not hold the event table, so we cannot say what this roll does.")
    elif len(faces) > 1:
        step.flag(_RULE, f"The event takes 1 D10, and the record shows {len(faces)} dice.", number=_TABLE)
    elif not faces or faces[0] is None:
        step.unchecked(FORGOTTEN, "The record gives no die to look up in the event table.")
    else:
        return table.event(faces[0])
    return None


def _compare(step: Step, listed: Event, played: Event) -> None:
    if played.title and fold(played.title) != fold(listed.title):
        step.flag(_RULE, f"This roll brings “{listed.title}”, not “{played.title}”.", number=_TABLE)
    if played.effect and not listed.likely_effect:
        step.unchecked(_RULE, f"The table does not say what “{listed.title}” does.")
    elif played.effect and played.effect != listed.likely_effect:
        step.flag(_RULE, f"This roll's “{listed.title}” brings no {played.effect}.", number=_TABLE)
    elif not played.effect and listed.effect not in ("", QUIET):
        step.unchecked(
            _RULE, f"The record does not say where the {listed.effect} came. Add `at` and the area."
        )


def _carry_out(step: Step, effect: str, areas: tuple[str, ...], damage: Faces) -> None:
    if effect == SHELL:
        damage_dice.blast(step, areas, SHELL, subjects.EVENT, damage)
        return
    if damage:
        raise Unreadable("Of the events, only a shell does damage. Remove the damage dice.")
    if len(areas) + len(step.position.counters(effect)) > limits.PIECES:
        raise Unreadable(f"A map holds at most {limits.PIECES:,} markers of one kind.")
    for area in areas:
        step.enact(
            MarkerPlaced(effect, area), _RULE, f"The event puts {effect} in {area}.", (subjects.EVENT,)
        )
