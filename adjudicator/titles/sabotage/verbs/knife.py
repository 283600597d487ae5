"""Scout knife guard"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import alarm, gas, knowledge, stealth
from adjudicator.titles.sabotage.base_rules import MELEE_STEALTHY
from adjudicator.titles.sabotage.casualties import Harm
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_IMMUNE
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER, SOLDIER
from adjudicator.titles.sabotage.mentions import read_victims
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import Step, how_many
from adjudicator.titles.sabotage.verbs.action import OnPiece
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import Attacked
from domain.titles.sabotage.position import UNKNOWN, Piece, Tile


@dataclass
class Knife(OnPiece):
    word = "knife"
    synonyms = ("stab", "knive")
    label = "Knife {}"
    meets_enemy = True

    # With a card, he may take more than one.
    more: Sequence[Piece] = ()
    # The kind that the line gives for an enemy whom the position does not show.
    unseen: str = ""

    @staticmethod
    def suits(piece: Piece) -> bool:
        return piece.is_enemy or piece.is_barrel

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        first, *more = read_victims(step, words, actor.tile, "an enemy")
        return cls(actor, first, more)

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        if actor.tile and step.binds(MELEE_STEALTHY):
            lost = names_of(knowledge.lost_on(step.position, actor.tile))
            return (*step.position.tiles[actor.tile].pieces, *lost, actor.tile)
        return (*super().targets(step, actor), *filter(None, [actor.tile]))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        position = step.position
        if target == actor.tile and knowledge.stranger_on(position, target, ANY_SOLDIER):
            yield cls(actor, Piece(SOLDIER, UNKNOWN, target), unseen=SOLDIER)
        elif (first := position.pieces.get(target)) and cls.suits(first):
            yield cls(actor, first)
            beside = [
                piece
                for piece in position.on(position.tile_of(first))
                if piece.is_soldier and piece is not first
            ]
            if more := beside[: step.amount("victims", 1, actor.name) - 1]:
                yield cls(actor, first, more)

    def offer(self, step: Step) -> Choice:
        if self.unseen:
            return self.choice(step, f"knife {self.unseen}", "Knife a soldier here", self.commando.tile)
        names = names_of((self.other, *self.more))
        return self.choice(step, f"knife {' '.join(map(spell, names))}", f"Knife {listing(names)}", names[0])

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        for victim in (self.other, *self.more):
            self.take_as_there(step, victim)
        if self.other.is_soldier and self.other.tile == self.commando.tile:
            stealth.find_not_alone(step, self.commando)

    def check(self, step: Step, here: Tile) -> None:
        name = self.commando.name
        if seen := knowledge.visible(step.position, self.commando):
            message = f"{name} is visible, and only a stealthy commando can use the knife."
            step.flag(
                MELEE_STEALTHY,
                message,
                given=seen,
                then="he could not use the knife",
                causes=(subjects.stealth(name),),
            )
        for victim in (self.other, *self.more):
            self.check_there(step, victim, here, MELEE_STEALTHY, f"{victim.name} is not on {name}'s tile.")
            if victim.is_goliath:
                step.flag(GOLIATH_IMMUNE, f"A knife cannot destroy {victim.name}, which is a Goliath.")
            elif not self.suits(victim):
                step.flag(MELEE_STEALTHY, f"{victim.name} is not an enemy.")
        # Last, as a missing event card that gives more victims would excuse only this.
        if self.more and len(self.more) >= (most := step.amount("victims", 1, name)):
            step.flag(MELEE_STEALTHY, f"One knife attack takes {how_many(most, 'enemy', 'enemies')} at most.")

    def carry_out(self, step: Step, here: Tile) -> None:
        commando, victims = self.commando, (self.other, *self.more)
        name, attack = commando.name, (subjects.attack(commando.name),)
        text = f"{name} attacks {listing(names_of(victims))} in close combat."
        causes = (subjects.stealth(name), subjects.place(name))
        step.enact(Attacked(name, "knife", here.name, self.other.tile), MELEE_STEALTHY, text, causes)
        stealth.break_cover(step, commando)
        if not commando.visible:
            stealth.stays(step, commando, MELEE_STEALTHY, "the knife is silent", attack)
        alarm.stays_off(step, here.terrain, MELEE_STEALTHY, "the knife is silent", attack)
        harm = Harm(MELEE_STEALTHY, f"by {name}'s knife", attack, name, named=True)
        lawful = MELEE_STEALTHY.id not in step.findings
        gas.destroy(
            step, [(victim, harm._replace(lawful=lawful and not victim.is_goliath)) for victim in victims]
        )
