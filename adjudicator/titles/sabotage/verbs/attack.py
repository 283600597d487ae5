"""What every attack on a tile shares: its aim, its dice and its victims."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice, Dialogue, Pick, odds_of_any, spell_faces
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import (
    dialogues,
    dice,
    equipment,
    hits,
    knowledge,
    mortar,
    stealth,
    whereabouts,
)
from adjudicator.titles.sabotage.base_rules import SHOOT_HIT, SHOOT_RANGE
from adjudicator.titles.sabotage.dice import NO_REPORT, Report
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER, SOLDIER
from adjudicator.titles.sabotage.names import SMOKE, STANDARD_WEAPONS, read_tile, weapon_named
from adjudicator.titles.sabotage.noise import make_noise
from adjudicator.titles.sabotage.terms import COMMANDO_SIDE, D6, Step, how_many
from adjudicator.titles.sabotage.tiles import check_range, distances, reach_of
from adjudicator.titles.sabotage.verbs.action import Action
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import Attacked
from domain.titles.sabotage.position import UNKNOWN, Piece, Tile, Weapon


@dataclass
class Attack(Action):
    word = "shoot"
    meets_enemy = True

    weapon: Weapon
    target: Tile
    report: Report = NO_REPORT

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> "Attack":
        target = read_tile(step.position, words)
        words.keyword(("with",), "“with” and a weapon")
        weapon = words.name(dict.fromkeys((*step.position.weapons, *STANDARD_WEAPONS)), "a declared weapon")
        return cls.read_rest(step, actor, weapon, target, words)

    @classmethod
    def read_rest(cls, step: Step, actor: Piece, weapon: str, target: Tile, words: Words) -> "Attack":
        report = NO_REPORT if weapon == SMOKE else dice.read_report(step, words, target.name)
        return cls.kind_for(weapon)(actor, weapon_named(step.position, weapon), target, report)

    @classmethod
    def kind_for(cls, weapon: str) -> type["Attack"]:
        return cls

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        position = step.position
        # A `set` line may have left him on a terrain that is dismantled.
        stranded = actor.tile and position.terrains[position.tiles[actor.tile].terrain].dismantled
        tiles = position.tiles.values() if stranded else position.standing_tiles()
        return [tile.name for tile in tiles] if cls.weapons(step, actor) else ()

    @classmethod
    def weapons(cls, step: Step, actor: Piece) -> list[str]:
        """Those that it is worth offering him."""
        return []

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Any]:
        position = step.position
        piece = position.pieces.get(target)
        tile = position.tiles.get(piece.tile if piece and piece is not actor else target)
        return (
            [
                cls.kind_for(name)(actor, weapon_named(position, name), tile)
                for name in cls.weapons(step, actor)
            ]
            if tile
            else ()
        )

    def phrase(self) -> tuple[str, str]:
        """Its words and its label."""
        name, tile = self.weapon.name, self.target.name
        return f"shoot {spell(tile)} with {spell(name)}", f"Fire the {name} at {tile}"

    def offer(self, step: Step) -> Choice:
        choice = self.choice(step, *self.phrase(), self.target.name)
        count, needed = self.dice_count(step), dice.target_for(step, self.commando.name, self.target).needed
        odds = None if count is None else odds_of_any(D6, count, needed)
        return replace(
            choice, odds=odds, needed=needed, dialogue=partial(self._ask, step, choice.line, count, needed)
        )

    def dice_count(self, step: Step) -> int | None:
        usual = self.weapon.dice
        return None if usual is None else step.amount("dice", usual, self.commando.name)

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        for victim in self.report.victims or ():
            whereabouts.find(step, victim, self.target.name)

    def check(self, step: Step, here: Tile) -> None:
        check_range(step, self.commando, self.target, self.weapon.range)
        equipment.require(step, self.commando, self.weapon.name)

    def announce(self, step: Step, here: Tile) -> None:
        self.tell(step, here, SHOOT_HIT, f"fires the {self.weapon.name} at")
        equipment.show(step, self.commando, self.weapon.name)

    def tell(self, step: Step, here: Tile, rule: Rule, deed: str) -> None:
        name, tile = self.commando.name, self.target.name
        step.enact(
            Attacked(name, self.weapon.name, here.name, tile),
            rule,
            f"{name} {deed} {tile}.",
            (subjects.place(name),),
        )

    def carry_out(self, step: Step, here: Tile) -> None:
        commando, weapon, (faces, _, victims) = self.commando, self.weapon, self.report
        count = self.dice_count(step)
        self.announce(step, here)
        # With no dice and no outcome, nothing happens.
        if faces or victims is not None or count == 0:
            stealth.break_cover(step, commando)
            make_noise(step, commando, weapon, self.target)
        step.come_to_dice()
        self._check_dice(step)
        if step.hand:
            step.try_events(self._check_dice)
        tally = dice.throw(
            step, faces, [self.target], weapon.name, commando.name, COMMANDO_SIDE, dice=count or limits.DICE
        )
        hits.strike(step, commando, weapon.name, self.target, tally, victims)

    def _check_dice(self, step: Step) -> None:
        dice.check_count(step, self.report.faces, self.dice_count(step), f"The {self.weapon.name} rolls")

    def _ask(self, step: Step, line: str, count: int | None, needed: int) -> Dialogue:
        position, weapon = step.position, self.weapon
        faces = yield from dialogues.ask_dice(f"the {weapon.name}", count, needed)
        scored = yield from dialogues.ask_hits(faces, needed)
        present = position.on(self.target)
        revealed = None if weapon.silent else self.commando
        friends = mortar.exposed(step.options, present, revealed) if weapon.name in mortar.SPILLING else []
        # Hits that are left may have gone to soldiers whom the record has not placed, before any barrel.
        shown, unseen = sum(piece.is_soldier for piece in present), 0
        if (spare := min(scored - shown, knowledge.most_unseen(position, self.target.name, ANY_SOLDIER))) > 0:
            counts = {
                str(n): how_many(n, f"{'more ' * bool(shown)}soldier").capitalize() for n in range(spare + 1)
            }
            unseen = int((yield Pick(f"Who {'else ' * bool(shown)}was hit there?", counts)))
        victims = yield from dialogues.ask_victims(step.options, scored - unseen, present, friends)
        victims += [Piece(SOLDIER, UNKNOWN)] * unseen
        line = f"{line} roll {spell_faces(faces)}" if faces else line
        return dialogues.with_outcome(line, victims) if victims or None in faces else line


class Lob(Attack):
    """It goes over walls, as far as any `weapon` line lets it."""

    def check_range(self, step: Step, here: Tile) -> None:
        weapon, tile = self.weapon, self.target.name
        if weapon.range is not None and here.name:
            reach = reach_of(step, self.commando.name, weapon.range)
            if tile not in distances(step.position, (here.name,), (), reach):
                step.flag(SHOOT_RANGE, f"{tile} is beyond the range that the record gives the {weapon.name}.")
