"""Goliath nests, and which Goliaths they make active."""

from collections.abc import Sequence

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, Unknown, either, no
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_ACTIVATION
from adjudicator.titles.sabotage.knowledge import ANY_ENEMY, ANY_SOLDIER
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import NestEmptied, NestManned, TerrainPowered
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import GoliathSwitched, PieceLeft, PieceMoved
from domain.titles.sabotage.position import SOLDIERS, Piece, SabotagePosition


def refresh(step: Step, *, fixing: bool = False) -> None:
    """Follow who is in each nest. `fixing` marks the moments at which even a fixed activation is taken."""
    position = step.position
    if _is_steady(position):
        return
    powered: dict[str, Truth] = {}
    for nest, was in position.nests.items():
        operator = _operator(position, step.options, nest)
        manned: Truth = operator is not None
        if position.unknown and not manned:
            manned = knowledge.unseen_on(
                position, nest, ANY_ENEMY if step.options["nest.operator"] == "any" else ANY_SOLDIER
            )
        if isinstance(manned, Unknown):
            step.blur(
                (subjects.nest(nest),),
                GOLIATH_ACTIVATION,
                f"The record does not say who is in the nest on {nest}.",
            )
        elif manned != was or (position.unknown and position.is_open(subjects.nest(nest))):
            _change_hands(step, nest, operator)
        terrain = position.tiles[nest].terrain
        powered[terrain] = either(powered[terrain], manned) if terrain in powered else manned
    if fixing or step.options["nest.timing"] == "continuous":
        for terrain, power in powered.items():
            _switch(step, terrain, power)


def _is_steady(position: SabotagePosition) -> bool:
    """The usual case, which is asked after every step: nothing is unknown, and no nest has changed hands."""
    pieces = position.pieces
    for nest, manned in position.nests.items():
        tile = position.tiles[nest]
        as_it_was = (
            pieces[tile.pieces[0]].kind in SOLDIERS if manned and tile.pieces else not (manned or tile.pieces)
        )
        if position.unknown or not as_it_was or position.terrains[tile.terrain].powered != manned:
            return False
    return True


def _switch(step: Step, terrain: str, powered: Truth) -> None:
    position = step.position
    was_open = bool(position.unknown) and position.is_open(subjects.power(terrain))
    if isinstance(powered, Unknown):
        if was_open:
            return
        step.blur((subjects.power(terrain),), GOLIATH_ACTIVATION)
    elif (was_open or powered != position.terrains[terrain].powered) and not step.waived(GOLIATH_ACTIVATION):
        step.keep(TerrainPowered(terrain, powered))
    else:
        return
    for piece in position.pieces.values():
        if piece.is_goliath and position.terrain_of(piece) == terrain:
            connect(step, piece)


def _operator(position: SabotagePosition, options: Options, nest: str) -> Piece | None:
    goliath = None
    for name in position.tiles[nest].pieces:
        piece = position.pieces[name]
        if piece.is_soldier:
            return piece
        if piece.is_goliath:
            goliath = piece
    return goliath if options["nest.operator"] == "any" else None


def _change_hands(step: Step, nest: str, operator: Piece | None) -> None:
    if operator:
        fact: NestManned | NestEmptied = NestManned(nest)
        text, causes = f"{operator.name} mans the nest on {nest}.", [subjects.place(operator.name)]
    else:
        seen = step.position.is_open(subjects.nest(nest))
        fact, text = NestEmptied(nest), f"Nobody mans the nest on {nest}{'' if seen else ' any more'}."
        causes = [subjects.strangers(nest)] * step.position.is_open(subjects.strangers(nest)) + [
            subject
            for earlier in step.facts
            if (isinstance(earlier, PieceLeft) and earlier.tile == nest)
            or (isinstance(earlier, PieceMoved) and earlier.origin == nest)
            for subject in earlier.subjects()
        ]
    options = ("nest.operator",) if operator and operator.is_goliath else ()
    if not step.derive(fact, GOLIATH_ACTIVATION, text, tuple(causes), options=options):
        step.keep(fact)


def connect(step: Step, goliath: Piece) -> None:
    """Make a Goliath as active as the others of its terrain."""
    position = step.position
    terrain, subject = position.terrain_of(goliath), subjects.active(goliath.name)
    if not terrain:
        return
    nests, powered = position.nests_on(terrain), position.terrains[terrain].powered
    roams = position.nests and any(position.tiles[tile].terrain != terrain for tile in goliath.maybe_at)
    if roams or position.is_open(subjects.power(terrain)):
        text = f"{goliath.name} may be active or not."
        step.blur((subject,), GOLIATH_ACTIVATION, text, tuple(map(subjects.nest, nests)))
        return
    if goliath.active == powered and not position.is_open(subject):
        return
    if powered:
        text = f"{goliath.name} is active: a nest on {terrain} is manned."
        nests = [nest for nest in nests if position.nests[nest]] or nests
    else:
        idle = "no longer" if goliath.active and not position.is_open(subject) else "not"
        text = f"{goliath.name} is {idle} active: nobody is in a Goliath nest on {terrain}."
    causes = tuple(map(subjects.nest, nests))
    options = _readings(position, step.options, terrain)
    step.derive(GoliathSwitched(goliath.name, powered), GOLIATH_ACTIVATION, text, causes, options=options)


def _readings(position: SabotagePosition, options: Options, terrain: str) -> tuple[str, ...]:
    """The readings on which this terrain's activation rests just now."""
    inside = [piece for nest in position.nests_on(terrain) for piece in position.on(position.tiles[nest])]
    by_goliath = any(piece.is_goliath for piece in inside) and not any(piece.is_soldier for piece in inside)
    timing = ("nest.timing",) if options["nest.timing"] != "continuous" else ()
    return ("nest.operator", *timing) if by_goliath else timing


def why_idle(position: SabotagePosition, goliath: Piece) -> str:
    terrain = position.terrain_of(goliath)
    nests = position.nests_on(terrain)
    if goliath.fate or not terrain:
        return "it is not in play"
    if not nests:
        return f"{terrain} has no Goliath nest"
    if not any(position.nests[nest] for nest in nests):
        return f"nobody is in a Goliath nest on {terrain}"
    if position.terrains[terrain].powered:
        return "the table made it inactive"
    return f"no nest on {terrain} was manned as the last enemy phase started"


def explain_idle(step: Step, goliaths: Sequence[Piece], verb: str, about: tuple[str, ...]) -> None:
    """Say why these inactive Goliaths, all of one terrain, do not move or explode."""
    position = step.position
    terrain = position.tile_of(goliaths[0]).terrain
    who = f"{listing(names_of(goliaths))} {'does' if len(goliaths) == 1 else 'do'}"
    if step.binds(GOLIATH_ACTIVATION):
        step.derive(
            Unchanged(about),
            GOLIATH_ACTIVATION,
            f"{who} not {verb}: {why_idle(position, goliaths[0])}.",
            tuple(map(subjects.nest, position.nests_on(terrain))),
            options=_readings(position, step.options, terrain),
        )


def require_active(step: Step, goliath: Piece, verb: str) -> None:
    position = step.position
    if idle := no(knowledge.active(position, goliath)):
        terrain = position.terrain_of(goliath)
        step.flag(
            GOLIATH_ACTIVATION,
            f"{goliath.name} cannot {verb}: {why_idle(position, goliath)}.",
            given=idle,
            then=f"{goliath.name} could not {verb}",
            causes=(subjects.active(goliath.name), *map(subjects.nest, position.nests_on(terrain))),
            options=_readings(position, step.options, terrain),
        )
