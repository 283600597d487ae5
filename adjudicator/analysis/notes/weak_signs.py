"""What speaks against a reading that fits the words. No one sign shows much, but talk has several at once."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from adjudicator.analysis.notes.moods import IMPERSONAL
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.segments import Segment
from adjudicator.analysis.word_counts import is_english
from adjudicator.engine.phrasing import MENTIONS, Clause, Kind, Reading, Table

_TOO_MANY = 3
_PARTICLES = ("out", "off", "gone", "on")
_WORDY = (Kind.BE, Kind.FILL)


def is_shaky(phrase: Phrase, clause: Clause, reading: Reading, table: Table[Any]) -> bool:
    """Then the player is asked, and the reading is only offered."""
    # "The mortar takes two actions"
    if phrase.led_by_thing and clause.act == "take" and phrase.segment.says(Kind.MARK, "count"):
        return True
    # "Scout panzerf. at Hall"
    if (
        phrase.segment.joined_by(".")
        and [token.value for token in phrase.segment.tokens[:1]] == ["at"]
        and not (clause.act or clause.says(Kind.NUMBER) or _names_subject(phrase.segment, clause))
    ):
        return True
    if not clause.says(Kind.NUMBER) and any(_is_about_a_deed(phrase, clause, reading)):
        return True
    if _gives_it_to_the_enemy(phrase, clause, reading):
        return True
    if _may_name_another(clause) and clause.act not in IMPERSONAL:
        return True
    count = _count(phrase, clause, reading)
    return count >= _TOO_MANY or (count == _TOO_MANY - 1 and bool(table.broken(reading)))


def is_weak(phrase: Phrase, reading: Reading) -> bool:
    """Then it is drafted only if it makes no mistake, neither of itself nor of a later line."""
    if not (clause := phrase.clause):
        return False
    segment = phrase.segment
    # A name that we missed may stand just before a cut that we made: "… to the Barn hair throws smoke".
    after_cut = any(not joint.word for joint in segment.joints) and not _names_subject(segment, clause)
    unclear = any(each.says(Kind.UNKNOWN) for each in phrase.before[-1:])
    # "took her down to the Crypt"
    only_harm = not clause.act and clause.says(Kind.RESULT) and not clause.says(Kind.NUMBER)
    talks = any(each.mood or each.says(Kind.UNKNOWN) for each in (*phrase.before, *phrase.after))
    return (
        (segment.says(Kind.ACT, "same") and not segment.says(Kind.PIECE))
        or (after_cut and unclear)
        or (only_harm and segment.says(Kind.PRONOUN))
        or (talks and _count(phrase, clause, reading) == _TOO_MANY - 1)
    )


def has_loose_tail(clause: Clause) -> bool:
    """Its dice and results were gathered from among other words, which may have said something else."""
    tokens = clause.tokens
    dice = [at for at, token in enumerate(tokens) if token.kind is Kind.NUMBER]
    among = tokens[dice[0] : dice[-1]] if dice else []
    return any(token.kind is Kind.UNKNOWN for token in clause.tail) or any(
        token.kind in _WORDY or token.value == "instead" for token in among
    )


def _count(phrase: Phrase, clause: Clause, reading: Reading) -> int:
    untold = not clause.says(Kind.RESULT) and any("roll ?" in line for line in reading)
    # Talk seldom has dice.
    return sum(_in_words(phrase, clause)) + untold - clause.says(Kind.NUMBER)


def _in_words(phrase: Phrase, clause: Clause) -> Iterator[bool]:
    segment, verb = phrase.segment, phrase.segment.verb
    before = [each for each in phrase.before if not each.bracketed]
    is_named = _names_subject(segment, clause)
    # Its sentence speaks of things that are not of the game.
    yield any(each.says(Kind.UNKNOWN) for each in before)
    yield any(len(each.of(Kind.UNKNOWN)) > 1 for each in phrase.after[:1])
    yield any(_is_frame(one, other) for one, other in pairwise([*before, segment]))
    yield segment.bracketed
    yield any(each.asked for each in phrase.after if not each.bracketed)
    # We supplied who did it, or what he did.
    by_pronoun = any(token.means(Kind.PRONOUN, "he", "i", "it", "who") for token in segment.tokens[:2])
    goes_on = any(_names_subject(each, clause) or (each.verb and each.of(*MENTIONS)) for each in before)
    has_doer = bool(clause.subjects) or phrase.led_by_thing
    yield has_doer and not is_named and (by_pronoun or not goes_on)
    yield not verb and not is_named and clause.act != "event"
    yield not verb and segment.says(Kind.UNKNOWN) and clause.act != "event"
    yield verb is not None and verb.form == "ing"
    # Nothing ties it to the table.
    handled = verb and any(token.kind in (Kind.PIECE, Kind.ROLE, Kind.THING) for token in clause.head)
    # "Road and out", "uniform on"
    handled = handled or (
        not phrase.strange
        and any(token.word in _PARTICLES for token in segment.tokens[-2:])
        and not clause.places()
    )
    yield not (clause.places() or clause.says(Kind.NUMBER) or handled)


def _is_frame(segment: Segment, following: Segment) -> bool:
    """ "An example where …", "A blunder: …"."""
    opens = following.joined_by(":") or any(joint.word == "where" for joint in following.joints)
    return opens and any(token.article for token in segment.of(Kind.UNKNOWN)[-1:])


def _is_about_a_deed(phrase: Phrase, clause: Clause, reading: Reading) -> Iterator[bool]:
    """Ways to speak of a deed without telling that it happened. Only dice would show that it did."""
    segment, tokens = phrase.segment, phrase.segment.tokens
    at, verb = next(((at, t) for at, t in enumerate(tokens) if t.kind in (Kind.ACT, Kind.RESULT)), (0, None))
    ahead = tokens[:at]
    # "needs a 4 to hit"
    yield segment.says(Kind.MARK, "need")
    # "In the video Scout runs", "The trench runs", "Gunner's mortar reaches"
    yield (
        any(token.kind is Kind.UNKNOWN and token.article for token in ahead) and clause.act not in IMPERSONAL
    )
    yield bool(ahead) and ahead[-1].article == "the" and ahead[-1].kind is Kind.FILL
    yield bool(ahead) and ahead[0].possessive and (clause.act == "move" or not clause.says(Kind.RESULT))
    # "Shooting the barrel releases the gas"
    follows = any(each.verb for each in phrase.before) or segment.joined_by("after") or bool(phrase.after)
    yield (
        bool(verb and verb.form == "ing")
        and not (follows or segment.says(Kind.BE))
        and (phrase.strange or not clause.places())
    )
    # "is a dead man", "is as good as dead"
    yield reading[0].startswith("set ") and any(
        t.article == "a" or t.word in ("as", "last") for t in tokens if t.value != "wounded"
    )
    if any("roll ?" in line for line in reading):
        # An attack that lacks its dice must be told plainly.
        yield bool(verb and (verb.form == "ing" or (verb.article and verb.lemma != "burst")))
        yield any(token.article == "a" and token.kind not in MENTIONS for token in ahead)
        yield not clause.says(Kind.RESULT) and (
            phrase.strange or (segment.says(Kind.BE, "have") and not verb)
        )
        yield not clause.act and phrase.strange
        yield (
            segment.says(Kind.BE, "be")
            and not _names_subject(segment, clause)
            and not clause.act.startswith("sho")
        )


def _gives_it_to_the_enemy(phrase: Phrase, clause: Clause, reading: Reading) -> bool:
    """A sighting of somebody whom its sentence does not name: "… Then he went to the Hall"."""
    segments = (*phrase.before, phrase.segment)
    unnamed = bool(clause.subjects) and not any(each.of(Kind.PIECE, Kind.ROLE) for each in segments)
    return unnamed and reading[0].startswith("seen ") and not reading[0].startswith("seen not ")


def _may_name_another(clause: Clause) -> bool:
    """The reading fills in the target, where a word that we do not know may have said."""
    strange = (token for token in clause.head if token.kind is Kind.UNKNOWN and not token.article)
    is_aimed = clause.says(Kind.NUMBER) if clause.says(Kind.THING) else bool(clause.act)
    aimless = is_aimed and not (clause.objects() or clause.places())
    return aimless and any(token.value.istitle() or not is_english(token.word) for token in strange)


def _names_subject(segment: Segment, clause: Clause) -> bool:
    names = {token.value for token in segment.of(Kind.PIECE, Kind.ROLE)}
    return segment.says(Kind.PRONOUN, "they") or any(each.value in names for each in clause.subjects)
