"""Whether a shot hits: by its dice, or as the table remembers it."""

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import lost
from adjudicator.titles.trenches.tables import Modifiers
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import HitTaken, ShotFired, ShotMissed
from domain.titles.trenches.subjects import deed_of


def apply_dice(step: Step, shot: ShotFired, roll: Roll, named: tuple[str, ...] | None) -> bool | None:
    """Whether the target is hit, or None if nothing says. `named` are those that the line says were."""
    decided = shot.needed is not None and not step.waived(rules.FIRE_TABLE)
    if decided and named is None and None not in roll.faces:
        return _derive(step, shot, roll)
    target, causes = shot.target, (deed_of(shot.man),)
    rolled = roll.hits if decided else 0
    if named is not None and target not in named:
        if rolled:
            step.flag(
                rules.FIRE_TABLE, f"A die that is remembered hits {target}, and the line says none did."
            )
        step.enact(
            ShotMissed(target, shot.man), FORGOTTEN, f"The shot misses {target}, as remembered.", causes
        )
        return False
    remembered = named.count(target) if named else 0
    if decided and remembered > rolled + roll.faces.count(None) * ((shot.needed or 0) <= roll.sides):
        step.flag(rules.FIRE_TABLE, f"The dice cannot give as many hits on {target} as the line says.")
    if rolled:
        _derive(step, shot, roll)
    for _ in range(remembered - rolled):
        step.enact(HitTaken(target, shot.man, shot.weapon), FORGOTTEN, _remembered(target), causes)
    if rolled or remembered:
        return True
    text = f"Nothing says whether the shot hits {target}."
    step.enact(HitTaken(target, shot.man, shot.weapon, sure=False), rules.FIRE_TABLE, text, causes)
    return None


def _derive(step: Step, shot: ShotFired, roll: Roll) -> bool:
    target, needed, causes, rule = shot.target, shot.needed or 0, (deed_of(shot.man),), rules.FIRE_TABLE
    options = ("mp18.penalty",) if shot.burst else ("flamethrower.die",) * (shot.weapon == "flamethrower")
    if step.options.values[Modifiers.option]:
        options += (Modifiers.option,)
    hit, single = False, len(roll.faces) == 1
    for place, face in enumerate(roll.faces, 1):
        if face is not None and face >= needed:
            die, hit = f"The {face}" if single else f"Die {place}, {a_face(face)},", True
            text = f"{die} hits {target}: it takes {needed} or more."
            step.derive(HitTaken(target, shot.man, shot.weapon), rule, text, causes, options=options)
    if not hit:
        dice = f"The {roll.faces[0]} misses" if single else "Every die misses"
        text = f"{dice} {target}: it takes {needed} or more."
        step.derive(ShotMissed(target, shot.man), rule, text, causes, options=options)
    return hit


def apply_named(step: Step, shot: ShotFired, named: tuple[str, ...]) -> None:
    """Others whom the line says were hit are, as at the table."""
    for name in named:
        if not step.position.hits.get(name):
            if shot.weapon == "trenchgun":
                if lost(step.position, *map(step.position.man, (name, shot.man, shot.target))):
                    wonder(
                        step, rules.TRENCHGUN_SPREAD, f"{name} was not beside the target", "he was not hit"
                    )
                elif rules.TRENCHGUN_SIDES.id not in step.findings:
                    step.flag(rules.TRENCHGUN_SPREAD, f"The spread does not reach {name}.")
            else:
                step.flag(rules.FIRE_TABLE, f"The shot was at {shot.target}, so it cannot hit {name}.")
            hit = HitTaken(name, shot.man, shot.weapon)
            step.enact(hit, FORGOTTEN, _remembered(name), (deed_of(shot.man),))


def _remembered(name: str) -> str:
    return f"The shot hits {name}, as remembered."
