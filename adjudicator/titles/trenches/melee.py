"""Hand to hand, as the errata give it."""

from adjudicator.engine.choices import spell_faces
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.titles.trenches import casualties, rules
from adjudicator.titles.trenches.actions import act, put_back
from adjudicator.titles.trenches.flags import Step, count_dice
from adjudicator.titles.trenches.reading import Outcome, read_other, read_outcome, read_particulars
from adjudicator.titles.trenches.wording import STATES, a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import FightFought, ManUnharmed
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import deed_of, state_of

_TIE = ("melee.tie",)


def dice_of(man: Man) -> int:
    return 2 if man.wounded else 1


def fight(step: Step, man: Man, words: Words) -> None:
    position = step.position
    other = read_other(position, words, man)
    given = read_particulars(position, words, 10, "vs")
    outcome = read_outcome(position, words, given, other.name)
    if given.roll == (None,) and not given.vs:
        given.vs = given.roll

    act(step, man)
    put_back(step, other)
    if distance(man.area, other.area) > 1:
        step.flag(rules.MELEE_REACH, f"{man.area} and {other.area} are neither one area nor adjacent ones.")
    for fighter, faces in ((man, given.roll), (other, given.vs)):
        what = f"{fighter.name} is {STATES[fighter.state]}, so his roll"
        count_dice(step, rules.MELEE_DICE, what, faces, dice_of(fighter), 10)
        if faces:
            step.roll(Roll("hand to hand", 10, faces, None, fighter.name, fighter.side))
    if not given.roll or not given.vs:
        return
    dice = f"{spell_faces(given.roll)} against {spell_faces(given.vs)}"
    text = f"{man.name} fights {other.name}, and rolls {dice}."
    step.enact(FightFought(man.name, other.name), rules.MELEE_DICE, text)
    his, theirs = _kept(given.roll), _kept(given.vs)
    if his is None or theirs is None:
        _as_remembered(step, man, other, (his, theirs), outcome)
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


def _kept(faces: Faces) -> int | None:
    known = [face for face in faces if face is not None]
    return min(known) if len(known) == len(faces) or 0 in known else None


def _as_remembered(step: Step, man: Man, other: Man, kept: Faces, outcome: Outcome) -> None:
    """The line may say who lost. His die gives his fate if it is remembered; otherwise a `set` does."""
    losers = outcome.hit or {True: (other.name,), False: (man.name,), None: ()}[outcome.passed]
    for loser, winner, face in ((man, other, kept[0]), (other, man, kept[1])):
        if loser.name in losers and face is not None:
            _harm(step, loser, face, winner)
        elif loser.name in losers:
            step.unchecked(FORGOTTEN, f"{loser.name} lost, but his die gives his fate. Give it with `set`.")


def _spare(step: Step, man: Man, reason: str, options: tuple[str, ...] = ()) -> None:
    causes = (deed_of(man.name), state_of(man.name)) if man.wounded else (deed_of(man.name),)
    text = f"{man.name} takes no harm: {reason}."
    step.derive(ManUnharmed(man.name), rules.MELEE_DAMAGE, text, causes, options=options)


def _harm(step: Step, man: Man, face: int, by: Man, options: tuple[str, ...] = ()) -> None:
    result, kind = (
        ("out", ", which is odd") if face % 2 else ("wounded", ", which is even") if face else ("dead", "")
    )
    reason = f"he loses with {a_face(face)}{kind}"
    casualties.harm(
        step, man, result, rules.MELEE_DAMAGE, reason, deed_of(man.name), by=by.name, options=options
    )
