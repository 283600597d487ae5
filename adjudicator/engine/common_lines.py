"""The lines and endings that mean the same in every game: `set`, `note`, `void`, `adopt` and `card`."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import force_setattr

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import CARD, READING, SET, STRANDED
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Words
from adjudicator.engine.ruleset import Ruleset
from domain.core.facts import Fact, ReadingAdopted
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

    changes = statement.holds(position) != true
    statement.impose(step, true, by)
    imposed = [fact for fact in step.facts if not fact.rule]
    attribute(imposed, SET, f"The table made it so: {stated}.", Authority.NONE)
    if changes:
        _flag_contradictions(ruleset, step, imposed)
    if not step.findings and not step.vouched:
        reason = f": “{because}”" if because else ""
        step.unchecked(SET, f"This is stated outright, and no rule that we hold covers it{reason}.")
    ruleset.settle(step)


def attribute(facts: Sequence[Fact], rule: Rule, text: str, authority: Authority | None = None) -> None:
    """Name the line that stated these facts, so that a chain of causes can end at it."""
    for fact in facts:
        force_setattr(fact, "rule", rule.id)
        force_setattr(fact, "text", text)
        force_setattr(fact, "authority", authority)


def _flag_contradictions(ruleset: Ruleset[Any], step: Judging[Any], imposed: Sequence[Fact]) -> None:
    changed = {subject for fact in imposed for subject in fact.subjects()}
    # Of several facts about one subject, the last is what the step established.
    established = {subject: fact for fact in step.position.latest for subject in fact.subjects()}
    for subject, fact in established.items():
        rule = ruleset.catalogue.rules.get(fact.rule)
        if subject in changed and fact.derived and rule:
            step.contradict(rule, fact)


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
    "note": judge_note,
    "void": judge_void,
    "adopt": judge_adopt,
}


def cut_card(ruleset: Ruleset[Any], step: Judging[Any], words: Words) -> list[str]:
    """Take `card "TITLE" [waives RULE…]` out of the line, and give it in canonical words."""
    start = words.at = words.keys.index("card")
    words.take("card")
    step.card = words.text("the card's title")
    if not step.card:
        raise Unreadable("A card needs its title between the quotes.")
    if words.accept("waives", "waive"):
        words.said[-1] = "waives"
        rules = ruleset.catalogue.rules
        waives = [words.keyword(rules, "a rule")]
        while "." in words.peek() or words.peek() in rules:
            waives.append(words.keyword(rules, "a rule"))
        step.waives = tuple(waives)
    del words.raw[start : words.at], words.keys[start : words.at]
    said, words.said, words.at = words.said, [], 0
    waiving = f", which waives {listing(step.waives)}" if step.waives else ""
    step.unchecked(CARD, f"The card “{step.card}” was played{waiving}. We do not hold its text.")
    return said
