"""Why something was done, or was not: where in the record the answer starts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from adjudicator.analysis.course import Course
from adjudicator.analysis.explanation import Link, Role
from adjudicator.analysis.fact_index import FactIndex, Spot
from adjudicator.analysis.why_grammar import Asked
from adjudicator.analysis.why_phrases import Deed
from adjudicator.engine.common_rules import UNKNOWN_STEP, UNRECORDED
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from domain.core.facts import Blurred, Fact, TrackLost
from domain.core.judgement import Judgement
from domain.core.verdict import Authority, Finding, Verdict
from domain.game.step import SETUP_ID

_ROOTS = 3
_TARGETS = 150


class Start(NamedTuple):
    """What is asked in our own words, whether it holds, and the facts and other links that say why."""

    statement: str
    holds: bool | None
    roots: list[Spot]
    links: list[Link]


def of_verdict(course: Course, asked: Asked) -> Start:
    step = course.timeline.step(asked.number)
    verdict = step.judgement.verdict
    fits = verdict == asked.verdict or (verdict.flagged and asked.verdict in ("flagged", "wrong", "mistake"))
    links = [_finding(finding, asked.number, step.id, step.judgement) for finding in step.judgement.findings]
    if not links:
        lacking = (
            f" These were not checked: {', '.join(step.judgement.unheld)}." if step.judgement.unheld else ""
        )
        links = [
            Link(
                0,
                Role.CAUSE,
                asked.number,
                step.id,
                "",
                None,
                f"It breaks no rule that we hold.{lacking}",
                judgement=step.judgement,
            )
        ]
    word = "flagged" if asked.verdict in ("wrong", "mistake") else asked.verdict
    return Start(f"step {asked.number} is {'not ' * asked.denied}{word}", fits != asked.denied, [], links)


def of_deed(course: Course, index: FactIndex, asked: Asked, deed: Deed) -> Start:
    """About this turn. But what is asked as having happened, and any hit or miss, is its latest occasion."""
    outline = course.timeline.outline
    turn = outline[asked.number].turn
    spots = [
        spot for spot in _about(index, asked, deed) if not asked.dated or outline[spot.step].turn == turn
    ]
    done = next((spot for spot in spots if _is_deed(index, spot, asked, deed)), None)
    undone = [spot for spot in spots if (not done or spot.step > done.step) and _is_non_event(index, spot)]
    just_tried = done and done.step == asked.number and outline[done.step].verdict.flagged
    if asked.able and not just_tried and (tried := _tried(course, asked, deed)):
        return tried
    if done and not (undone if deed.suffered else asked.denied and outline[done.step].turn < turn):
        together = [spot for spot in spots if spot.step == done.step and _is_deed(index, spot, asked, deed)]
        return Start(_told(asked, deed, outline[done.step].turn), not asked.denied, together[:_ROOTS], [])
    if deed.suffered and undone:
        turn = outline[undone[0].step].turn
    statement = _told(asked, deed, turn)
    roots = [spot for spot in undone if spot.step == undone[0].step][:_ROOTS]
    if (
        not (roots and outline[roots[0].step].turn == turn)
        and (blurs := _unrecorded(course, index, asked, deed)) is not None
    ):
        text = "The record does not hold all that happened in this turn."
        return Start(
            statement,
            None,
            blurs,
            [Link(0, Role.ABSENCE, 0, SETUP_ID, UNKNOWN_STEP.id, Authority.NONE, text)],
        )
    if asked.place and not roots:
        roots = [
            spot
            for spot in spots
            if isinstance(index.fact(spot), deed.facts) and outline[spot.step].turn == turn
        ][:1]
    if not roots:
        needs = (index.about([f"{family}{asked.piece}"]) for family in deed.needs)
        roots = [
            told for each in needs if (told := next((spot for spot in each if index.fact(spot).text), None))
        ]
    links = []
    if not undone or outline[undone[0].step].turn < turn:
        last = f" The last time was step {done.step}." if done else ""
        links.append(
            Link(0, Role.ABSENCE, 0, SETUP_ID, deed.rule, None, f"No line of turn {turn} records it.{last}")
        )
    return Start(statement, asked.denied, roots, links)


def _about(index: FactIndex, asked: Asked, deed: Deed) -> Iterator[Spot]:
    """Latest first. Where the question names a second piece, only from steps whose line names it too."""
    subjects = (
        [f"{family}{asked.piece}" for family in deed.subjects]
        if asked.piece
        else index.of_families(deed.subjects)
    )
    for spot in index.about(subjects):
        judgement = index.timeline.step(spot.step).judgement
        if (
            spot.step
            and index.fact(spot).text
            and (not asked.other or _involves(judgement, spot, index, asked, deed))
        ):
            yield spot


def _involves(step: Judgement[Fact], spot: Spot, index: FactIndex, asked: Asked, deed: Deed) -> bool:
    fact = index.fact(spot)
    if deed.suffered:
        return step.actor == asked.other or any(
            cause.partition(":")[2] == asked.other for cause in fact.causes
        )
    return names(f"{step.text} {fact.text}", asked.other)


def names(text: str, name: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text) is not None


def _is_deed(index: FactIndex, spot: Spot, asked: Asked, deed: Deed) -> bool:
    fact = index.fact(spot)
    # Where a move starts is not where it goes.
    aim = fact.text.partition(" from ")[2].partition(" to ")[2] or fact.text
    return isinstance(fact, deed.facts) and (not asked.place or names(aim, asked.place))


def _is_non_event(index: FactIndex, spot: Spot) -> bool:
    return index.fact(spot).derived and not index.changed_anything(spot)


def _unrecorded(course: Course, index: FactIndex, asked: Asked, deed: Deed) -> list[Spot] | None:
    """The lines that leave it open whether it happened in this turn; None where the record would show it."""
    referee, outline = course.referee(asked.number), course.timeline.outline
    doer = asked.other if deed.suffered else asked.piece
    subjects = {name for family in deed.subjects for name in (family, f"{family}{asked.piece}")}
    in_turn = [at for at in range(asked.number, 0, -1) if outline[at].turn == outline[asked.number].turn]
    gaps = [at for at in in_turn if any(isinstance(fact, TrackLost) for fact in index.facts(at))]
    blurs = [
        Spot(at, place)
        for at in in_turn
        for place, fact in enumerate(index.facts(at))
        if isinstance(fact, Blurred) and fact.text and (at in gaps or subjects.intersection(fact.about))
    ]
    left_out = referee.options.from_memory and (not doer or referee.position.is_enemy(doer))
    unmarked = any(
        f.rule == UNRECORDED.id for at in in_turn for f in course.timeline.step(at).judgement.findings
    )
    return (
        blurs[:1]
        if blurs or gaps or left_out or (unmarked and doer and referee.position.is_enemy(doer))
        else None
    )


def _tried(course: Course, asked: Asked, deed: Deed) -> Start | None:
    """What the rules would say of it as the next step. Without a target, what they would say of any."""
    referee = course.referee(asked.number)
    ruleset, position = referee.ruleset, referee.position
    places = [asked.place] if asked.place else ruleset.places(position) if "{place}" in deed.line else [""]
    others = [asked.other] if asked.other else ruleset.pieces(position) if "{other}" in deed.line else [""]
    tried = []
    for place, other in product(places[:_TARGETS], others[:_TARGETS]) if deed.line and asked.piece else ():
        with suppress(Unreadable):
            line = deed.line.format(it=spell(asked.piece), place=spell(place), other=spell(other))
            tried.append(referee.foresee(line))
    if not tried:
        return None
    best = min(
        tried,
        key=lambda each: (sum(finding.verdict.flagged for finding in each.findings), len(each.findings)),
    )
    step = course.timeline.outline[asked.number].id
    links = [_finding(finding, asked.number, step, None) for finding in best.findings]
    clear = Link(0, Role.ABSENCE, 0, SETUP_ID, deed.rule, None, "It would break no rule that we hold.")
    holds = None if best.verdict is Verdict.UNCHECKED else best.verdict.flagged == asked.denied
    return Start(f"“{best.text}” would {'not ' * asked.denied}be allowed next", holds, [], links or [clear])


def _finding(finding: Finding, number: int, step: str, judgement: Judgement[Fact] | None) -> Link:
    return Link(
        0,
        Role.CAUSE,
        number,
        step,
        finding.rule,
        finding.authority,
        finding.message,
        finding.options,
        judgement,
    )


def _told(asked: Asked, deed: Deed, turn: int) -> str:
    place = f" {'to' if deed.name == 'move' else 'at'} {asked.place}" if asked.place else ""
    if deed.suffered and asked.piece:
        by = f" by {asked.other}" if asked.other else ""
        return f"{asked.piece} was {'not ' * asked.denied}{deed.done}{by}{place} in turn {turn}"
    doer, target = (asked.other, "") if deed.suffered else (asked.piece, asked.other)
    if not doer and not target:
        return f"the latest attack {'missed' if asked.denied else 'hit'}"
    if not doer:
        return f"{target} was {'not ' * asked.denied}attacked in turn {turn}"
    aim = f" {'at ' * (deed.name != 'fight')}{target}" if target else ""
    return f"{doer} {f'did not {deed.name}' if asked.denied else deed.done}{aim}{place} in turn {turn}"
