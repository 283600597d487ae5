"""Stealth: what hides a commando, and what gives him away."""

from collections.abc import Sequence

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, Unknown, both, no
from adjudicator.titles.sabotage import alarm, equipment, knowledge
from adjudicator.titles.sabotage.base_rules import ALARM_SPOTTED, STEALTH_CHECK, STEALTH_TILE, STEALTH_UNIFORM
from adjudicator.titles.sabotage.expansion_rules import BARREL_TARGET, SMOKE_SMALL
from adjudicator.titles.sabotage.names import UNIFORM, names_of
from adjudicator.titles.sabotage.terms import ASSUMED, PRINTED, Step
from domain.core.facts import Blurred
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import ItemLost, StealthChanged, UniformChanged
from domain.titles.sabotage.position import MEDIUM, SMALL, Check, Piece, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import CheckOwed


def reveal(
    step: Step,
    commando: Piece,
    rule: Rule,
    reason: str,
    causes: tuple[str, ...],
    *,
    clause: Authority | None = None,
    number: str = "",
    given: Truth = True,
) -> Truth:
    """Turn him visible, and tell whether he did turn so. The caller then has him `spotted`."""
    position, subject = step.position, subjects.stealth(commando.name)
    was = knowledge.visible(position, commando)
    if was is True or not given:
        if given is True and not number:
            step.confirm(subject, rule, causes, clause)
        return False
    text = f"{commando.name} {'is' if was else 'turns'} visible: {reason}."
    seen = StealthChanged(commando.name, visible=True)
    if not step.derive(seen, rule, text, causes, clause=clause, number=number, given=given):
        return given is not True and step.binds(rule) and given
    # Had he been visible already, the alarm would be on all the same, unless it was turned off.
    terrain = position.terrain_of(commando)
    return no(was) if was and terrain and knowledge.silenced(position, terrain) else True


def spotted(step: Step, commando: Piece, turned: Truth = True) -> None:
    if turned:
        causes = (subjects.stealth(commando.name),)
        terrain = step.position.tile_of(commando).terrain
        alarm.trigger(step, terrain, ALARM_SPOTTED, f"{commando.name} is seen", causes, given=turned)


def may_be_spotted(step: Step, commando: Piece, rule: Rule, text: str) -> tuple[str, ...]:
    """He may have turned visible, and triggered the alarm. Gives the subjects that this opens."""
    position = step.position
    terrain = position.terrain_of(commando)
    about = [subjects.stealth(commando.name)]
    if terrain and knowledge.alarmed(position, terrain) is False:
        about.append(subjects.alarm(terrain))
    opened = tuple(subject for subject in about if not position.is_open(subject))
    step.blur(opened, rule, text)
    return opened


