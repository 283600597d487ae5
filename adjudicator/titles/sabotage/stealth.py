"""Stealth: tiles, checks, uniforms, and the noise that gives a commando away."""

from collections.abc import Sequence

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import alarm, omissions, reaction
from adjudicator.titles.sabotage.actions import Action, put_back
from adjudicator.titles.sabotage.base_rules import ALARM_SPOTTED, STEALTH_CHECK, STEALTH_TILE, STEALTH_UNIFORM
from adjudicator.titles.sabotage.expansion_rules import BARREL_TARGET, SMOKE_SMALL
from adjudicator.titles.sabotage.names import UNIFORM, accept_verb, names_of
from adjudicator.titles.sabotage.terms import ASSUMED, COMMANDO_SIDE, D6, PRINTED, Step, counted
from domain.core.judgement import Roll
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import ItemLost, StealthChanged, UniformChanged
from domain.titles.sabotage.position import MEDIUM, SMALL, Check, Piece, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import CheckClosed, CheckOwed

_FAILS_ON = "stealth.fails-on"


def reveal(
    step: Step,
    commando: Piece,
    rule: Rule,
    reason: str,
    causes: tuple[str, ...],
    *,
    clause: Authority | None = None,
    number: str = "",
) -> bool:
    """Turn him visible. True if that happened; the caller then has him `spotted`."""
    text = f"{commando.name} turns visible: {reason}."
    seen = StealthChanged(commando.name, visible=True)
    return not commando.visible and step.derive(seen, rule, text, causes, clause=clause, number=number)


def spotted(step: Step, commando: Piece) -> None:
    terrain = step.position.tile_of(commando).terrain
    alarm.trigger(
        step, terrain, ALARM_SPOTTED, f"{commando.name} is seen", (subjects.stealth(commando.name),)
    )


def hide(step: Step, commando: Piece, rule: Rule, reason: str, causes: tuple[str, ...]) -> None:
    hidden = StealthChanged(commando.name, visible=False)
    terrain = step.position.tile_of(commando).terrain
    if (
        step.derive(hidden, rule, f"{commando.name} turns stealthy: {reason}.", causes)
        and step.position.terrains[terrain].alarm
    ):
        about = (subjects.alarm(terrain),)
        step.derive(Unchanged(about), ALARM_SPOTTED, f"{terrain} stays under alarm.", about, clause=ASSUMED)


def stays(
    step: Step,
    commando: Piece,
    rule: Rule,
    reason: str,
    causes: tuple[str, ...] = (),
    *,
    clause: Authority | None = None,
    options: tuple[str, ...] = (),
    number: str = "",
) -> bool:
    """Say why he is as stealthy or visible as he was."""
    text = f"{commando.name} stays {'visible' if commando.visible else 'stealthy'}: {reason}."
    same = Unchanged((subjects.stealth(commando.name),))
    return step.derive(same, rule, text, causes, clause=clause, options=options, number=number)


def watchers(position: SabotagePosition, options: Options, tile: Tile) -> list[Piece]:
    """The pieces on a tile that count as enemies for stealth."""
    barrels = options["barrel.check"] == "yes"
    return [piece for piece in position.on(tile) if piece.is_enemy or (barrels and piece.is_barrel)]


def enter(step: Step, commando: Piece, tile: Tile, *, sneaking: bool) -> None:
    """What the tile that he has just entered does to his stealth."""
    causes: tuple[str, ...] = (subjects.place(commando.name),)
    size = tile.size
    if tile.smoke and size != SMALL:
        about = () if commando.visible else (subjects.stealth(commando.name),)
        smoke = (subjects.smoke(tile.name),)
        if step.derive(Unchanged(about), SMOKE_SMALL, f"In smoke, {tile.name} counts as small.", smoke):
            size, causes = SMALL, causes + smoke
    enemies = watchers(step.position, step.options, tile)
    if not enemies and any(piece.is_barrel for piece in step.position.on(tile)):
        text = "A barrel does not count as an enemy for stealth."
        step.derive(Unchanged(), BARREL_TARGET, text, options=("barrel.check",))
    if commando.visible:
        _enter_visible(step, commando, tile, size, enemies, causes, sneaking=sneaking)
        return
    if size == MEDIUM and sneaking:
        stays(step, commando, STEALTH_TILE, f"he sneaks onto {tile.name}", causes)
    elif (
        size != SMALL
        and not _passes_in_uniform(step, commando)
        and reveal(step, commando, STEALTH_TILE, f"{tile.name} is a {size} tile", causes)
    ):
        spotted(step, commando)
    meet(step, commando, enemies, entering=True)


def _enter_visible(
    step: Step,
    commando: Piece,
    tile: Tile,
    size: str,
    enemies: Sequence[Piece],
    causes: tuple[str, ...],
    *,
    sneaking: bool,
) -> None:
    if size == SMALL and not enemies:
        hide(step, commando, STEALTH_TILE, f"{tile.name} is a small tile with no enemy", causes)
    elif size == SMALL:
        options = ("barrel.check",) if all(enemy.is_barrel for enemy in enemies) else ()
        stays(step, commando, STEALTH_TILE, f"an enemy is on {tile.name}", causes, options=options)
    elif sneaking:
        cause = (subjects.stealth(commando.name),)
        stays(step, commando, STEALTH_TILE, "sneaking does not hide him", cause, clause=ASSUMED)


