"""Gunner save"""

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import unrecorded
from adjudicator.titles.sabotage.base_rules import ACTION_SAVE
from adjudicator.titles.sabotage.terms import Step, how_many
from adjudicator.titles.sabotage.verbs.action import Solo
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import Tile
from domain.titles.sabotage.turn_facts import ActionsSaved

_LIMIT = "save.limit"


class Save(Solo):
    word = "save"
    label = "Save an action"
    local = False

    def check(self, step: Step, here: Tile) -> None:
        name, saved = self.commando.name, self.commando.saved
        if saved >= step.options.number(_LIMIT):
            # With no markers, an earlier line may have spent it in the enemy's phase.
            unsure = unrecorded.unmarked(step) or step.position.is_open(subjects.saved(name))
            given = Unknown(f"{name} still held a saved action", f"{name} had spent it") if unsure else True
            message = f"{name} already holds {how_many(saved, 'saved action')}."
            step.flag(ACTION_SAVE, message, given=given, then="he could not save another", number=_LIMIT)

    def carry_out(self, step: Step, here: Tile) -> None:
        name, saved = self.commando.name, self.commando.saved + 1
        if UNKNOWN_STEP.id in step.findings:
            saved = min(saved, step.options.number(_LIMIT))
        step.enact(ActionsSaved(name, saved), ACTION_SAVE, f"{name} saves an action.")
