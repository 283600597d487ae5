"""Goliath nests, and which Goliaths they make active."""

from collections.abc import Sequence

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_ACTIVATION
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import NestEmptied, NestManned, TerrainPowered
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import GoliathSwitched, PieceLeft, PieceMoved
from domain.titles.sabotage.position import Piece, SabotagePosition


def refresh(step: Step, *, fixing: bool = False) -> None:
    """Follow who is in each nest. `fixing` marks the moments at which even a fixed activation is taken."""
    position = step.position
    for nest, manned in position.nests.items():
        operator = _operator(position, step.options, nest)
        if manned != (operator is not None):
            _change_hands(step, nest, operator)
    if fixing or step.options["nest.timing"] == "continuous":
        powered = [position.tiles[nest].terrain for nest, manned in position.nests.items() if manned]
        for name, terrain in position.terrains.items():
            if terrain.powered != (name in powered) and not step.waived(GOLIATH_ACTIVATION):
                _switch(step, name, name in powered)


def _switch(step: Step, terrain: str, powered: bool) -> None:
    position = step.position
    step.keep(TerrainPowered(terrain, powered))
    for piece in position.pieces.values():
        if piece.is_goliath and position.tile_of(piece).terrain == terrain:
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
        fact, text = NestEmptied(nest), f"Nobody mans the nest on {nest} any more."
        causes = [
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
    terrain = position.tile_of(goliath).terrain
    if not terrain or goliath.active == (powered := position.terrains[terrain].powered):
        return
    nests = position.nests_on(terrain)
    if powered:
        text = f"{goliath.name} is active: a nest on {terrain} is manned."
        nests = [nest for nest in nests if position.nests[nest]] or nests
    else:
        text = f"{goliath.name} is no longer active: nobody is in a Goliath nest on {terrain}."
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
    terrain = position.tile_of(goliath).terrain
    nests = position.nests_on(terrain)
    if not goliath.on_board:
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
    if GOLIATH_ACTIVATION.id not in position.waivers:
        step.derive(
            Unchanged(about),
            GOLIATH_ACTIVATION,
            f"{who} not {verb}: {why_idle(position, goliaths[0])}.",
            tuple(map(subjects.nest, position.nests_on(terrain))),
            options=_readings(position, step.options, terrain),
        )


def require_active(step: Step, goliath: Piece, verb: str) -> None:
    if not goliath.active:
        position = step.position
        options = _readings(position, step.options, position.tile_of(goliath).terrain)
        message = f"{goliath.name} cannot {verb}: {why_idle(position, goliath)}."
        step.flag(GOLIATH_ACTIVATION, message, options=options)
