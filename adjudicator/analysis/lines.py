"""Altering a line for somebody who does not write the notation."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, islice

from adjudicator.errors import Ambiguous, Refused, Unreadable
from adjudicator.notation.dice import dice_in, with_faces
from adjudicator.notation.spelling import QUOTED, quote, spell, tokenise
from adjudicator.referee import Referee
from domain.facts import Fact
from domain.judgement import Judgement, faces_of

_OUTCOMES = ("hit", "miss", "passed", "failed")
_VICTIM_LISTS_TRIED = 200


def split_card(line: str) -> tuple[str, str]:
    """A canonical line up to its `card`, and from there on."""
    return _split(line, ("card",))


def with_die(referee: Referee, line: str, die: int, face: str) -> str:
    """The line with another face on its `die`th die (from 0). The referee stands just before the line.

    An outcome that the new dice no longer bear out is dropped. If they leave a choice of victim, it is made.
    """
    judgement = referee.trial(line)
    dice = dice_in(judgement)
    if not 0 <= die < len(dice) or face not in ("?", *map(str, faces_of(dice[die].roll.sides))):
        raise Refused("That line has no such die, or the die has no such face.")
    changed = with_faces(judgement.text, {dice[die].word: face})
    played, card = split_card(changed)
    bare, _ = _split(played, _OUTCOMES, start=max(each.word for each in dice))
    as_named = _judged(referee, changed)
    # The table's choice of victims stands while it is lawful and there are as many hits as before.
    if as_named and (face == "?" or (not as_named.verdict.flagged and _hits(as_named) == _hits(judgement))):
        return changed
    try:
        return referee.trial(f"{bare} {card}").text
    except Ambiguous as open_choice:
        tried = (
            _judged(referee, f"{bare} hit {names} {card}")
            for names in _victims(referee, open_choice, len(dice))
        )
        readable = [each for each in tried if each]
        return min(readable, key=lambda each: len(each.findings)).text if readable else changed
    except Unreadable:
        return changed


def _judged(referee: Referee, line: str) -> Judgement[Fact] | None:
    try:
        return referee.trial(line)
    except Unreadable:
        return None


def _hits(judgement: Judgement[Fact]) -> int:
    return sum(roll.hits for roll in judgement.rolls)


def _victims(referee: Referee, open_choice: Ambiguous, most: int) -> Iterator[str]:
    """Lists of the pieces that the refusal names, longest first, so that no hit is wasted."""
    names = [spell(name) for name in referee.ruleset.pieces(referee.position) if name in str(open_choice)]
    for count in range(most, 0, -1):
        lists = (
            combinations(names, count) if count <= len(names) else combinations_with_replacement(names, count)
        )
        yield from map(" ".join, islice(lists, _VICTIM_LISTS_TRIED // most))


def _split(line: str, keywords: tuple[str, ...], start: int = 0) -> tuple[str, str]:
    raw, keys, _ = tokenise(line)
    words = [quote(word) if key.startswith(QUOTED) else word for word, key in zip(raw, keys, strict=True)]
    at = next((at for at in range(start, len(keys)) if keys[at] in keywords), len(keys))
    return " ".join(words[:at]), " ".join(words[at:])