def hide(
    step: Step, commando: Piece, rule: Rule, reason: str, causes: tuple[str, ...], given: Truth = True
) -> None:
    hidden = StealthChanged(commando.name, visible=False)
    terrain = step.position.tile_of(commando).terrain
    if (
        step.derive(hidden, rule, f"{commando.name} turns stealthy: {reason}.", causes, given=given)
        and knowledge.alarmed(step.position, terrain) is True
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
    if isinstance(knowledge.visible(step.position, commando), Unknown):
        return step.binds(rule)
    text = f"{commando.name} stays {'visible' if commando.visible else 'stealthy'}: {reason}."
    same = Unchanged((subjects.stealth(commando.name),))
    return step.derive(same, rule, text, causes, clause=clause, options=options, number=number)


def watchers(position: SabotagePosition, options: Options, tile: Tile) -> list[Piece]:
    """The pieces on a tile that count as enemies for stealth."""
    barrels = options["barrel.check"] == "yes"
    return [piece for piece in position.on(tile) if piece.is_enemy or (barrels and piece.is_barrel)]


def enter(step: Step, commando: Piece, tile: Tile, *, sneaking: bool) -> None:
    """What the tile that he has just entered does to his stealth."""
    position = step.position
    causes: tuple[str, ...] = (subjects.place(commando.name),)
    small: Truth = tile.size == SMALL or knowledge.smoked(position, tile)
    if tile.size != SMALL and small is True:
        about = () if commando.visible else (subjects.stealth(commando.name),)
        smoke = (subjects.smoke(tile.name),)
        small = step.derive(Unchanged(about), SMOKE_SMALL, f"In smoke, {tile.name} counts as small.", smoke)
        causes += smoke if small else ()
    enemies, unseen = watchers(position, step.options, tile), knowledge.unseen_on(position, tile.name)
    if not enemies and any(piece.is_barrel for piece in position.on(tile)):
        text = "A barrel does not count as an enemy for stealth."
        step.derive(Unchanged(), BARREL_TARGET, text, options=("barrel.check",))
    was = knowledge.visible(position, commando)
    if was is False and small is True and not (enemies or unseen):
        step.confirm(subjects.stealth(commando.name), STEALTH_TILE, causes, None)
    if was:
        hides = both(small, no(bool(enemies) or unseen))
        hide(step, commando, STEALTH_TILE, f"{tile.name} is a small tile with no enemy", causes, hides)
        if small is True and enemies:
            options = ("barrel.check",) if all(enemy.is_barrel for enemy in enemies) else ()
            stays(step, commando, STEALTH_TILE, f"an enemy is on {tile.name}", causes, options=options)
        elif sneaking and not small:
            cause = (subjects.stealth(commando.name),)
            stays(step, commando, STEALTH_TILE, "sneaking does not hide him", cause, clause=ASSUMED)
    if tile.size == MEDIUM and sneaking and small is not True:
        if not was:
            stays(step, commando, STEALTH_TILE, f"he sneaks onto {tile.name}", causes)
    elif small is not True:
        exposed = both(no(small), no(was is not True and _passes_in_uniform(step, commando)))
        reason = f"{tile.name} is a {tile.size} tile"
        spotted(step, commando, reveal(step, commando, STEALTH_TILE, reason, causes, given=exposed))
    if was is not True:
        meet(step, commando, enemies, entering=True, unseen=unseen)


def find_not_alone(step: Step, commando: Piece) -> None:
    """His next line shows a soldier on the tile that would have hidden him only if it was empty.

    With a saved action, the soldier may have come since.
    """
    position, name = step.position, commando.name
    subject = subjects.stealth(name)
    if not commando.visible or commando.saved or step.hand or position.is_open(subjects.saved(name)):
        return
    if any(
        isinstance(fact, Blurred)
        and (fact.rule, fact.about) == (STEALTH_TILE.id, (subject,))
        and subjects.place(name) in fact.causes
        for fact in position.latest
    ):
        step.settle((subject,), position.doubts.get(subject, ""))


def _passes_in_uniform(step: Step, commando: Piece) -> Truth:
    worn = knowledge.disguised(step.position, commando)
    if worn is not True:
        return worn
    position, name = step.position, commando.name
    passes = stays(step, commando, STEALTH_UNIFORM, "he is in uniform", (subjects.uniform(name),))
    assumed = step.options.authority(STEALTH_UNIFORM) is ASSUMED
    if passes and assumed and knowledge.visible(position, commando) is False:
        # That nobody saw him, and that no alarm went off, now rest on our assumption.
        terrain = position.terrain_of(commando)
        quiet = [subjects.alarm(terrain)] if terrain and knowledge.alarmed(position, terrain) is False else []
        step.settle((subjects.stealth(name), *quiet), STEALTH_UNIFORM.id)
    return passes


def meet(
    step: Step, commando: Piece, enemies: Sequence[Piece], *, entering: bool = False, unseen: Truth = False
) -> None:
    """A stealthy commando owes a check for the enemies that he has just met, and for any `unseen`."""
    position, name = step.position, commando.name
    if (
        not (enemies or unseen)
        or (seen := knowledge.visible(position, commando)) is True
        or commando.critical
    ):
        return
    if (passes := _passes_in_uniform(step, commando)) is True:
        return
    earlier = position.checks.get(name)
    # From memory, he may have made an earlier check that the record leaves out.
    still_owed = earlier.enemies if earlier and not step.options.from_memory else ()
    met = tuple(dict.fromkeys((*still_owed, *names_of(enemies))))
    unsure = bool(unseen or seen or passes or (earlier and (earlier.unsure or not still_owed)))
    hanging: tuple[str, ...] = ()
    if step.options.from_memory and not step.waived(STEALTH_CHECK, name):
        text = f"{name} may have failed a stealth check that the record leaves out."
        hanging = may_be_spotted(step, commando, STEALTH_CHECK, text)
    # Enemies that come to him unseen may have come one by one, with a check for each.
    hanging = hanging if entering or not unseen else ()
    owed = CheckOwed(name, Check(met, entering, unsure, hanging))
    if not enemies or seen or passes:
        if step.binds(STEALTH_CHECK) and owed.check != earlier:
            step.keep(owed)
        return
    step.derive(
        owed,
        STEALTH_CHECK,
        f"{name} meets {listing(names_of(enemies))} and must make a stealth check.",
        (subjects.place(name), subjects.stealth(name), *(subjects.place(enemy.name) for enemy in enemies)),
        clause=PRINTED if any(enemy.is_goliath for enemy in enemies) else None,
        options=("barrel.check",) if any(enemy.is_barrel for enemy in enemies) else (),
    )


def met_by(step: Step, enemy: Piece, tile: Tile) -> None:
    for piece in step.position.on(tile):
        if piece.is_commando:
            meet(step, piece, (enemy,))


def break_cover(step: Step, commando: Piece) -> None:
    """An attack ends his disguise."""
    name, worn = commando.name, knowledge.disguised(step.position, commando)
    if isinstance(worn, Unknown):
        step.keep(UniformChanged(name, worn=False))
    elif worn:
        text = f"{name} attacks, and his uniform is of no more use."
        if step.derive(UniformChanged(name, worn=False), STEALTH_UNIFORM, text, (subjects.attack(name),)):
            step.keep(ItemLost(name, UNIFORM))
            equipment.allow_for_another(step, commando, UNIFORM)
