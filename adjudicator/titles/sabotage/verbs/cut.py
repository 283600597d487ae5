"""Scout cut g1"""

from typing import Self

from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import alarm, goliath
from adjudicator.titles.sabotage.casualties import Harm, eliminate, imperil_stand_ins, spare
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_WIRE
from adjudicator.titles.sabotage.names import TNT
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import OnPiece
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ItemLaid
from domain.titles.sabotage.position import Piece, Tile


class Cut(OnPiece):
    word = "cut"
    label = "Cut the wire of {}"
    meets_enemy = True

    @staticmethod
    def suits(piece: Piece) -> bool:
        return piece.is_goliath

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, goliath.read_goliath(step, words, actor.tile))

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        self.take_as_there(step, self.other)

    def check(self, step: Step, here: Tile) -> None:
        message = f"{self.commando.name} cannot cut the wire: {self.other.name} is not on his tile."
        self.check_there(step, self.other, here, GOLIATH_WIRE, message)

    def carry_out(self, step: Step, here: Tile) -> None:
        name, machine = self.commando.name, self.other
        harm = Harm(
            GOLIATH_WIRE,
            f"without a blast, as {name} cuts its wire",
            (subjects.place(name),),
            name,
            named=True,
        )
        if eliminate(step, machine, harm) and machine.tile:
            imperil_stand_ins(step, machine, harm)
            causes, tile = (subjects.life(machine.name),), step.position.tile_of(machine)
            step.derive(ItemLaid(tile.name, TNT), GOLIATH_WIRE, "A TNT charge takes its place.", causes)
            alarm.stays_off(step, tile.terrain, GOLIATH_WIRE, "there is no blast", causes)
            if tile is here:
                spare(step, self.commando, GOLIATH_WIRE, "there is no blast", causes)
