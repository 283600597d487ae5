"""guard shoot Scout roll 5; enemies shoot Scout roll 1 5 2"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, odds_of_any, spell_faces
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Unknown
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import (
    dialogues,
    dice,
    knowledge,
    omissions,
    reaction,
    turn,
    unrecorded,
    volleys,
    whereabouts,
)
from adjudicator.titles.sabotage.base_rules import ENEMY_SHOOT, REACTION_FIRE, SHOOT_RANGE, TURN_ORDER
from adjudicator.titles.sabotage.dice import NO_REPORT, WHOLE_ROLL, Report
from adjudicator.titles.sabotage.enemy_fire import dice_of, shots_due
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_EXPLODE
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER, Wanted
from adjudicator.titles.sabotage.mentions import Mention, at_mention, pick, pick_enemies, read_mention
from adjudicator.titles.sabotage.names import names_of, read_tile
from adjudicator.titles.sabotage.terms import D6, ENEMY_AT_LARGE, Step
from adjudicator.titles.sabotage.tiles import check_range, distances, in_range, reach_of
from adjudicator.titles.sabotage.volleys import Volley
from domain.core.facts import PHASE
from domain.titles.sabotage.position import (
    LOCKED,
    PARATROOPER,
    SHOOTING,
    WALL,
    Piece,
    Reaction,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import EnemiesActed, ReactionsClosed


@dataclass
class EnemyShoot(Verb[SabotagePosition]):
    """In the shooting step, or in reaction. With no `shooters`, nobody recalls who fired."""

    word = "shoot"
    synonyms: ClassVar[tuple[str, ...]] = ("fire",)

    shooters: Sequence[Piece]
    aim: Piece | Tile
    report: Report = NO_REPORT

    @classmethod
    def read(cls, step: Step, actor: Sequence[Mention], words: Words) -> Self:
        position = step.position
        aim = _read_aim(position, words)
        if not any(piece.is_soldier for piece in position.pieces.values()):
            whereabouts.let_arrive_anywhere(step)
        if not position.reactions:
            turn.reach(step, SHOOTING)
        elif not all(_is_owed(position, each) for each in actor or (ANY_SOLDIER,)):
            # It may be a reaction, or the enemy's phase may have come first.
            unrecorded.pass_to(step, SHOOTING)

        def likely(enemy: Piece) -> bool:
            return (
                reaction.owed_by(position, enemy) is not None
                if position.reactions
                else enemy.name not in position.acted
            )

        near = () if position.reactions else _near(step, aim)
        shooters = pick_enemies(step, actor, "shoot", near, likely) if actor else []
        if isinstance(aim, Wanted):
            aim = pick(step, aim, [shooter.tile for shooter in shooters[:1]])
        report = dice.read_report(step, words, aim.name if isinstance(aim, Tile) else aim.tile, rerolls=True)
        # Whoever has forgotten the firers may have forgotten their dice too.
        return cls(shooters, aim, report if shooters or report.faces else report._replace(faces=WHOLE_ROLL))

    @classmethod
    def targets(cls, step: Step, actor: Piece | None) -> Iterable[str]:
        if turn.is_outside(step, SHOOTING) and not step.position.reactions and step.binds(TURN_ORDER):
            return ()
        return [name for name, piece in step.position.pieces.items() if piece.is_friend or piece.is_barrel]

    @classmethod
    def candidates(cls, step: Step, actor: Piece | None, target: str) -> Iterator[Self]:
        victim = step.position.pieces.get(target)
        if not victim or not (victim.tile or victim.maybe_at):
            return
        if actor is None and victim.is_commando and (step.position.unknown or step.options.from_memory):
            yield cls((), victim)
        elif actor and actor.is_soldier and (victim.is_friend or victim.is_barrel):
            yield cls((actor,), victim)

    def offer(self, step: Step) -> Choice:
        position, group, target = step.position, self.shooters, self.aim
        assert isinstance(target, Piece)
        lead, names = group[0] if group else None, names_of(group)
        count = sum(dice_of(step, soldier)[0] or 0 for soldier in group) or None
        tile = position.tile_of(lead if lead and _is_owed(position, lead) else target)
        needed = dice.target_for(step, lead.name if lead else ENEMY_AT_LARGE, tile).needed
        rerolls = bool(lead and lead.kind == PARATROOPER)
        line = f"{' '.join(map(spell, names)) or 'enemies'} shoot {spell(target.name)}"
        return Choice(
            line,
            f"{listing(names) or 'Enemies'} {'shoots' if len(group) == 1 else 'shoot'} at {target.name}",
            lead.name if lead else "",
            target.name,
            odds=odds_of_any(D6, count + rerolls, needed) if count else None,
            needed=needed,
            dialogue=partial(_ask, step.options, line, target, count, needed, rerolls),
        )

    def prepare(self, step: Step) -> None:
        for shooter in self.shooters:
            whereabouts.put_back(step, shooter)

    def volley(self, step: Step) -> Volley:
        position, aim = step.position, self.aim
        shooters = self.shooters or _nameless_shooters(position, aim)
        drawn = {each.name: owed for each in shooters if (owed := reaction.owed_by(position, each))}
        if not self.shooters:
            drawn |= {
                owed.enemy: owed
                for owed in position.reactions
                if not owed.enemy and owed.commando == aim.name
            }
        # One that is only possible is no reaction where the shot goes elsewhere.
        drawn = {
            name: owed for name, owed in drawn.items() if owed.enemy or _is_aimed_at(position, aim, owed)
        }
        prey = position.piece(next(iter(drawn.values())).commando) if drawn else None
        if prey and isinstance(aim, Tile) and aim.name in (prey.tile, *(each.tile for each in shooters[:1])):
            aim = prey
        return Volley(
            self.shooters, aim, aim if isinstance(aim, Tile) else position.tile_of(aim), drawn, prey
        )

    def checks(self, step: Step) -> None:
        volley = self.volley(step)
        if not volley.reactions:
            omissions.check_reactions(step)
        for shooter in self.shooters:
            if shooter.is_goliath:
                step.flag(GOLIATH_EXPLODE, f"{shooter.name} is a Goliath: it explodes instead of shooting.")
            elif (owed := volley.reactions.get(shooter.name)) is None:
                _check_right_to_shoot(step, shooter, volley.tile)
            elif not owed.enemy:
                step.unchecked(
                    UNKNOWN_STEP,
                    f"If {owed.commando}'s move drew no reaction, {shooter.name} had to wait.",
                )
            elif volley.prey and volley.aim is not volley.prey:
                step.flag(REACTION_FIRE, f"{shooter.name}'s reaction must be aimed at {volley.prey.name}.")
        if not self.shooters:
            _check_anybody(step, volley)
        volleys.check_aim(step, volley)

    def effects(self, step: Step) -> None:
        position, volley = step.position, self.volley(step)
        if not volley.reactions:
            omissions.close_reactions(step)
        elif made := tuple(owed.enemy for owed in volley.reactions.values() if owed.enemy):
            step.keep(ReactionsClosed(made))
        firing = [
            each.name for each in self.shooters if each.name not in volley.reactions and not each.is_goliath
        ]
        if not self.shooters and not volley.reactions:
            firing = [
                ENEMY_AT_LARGE,
                *(each.name for group, aims in shots_due(step) if volley.aim in aims for each in group),
            ]
        if firing and position.phase == SHOOTING:
            step.keep(EnemiesActed(tuple(firing)))
        volleys.fire(step, volley, self.report)


class EnemiesShoot(EnemyShoot):
    """Offered with no actor. `EnemiesMove` reads its line."""

    word = "enemies shoot"
    synonyms = ()


def _read_aim(position: SabotagePosition, words: Words) -> Mention | Tile:
    if not words.find(position.pieces) and words.find(position.tiles):
        return read_tile(position, words)
    if not at_mention(position, words):
        words.refuse("a commando or a tile", (*map(spell, position.pieces), *map(spell, position.tiles)))
    return read_mention(position, words)


def _is_owed(position: SabotagePosition, mention: Mention) -> bool:
    """Whether such an enemy surely owes a reaction."""
    due = [position.pieces[owed.enemy] for owed in omissions.reactions_due(position)]
    return mention in due if isinstance(mention, Piece) else any(map(mention.fits, due))


def _near(step: Step, aim: Mention | Tile) -> Collection[str]:
    """Where a shooter of whom the line gives only the kind is looked for."""
    tile = aim.name if isinstance(aim, Tile) else aim.tile
    return (
        in_range(step.position, tile, reach_of(step, ENEMY_AT_LARGE))
        if tile and step.position.unknown
        else ()
    )


def _nameless_shooters(position: SabotagePosition, aim: Piece | Tile) -> list[Piece]:
    """The soldiers who owe the commando a reaction."""
    due = [
        position.pieces[owed.enemy]
        for owed in omissions.reactions_due(position)
        if _is_aimed_at(position, aim, owed)
    ]
    return [enemy for enemy in due if enemy.is_soldier]


def _is_aimed_at(position: SabotagePosition, aim: Piece | Tile, owed: Reaction) -> bool:
    return aim.name in (owed.commando, position.piece(owed.commando).tile)


def _check_time(step: Step, who: str) -> bool:
    """Whether it is the shooting step."""
    outside = turn.is_outside(step, SHOOTING)
    if outside and not step.excused(TURN_ORDER):
        step.flag(TURN_ORDER, f"{who} shoots outside the enemy shooting step.", causes=(PHASE,))
        message = f"No visible commando has just drawn a reaction from {who}."
        step.flag(REACTION_FIRE, message, causes=(PHASE,), options=reaction.readings_at_stake(step.position))
    return not outside


def _check_right_to_shoot(step: Step, shooter: Piece, tile: Tile) -> None:
    position, name = step.position, shooter.name
    if shooter.maybe_at or not tile.name:
        maybe = Unknown(f"{name} was out of range", f"{name} was in range")
        near = not tile.name or _may_reach(step, tile, shooter.maybe_at)
        step.flag(
            SHOOT_RANGE,
            f"{name} cannot have been in range.",
            given=maybe if near else True,
            then="he could not shoot",
        )
    elif shooter.tile:
        check_range(step, shooter, tile)
    else:
        step.flag(SHOOT_RANGE, f"No such enemy as {name} can have been in range.")
    if not _check_time(step, name) or position.phase != SHOOTING:
        return
    if name in position.acted:
        again = (
            Unknown("neither shot was a reaction", "one shot was a reaction")
            if step.options.from_memory
            else True
        )
        step.flag(
            ENEMY_SHOOT, f"{name} has already shot in this step.", given=again, then=f"{name} shot twice"
        )
    if tile.name and shooter.tile != tile.name:
        for nearer in position.on(position.tile_of(shooter)):
            if hunted := knowledge.hunted(position, nearer):
                message = f"{name} must shoot at his own tile first, where {nearer.name} is visible."
                step.flag(ENEMY_SHOOT, message, given=hunted, then=f"{name} had to shoot at him first")


def _may_reach(step: Step, tile: Tile, origins: Collection[str]) -> bool:
    near = distances(
        step.position, (tile.name,), (WALL, LOCKED), reach_of(step, ENEMY_AT_LARGE), hopeful=True
    )
    return any(name in near for name in origins)


def _check_anybody(step: Step, volley: Volley) -> None:
    position = step.position
    step.unchecked(UNKNOWN_STEP, "Nobody recalls who fired, so we cannot count the dice.")
    if not volley.reactions:
        _check_time(step, "The enemy")
        manned = [
            name for name, tile in position.tiles.items() if knowledge.present(position, tile, ANY_SOLDIER)
        ]
        if volley.tile.name and not _may_reach(step, volley.tile, manned):
            step.flag(SHOOT_RANGE, f"No soldier can have been in range of {volley.tile.name}.")


def _ask(
    options: Options, line: str, target: Piece, count: int | None, needed: int, rerolls: bool
) -> Dialogue:
    faces = yield from dialogues.ask_dice("the enemy's shot", count, needed)
    line = f"{line} roll {spell_faces(faces)}"
    if rerolls and any(face is not None and face < needed for face in faces):
        optional = options["paratrooper.must-reroll"] == "no"
        if not optional or (yield Pick("Did he reroll a die?", {"yes": "Yes", "no": "No"})) == "yes":
            again = yield Dice("Reroll one die that missed.", D6, 1, needed)
            line, faces = f"{line} reroll {spell_faces(again)}", faces + again
    if None not in faces:
        return line
    return dialogues.with_outcome(line, [target] * (yield from dialogues.ask_hits(faces, needed)))
