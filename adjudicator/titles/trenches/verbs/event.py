"""`event roll 7 "Barrage" shell at E5 damage 2`: the roll, and what the owner's table makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Self

from adjudicator.engine import cards, limits
from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, spell_faces
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import fold, listing
from adjudicator.engine.notation.words import FILLERS, Faces, Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.trenches import damage_dice, gas, phases, rules
from adjudicator.titles.trenches.catalogue import EVENT
from adjudicator.titles.trenches.dialogues import ask_blast
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.reading import read_areas, read_outcome, read_particulars
from adjudicator.titles.trenches.tables.events import EFFECTS, QUIET, SHELL, Event, EventTable
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches import subjects
from domain.titles.trenches.facts import EventDrawn, HitTaken, MarkerPlaced
from domain.titles.trenches.position import (
    TrenchesPosition,
)

_RULE, _TABLE = rules.EVENT_TABLE, EventTable.option


@dataclass
class DrawEvent(Verb[TrenchesPosition]):
    word = "event"

    roll: Faces = ()
    title: str = ""
    effect: str = ""
    areas: tuple[str, ...] = ()
    damage: Faces = ()

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        title = words.text("the event's title") if words.quoted else ""
        given = read_particulars(step, words, 10)
        title = title or (words.text("the event's title") if words.quoted else "")
        effect = words.accept(*EFFECTS) or ""
        areas: tuple[str, ...] = ()
        if effect or words.peek() in (*FILLERS, "on"):
            words.at += words.peek() in (*FILLERS, "on")
            words.said.append("at")
            areas = read_areas(step.position, words)
        damage = words.faces(10) if areas and words.accept("damage") else ()
        read_outcome(step, words, given)
        return cls(given.roll, title, effect, areas, damage)

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return [] if target or not step.position.turn or EVENT in step.position.recorded else [cls()]

    def offer(self, step: Step) -> Choice:
        position, table = step.position, EventTable.of(step.options)

        def dialogue() -> Dialogue:
            (face,) = yield Dice("The event", 10, 1)
            said = f"event roll {spell_faces((face,))}"
            if table is None or face is None or (drawn := table.event(face)).effect not in EFFECTS:
                return said
            columns = {letter: letter for letter in ascii_uppercase[: position.columns]}
            column = yield Pick(f"{drawn.title}: in which column?", columns)
            areas = (f"{column}{row}" for row in range(1, position.rows + 1))
            area = yield Pick(f"{drawn.title}: in which area?", {area: area for area in areas})
            harm = (yield from ask_blast(step, area, SHELL)) if drawn.effect == SHELL else ""
            return f"{said} {drawn.effect} at {area}{harm}"

        return Choice(self.word, "Roll for the event", dialogue=dialogue)

    def checks(self, step: Step) -> None:
        phases.check(step, EVENT)

    def effects(self, step: Step) -> None:
        phases.enter(step, EVENT)
        phases.mark(step, EVENT)
        if self.roll:
            step.roll(Roll("event", 10, self.roll))
        listed, title, effect, areas = self._look_up(step), self.title, self.effect, self.areas
        effect = effect or ((listed or Event(title, "")).likely_effect if areas else "")
        if areas and effect not in EFFECTS:
            raise Ambiguous(f"Say what the event brings there: put {listing(EFFECTS, 'or')} before “at”.")
        if listed:
            _compare(step, listed, Event(title, effect))
            text = f"On {a_face(self.roll[0] or 0)}, the event is “{listed.title}”."
            step.derive(EventDrawn(listed.title, effect, areas), _RULE, text, number=_TABLE)
        elif title or areas:
            step.enact(EventDrawn(title, effect, areas), _RULE, f"The event is “{title or effect}”.")
        if step.options.from_memory and not areas and not (listed and listed.likely_effect in (QUIET, SHELL)):
            phases.allow_for_event(step)
        if step.options.from_memory and not areas and listed and listed.likely_effect == SHELL:
            for name in step.position.men:
                step.keep(HitTaken(name, "", SHELL, sure=False))
        self._carry_out(step, effect)
        cards.play_event(step, title or (listed.title if listed else ""))

    def _look_up(self, step: Step) -> Event | None:
        if not (table := EventTable.of(step.options)):
            step.unchecked(_RULE, "We do not hold the event table, so we cannot say what this roll does.")
        elif len(self.roll) > 1:
            step.flag(_RULE, f"The event takes 1 D10, and the record shows {len(self.roll)}.", number=_TABLE)
        elif not self.roll or self.roll[0] is None:
            step.unchecked(FORGOTTEN, "The record gives no die to look up in the event table.")
        else:
            return table.event(self.roll[0])
        return None

    def _carry_out(self, step: Step, effect: str) -> None:
        if effect == SHELL:
            damage_dice.blast(step, self.areas, SHELL, subjects.EVENT, self.damage)
            return
        if self.damage:
            raise Unreadable("Of the events, only a shell does damage. Remove the damage dice.")
        if len(self.areas) + len(step.position.counters(effect)) > limits.PIECES:
            raise Unreadable(f"A map holds at most {limits.PIECES:,} markers of one kind.")
        for area in self.areas:
            if effect == "gas":
                gas.make_way(step, area)
            step.enact(
                MarkerPlaced(effect, area), _RULE, f"The event puts {effect} in {area}.", (subjects.EVENT,)
            )


def _compare(step: Step, listed: Event, played: Event) -> None:
    if played.title and fold(played.title) != fold(listed.title):
        step.flag(_RULE, f"This roll brings “{listed.title}”, not “{played.title}”.", number=_TABLE)
    if played.effect and not listed.likely_effect:
        step.unchecked(_RULE, f"The table does not say what “{listed.title}” does.")
    elif played.effect and played.effect != listed.likely_effect:
        step.flag(_RULE, f"This roll's “{listed.title}” brings no {played.effect}.", number=_TABLE)
    elif not played.effect and listed.effect not in ("", QUIET):
        step.unchecked(
            _RULE, f"The record does not say where the {listed.effect} came. Add `at` and an area."
        )
    elif not played.effect and listed.likely_effect != QUIET:
        step.lack(_RULE)
