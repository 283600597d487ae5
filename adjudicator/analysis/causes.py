"""Why, and why not: the answer to a question, and how sure it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from adjudicator.analysis import why_deeds
from adjudicator.analysis.cards import decisive_cards
from adjudicator.analysis.causes_chain import Chain, told_spot
from adjudicator.analysis.course import Course
from adjudicator.analysis.doubts import BEYOND_THE_RULES, doubts_about
from adjudicator.analysis.explanation import Explanation, Link, Role, Weakness
from adjudicator.analysis.fact_index import FactIndex, Spot
from adjudicator.analysis.why_grammar import Asked
from adjudicator.analysis.why_phrases import Topic
from adjudicator.analysis.why_questions import read_question
from adjudicator.engine.common_rules import SET, SETUP, UNKNOWN_STEP
from adjudicator.engine.errors import NotFound
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import Statement
from domain.core.facts import Blurred, Fact
from domain.core.position import family_of
from domain.core.verdict import Authority, weakest
from domain.game.step import SETUP_ID
from domain.game.timeline import Timeline

# Of the near misses and repeats since a statement became so.
_LATER_SHOWN = 3


def why(timeline: Timeline, options: Options, statement: str, number: int | None = None) -> Explanation:
    """How something came to be so, or not so, after a step (by default the last).

    It is `[not] STATEMENT`, or a question as players ask it. Raises `Unreadable` for one that cannot be
    read there, and `NotFound` for no such step.
    """
    number = timeline.last if number is None else number
    if not 0 <= number <= timeline.last:
        raise NotFound(f"There is no step {number}: this game goes from 0 (the set-up) to {timeline.last}.")
    course = Course(timeline, options)
    return answer(course, read_question(course, statement, number))


def answer(course: Course, asked: Asked) -> Explanation:
    index = FactIndex(course.timeline, asked.number)
    if asked.statement:
        return _of_statement(course, index, asked)
    start = (
        why_deeds.of_deed(course, index, asked, asked.deed)
        if asked.deed
        else why_deeds.of_verdict(course, asked)
    )
    chain = Chain(index, dict.fromkeys(start.roots, Role.CAUSE))
    found = _explained(index, asked, chain, start.links, (), asked.deed.rule if asked.deed else "")
    found = replace(found, statement=start.statement, holds=start.holds)
    return replace(found, remarks=tuple(_remarks(found, asked.topics)))


def _of_statement(course: Course, index: FactIndex, asked: Asked) -> Explanation:
    referee = course.referee(asked.number)
    position = referee.position
    claim, true = referee.claim(Words(asked.claim))
    truth = claim.truth(position)
    if not isinstance(truth, bool):
        return _left_open(index, asked, claim, position)
    roots, near_misses = _starting_points(index, claim, position, asked.topics)
    rule, absence = claim.absence(position)
    if course.options.from_memory and absence.startswith(("No ", "Nothing ", "Nobody ")):
        absence = f"As far as the record shows, n{absence[1:]}"
    chain = Chain(index, roots)
    links = list(decisive_cards(course, claim, asked.number))
    if not (truth or links or chain.left_the_setup):
        links.append(Link(0, Role.ABSENCE, 0, SETUP_ID, rule.id, course.options.authority(rule), absence))
    elif not (links or roots):
        links.append(
            Link(0, Role.CAUSE, 0, SETUP_ID, SETUP.id, None, "Nothing has changed it since the set-up.")
        )
    found = replace(_explained(index, asked, chain, links, near_misses, rule.id), holds=truth == true)
    if asked.cause or asked.other:
        found = _with_its_cause(found, asked)
    return replace(found, remarks=(*found.remarks, *_remarks(found, asked.mentions)))


def _left_open(index: FactIndex, asked: Asked, claim: Statement[Any], position: Any) -> Explanation:
    subjects = [subject for subject in claim.subjects(position) if position.is_open(subject)]
    blurs = [
        spot
        for spot in index.about((*subjects, *map(family_of, subjects)))
        if isinstance(index.fact(spot), Blurred)
    ]
    chain = Chain(index, {told_spot(index, spot): Role.CAUSE for spot in blurs[:1]})
    link = Link(0, Role.ABSENCE, 0, SETUP_ID, UNKNOWN_STEP.id, Authority.NONE, "The record leaves it open.")
    found = _explained(index, asked, chain, [link], (), UNKNOWN_STEP.id)
    return replace(
        found, remarks=tuple(f"Nor does it say whether {topic.name} had a part." for topic in asked.topics)
    )


def _explained(
    index: FactIndex,
    asked: Asked,
    chain: Chain,
    links: Sequence[Link],
    near_misses: Sequence[Spot],
    rule: str,
) -> Explanation:
    timeline = index.timeline
    facts = [(spot.step, index.fact(spot)) for spot in (*chain.causes_proper(), *near_misses)]
    facts += [
        (link.step, Fact(rule=link.rule, authority=link.authority, options=link.options)) for link in links
    ]
    doubted = [] if asked.verdict or (asked.able and not chain.causes_proper()) else facts
    doubts = dict.fromkeys(
        doubt for step, fact in doubted for doubt in doubts_about(fact, step, timeline.step(step).judgement)
    )
    authorities = [fact.authority for _, fact in facts if fact.authority]
    authorities += [Authority.NONE for doubt in doubts if doubt.kind in BEYOND_THE_RULES]
    return Explanation(
        asked.claim,
        asked.number,
        None,
        (*links, *chain.links(rule)),
        weakest(authorities),
        not authorities,
        tuple(dict.fromkeys(name for _, fact in facts for name in fact.options)),
        tuple(sorted(doubts, key=lambda doubt: doubt.kind is not Weakness.ILLEGAL)),
        chain.shortened,
        asked.words,
    )


def _with_its_cause(found: Explanation, asked: Asked) -> Explanation:
    """“The gas killed him” holds only if he is dead, and of that."""
    first = next((link for link in found.because if link.role is Role.CAUSE), None)
    direct = [link for link in found.because if first and link.step == first.step and link.role is Role.CAUSE]
    # A `set` that gives the damage of a hit is that hit's doing.
    if first and first.rule == SET.id and (beneath := [each for each in found.because if each.depth == 1]):
        direct += [link for link in beneath if link.role is Role.CAUSE and link.step == beneath[0].step]
    culprit = " and ".join(filter(None, (asked.other, asked.cause and asked.cause.name)))
    had_a_part = (not asked.cause or any(asked.cause.covers(link) for link in direct)) and (
        not asked.other
        or any(
            link.judgement and why_deeds.names(f"{link.judgement.actor} {link.text}", asked.other)
            for link in direct
        )
    )
    if found.holds == asked.denied:
        # It did not come about at all.
        remarks = [*_remarks(found, [asked.cause] if asked.cause else [])]
        if asked.other and not had_a_part:
            remarks.append(f"{asked.other} had no part in the latest of these causes.")
        return replace(found, remarks=tuple(remarks))
    statement = f"{asked.statement}, {'but not ' * asked.denied}through {culprit}"
    if found.authority is Authority.NONE and not had_a_part:
        remark = f"The record does not show that {culprit} had a part, but it does not give the whole cause."
        return replace(found, statement=statement, holds=None, remarks=(remark,))
    remarks = [] if had_a_part else [f"“{asked.statement}” is so, but {culprit} had no part in it."]
    return replace(found, statement=statement, holds=had_a_part != asked.denied, remarks=tuple(remarks))


def _remarks(found: Explanation, topics: Sequence[Topic]) -> Iterator[str]:
    """A sentence on each other thing that the question mentions."""
    for topic in topics:
        link = next((link for link in found.because if topic.covers(link)), None)
        yield f"As for {topic.name}: {link.text}" if link else f"None of these causes involves {topic.name}."


def _starting_points(
    index: FactIndex, claim: Statement[Any], position: Any, topics: Sequence[Topic]
) -> tuple[dict[Spot, Role], list[Spot]]:
    """The top of the chain, and every later fact by which a rule left the statement as it was.

    The latest fact about a subject may be a mere repeat, so the chain starts where the truth last changed.
    """
    about = [
        spot for spot in index.about(claim.subjects(position)) if not isinstance(index.fact(spot), Blurred)
    ]
    told = [spot for spot in about if index.fact(spot).text]
    turned = index.turning_point(claim)
    origin = turned or next(filter(index.changed_anything, about), None)
    if origin and not index.fact(origin).text:
        origin = next((spot for spot in told if spot.step == origin.step), None) or told_spot(index, origin)
    later = [spot for spot in told if not origin or spot.step > origin.step or (not turned and spot > origin)]
    mentioned = [spot for spot in later if any(topic.covers(index.fact(spot)) for topic in topics)]
    latest = list(dict.fromkeys(mentioned + later))[:_LATER_SHOWN]
    if turned and origin:
        roots = {origin: Role.CAUSE} | dict.fromkeys(sorted(latest), Role.SINCE)
    else:
        # It has never been otherwise, so what did not happen is the answer.
        roots = dict.fromkeys(filter(None, (*latest, origin)), Role.CAUSE)
    return roots, [spot for spot in later if index.fact(spot).derived]
