"""Scout throw grenade Yard roll 4 1; Scout throw smoke Hall"""

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import alarm, equipment, smoke
from adjudicator.titles.sabotage.base_rules import ALARM_NOISE, MOVE_DOOR, SHOOT_HIT, SHOOT_RANGE
from adjudicator.titles.sabotage.expansion_rules import SMOKE_LASTS, SMOKE_SMALL
from adjudicator.titles.sabotage.names import GRENADE, SMOKE, read_tile
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.tiles import check_range, distances, in_range, reach_of
from adjudicator.titles.sabotage.verbs.attack import Attack
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import SmokeLaid
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Tile


class Throw(Attack):
    word = "throw"
    synonyms = ("toss", "lob")

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Attack:
        weapon = words.keyword((SMOKE, GRENADE), "something to throw")
        words.skip_filler()
        return cls.read_rest(step, actor, weapon, read_tile(step.position, words), words)

    @classmethod
    def weapons(cls, step: Step, actor: Piece) -> list[str]:
        return [item for item in equipment.at_hand(step, actor) if item in (SMOKE, GRENADE)]

    @classmethod
    def kind_for(cls, weapon: str) -> type[Attack]:
        return ThrowSmoke if weapon == SMOKE else Throw

    def phrase(self) -> tuple[str, str]:
        name, tile = self.weapon.name, self.target.name
        return f"throw {name} {spell(tile)}", f"Throw the {name} at {tile}"

    def announce(self, step: Step, here: Tile) -> None:
        self.tell(step, here, SHOOT_HIT, "throws a grenade at")
        equipment.use_up(step, self.commando, GRENADE)


class ThrowSmoke(Throw):
    meets_enemy = False

    def offer(self, step: Step) -> Choice:
        return self.choice(step, *self.phrase(), self.target.name)

    def check(self, step: Step, here: Tile) -> None:
        """That it needs a tile in range is printed, but what its range is we only assume."""
        commando, tile = self.commando, self.target.name
        equipment.require(step, commando, SMOKE)
        if not here.name or tile in in_range(
            step.position, here.name, reach_of(step, commando.name, self.weapon.range)
        ):
            return
        if step.excused(SMOKE_SMALL):
            return
        number = check_range(step, commando, self.target, self.weapon.range)
        if number is not None and step.findings.keys() & {SHOOT_RANGE.id, MOVE_DOOR.id}:
            message = f"{tile} is out of range of {commando.name}'s smoke grenade."
            linked = tile in distances(step.position, (here.name,), ())
            step.flag(
                SMOKE_SMALL, message, clause=ASSUMED if linked else None, number=number if linked else ""
            )

    def carry_out(self, step: Step, here: Tile) -> None:
        commando, tile = self.commando, self.target
        thrown, about = (subjects.attack(commando.name),), (subjects.smoke(tile.name),)
        self.tell(step, here, SMOKE_SMALL, "throws smoke at")
        equipment.use_up(step, commando, SMOKE)
        step.enact(
            SmokeLaid(tile.name), SMOKE_SMALL, f"{tile.name} is in smoke, and counts as small.", thrown
        )
        step.derive(Unchanged(about), SMOKE_LASTS, f"It stays until {tile.terrain} is dismantled.", about)
        smoke.hide_those_on(step, tile)
        alarm.stays_off(step, here.terrain, ALARM_NOISE, "smoke is not noisy", thrown, clause=ASSUMED)