def _passes_in_uniform(step: Step, commando: Piece) -> bool:
    causes = (subjects.uniform(commando.name),) if commando.disguised else ()
    return commando.disguised and stays(step, commando, STEALTH_UNIFORM, "he is in uniform", causes)


def meet(step: Step, commando: Piece, enemies: Sequence[Piece], *, entering: bool = False) -> None:
    """A stealthy commando owes a check for the enemies that he has just met."""
    if not enemies or commando.visible or commando.critical or _passes_in_uniform(step, commando):
        return
    earlier = step.position.checks.get(commando.name)
    met = tuple(dict.fromkeys((*(earlier.enemies if earlier else ()), *names_of(enemies))))
    step.derive(
        CheckOwed(commando.name, Check(met, entering)),
        STEALTH_CHECK,
        f"{commando.name} meets {listing(names_of(enemies))} and must make a stealth check.",
        (subjects.place(commando.name), *(subjects.place(enemy.name) for enemy in enemies)),
        clause=PRINTED if any(enemy.is_goliath for enemy in enemies) else None,
        options=("barrel.check",) if any(enemy.is_barrel for enemy in enemies) else (),
    )


def met_by(step: Step, enemy: Piece, tile: Tile) -> None:
    for piece in step.position.on(tile):
        if piece.is_commando:
            meet(step, piece, (enemy,))


def check_dice(options: Options, owed: Check) -> int:
    return len(owed.enemies) * options.number("stealth.dice")


def check(action: Action) -> None:
    step, commando, words = action.step, action.commando, action.words
    faces = words.faces(D6) if accept_verb(words, "roll") else ()
    outcome = words.accept("passed", "failed")
    words.end()
    omissions.close_reactions(step)
    put_back(step, commando)
    if action.stated_cost is not None:
        action.pay(0)
    owed = step.position.checks.get(commando.name)
    _check_the_dice(step, commando, owed, faces)
    if owed:
        step.keep(CheckClosed(commando.name))
    causes = (subjects.check(commando.name),) if owed else ()
    if _fails(step, commando, faces, outcome, causes):
        spotted(step, commando)
        if owed and owed.entering:
            reaction.provoke(step, commando, step.position.tile_of(commando), revealed=True)


def _check_the_dice(step: Step, commando: Piece, owed: Check | None, faces: Faces) -> None:
    name = commando.name
    if faces:
        needed = step.options.number(_FAILS_ON) + 1
        step.roll(Roll("stealth check", D6, faces, needed, name, COMMANDO_SIDE))
    if None in faces:
        step.unchecked(FORGOTTEN, f"Nobody remembers all the dice of {name}'s check.")
    if owed is None:
        if commando.disguised and not commando.visible:
            step.flag(STEALTH_UNIFORM, f"{name} is in uniform and makes no checks.")
        why = "is already visible" if commando.visible else "has met no new enemy"
        step.flag(STEALTH_CHECK, f"{name} {why}, so he has no dice to roll.", clause=ASSUMED)
    elif faces != (None,) and len(faces) != (dice := check_dice(step.options, owed)):
        rolls = f"should roll {counted(dice, 'die', 'dice')}, not {len(faces)}"
        step.flag(
            STEALTH_CHECK, f"{name} has met {listing(owed.enemies)} and {rolls}.", number="stealth.dice"
        )


def _fails(step: Step, commando: Piece, faces: Faces, outcome: str | None, causes: tuple[str, ...]) -> bool:
    """Apply the dice, or the outcome that the line states. True if he turns visible."""
    name = commando.name
    low = [face for face in faces if face is not None and face <= step.options.number(_FAILS_ON)]
    rolled = "failed" if low else None if None in faces or not faces else "passed"
    if outcome and rolled and outcome != rolled:
        step.flag(STEALTH_CHECK, f"With those dice {name} {rolled} his check.", number=_FAILS_ON)
    if commando.visible:
        return False
    if outcome is None or outcome == rolled:
        if low:
            return reveal(
                step, commando, STEALTH_CHECK, f"his check shows a {low[0]}", causes, number=_FAILS_ON
            )
        if rolled:
            stays(step, commando, STEALTH_CHECK, "he passes his check", causes, number=_FAILS_ON)
    elif outcome == "failed":
        step.enact(StealthChanged(name, visible=True), STEALTH_CHECK, f"{name} fails his check.", causes)
    else:
        step.enact(Unchanged((subjects.stealth(name),)), STEALTH_CHECK, f"{name} passes his check.", causes)
    return commando.visible


def break_cover(step: Step, commando: Piece) -> None:
    """An attack ends his disguise."""
    if commando.disguised:
        name = commando.name
        text = f"{name} attacks, and his uniform is of no more use."
        if step.derive(UniformChanged(name, worn=False), STEALTH_UNIFORM, text, (subjects.attack(name),)):
            step.keep(ItemLost(name, UNIFORM))
