"""Altering a line for somebody who does not write the notation."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, islice, takewhile

from adjudicator.engine.choices import Duty
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.engine.notation.dice import dice_in, with_faces
from adjudicator.engine.notation.spelling import QUOTED, quote, spell, tokenise
from adjudicator.engine.referee import Referee
from domain.core.facts import Fact
from domain.core.judgement import Judgement, Roll, faces_of

_OUTCOMES = ("hit", "miss", "passed", "failed")
_DAMAGE = "damage"
_VICTIM_LISTS_TRIED = 300


def split_card(line: str) -> tuple[str, str]:
    """A canonical line up to its `card`, and from there on."""
    return _split(line, ("card",))


def answers(line: str, duty: Duty) -> bool:
    """Whether a canonical line is one of the ways to do a duty, with whatever dice."""
    deed = _split(line, ("roll", "card", *_OUTCOMES))[0]
    return any(
        f"{line} ".startswith(f"{each.line} ") or f"{each.line} ".startswith(f"{deed} ")
        for each in duty.choices
    )


def with_die(referee: Referee, line: str, die: int, face: str) -> str:
    """The line with another face on its `die`th die (from 0). The referee stands just before the line.

    An outcome that the new dice no longer bear out is dropped. If they leave a choice of victim, it is made.
    """
    judgement = referee.trial(line)
    dice = dice_in(judgement)
    if not 0 <= die < len(dice) or face not in ("?", *map(str, faces_of(dice[die].roll.sides))):
        raise Refused("That line has no such die, or the die has no such face.")
    return next(iter(with_dice(referee, judgement, {dice[die].word: face}).values()))


def with_dice(
    referee: Referee, played: Judgement[Fact], faces: Mapping[int, str]
) -> dict[tuple[str, ...], str]:
    """A step's line with other faces. Where they leave a choice, one line for each list of victims."""
    changed = _with_its_damage(referee, played, with_faces(played.text, faces))
    as_named = _judged(referee, changed)
    # The table's choice of victims stands while it is lawful and there are as many hits as before.
    stands = as_named and not as_named.verdict.flagged and _hits(as_named) == _hits(played)
    if stands or changed == played.text or (as_named and "?" in faces.values()):
        return {(): changed}
    if derived := _judged(referee, _ending_in(changed, "")):
        return {(): derived.text}
    return {victims: each.text for victims, each in victim_choices(referee, changed).items()} or {(): changed}


def _with_its_damage(referee: Referee, played: Judgement[Fact], line: str) -> str:
    """A damage die goes with its hit. That of a new hit is `?`, since nobody rolled it."""
    start, rest = _split(line, (_DAMAGE,))
    now = _judged(referee, line) if rest else None
    if now is None or not now.verdict.flagged or not (now.rolls and played.rolls):
        return line
    faces = list(takewhile(lambda word: word == "?" or word.isdecimal(), rest.split()[1:]))
    ending = rest.split(" ", len(faces) + 1)[len(faces) + 1 :]
    given = dict(zip(_hitting(played.rolls[0]), faces, strict=False))
    kept = [given.get(die, "?") for die in _hitting(now.rolls[0])]
    for dice in (kept + faces[len(given) :], kept, []):
        tried = _judged(referee, " ".join([start, *[_DAMAGE][: len(dice)], *dice, *ending]))
        if tried and _faults(tried) < _faults(now):
            return tried.text
    return line


def _faults(judgement: Judgement[Fact]) -> int:
    return sum(finding.verdict.flagged for finding in judgement.findings)


def _hitting(roll: Roll) -> list[int]:
    return [die for die, face in enumerate(roll.faces) if face is not None and face >= (roll.needed or 0)]


def outcomes(referee: Referee, line: str) -> Iterator[Judgement[Fact]]:
    """What a line's dice can give, whatever outcome the line itself names. The plainest comes first."""
    if derived := _judged(referee, _ending_in(line, "")):
        yield derived
    yield from victim_choices(referee, line).values()


def victim_choices(referee: Referee, line: str) -> dict[tuple[str, ...], Judgement[Fact]]:
    """The line for each list of victims that its hits may go to. No hit is wasted."""
    # A miss says of each piece within reach that it escaped.
    missed = _judged(referee, _ending_in(line, "miss"))
    if missed is None:
        return {}
    told = {part for fact in missed.facts for subject in fact.subjects() for part in subject.split(":")}
    names = [name for name in referee.ruleset.pieces(referee.position) if name in told]
    tried = {
        victims: judgement
        for count in range(_hits(missed), 0, -1)
        for victims in islice(combinations_with_replacement(names, count), _VICTIM_LISTS_TRIED // count)
        if (judgement := _judged(referee, _ending_in(line, " ".join(["hit", *map(spell, victims)]))))
    }

    def faults(victims: tuple[str, ...]) -> tuple[int, int]:
        return len(tried[victims].findings), -len(victims)

    fewest = min(map(faults, tried), default=None)
    best = sorted((each for each in tried if faults(each) == fewest), key=lambda each: len(tried[each].facts))
    return {victims: tried[victims] for victims in best}


def _ending_in(line: str, outcome: str) -> str:
    played, card = split_card(line)
    return f"{_split(played, _OUTCOMES)[0]} {outcome} {card}"


def _judged(referee: Referee, line: str) -> Judgement[Fact] | None:
    try:
        return referee.trial(line)
    except Unreadable:
        return None


def _hits(judgement: Judgement[Fact]) -> int:
    return sum(roll.hits for roll in judgement.rolls)


def _split(line: str, keywords: tuple[str, ...]) -> tuple[str, str]:
    raw, keys, _ = tokenise(line)
    words = [quote(word) if key.startswith(QUOTED) else word for word, key in zip(raw, keys, strict=True)]
    at = next((at for at, key in enumerate(keys) if key in keywords), len(keys))
    return " ".join(words[:at]), " ".join(words[at:])
