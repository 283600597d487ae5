"""Scout bombard Yard roll 6"""

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage.base_rules import SHOOT_HIT, SHOOT_RANGE
from adjudicator.titles.sabotage.names import BOMBARDMENT, read_tile
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.attack import Attack, Lob
from domain.titles.sabotage.position import Piece, Tile


class Bombard(Lob):
    word = "bombard"

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Attack:
        return cls.read_rest(step, actor, BOMBARDMENT, read_tile(step.position, words), words)

    @classmethod
    def weapons(cls, step: Step, actor: Piece) -> list[str]:
        """It is no item, so it is offered wherever a `weapon` line describes it."""
        return [BOMBARDMENT] if BOMBARDMENT in step.position.weapons else []

    def phrase(self) -> tuple[str, str]:
        return f"bombard {spell(self.target.name)}", f"Bombard {self.target.name}"

    def check(self, step: Step, here: Tile) -> None:
        if self.target.indoor:
            step.flag(SHOOT_RANGE, f"A bombardment cannot reach {self.target.name}, which is indoors.")
        self.check_range(step, here)

    def announce(self, step: Step, here: Tile) -> None:
        self.tell(step, here, SHOOT_HIT, "calls a bombardment on")
