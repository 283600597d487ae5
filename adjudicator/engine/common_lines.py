"""The lines that mean the same in every game: `set`, `seen`, `gap`, `note`, `void`, `adopt` and `card`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import force_setattr

from adjudicator.engine import cards
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import READING, SEEN, SET, STRANDED, UNKNOWN_STEP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.words import Words
from adjudicator.engine.ruleset import Ruleset, Statement
from domain.core.facts import Fact, ReadingAdopted, Settled, Sighted, TrackLost
from domain.core.verdict import Authority


def judge_set(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    position = step.position
    start = len(words.said)
    true = not words.accept("not")
    statement = ruleset.statement(position, words)
    stated = " ".join(words.said[start:])
    by = words.name(ruleset.pieces(position), "a piece") if words.accept("by") else ""
    because = words.text("the reason") if words.accept("because") else ""
    words.end()

    changes = statement.truth(position) is (not true)
    doubts = position.doubts.copy()
    statement.impose(step, true, by)
    imposed = [fact for fact in step.facts if not fact.rule]
    attribute(imposed, SET, f"The table made it so: {stated}.", Authority.NONE)
    if changes:
        _flag_contradictions(ruleset, step, {each for fact in imposed for each in fact.subjects()}, doubts)
    if not step.findings and not step.vouched:
        reason = f": “{because}”" if because else ""
        step.unchecked(SET, f"This is stated outright, and no rule that we hold covers it{reason}.")
    ruleset.settle(step)


def attribute(facts: Sequence[Fact], rule: Rule, text: str, authority: Authority | None = None) -> None:
    """Name the line that stated these facts, so that a chain of causes can end at it."""
    for fact in facts:
        if isinstance(fact, Settled):
            continue
        force_setattr(fact, "rule", rule.id)
        force_setattr(fact, "text", text)
        force_setattr(fact, "authority", authority)


def _flag_contradictions(
    ruleset: Ruleset[Any], step: Judging[Any], changed: Collection[str], doubts: Mapping[str, str]
) -> None:
    """`doubts` are those from before the line."""
    if step.options.from_memory and ruleset.event_may_follow(step.position):
        return
    # Of several facts about one subject, the last is what the step established.
    established = {subject: fact for fact in step.position.latest for subject in fact.subjects()}
    for subject, fact in established.items():
        rule = step.options.catalogue.rules.get(fact.rule)
        if subject in changed and fact.derived and rule:
            step.contradict(rule, fact, doubts.get(subject, "") if fact.settles else "")


def judge_seen(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    position = step.position
    true = not words.accept("not")
    statement = ruleset.statement(position, words)
    words.end()
    claim = " ".join(words.said[1:])
    if contradicts := statement.truth(position) is (not true):
        ruleset.catch_up(step)
    about = statement.subjects(position)
    if contradicts and not _is_explained(ruleset, step, statement, true):
        _flag_contradictions(ruleset, step, about, position.doubts)
        if not step.findings:
            message = _against(step, statement, claim, true)
            step.flag(statement.absence(position)[0], message, causes=about)
    start = len(step.facts)
    statement.observe(step, true)
    step.keep(Sighted(claim, about))
    attribute([fact for fact in step.facts[start:] if not fact.rule], SEEN, f"It was seen: {claim}.")
    ruleset.settle(step)


def _is_explained(ruleset: Ruleset[Any], step: Judging[Any], statement: Statement[Any], true: bool) -> bool:
    """Allows only for play that explains the sighting, since each allowance leaves less to be checked."""
    position = step.position
    if statement.truth(position) is not (not true):
        return True
    for allow in ruleset.optional_play(step, statement.subjects(position)):
        allow(trial := Judging(ruleset.model.copy(position), step.options))
        if statement.truth(trial.position) is not (not true):
            allow(step)
            return True
    return False


def _against(step: Judging[Any], statement: Statement[Any], claim: str, true: bool) -> str:
    if true:
        return f"This goes against the record. {statement.absence(step.position)[1]}"
    return f"This goes against the record, which has “{claim.removeprefix('not ')}”."


def recall_sightings(step: Judging[Any], read: Callable[[Any, Words], Statement[Any]]) -> None:
    """What was seen just before a line holds for that line, whatever play the record may have left out."""
    for claim in step.position.sightings:
        words, start = Words(claim), len(step.facts)
        true = not words.accept("not")
        with suppress(Unreadable):
            read(step.position, words).observe(step, true)
        attribute(step.facts[start:], SEEN, f"It was seen: {claim}.")


def hush(facts: Iterable[Fact]) -> None:
    """Leave out of a step's account what is only lost and found again in it."""
    for fact in facts:
        force_setattr(fact, "text", "")


def judge_gap(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    if not words.done:
        words.text("what is missing")
    words.end()
    step.unchecked(UNKNOWN_STEP, "Play is missing here. Any piece may now be anywhere, and in any state.")
    step.keep(TrackLost())
    if step.position.cards:
        step.blur((cards.EVER_PLAYED,), UNKNOWN_STEP)
    ruleset.lose_track(step)
    ruleset.settle(step)


def judge_card(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    cards.define(step, words, ruleset.pieces(step.position))


def judge_note(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    words.text("the note")


def judge_void(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    if not words.rest():
        words.refuse("the line that no longer fits")
    step.unchecked(STRANDED, "This line no longer fits the game. It is kept, and changes nothing.")


def judge_adopt(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> None:
    if words.done:
        words.refuse("an option", ruleset.catalogue.options)
    name, value = ruleset.catalogue.read_option(words.rest())
    words.said[1:] = [name, "=", value]
    step.enact(ReadingAdopted(name, value), READING, f"From here on, {name} = {value}.")
    step.unchecked(READING, f"The reading {name} = {value} is adopted from this step on.")


ASIDES: dict[str, Callable[[Ruleset[Any], Judging[Any], Words], None]] = {
    "set": judge_set,
    "seen": judge_seen,
    "gap": judge_gap,
    "card": judge_card,
    "note": judge_note,
    "void": judge_void,
    "adopt": judge_adopt,
}
