"""Scout silence"""

from collections.abc import Iterator
from typing import Self

from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import ALARM_OFF
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.verbs.action import Solo
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import AlarmStopped, SwitchUsed
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Tile


class Silence(Solo):
    word = "silence"
    label = "Turn off the alarm"

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        words.accept("alarm")
        return cls(actor)

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        terrain = step.position.terrain_of(actor)
        if not target and terrain and knowledge.alarmed(step.position, terrain):
            yield cls(actor)

    def _terrain(self, step: Step) -> str:
        terrains = knowledge.terrains_under(step.position, self.commando)
        return terrains[0] if len(terrains) == 1 else ""

    def check(self, step: Step, here: Tile) -> None:
        position, name = step.position, self.commando.name
        if not (terrain := self._terrain(step)):
            return
        step.flag(
            ALARM_OFF,
            f"{name} is visible, and only a stealthy commando can turn the alarm off.",
            given=knowledge.visible(position, self.commando),
            then="he could not turn the alarm off",
            causes=(subjects.stealth(name),),
        )
        message = f"The alarm of {terrain} has been turned off once already."
        step.flag(
            ALARM_OFF,
            message,
            given=knowledge.silenced(position, terrain),
            then="he could not do it again",
        )
        if here.name and not here.switch:
            step.flag(ALARM_OFF, f"There is no alarm switch on {here.name}.", clause=ASSUMED)

    def carry_out(self, step: Step, here: Tile) -> None:
        position, name, terrain = step.position, self.commando.name, self._terrain(step)
        if not terrain:
            if self.commando.maybe_at:
                step.blur(map(subjects.alarm, position.terrains), ALARM_OFF, f"{name} turns off some alarm.")
        elif knowledge.alarmed(position, terrain):
            step.keep(SwitchUsed(terrain))
            stopped, text, causes = (
                AlarmStopped(terrain),
                f"{name} turns off the alarm of {terrain}.",
                (subjects.place(name),),
            )
            if ALARM_OFF.id in step.findings or not step.derive(stopped, ALARM_OFF, text, causes):
                step.enact(stopped, ALARM_OFF, text, causes)
        else:
            step.enact(Unchanged(), ALARM_OFF, f"The alarm of {terrain} was not on.")
