"""A reading is held against the words that it came from. One that has no use for some has misread them."""

from itertools import pairwise
from typing import Any

from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.engine.notation.spelling import tokenise
from adjudicator.engine.phrasing import TOWARDS, Clause, Kind, Reading, Table

_GOING = ("move", "sneak")
_THOSE, _SOME = ("these", "those", "them"), ("first", "second", "last", "one", "other")
# The rules that a die too many or too few breaks.
_COUNTED = frozenset({"shoot.dice", "stealth.check", "melee.dice", "mp18.burst"})


def has_leftovers(phrase: Phrase, clause: Clause, reading: Reading, table: Table[Any]) -> bool:
    words = {word for line in reading for word in tokenise(line)[0]}
    return (
        _drops_dice(clause, words)
        or _drops_a_place(clause, words, reading, table)
        or _drops_a_doer(phrase, clause, words)
        or _drops_its_subject(phrase, clause, reading, table)
        or _takes_all_for_some(phrase, clause, reading, words)
        or _rests_on_a_letter(phrase, clause, words)
        or _miscounts(phrase, clause, reading, table)
        or _tells_it_twice(phrase, reading, table)
    )


def _drops_dice(clause: Clause, words: set[str]) -> bool:
    numbers = clause.values(Kind.NUMBER)
    dice = [t for t in clause.head + clause.tail[:2] if t.means(Kind.MARK, "roll") or t.kind is Kind.NUMBER]
    # Such as "-1 mauser", which is no shot with forgotten dice.
    is_signed = all(number[0] in "+-" for number in numbers) and not clause.act
    is_unrolled = (len(dice) > 1 or "set" in words) and words.isdisjoint(("roll", "save"))
    # Only a number made a shot of it, and that number was no die.
    is_unused = (
        not clause.act
        and "?" not in numbers
        and words.isdisjoint((*numbers, *"".join(numbers)))
        and "roll" in words
    )
    return bool(numbers) and (is_signed or is_unrolled or (is_unused and not clause.says(Kind.RESULT)))


def _drops_a_place(clause: Clause, words: set[str], reading: Reading, table: Table[Any]) -> bool:
    """Where it leads; or a place that is neither a shot's aim nor where anybody in it stands."""
    places = [token for token in clause.tokens if token.kind is Kind.PLACE and token.word]
    goals = [token.value for token in places if token.preposition in TOWARDS and token in clause.head]
    if goals and words.isdisjoint((*goals, "roll", "save", "exit")):
        return True
    if clause.has_word("over") or not any(" shoot " in line for line in reading):
        return False
    known = {*words, *(table.last_seen.get(word, "") for word in words)}
    # One among the results is where somebody fell, unless a weapon is named there too.
    aimed = (
        places
        if any(token.kind is Kind.THING for token in clause.tail)
        else [t for t in places if t in clause.head]
    )
    aims = [token.value for token in aimed if token.preposition not in ("from", "near", "via")]
    return not known.issuperset(aims)


def _drops_a_doer(phrase: Phrase, clause: Clause, words: set[str]) -> bool:
    """ "On the Field came a Mauser" is no move of whoever acted last."""
    other = any(
        token.kind is Kind.ROLE and not token.preposition and token.value not in ("all", "escort")
        for token in clause.head
    )
    is_supplied = not phrase.segment.names(clause.subjects) and not phrase.segment.says(Kind.PRONOUN)
    # Nor is "fr2's long shot at de1" his shot.
    first = phrase.segment.telling[:1]
    is_anothers = any(t.kind is Kind.PIECE and t.possessive and t.value not in words for t in first)
    return is_supplied and (is_anothers or (other and not words.isdisjoint(_GOING)))


def _drops_its_subject(phrase: Phrase, clause: Clause, reading: Reading, table: Table[Any]) -> bool:
    """ "Scout shoots a look at Medic" is no shot of the enemy's."""
    words = tokenise(reading[0])[0]
    named = [token.value for token in clause.subjects[:1] if token in phrase.segment.of(Kind.PIECE)]
    return words[0] == "enemies" and any(not (n in words or table.position.is_enemy(n)) for n in named)


def _takes_all_for_some(phrase: Phrase, clause: Clause, reading: Reading, words: set[str]) -> bool:
    """ "The last of these" are not all of them, nor is "at A3 and A6" one man's arrival."""
    if " arrive " in reading[0]:
        return not words.issuperset(clause.places("from", "near"))
    opening = [token.word for token in phrase.segment.tokens[:3]]
    return opening[1:2] == ["of"] and opening[-1] in _THOSE and opening[0] in _SOME


def _rests_on_a_letter(phrase: Phrase, clause: Clause, words: set[str]) -> bool:
    """With no verb, "fr1 2 S (D5)" is no shot at the man whose name starts so, and "(c)" is no move."""
    letters = [t for t in clause.head if t.form == "guessed" and len(t.word) == 1 and t.value in words]
    is_bare = not (phrase.has_verb or clause.says(Kind.PREPOSITION) or clause.says(Kind.THING))
    return is_bare and any(token.kind is Kind.PIECE or phrase.bracketed for token in letters)


def _miscounts(phrase: Phrase, clause: Clause, reading: Reading, table: Table[Any]) -> bool:
    """The wrong number of dice is the table's mistake only where they stand in one plain row."""
    tokens = clause.tokens
    dice = [at for at, token in enumerate(tokens) if token.kind is Kind.NUMBER]
    if not dice:
        return False
    row = tokens[dice[0] : dice[-1] + 2]
    is_mixed = any(t.kind in (Kind.PLACE, Kind.THING, Kind.TIMES) for t in row[:-1])
    # "five and one barrel bursts"
    is_cut = row[-1].means(Kind.MARK, "count") and row[-1].word.isalpha() == row[-2].word.isalpha()
    # "6, 5, 2 shot the guard"
    is_cut = is_cut or any(
        one.tokens[-1:] and one.tokens[-1].kind is Kind.NUMBER and other.verb and other.leads_with_dice
        for one, other in pairwise([*phrase.before[-1:], phrase.segment, *phrase.after[:3]])
    )
    return (is_mixed or is_cut) and not _COUNTED.isdisjoint(table.broken(reading) or ())


def _tells_it_twice(phrase: Phrase, reading: Reading, table: Table[Any]) -> bool:
    """With no dice, "yet again" and "so does he" show no second attack."""
    segment, verb = phrase.segment, phrase.segment.verb
    if "roll ?" not in reading[0] or (verb and verb.value != "same"):
        return False
    again = any(line.split()[:2] == reading[0].split()[:2] for line in table.lines[-2:])
    if verb and verb.lemma in ("so do", "as do", "same"):
        return again
    # "de1 v fr1 2 x" may be a die that missed.
    is_marked = any(token.kind is Kind.TIMES and token.word.isdecimal() for token in segment.tokens)
    return (is_marked and not verb) or (again and segment.joined_by("but") and not segment.says(Kind.PIECE))
