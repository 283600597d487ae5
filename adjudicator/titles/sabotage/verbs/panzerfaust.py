"""Butcher shoot Lab with panzerfaust"""

from adjudicator.engine.choices import Choice
from adjudicator.titles.sabotage import equipment, explosives, stealth
from adjudicator.titles.sabotage.base_rules import SHOOT_DICE
from adjudicator.titles.sabotage.dice import WHOLE_ROLL
from adjudicator.titles.sabotage.expansion_rules import BLAST_POWERFUL, PANZERFAUST_RANGE
from adjudicator.titles.sabotage.names import PANZERFAUST
from adjudicator.titles.sabotage.noise import make_noise
from adjudicator.titles.sabotage.terms import ASSUMED, COMMANDO_SIDE, D6, Step
from adjudicator.titles.sabotage.tiles import beyond, check_range, distances, reach_of
from adjudicator.titles.sabotage.verbs.attack import Attack
from domain.core.judgement import Roll
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Exploded
from domain.titles.sabotage.position import Tile


class Panzerfaust(Attack):
    def offer(self, step: Step) -> Choice:
        return self.choice(step, *self.phrase(), self.target.name)

    def check(self, step: Step, here: Tile) -> None:
        commando, tile = self.commando, self.target
        usual = 1 if self.weapon.range is None else self.weapon.range
        reach = reach_of(step, commando.name, usual)
        too_far = here.name and tile.name not in distances(step.position, (here.name,), (), reach)
        if not (too_far and step.excused(PANZERFAUST_RANGE)):
            check_range(step, commando, tile, usual)
        if too_far:
            message = f"A Panzerfaust cannot reach {tile.name} from {here.name}."
            step.flag(PANZERFAUST_RANGE, message, by=beyond(step.position, here.name, tile, reach))
        equipment.require(step, commando, PANZERFAUST)

    def carry_out(self, step: Step, here: Tile) -> None:
        commando, tile, (faces, _, victims) = self.commando, self.target, self.report
        self.tell(step, here, PANZERFAUST_RANGE, "fires a Panzerfaust at")
        if tile is here:
            step.derive(Unchanged(), PANZERFAUST_RANGE, "It can be fired at his own tile.", clause=ASSUMED)
        equipment.use_up(step, commando, PANZERFAUST, PANZERFAUST_RANGE)
        stealth.break_cover(step, commando)
        make_noise(step, commando, self.weapon, tile)
        step.come_to_dice()
        if victims == []:
            step.flag(PANZERFAUST_RANGE, "A Panzerfaust cannot miss.")
        if faces and not (faces == WHOLE_ROLL and step.options.from_memory):
            if not step.excused(PANZERFAUST_RANGE) and not step.excused(SHOOT_DICE):
                step.flag(PANZERFAUST_RANGE, "A Panzerfaust hits without a roll.")
                step.flag(SHOOT_DICE, "A Panzerfaust has no dice.")
            step.roll(Roll(PANZERFAUST, D6, faces, piece=commando.name, side=COMMANDO_SIDE))
        if victims != []:
            fired = (subjects.attack(commando.name),)
            step.enact(
                Exploded(commando.name, tile.name), BLAST_POWERFUL, f"It explodes on {tile.name}.", fired
            )
            explosives.blast(step, commando, tile, "by the Panzerfaust", victims or ())
