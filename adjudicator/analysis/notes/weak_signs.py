"""What speaks against a reading that fits the words. No one sign shows much, but talk has several at once."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from adjudicator.analysis.notes.leftovers import has_leftovers
from adjudicator.analysis.notes.moods import IMPERSONAL
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.segments import Segment
from adjudicator.analysis.notes.talk import is_talk
from adjudicator.analysis.word_counts import is_english
from adjudicator.engine.phrasing import MENTIONS, Clause, Kind, Reading, Table

_TOO_MANY = 3
# A deed that breaks one of these is likelier another's.
_NOT_HIS = frozenset({"piece.gone", "equipment.held"})
_PARTICLES = ("out", "off", "gone", "on")
_WORDY = (Kind.BE, Kind.FILL)
_IN_SERIES = ("finally", "lastly")


def is_shaky(phrase: Phrase, clause: Clause, reading: Reading, table: Table[Any]) -> bool:
    """Then the player is asked, and the reading is only offered."""
    if is_talk(phrase, clause, reading) or _gives_it_to_the_enemy(phrase, clause, reading):
        return True
    if _leaves_its_dice(phrase, clause, reading) or _heads_a_list(phrase, clause):
        return True
    if has_leftovers(phrase, clause, reading, table):
        return True
    if _passes_over_the_doer(phrase.segment) or (_may_name_another(clause) and clause.act not in IMPERSONAL):
        return True
    # "We" need not be all of them.
    if phrase.segment.tokens[0].word == "we" and clause.subjects and table.broken(reading):
        return True
    count = _count(phrase, clause, reading)
    if count >= _TOO_MANY:
        return True
    if count == _TOO_MANY - 1:
        return bool(table.broken(reading))
    # In "knifes the guard, he drops a grenade" it is the guard.
    is_pronoun = clause.act == "drop" and phrase.segment.leads_with(Kind.PRONOUN)
    return (is_pronoun or _is_pieced_together(phrase, clause)) and not _NOT_HIS.isdisjoint(
        table.broken(reading) or ()
    )


def _is_pieced_together(phrase: Phrase, clause: Clause) -> bool:
    """We supplied the doer or the verb from beyond its own words."""
    run = [*phrase.before, phrase.segment]
    start = max((at for at, each in enumerate(run) if each.joined_by(";")), default=0)
    is_named = phrase.headed or any(
        each.names(clause.subjects) or each.says(Kind.PRONOUN) for each in run[start:]
    )
    return not is_named or not (phrase.segment.verb or clause.places())


def is_weak(phrase: Phrase, reading: Reading) -> bool:
    """Then it is drafted only if it makes no mistake, neither of itself nor of a later line."""
    if not (clause := phrase.clause):
        return False
    segment = phrase.segment
    # A name that we missed may stand just before a cut that we made: "… to the Barn hair throws smoke".
    after_cut = any(not joint.word for joint in segment.joints) and not segment.names(clause.subjects)
    unclear = any(each.says(Kind.UNKNOWN) for each in phrase.before[-1:])
    # "took her down to the Crypt"
    only_harm = not clause.act and clause.says(Kind.RESULT) and not clause.says(Kind.NUMBER)
    # They are of a shot that we did not read.
    after_dice = any(each.leads_with_dice for each in phrase.before[-1:])
    talks = any(each.mood or each.says(Kind.UNKNOWN) for each in (*phrase.before, *phrase.after))
    return (
        (segment.says(Kind.ACT, "same") and not segment.says(Kind.PIECE))
        or (after_cut and unclear)
        # "left the Ditch" may tell only where he set out.
        or (clause.act == "exit" and clause.verb == "leave" and bool(clause.place_after("")))
        or (only_harm and (segment.says(Kind.PRONOUN) or after_dice))
        or (talks and _count(phrase, clause, reading) == _TOO_MANY - 1)
    )


def has_loose_tail(clause: Clause) -> bool:
    """Its dice and results were gathered from among other words, which may have said something else."""
    tokens = clause.tokens
    dice = [at for at, token in enumerate(tokens) if token.kind is Kind.NUMBER]
    among = tokens[dice[0] : dice[-1]] if dice else []
    return any(token.kind is Kind.UNKNOWN for token in clause.tail) or any(
        (token.kind in _WORDY and token.word not in _IN_SERIES) or token.value == "instead" for token in among
    )


def _count(phrase: Phrase, clause: Clause, reading: Reading) -> int:
    untold = not clause.says(Kind.RESULT) and any("roll ?" in line for line in reading)
    # Talk seldom has dice.
    return sum(_in_words(phrase, clause)) + untold - clause.says(Kind.NUMBER)


def _in_words(phrase: Phrase, clause: Clause) -> Iterator[bool]:
    segment, verb = phrase.segment, phrase.segment.verb
    before = [each for each in phrase.before if not each.bracketed]
    is_named = phrase.headed or segment.names(clause.subjects)
    # Its sentence speaks of things that are not of the game.
    yield any(each.says(Kind.UNKNOWN) for each in before)
    yield any(len(each.of(Kind.UNKNOWN)) > 1 for each in phrase.after[:1])
    yield any(_is_frame(one, other) for one, other in pairwise([*before, segment]))
    yield segment.bracketed
    yield any(each.asked for each in phrase.after if not each.bracketed)
    # We supplied who did it, or what he did.
    by_pronoun = any(token.means(Kind.PRONOUN, "he", "i", "it", "who") for token in segment.tokens[:2])
    # In "it blew up and killed Scout" the victim shows that it did.
    is_named = is_named or (clause.act in ("explode", "detonate") and clause.says(Kind.PIECE))
    goes_on = any(each.names(clause.subjects) or (each.verb and each.of(*MENTIONS)) for each in before)
    has_doer = bool(clause.subjects) or phrase.led_by_thing
    yield has_doer and not is_named and (by_pronoun or not goes_on)
    is_inflected = any(thing.form in ("s", "past") for thing in segment.of(Kind.THING)[:1]) and bool(before)
    yield not (verb or is_inflected) and not is_named and clause.act != "event"
    yield not verb and segment.says(Kind.UNKNOWN) and clause.act != "event"
    yield verb is not None and verb.form == "ing"
    # Nothing ties it to the table.
    handled = verb and any(token.kind in (Kind.PIECE, Kind.ROLE, Kind.THING) for token in clause.head)
    # "Road and out", "uniform on"
    curt = not phrase.strange and any(token.word in _PARTICLES for token in segment.tokens[-2:])
    yield not (clause.places() or clause.says(Kind.NUMBER) or handled or curt)


def _is_frame(segment: Segment, following: Segment) -> bool:
    """ "An example where …", "A blunder: …"."""
    opens = following.joined_by(":") or any(joint.word == "where" for joint in following.joints)
    return opens and any(token.article for token in segment.of(Kind.UNKNOWN)[-1:])


def _gives_it_to_the_enemy(phrase: Phrase, clause: Clause, reading: Reading) -> bool:
    """A sighting of somebody whom its sentence does not name: "… Then he went to the Hall"."""
    segments = (*phrase.before, phrase.segment)
    unnamed = (
        bool(clause.subjects)
        and not phrase.headed
        and not any(each.of(Kind.PIECE, Kind.ROLE) for each in segments)
    )
    return unnamed and reading[0].startswith("seen ") and not reading[0].startswith("seen not ")


def _heads_a_list(phrase: Phrase, clause: Clause) -> bool:
    """ "Exited: fr1, fr2" is not said of whoever acted last."""
    names = any(each.joined_by(":") and each.leads_with(Kind.UNKNOWN, *MENTIONS) for each in phrase.after[:1])
    return names and clause.act == "exit" and not phrase.before and not phrase.segment.tokens[1:]


def _leaves_its_dice(phrase: Phrase, clause: Clause, reading: Reading) -> bool:
    """Dice follow that nobody else rolled, so we have cut one deed in two, or taken a throw for a move."""
    following = takewhile(
        lambda each: not each.of(Kind.ACT, Kind.PIECE, Kind.PLACE, Kind.THING), phrase.after
    )
    if clause.says(Kind.NUMBER) or not any(each.leads_with_dice and not each.mood for each in following):
        return False
    # "fr2 fires. G4, 6"
    is_far = " move ? " in reading[-1] or bool(clause.place_after("at"))
    is_aim = is_far and not (clause.act or phrase.segment.names(clause.subjects))
    is_unclear = is_aim or phrase.strange or phrase.segment.says(Kind.PRONOUN, "it")
    return reading[-1].endswith("?") or (" move " in reading[-1] and is_unclear)


def _passes_over_the_doer(segment: Segment) -> bool:
    """ "Up to Gunner fired": a piece stands where the subject would, and we took him for a goal."""
    verb = segment.verb
    return any(
        one.kind is Kind.PIECE and one.preposition in ("to", "at") and other.form in ("s", "past")
        for one, other in pairwise(segment.tokens)
        if other is verb
    )


def _may_name_another(clause: Clause) -> bool:
    """The reading fills in the target, where a word that we do not know may have said."""
    strange = (token for token in clause.head if token.kind is Kind.UNKNOWN and not token.article)
    is_aimed = clause.says(Kind.NUMBER) if clause.says(Kind.THING) else bool(clause.act)
    aimless = is_aimed and not (clause.objects() or clause.places())
    return aimless and any(token.value.istitle() or not is_english(token.word) for token in strange)
