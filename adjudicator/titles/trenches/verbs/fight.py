"""`fr1 fight de1 roll 7 vs 4`: hand to hand, as the errata give it. It costs no action."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, spell_faces
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.titles.trenches import (
    casualties,
    rules,
)
from adjudicator.titles.trenches.dialogues import UNSAID
from adjudicator.titles.trenches.flags import Step, count_dice, wonder
from adjudicator.titles.trenches.knowledge import FALLEN, is_in, lost, states
from adjudicator.titles.trenches.reading import (
    Particulars,
    read_other,
    read_outcome,
    read_particulars,
)
from adjudicator.titles.trenches.verbs.action import Action, check_in_play, enemies_of, man_named
from adjudicator.titles.trenches.wording import STATES, a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import FightFought, ManUnharmed, WoundChanged
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import deed_of, state_of

_BEST = 9
_TIE = ("melee.tie",)


@dataclass
class Fight(Action):
    word = "fight"
    synonyms = ("melee",)

    other: Man
    given: Particulars = field(default_factory=Particulars)

    @property
    def spends(self) -> str:
        return ""

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        other = read_other(step.position, words, man)
        given = read_particulars(step, words, 10, ("vs",), ("roll", "vs"))
        read_outcome(step, words, given, other.name)
        if given.roll == (None,) and not given.vs:
            given.vs = given.roll
        return cls(man, other, given)

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        anywhere = step.position.unknown or not step.binds(rules.MELEE_REACH)
        return [one.name for one in enemies_of(step, man) if anywhere or distance(one.area, man.area) <= 1]

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        other = man_named(step.position, target)
        return [cls(man, other)] if other and other is not man else []

    def offer(self, step: Step) -> Choice:
        man, other = self.man, self.other
        line = f"{spell(man.name)} fight {spell(other.name)}"

        def dialogue() -> Dialogue:
            his = yield Dice(f"For {man.name}", 10, _dice_of(man))
            theirs = yield Dice(f"For {other.name}", 10, _dice_of(other))
            said = f"{line} roll {spell_faces(his)} vs {spell_faces(theirs)}"
            if None not in his + theirs:
                return said
            won = yield Pick("Who won?", {"passed": man.name, "failed": other.name, UNSAID: "Neither"})
            return said if won == UNSAID else f"{said} {won}"

        keeps = [_at_least(face, other) - _at_least(face + 1, other) for face in range(10)]
        odds = sum(chance * _at_least(face + 1, man) for face, chance in enumerate(keeps))
        label = f"Fight {other.name} hand to hand"
        return Choice(line, label, man.name, other.name, odds=odds, dialogue=dialogue)

    def checks(self, step: Step) -> None:
        super().checks(step)
        man, other = self.man, self.other
        check_in_play(step, other)
        if lost(step.position, man, other):
            wonder(step, rules.MELEE_REACH, "they stood apart", "they could not fight")
        elif distance(man.area, other.area) > 1:
            step.flag(
                rules.MELEE_REACH, f"{man.area} and {other.area} are neither one area nor adjacent ones."
            )

    def effects(self, step: Step) -> None:
        super().effects(step)
        man, other, given = self.man, self.other, self.given
        casualties.show_in_play(step, other)
        _roll(step, man, given.roll)
        _roll(step, other, given.vs)
        if not given.roll or not given.vs:
            return
        dice = f"{spell_faces(given.roll)} against {spell_faces(given.vs)}"
        text = f"{man.name} fights {other.name}, and rolls {dice}."
        unsure = tuple(each.name for each in (man, other) if len(states(step.position, each)) > 1)
        step.enact(FightFought(man.name, other.name, unsure), rules.MELEE_DICE, text)
        his, theirs = _kept(given.roll), _kept(given.vs)
        if his is None or theirs is None:
            self._as_remembered(step, his, theirs)
        elif his != theirs:
            winner, loser = (man, other) if his > theirs else (other, man)
            _spare(step, winner, f"his {max(his, theirs)} beats {min(his, theirs)}")
            _harm(step, loser, min(his, theirs), winner)
        elif step.options["melee.tie"] == "both":
            _harm(step, man, his, other, _TIE)
            _harm(step, other, his, man, _TIE)
        else:
            for fighter in (man, other):
                _spare(step, fighter, f"both keep {a_face(his)}", _TIE)

    def _as_remembered(self, step: Step, his: int | None, theirs: int | None) -> None:
        """The line may say who lost. His die gives his fate if it is remembered; otherwise a `set` does."""
        man, other, given = self.man, self.other, self.given
        losers = given.hit or {True: (other.name,), False: (man.name,), None: ()}[given.passed]
        untold = not losers and given.hit is None
        for loser, winner, face in ((man, other, his), (other, man, theirs)):
            text, cause = f"Nothing says how {loser.name} comes out of the fight.", deed_of(loser.name)
            if loser.name in losers and face is not None:
                _harm(step, loser, face, winner)
            elif loser.name in losers:
                step.unchecked(
                    FORGOTTEN, f"{loser.name} lost, but his die gives his fate. Give it with `set`."
                )
                was_wounded = is_in(step.position, loser, ("wounded",)) is True
                casualties.lose_state(
                    step, loser, FALLEN if was_wounded else ("wounded", *FALLEN), text, cause
                )
            elif untold and (face != _BEST or step.options["melee.tie"] == "both"):
                casualties.lose_state(step, loser, _fates(states(step.position, loser), face), text, cause)


def _result(face: int) -> str:
    return "out" if face % 2 else "wounded" if face else "dead"


def _fates(before: list[str], face: int | None) -> list[str]:
    """How a man may come out who kept this die."""
    results = ["wounded", *FALLEN] if face is None else [_result(face)]
    return [*before, *results, *["out"] * ("wounded" in before and "wounded" in results)]


def _dice_of(man: Man) -> int:
    return 2 if man.wounded else 1


def _at_least(face: int, man: Man) -> float:
    return float(((10 - face) / 10) ** _dice_of(man))


def _roll(step: Step, man: Man, faces: Faces) -> None:
    if len(states(step.position, man)) > 1 and faces != (None,) and len(faces) in (1, 2):
        state = "unhurt" if len(faces) == 2 else "wounded"
        wonder(step, rules.MELEE_DICE, f"{man.name} was {state}", "he rolled the wrong number of dice")
        step.keep(WoundChanged(man.name, len(faces) == 2))
    what, causes = f"{man.name} is {STATES[man.state]}, so his roll", (state_of(man.name),) * man.wounded
    count_dice(step, rules.MELEE_DICE, what, faces, _dice_of(man), 10, causes)
    if faces:
        step.roll(Roll("hand to hand", 10, faces, None, man.name, man.side))


def _kept(faces: Faces) -> int | None:
    known = [face for face in faces if face is not None]
    return min(known) if len(known) == len(faces) or 0 in known else None


def _spare(step: Step, man: Man, reason: str, options: tuple[str, ...] = ()) -> None:
    causes = (deed_of(man.name), state_of(man.name)) if man.wounded else (deed_of(man.name),)
    text = f"{man.name} takes no harm: {reason}."
    step.derive(ManUnharmed(man.name), rules.MELEE_DAMAGE, text, causes, options=options)


def _harm(step: Step, man: Man, face: int, by: Man, options: tuple[str, ...] = ()) -> None:
    result = _result(face)
    kind = {"out": "odd", "wounded": "even", "dead": ""}[result]
    reason = f"he loses with {a_face(face)}{f', which is {kind}' * bool(kind)}"
    casualties.harm(
        step, man, result, rules.MELEE_DAMAGE, reason, deed_of(man.name), by=by.name, options=options
    )
