"""g1 explode; goliath explode hit Butcher"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Unknown, both, no, some
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import (
    gas,
    goliath,
    knowledge,
    nest,
    omissions,
    reaction,
    turn,
    unrecorded,
    whereabouts,
)
from adjudicator.titles.sabotage.base_rules import TURN_ORDER, WOUND_CRITICAL
from adjudicator.titles.sabotage.casualties import Harm, eliminate, spare
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_BLAST, GOLIATH_EXPLODE, GOLIATH_REACTION
from adjudicator.titles.sabotage.mentions import Mention, pick, pick_enemies, read_mention
from adjudicator.titles.sabotage.names import accept_verb
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import SHOOTING, Piece, SabotagePosition
from domain.titles.sabotage.turn_facts import ReactionsClosed

_LEAVING = "goliath.leaving"


@dataclass
class Explode(Verb[SabotagePosition]):
    word = "explode"

    machine: Piece
    victims: Sequence[Piece] = ()

    @classmethod
    def read(cls, step: Step, actor: Sequence[Mention], words: Words) -> Self:
        position = step.position
        if not any(position.pieces[owed.enemy].is_goliath for owed in omissions.reactions_due(position)):
            if position.reactions:
                unrecorded.pass_to(step, SHOOTING)
            else:
                turn.reach(step, SHOOTING)
        mentions: list[Mention] = []
        if accept_verb(words, "hit"):
            while not mentions or not words.done:
                mentions.append(read_mention(position, words, "a piece that was hit"))
        near = [each.tile for each in mentions if each.tile][:1]

        def likely(machine: Piece) -> bool:
            return bool(reaction.owed_by(position, machine) or goliath.in_sight(position, machine) or near)

        machine = pick_enemies(step, actor, "explode", near, likely)[0]
        goliath.recognise(step, machine)
        victims: list[Piece] = []
        for at, mention in enumerate(mentions, 1):
            victims.append(
                pick(step, mention, (machine.tile,), taken=(machine, *victims), coming=mentions[at:])
            )
        return cls(machine, victims)

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        return (cls(actor),) if actor.is_goliath and not target else ()

    def offer(self, step: Step) -> Choice:
        name = self.machine.name
        return Choice(f"{spell(name)} explode", f"{name} explodes", name)

    def prepare(self, step: Step) -> None:
        """A blast that names its victims takes the Goliath to be with them, and them with it."""
        whereabouts.put_back(step, self.machine)
        whereabouts.find(
            step, self.machine, next((victim.tile for victim in self.victims if victim.tile), "")
        )
        for victim in self.victims:
            whereabouts.find(step, victim, self.machine.tile)

    def checks(self, step: Step) -> None:
        position, machine = step.position, self.machine
        owed = reaction.owed_by(position, machine)
        if owed is None:
            omissions.check_reactions(step)
        nest.require_active(step, machine, "explode")
        if machine.maybe_at or (owed and not owed.enemy):
            message = f"If no visible commando was on its tile just then, {machine.name} could not explode."
            step.unchecked(UNKNOWN_STEP, message)
        elif owed is None:
            self._check_unprovoked(step)
        for victim in self.victims:
            caught = (
                owed
                and owed.commando == victim.name
                and (step.options[_LEAVING] == "caught" or not owed.leaving)
            )
            if machine.tile and not caught and not knowledge.stands(position, victim, machine.tile):
                step.flag(GOLIATH_BLAST, f"{victim.name} is not on {machine.tile}, where the blast is.")

    def _check_unprovoked(self, step: Step) -> None:
        position, name = step.position, self.machine.name
        tile = position.tile_of(self.machine)
        there = [
            piece
            for piece in (*position.on(tile), *knowledge.lost_on(position, tile.name))
            if piece.is_commando
        ]
        seen = some(
            both(knowledge.visible(position, p), knowledge.stands(position, p, tile.name)) for p in there
        )
        if turn.is_outside(step, SHOOTING) and not (
            step.excused(TURN_ORDER) or step.excused(GOLIATH_EXPLODE)
        ):
            step.flag(TURN_ORDER, f"{name} explodes outside the enemy shooting step.")
            message = f"No commando's move has just set {name} off."
            step.flag(GOLIATH_REACTION, message, options=reaction.readings_at_stake(position))
            step.flag(GOLIATH_EXPLODE, f"{name} must wait for the shooting step.", given=seen is True)
        causes = (*(subjects.stealth(piece.name) for piece in there), subjects.place(name))
        message = f"{name} cannot explode: no visible commando is on its tile."
        step.flag(GOLIATH_EXPLODE, message, given=no(seen), then=f"{name} could not explode", causes=causes)
        in_sight = goliath.in_sight(position, self.machine)
        if in_sight and all(commando.critical for commando in in_sight):
            step.flag(
                WOUND_CRITICAL, f"{name} should ignore {in_sight[0].name}, who is in critical condition."
            )

    def effects(self, step: Step) -> None:
        position, machine = step.position, self.machine
        name, owed = machine.name, reaction.owed_by(position, machine)
        if owed is None:
            omissions.close_reactions(step)
        if owed and owed.enemy:
            step.keep(ReactionsClosed((name,)))
            rule, provokers = GOLIATH_REACTION, [position.piece(owed.commando)]
        else:
            rule, provokers = GOLIATH_EXPLODE, goliath.in_sight(position, machine)
        causes = [subjects.active(name)] * machine.active + [subjects.place(name)]
        for commando in provokers:
            causes += (subjects.stealth(commando.name), subjects.place(commando.name))
        goliath.blow_up(
            step,
            machine,
            rule,
            f"{name} explodes{f' on {machine.tile}' if machine.tile else ''}.",
            tuple(causes),
        )
        blast = (subjects.attack(name),)
        if (
            owed
            and owed.leaving
            and (leaver := position.piece(owed.commando)).on_board
            and leaver not in self.victims
        ):
            _catch_leaving(step, leaver, blast, sure=bool(owed.enemy))
        named = Harm(GOLIATH_BLAST, f"by {name}'s blast", blast, named=True, lawful=False)
        gas.destroy(step, [(victim, named) for victim in self.victims])
        step.settle(tuple(subjects.life(victim.name) for victim in self.victims))


def _catch_leaving(step: Step, commando: Piece, causes: tuple[str, ...], *, sure: bool) -> None:
    if step.options[_LEAVING] == "caught":
        given = sure or Unknown("that was a reaction to his move", "that was no reaction")
        eliminate(
            step,
            commando,
            Harm(GOLIATH_BLAST, "by the blast as he leaves", causes, options=(_LEAVING,), given=given),
        )
    else:
        spare(step, commando, GOLIATH_BLAST, "he has left the tile", causes, options=(_LEAVING,))
