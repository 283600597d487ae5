"""Scout shoot Yard with sten roll 2 5 hit guard"""

from adjudicator.titles.sabotage import equipment
from adjudicator.titles.sabotage.names import (
    BOMBARDMENT,
    GRENADE,
    MORTAR,
    PANZERFAUST,
    SMOKE,
    STANDARD_WEAPONS,
)
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.attack import Attack
from adjudicator.titles.sabotage.verbs.bombard import Bombard
from adjudicator.titles.sabotage.verbs.mortar import Mortar
from adjudicator.titles.sabotage.verbs.panzerfaust import Panzerfaust
from adjudicator.titles.sabotage.verbs.throw import Throw, ThrowSmoke
from domain.titles.sabotage.position import Piece


class Shoot(Attack):
    synonyms = ("fire",)

    @classmethod
    def weapons(cls, step: Step, actor: Piece) -> list[str]:
        position = step.position
        held = [
            item
            for item in equipment.at_hand(step, actor)
            if item in position.weapons or item in STANDARD_WEAPONS
        ]
        return [weapon for weapon in held if weapon not in (SMOKE, GRENADE, BOMBARDMENT)]

    @classmethod
    def kind_for(cls, weapon: str) -> type[Attack]:
        return _BY_WEAPON.get(weapon, Shoot)


_BY_WEAPON: dict[str, type[Attack]] = {
    MORTAR: Mortar,
    PANZERFAUST: Panzerfaust,
    BOMBARDMENT: Bombard,
    GRENADE: Throw,
    SMOKE: ThrowSmoke,
}
