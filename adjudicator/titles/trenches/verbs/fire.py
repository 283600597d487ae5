"""`fr1 fire de1 with rifle roll 4`: who may fire at whom, and how often."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Self

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, odds_of_any, spell_faces
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import counted, listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import some
from adjudicator.titles.trenches import (
    ammunition,
    casualties,
    chauchat,
    damage_dice,
    hits,
    obstacles,
    photo,
    rules,
    trench_gun,
)
from adjudicator.titles.trenches.ammunition import ALWAYS_ROLLED
from adjudicator.titles.trenches.dialogues import (
    ammunition_die,
    ask_ammunition,
    ask_damage,
)
from adjudicator.titles.trenches.fire_table import die_of, face_needed
from adjudicator.titles.trenches.flags import Step, count_dice, wonder
from adjudicator.titles.trenches.knowledge import IN_PLAY, holds, is_in, lost, maybe
from adjudicator.titles.trenches.modifiers import modifier
from adjudicator.titles.trenches.reading import Particulars, read_other, read_outcome, read_particulars
from adjudicator.titles.trenches.verbs.action import (
    Action,
    check_held,
    check_in_play,
    enemies_of,
    man_named,
    show_held,
)
from adjudicator.titles.trenches.wording import item_name, rolls
from domain.core.judgement import Roll
from domain.titles.trenches.facts import ShotFired
from domain.titles.trenches.grid import distance, in_line
from domain.titles.trenches.position import FIREARMS, Man
from domain.titles.trenches.subjects import action_of, item_of, place_of

RIFLE_SHOTS = 2


@dataclass
class Fire(Action):
    word = "fire"
    synonyms: ClassVar[tuple[str, ...]] = ("shoot",)

    target: Man
    # "" if he has none.
    weapon: str
    given: Particulars = field(default_factory=Particulars)
    alone: bool = False
    # False where the line names no weapon, and this is the one that he was last known to have.
    is_named: bool = True

    @property
    def spends(self) -> str:
        return "fire"

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        target = read_other(step.position, words, man)
        alone, weapon = False, ""
        if words.peek() != "roll":
            alone = bool(words.accept("alone"))
            weapon = words.keyword(FIREARMS, "a weapon that fires") if words.accept("with") else ""
            alone = alone or bool(words.accept("alone"))
        used = weapon or _only_weapon(man, alone)
        return cls(man, target, used, read_dice(step, words, target, used), alone, bool(weapon))

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        position, anywhere = step.position, not step.binds(rules.FIRE_LINE)
        return [
            other.name
            for other in enemies_of(step, man)
            if anywhere or in_line(man.area, other.area) or lost(position, man, other)
        ]

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        if (other := man_named(step.position, target)) and other is not man:
            for weapon in man.firearms:
                yield cls(man, other, weapon)
                if weapon == "flamethrower":
                    yield cls(man, other, weapon, alone=True)

    def offer(self, step: Step) -> Choice:
        named = f" with {self.weapon}" if self.man.firearms != [self.weapon] else ""
        label = f"Fire the {item_name(self.weapon)} at {self.target.name}{', alone' * self.alone}"
        to_hit = Dice("To hit", die_of(self.weapon, step.options), 1, self.needed(step))
        ammo = ammunition_die(step.options) if self.weapon in ALWAYS_ROLLED else None
        return self.rolling(step, f"{named}{' alone' * self.alone}", label, to_hit, ammo)

    def rolling(self, step: Step, words: str, label: str, to_hit: Dice, ammo: Dice | None) -> Choice:
        man, target, needed = self.man, self.target, to_hit.needed
        line = f"{spell(man.name)} {self.word} {spell(target.name)}{words}"

        def dialogue() -> Dialogue:
            faces = yield to_hit
            struck, outcome, harm = Roll("", to_hit.sides, faces, needed).hits, "", ""
            if None in faces or (needed is None and step.position.unknown):
                struck = (
                    struck or (yield Pick(f"Was {target.name} hit?", {"hit": "Yes", "miss": "No"})) == "hit"
                )
                outcome = f" hit{f' {spell(target.name)}' * struck}" if struck else " miss"
            dice, held_out = yield from ask_ammunition(ammo)
            if not step.waived(rules.FIRE_TABLE) and not target.fate:
                blows = [(target, self.weapon)] * struck
                if self.weapon == "trenchgun" and needed is not None:
                    blows += (
                        (one, "spread")
                        for one in trench_gun.sprayed(step, man.area, target.area, hit=struck > 0)
                    )
                harm = yield from ask_damage(step, blows)
            return f"{line} roll {spell_faces(faces)}{dice}{harm}{outcome}{held_out}"

        odds = None if needed is None else odds_of_any(to_hit.sides, to_hit.count, needed)
        return Choice(line, label, man.name, target.name, odds=odds, dialogue=dialogue, needed=needed)

    def needed(self, step: Step) -> int | None:
        """The lowest face that hits; None where the table is blank, or the record leaves it open."""
        man, target = self.man, self.target
        added = modifier(step, man, target, self.given.modifier)
        if added is None or lost(step.position, man, target):
            return None
        face = face_needed(self.weapon, distance(man.area, target.area), alone=self.alone)
        return None if face is None else face - added

    def checks(self, step: Step) -> None:
        super().checks(step)
        position, man, target, weapon = step.position, self.man, self.target, self.weapon
        check_in_play(step, target)
        areas = None if lost(position, man, target) else distance(man.area, target.area)
        if weapon:
            check_held(step, man, weapon)
            ammunition.check_ready(step, man, weapon)
            self._check_rate(step)
            self._check_range(step, areas)
        else:
            armed = some(holds(position, man, firearm) for firearm in FIREARMS)
            message, causes = f"{man.name} has no weapon to fire.", (item_of(man.name, "rifle"),)
            unarmed = not armed or maybe(f"{man.name} had no weapon")
            step.flag(rules.EQUIPMENT_HELD, message, given=unarmed, then="he could not fire", causes=causes)
        if areas is None:
            wonder(step, rules.FIRE_LINE, "they shared no row or column", "there was no line of fire")
        elif not in_line(man.area, target.area):
            step.flag(rules.FIRE_LINE, f"{man.area} and {target.area} share no row or column.")
        obstacles.check_line(step, man, target)
        if weapon == "chauchat":
            chauchat.check_shot(step, man, target)
        elif weapon == "rifle":
            photo.check_rifle(step, man)
        elif weapon == "trenchgun":
            step.lack(rules.TRENCHGUN_SYMBOL)
        photo.check_night(step, man, areas)

    def _check_range(self, step: Step, areas: int | None) -> None:
        if areas is not None and face_needed(self.weapon, areas) is not None:
            return
        name = item_name(self.weapon)
        if areas is None:
            wonder(step, rules.FIRE_RANGE, f"{self.target.name} was out of range", f"the {name} had no shot")
        else:
            reach = f"a man {areas} areas away" if areas else "a man in the same area"
            used = holds(step.position, self.man, self.weapon) in (True, False) or maybe(f"it was the {name}")
            message = f"The fire table gives the {name} no shot at {reach}."
            step.flag(rules.FIRE_RANGE, message, given=used, then="it was out of range")

    def _check_rate(self, step: Step) -> None:
        name, weapon = self.man.name, self.weapon
        if name not in step.position.conduct:
            return
        shots, causes = step.position.conduct[name].shots, (action_of(name),)
        if weapon == "rifle":
            if shots.get("rifle", 0) >= RIFLE_SHOTS:
                step.flag(
                    rules.FIRE_RATE, f"{name} has already fired his rifle twice in this turn.", causes=causes
                )
            if "launch" in shots:
                step.flag(
                    rules.LAUNCHER_RATE, f"{name} has already launched a grenade in this turn.", causes=causes
                )
        elif weapon != "chauchat" and weapon in shots:
            step.unchecked(rules.FIRE_REPEAT, f"We do not hold how often the {item_name(weapon)} may fire.")

    def effects(self, step: Step) -> None:
        super().effects(step)
        if step.position.unknown:
            self._show(step)
        self.roll_dice(step)

    def _show(self, step: Step) -> None:
        if self.weapon and (self.is_named or self._may_reach(step)):
            show_held(step, self.man, self.weapon)
            ammunition.show_ready(step, self.man, self.weapon)
        if is_in(step.position, self.target, IN_PLAY):
            casualties.show_in_play(step, self.target)

    def _may_reach(self, step: Step) -> bool:
        man, target = self.man, self.target
        return bool(
            lost(step.position, man, target) or face_needed(self.weapon, distance(man.area, target.area))
        )

    def roll_dice(self, step: Step) -> None:
        weapon, given, sides = self.weapon, self.given, die_of(self.weapon, step.options)
        count_dice(step, rules.FIRE_TABLE, "A shot", given.roll, 1, sides)
        if given.roll:
            self.shoot(step, "to hit", sides)
            ammunition.roll_for_shot(
                step, self.man, weapon, given.ammo, given.passed, due=weapon in ALWAYS_ROLLED
            )

    def shoot(self, step: Step, purpose: str, sides: int) -> None:
        man, target, weapon, given = self.man, self.target, self.weapon, self.given
        areas, needed, burst = distance(man.area, target.area), self.needed(step), purpose == "burst"
        roll = step.roll(Roll(purpose, sides, given.roll, needed, man.name, man.side))
        shot = ShotFired(man.name, target.name, weapon, man.area, target.area, areas, needed, burst)
        what = "a burst " if burst else f"the {item_name(weapon)} " if weapon else ""
        away = "" if lost(step.position, man, target) else f" {counted(areas, 'area')} away,"
        text = f"{man.name} fires {what}at {target.name},{away} and {rolls(given.roll)}."
        rule = rules.MP18_BURST if burst else rules.FIRE_TABLE
        step.enact(shot, rule, text, (place_of(man.name), place_of(target.name)))
        hit = hits.apply_dice(step, shot, roll, given.hit)
        if weapon == "trenchgun":
            trench_gun.spread(step, shot, hit)
        if given.hit:
            hits.apply_named(step, shot, given.hit)
        damage_dice.after_shot(step, shot, roll, given.damage)


def read_dice(step: Step, words: Words, target: Man, weapon: str) -> Particulars:
    """`passed` and `failed` speak of the shot while that is open, and otherwise of the ammunition."""
    due = ("roll", "ammo") if weapon in ALWAYS_ROLLED else ("roll",)
    given = read_particulars(step, words, die_of(weapon, step.options), ("ammo", "modifier", "damage"), due)
    read_outcome(step, words, given, target.name, damage=True)
    if given.hit is None and given.passed is not None and None in given.roll:
        given.hit, given.passed = (target.name,) if given.passed else (), None
    return given


def _only_weapon(man: Man, alone: bool) -> str:
    """The weapon that he must have meant, or "" if he has none."""
    weapons = man.firearms
    if alone and ("flamethrower" in weapons or not weapons):
        return "flamethrower"
    if len(weapons) > 1:
        ways = listing((f"“with {weapon}”" for weapon in weapons), "or")
        raise Ambiguous(f"{man.name} has more than one weapon. After the target, add {ways}.")
    return weapons[0] if weapons else ""
