"""r1 arrive Hut as mauser masked"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self

from adjudicator.engine.choices import Choice, Dialogue, Pick
from adjudicator.engine.common_rules import FORGOTTEN, PIECE_GONE
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words, verb_among
from adjudicator.engine.unknown import Unknown, no
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import box, goliath, knowledge, omissions, reinforcements, turn, whereabouts
from adjudicator.titles.sabotage.base_rules import (
    MOVE_DOOR,
    REINFORCE_COUNT,
    REINFORCE_FULL,
    RESERVE,
    TURN_ORDER,
)
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_NO_NEST
from adjudicator.titles.sabotage.knowledge import SOLDIER
from adjudicator.titles.sabotage.names import (
    KIND_NAMES,
    accept_mask,
    find_piece,
    given_name,
    new_piece_name,
    read_tile,
)
from adjudicator.titles.sabotage.terms import ASSUMED, Step, how_many
from adjudicator.titles.sabotage.tiles import free_spaces
from domain.core.facts import PHASE
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import KindChanged, PiecePlaced
from domain.titles.sabotage.position import (
    ENEMIES,
    GOLIATH,
    MAUSER,
    MP40,
    PARATROOPER,
    REINFORCEMENTS,
    UNKNOWN,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import ArrivalCounted


@dataclass
class Arrive(Verb[SabotagePosition]):
    word = "arrive"

    tile: Tile
    kind: str = UNKNOWN
    masked: bool = False
    # "" for a nameless token.
    name: str = ""

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        """From the start of the line, which may give a name or a kind before the verb."""
        position, name = step.position, ""
        kind = words.accept(*ENEMIES)
        if not kind and not words.accept("enemy") and not verb_among(words.peek(), (cls.word,)):
            known = find_piece(position, words)
            if known and known.fate and known.is_enemy:
                name = known.name
                words.take(spell(name))
            else:
                name = new_piece_name(position, words, "the new enemy")
        words.verb((cls.word,))
        tile = read_tile(position, words)
        if not kind or words.peek() == "as":
            words.keyword(("as",), "“as” and a kind of enemy")
            kind = (
                UNKNOWN
                if not kind and words.accept(SOLDIER)
                else words.keyword(ENEMIES if kind in (None, UNKNOWN) else (str(kind),), "the enemy's kind")
            )
        return cls(tile, kind, accept_mask(words), name)

    @classmethod
    def targets(cls, step: Step, actor: None) -> Iterable[str]:
        anywhere = not step.binds(REINFORCE_COUNT)
        return [tile.name for tile in step.position.standing_tiles() if tile.entrance or anywhere]

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return (cls(step.position.tiles[target]),) if target in step.position.tiles else ()

    def offer(self, step: Step) -> Choice:
        name = self.tile.name
        line = f"arrive {spell(name)}"
        return Choice(
            line, f"An enemy arrives at {name}", target=name, dialogue=partial(_ask, step.position, line)
        )

    def prepare(self, step: Step) -> None:
        turn.reach(step, REINFORCEMENTS)

    def checks(self, step: Step) -> None:
        position, tile, who = step.position, self.tile, self.name or "An enemy"
        omissions.check_reactions(step)
        if self.name in position.gone:
            step.flag(PIECE_GONE, f"{self.name} has left play. A new enemy needs a new name, or none.")
        if not tile.entrance:
            whole = not whereabouts.lacks_entrances(step) or Unknown(
                f"{tile.name} had no entrance", f"{tile.name} had an entrance"
            )
            message = f"{tile.name} has no enemy entrance."
            step.flag(REINFORCE_COUNT, message, given=whole, then="nobody could arrive there", clause=ASSUMED)
        elif (shut := knowledge.barricaded(position, tile)) and not (
            step.excused(MOVE_DOOR) or step.excused(REINFORCE_COUNT)
        ):
            causes = (subjects.entrance(tile.name),)
            step.flag(
                MOVE_DOOR,
                f"The entrance on {tile.name} is barricaded.",
                given=shut,
                then="nobody could arrive",
                causes=causes,
            )
            step.flag(
                REINFORCE_COUNT,
                f"No enemy is due at {tile.name}.",
                given=shut is True,
                causes=causes,
                clause=ASSUMED,
            )
        if free_spaces(position, step.options, tile) <= 0:
            step.unchecked(REINFORCE_FULL, f"{tile.name} is full, and we hold no rule for an arrival there.")
        box.check(step, box.token_for(self.kind, self.masked), 1)
        if turn.is_outside(step, REINFORCEMENTS):
            step.flag(TURN_ORDER, f"{who} arrives outside the reinforcement step.", causes=(PHASE,))
        else:
            self._check_quota(step)

    def _check_quota(self, step: Step) -> None:
        position, tile = step.position, self.tile
        (fewest, most), arrived = (
            reinforcements.quota(step, tile.terrain),
            position.arrivals.get(tile.name, 0),
        )
        alarmed = knowledge.alarmed(position, tile.terrain)
        if arrived >= most:
            why = (
                "under alarm"
                if alarmed or tile.terrain in position.alarmed
                else f"with no alarm on {tile.terrain}"
            )
            due = how_many(most, "enemy", "enemies")
            message = f"{self.name or 'This'} is one too many: {why}, {tile.name} gets {due}."
            # Only a table that has overlooked the switch makes the same mistake again in the next turn.
            overlooked = not alarmed and position.terrains[tile.terrain].silenced
            causes = (subjects.alarm(tile.terrain),) if overlooked else (PHASE,)
            step.flag(REINFORCE_COUNT, message, causes=causes, by=arrived + 1 - most)
        elif arrived >= fewest and isinstance(alarmed, Unknown):
            step.flag(REINFORCE_COUNT, "This is one too many.", given=no(alarmed))

    def effects(self, step: Step) -> None:
        position, tile, kind = step.position, self.tile, self.kind
        omissions.close_reactions(step)
        step.lack(RESERVE)
        flips = kind == GOLIATH and not position.nests_on(tile.terrain) and not step.waived(GOLIATH_NO_NEST)
        name = step.actor = self.name or given_name(position, PARATROOPER if flips else kind)
        if position.phase == REINFORCEMENTS:
            step.keep(ArrivalCounted(tile.name))
        if kind == UNKNOWN:
            step.unchecked(FORGOTTEN, f"Nobody remembers {name}'s kind.")
        token = (
            f"{'a masked' if self.masked else 'an' if kind in (MP40, UNKNOWN) else 'a'} {KIND_NAMES[kind]}"
        )
        causes = (subjects.alarm(tile.terrain),) if position.terrains[tile.terrain].alarm else ()
        text = f"{name}, {token}, arrives at {tile.name}."
        step.enact(PiecePlaced(name, kind, tile.name, self.masked), REINFORCE_COUNT, text, causes)
        if position.unknown or position.doubts:
            step.settle(
                (subjects.life(name), subjects.mask(name), subjects.identity(name), subjects.active(name))
            )
        if flips:
            text = f"{name} becomes a paratrooper: {tile.terrain} has no Goliath nest."
            step.derive(KindChanged(name, PARATROOPER), GOLIATH_NO_NEST, text, (subjects.place(name),))
        goliath.arrive_on(step, position.pieces[name], None, tile)


def _ask(position: SabotagePosition, line: str) -> Dialogue:
    answers = {kind: KIND_NAMES[kind] for kind in (MAUSER, MP40)}
    if box.left_in_box(position, box.MASKED) > 0:
        answers |= {f"{kind} masked": f"{KIND_NAMES[kind]} with a gas mask" for kind in (MAUSER, MP40)}
    if box.left_in_box(position, box.SPECIALS) > 0:
        answers |= {kind: KIND_NAMES[kind].capitalize() for kind in (PARATROOPER, GOLIATH)}
    token = yield Pick("Which token was drawn?", answers | {"?": "Don't remember"})
    return f"{line} as {token}"
