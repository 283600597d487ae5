"""The Goliath: its blast, its wire, and a commando at its controls."""

from collections.abc import Iterator

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Unreadable
from adjudicator.titles.sabotage import alarm, gas, nest, omissions, reaction, stealth
from adjudicator.titles.sabotage.actions import Action, put_back
from adjudicator.titles.sabotage.base_rules import TURN_ORDER, WOUND_CRITICAL
from adjudicator.titles.sabotage.casualties import Harm, eliminate, spare
from adjudicator.titles.sabotage.expansion_rules import (
    GOLIATH_ALARM,
    GOLIATH_BLAST,
    GOLIATH_CONTROL,
    GOLIATH_EXPLODE,
    GOLIATH_REACTION,
    GOLIATH_WIRE,
)
from adjudicator.titles.sabotage.explosives import wreck_equipment
from adjudicator.titles.sabotage.names import TNT, read_piece, read_tile
from adjudicator.titles.sabotage.terms import ASSUMED, Step, excused
from adjudicator.titles.sabotage.tiles import barrier_between, check_space
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ItemLaid
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import Exploded, KindChanged, PieceMoved
from domain.titles.sabotage.position import (
    GOLIATH,
    LOCKED,
    SHOOTING,
    UNKNOWN,
    WALL,
    Piece,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import ReactionsClosed


def in_sight(position: SabotagePosition, goliath: Piece) -> list[Piece]:
    """The visible commandos on its tile."""
    return [piece for piece in position.on(position.tile_of(goliath)) if piece.is_commando and piece.visible]


def threatening(position: SabotagePosition) -> Iterator[tuple[Piece, Piece]]:
    """Each Goliath, active or not, that shares a tile with a visible commando; and that commando."""
    for commando in position.commandos():
        if commando.visible and not commando.critical:
            for piece in position.on(position.tile_of(commando)):
                if piece.is_goliath:
                    yield piece, commando


def open_shooting(step: Step) -> None:
    for goliath, commando in threatening(step.position):
        if not goliath.active:
            about = (subjects.life(goliath.name), subjects.life(commando.name))
            nest.explain_idle(step, (goliath,), "explode", about)
    for commando in step.position.commandos():
        if not commando.visible:
            _explain_unseen(step, commando)


def _explain_unseen(step: Step, commando: Piece) -> None:
    position, name = step.position, commando.name
    for goliath in position.on(position.tile_of(commando)):
        if goliath.active and not in_sight(position, goliath):
            about = (subjects.life(goliath.name), subjects.life(name))
            text = f"{goliath.name} does not explode: {name} is stealthy."
            step.derive(Unchanged(about), GOLIATH_EXPLODE, text, (subjects.stealth(name),))


def close_shooting(step: Step) -> None:
    for goliath, commando in threatening(step.position):
        if goliath.active:
            message = f"{goliath.name} should have exploded: {commando.name} is visible on its tile."
            step.flag(GOLIATH_EXPLODE, message)


def explode(step: Step, goliath: Piece) -> None:
    position, name = step.position, goliath.name
    owed = reaction.owed_by(position, goliath)
    if owed is None:
        omissions.close_reactions(step)
    put_back(step, goliath)
    nest.require_active(step, goliath, "explode")
    if owed:
        step.keep(ReactionsClosed((name,)))
        rule, provokers = GOLIATH_REACTION, [position.piece(owed.commando)]
    else:
        rule, provokers = GOLIATH_EXPLODE, in_sight(position, goliath)
        _check_unprovoked(step, goliath, provokers)
    causes = [subjects.active(name)] if goliath.active else []
    causes.append(subjects.place(name))
    for commando in provokers:
        causes += (subjects.stealth(commando.name), subjects.place(commando.name))
    _blast(step, goliath, rule, f"{name} explodes on {goliath.tile}.", tuple(causes))
    if owed and owed.leaving and provokers[0].on_board:
        _catch_leaving(step, goliath, provokers[0])


def _check_unprovoked(step: Step, goliath: Piece, seen: list[Piece]) -> None:
    name = goliath.name
    if step.position.phase != SHOOTING and not (excused(step, TURN_ORDER) or excused(step, GOLIATH_EXPLODE)):
        step.flag(TURN_ORDER, f"{name} explodes outside the enemy shooting step.")
        message = f"No commando's move has just set {name} off."
        step.flag(GOLIATH_REACTION, message, options=reaction.readings_at_stake(step.position))
        if seen:
            step.flag(GOLIATH_EXPLODE, f"{name} must wait for the shooting step.")
    if not seen:
        step.flag(GOLIATH_EXPLODE, f"{name} cannot explode: no visible commando is on its tile.")
    elif all(commando.critical for commando in seen):
        step.flag(WOUND_CRITICAL, f"{name} should ignore {seen[0].name}, who is in critical condition.")


def _catch_leaving(step: Step, goliath: Piece, commando: Piece) -> None:
    causes, options = (subjects.attack(goliath.name),), ("goliath.leaving",)
    if step.options["goliath.leaving"] == "caught":
        eliminate(step, commando, Harm(GOLIATH_BLAST, "by the blast as he leaves", causes, options=options))
    else:
        spare(step, commando, GOLIATH_BLAST, "he has left the tile", causes, options=options)


def _blast(step: Step, goliath: Piece, rule: Rule, text: str, causes: tuple[str, ...], by: str = "") -> None:
    name, tile = goliath.name, step.position.tile_of(goliath)
    step.enact(Exploded(name, tile.name), rule, text, causes)
    blast = (subjects.attack(name),)
    eliminate(step, goliath, Harm(GOLIATH_BLAST, "by its own blast", blast, named=True))
    alarm.trigger(step, tile.terrain, GOLIATH_ALARM, f"{name} explodes", blast)
    if TNT not in tile.items and not tile.planted:
        step.derive(
            Unchanged((subjects.lying(tile.name, TNT),)), GOLIATH_BLAST, f"{name} leaves no token.", blast
        )
    wreck_equipment(step, tile, GOLIATH_BLAST, blast)
    victims = []
    for piece in step.position.on(tile):
        options = ("goliath.chain",) if piece.is_goliath or piece.is_barrel else ()
        if options and step.options["goliath.chain"] == "no":
            spare(step, piece, GOLIATH_BLAST, "the blast does not spread to it", blast, options=options)
        else:
            there = (*blast, subjects.place(piece.name))
            victims.append((piece, Harm(GOLIATH_BLAST, f"by {name}'s blast", there, by, options=options)))
    gas.destroy(step, victims)


def cut(action: Action) -> None:
    step, commando = action.step, action.commando
    goliath = _read_goliath(action)
    here = action.begin(1)
    if goliath.fate or goliath.tile != here.name:
        step.flag(GOLIATH_WIRE, f"{commando.name} cannot cut the wire: {goliath.name} is not on his tile.")
    how = f"without a blast, as {commando.name} cuts its wire"
    harm = Harm(GOLIATH_WIRE, how, (subjects.place(commando.name),), commando.name, named=True)
    if eliminate(step, goliath, harm) and goliath.tile:
        causes = (subjects.life(goliath.name),)
        step.derive(ItemLaid(goliath.tile, TNT), GOLIATH_WIRE, "A TNT charge takes its place.", causes)
        tile = step.position.tile_of(goliath)
        alarm.stays_off(step, tile.terrain, GOLIATH_WIRE, "there is no blast", causes)
        if tile is here:
            spare(step, commando, GOLIATH_WIRE, "there is no blast", causes)


def drive(action: Action) -> None:
    step, commando = action.step, action.commando
    goliath = _read_goliath(action)
    action.words.skip_filler()
    destination = read_tile(step.position, action.words)
    origin = _take_control(action, goliath)
    barrier = barrier_between(origin, destination)
    if barrier is None:
        step.flag(
            GOLIATH_CONTROL, f"{goliath.name} moves one tile, and {destination.name} is not next to it."
        )
    elif barrier in (WALL, LOCKED):
        obstacle = "wall" if barrier == WALL else "locked door"
        step.flag(
            GOLIATH_CONTROL, f"A {obstacle} stops {goliath.name} short of {destination.name}.", clause=ASSUMED
        )
    check_space(step, goliath, destination)
    text = f"{commando.name} drives {goliath.name} from {origin.name} to {destination.name}."
    moved = PieceMoved(goliath.name, origin.name, destination.name)
    step.enact(moved, GOLIATH_CONTROL, text, (subjects.place(commando.name),))
    arrive_on(step, goliath, origin, destination)


def blow(action: Action) -> None:
    name = action.commando.name
    goliath = _read_goliath(action)
    _take_control(action, goliath)
    causes = (subjects.place(name), subjects.place(goliath.name))
    _blast(
        action.step,
        goliath,
        GOLIATH_CONTROL,
        f"{name} blows up {goliath.name} on {goliath.tile}.",
        causes,
        name,
    )


def arrive_on(step: Step, enemy: Piece, origin: Tile | None, tile: Tile) -> None:
    """What follows when any enemy comes onto a tile."""
    if enemy.is_goliath and (origin is None or origin.terrain != tile.terrain):
        nest.connect(step, enemy)
    gas.enter(step, enemy, tile)
    if not enemy.fate and origin is not tile:
        stealth.met_by(step, enemy, tile)


def _read_goliath(action: Action) -> Piece:
    goliath = read_piece(action.step.position, action.words, "a Goliath", action.commando.tile)
    recognise(action.step, goliath)
    return goliath


def recognise(step: Step, piece: Piece) -> None:
    """The line treats the piece as a Goliath, which an enemy of forgotten kind may well have been."""
    name = piece.name
    if piece.kind == UNKNOWN:
        step.unchecked(FORGOTTEN, f"Nobody remembers {name}'s kind.")
        step.enact(KindChanged(name, GOLIATH), FORGOTTEN, f"{name} turns out to be a Goliath.")
        nest.refresh(step)
        nest.connect(step, piece)
    elif not piece.is_goliath:
        raise Unreadable(f"{name} is not a Goliath. Name one that is.")


def _take_control(action: Action, goliath: Piece) -> Tile:
    """Judge his right to control the Goliath, and give its tile."""
    step, name = action.step, action.commando.name
    position = step.position
    here = action.begin(1)
    put_back(step, goliath)
    there = position.tile_of(goliath)
    cannot = f"{name} cannot control {goliath.name}"
    if here.name not in position.nests:
        step.flag(GOLIATH_CONTROL, f"{cannot}: he is not in a Goliath nest.")
    elif here.terrain != there.terrain:
        step.flag(GOLIATH_CONTROL, f"{cannot}: it is not on his terrain.")
    elif any(piece.is_soldier for piece in position.on(here)):
        options = ("nest.contested",)
        if step.options["nest.contested"] == "forbidden":
            step.flag(GOLIATH_CONTROL, f"{cannot}: a soldier shares the nest.", options=options)
        else:
            text = f"{name} controls {goliath.name}, although a soldier shares the nest."
            step.derive(Unchanged(), GOLIATH_CONTROL, text, options=options)
    return there
