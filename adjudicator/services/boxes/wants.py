"""What an owner should enter next: whatever would check the most steps of their own games."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from adjudicator.engine.cards import card_named
from adjudicator.engine.checking import judge_setup
from adjudicator.engine.common_rules import CARD as CARD_PLAYED
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import fold
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from adjudicator.services.boxes.box import Box, contents_of
from adjudicator.services.games.recording import options_of
from adjudicator.titles import ruleset_of
from domain.core.judgement import Judgement
from domain.core.verdict import Authority, Verdict
from domain.game.aggregate import Game

Judged = Judgement[Any]


class Gain(NamedTuple):
    """`checked` steps are unchecked no longer. Of `fuller` others, a part is checked that was not."""

    checked: int = 0
    fuller: int = 0


class Want(NamedTuple):
    """A table's `option`, or else a card, with the rules that it was played to waive."""

    option: str
    title: str
    gain: Gain
    waives: tuple[str, ...] = ()
    # The gain is the most that it could be.
    at_best: bool = False


def wants_of(game: Game, box: Box) -> list[Want]:
    """Beyond what the box would check already. A table is tried out, with its made-up example."""
    catalogue = box.catalogue
    referee, steps = _judged(game, box, {})
    lacking = set[str]().union(*map(_gaps, steps))
    wants = list(_cards(referee, steps))
    for table in contents_of(box.game).tables:
        option = catalogue.options[table.name]
        if not referee.options[option.name] and lacking.intersection(option.rules):
            tried = _judged(game, box, {option.name: table.best_case or option.example or "1"})[1]
            gain = _gain(zip(steps, tried, strict=True), option.rules)
            wants.append(Want(option.name, table.title, gain, at_best=bool(table.best_case)))
    return wants


def most_wanted(wants: Iterable[Want]) -> list[Want]:
    """Several games' wants added up, the greatest first."""
    total: dict[tuple[str, str], Want] = {}
    for want in wants:
        key = (want.option, fold(want.title))
        sofar = total.get(key) or want._replace(gain=Gain())
        total[key] = sofar._replace(
            gain=Gain(sofar.gain.checked + want.gain.checked, sofar.gain.fuller + want.gain.fuller),
            waives=tuple(dict.fromkeys((*sofar.waives, *want.waives))),
        )
    return sorted(
        (want for want in total.values() if any(want.gain)), key=lambda want: want.gain, reverse=True
    )


def gain_between(before: Game, after: Game) -> Gain:
    later = {step.id: step.judgement for step in after.timeline}
    return _gain((step.judgement, later[step.id]) for step in before.timeline if step.id in later)


def _judged(game: Game, box: Box, trying: Mapping[str, str]) -> tuple[Referee, list[Judged]]:
    """The game's steps, as they would be with the box. A box that does not fit gives only its options."""
    ruleset, setup = ruleset_of(box.game), game.timeline.step(0).line
    options = options_of(game).changed({**box.given, **trying})
    for text in (box.laid_over(setup, ruleset.pieces(game.position(0))), setup):
        referee = Referee(ruleset, options)
        if not judge_setup(referee, text, game.heading.scenario)[1]:
            break
    return referee, [referee.judge_or_void(step.line) for step in islice(game.timeline, 1, None)]


def _gain(pairs: Iterable[tuple[Judged, Judged]], among: Collection[str] | None = None) -> Gain:
    """By what is lacking, and not by the new verdict, which depends on the values that are entered."""
    checked = fuller = 0
    for before, after in pairs:
        closed = (_gaps(before) - _gaps(after)) | (_unchecked(before) - _unchecked(after))
        if not closed or (among and closed.isdisjoint(among)) or _unchecked(after) - _unchecked(before):
            continue
        if before.verdict is Verdict.UNCHECKED and not _unchecked(after):
            checked += 1
        else:
            fuller += 1
    return Gain(checked, fuller)


def _cards(referee: Referee, steps: Sequence[Judged]) -> Iterator[Want]:
    for step in steps:
        if step.card and CARD_PLAYED.id in _unchecked(step):
            defined = card_named(referee.position, step.card)
            if not (defined and defined.effects):
                alone = step.verdict is Verdict.UNCHECKED and len(_unchecked(step)) == 1
                yield Want("", step.card, Gain(int(alone), int(not alone)), _waived(step))


def _waived(step: Judged) -> tuple[str, ...]:
    with suppress(Unreadable, ValueError):
        keys = Words(step.text).keys
        return tuple(keys[keys.index("waives") + 1 :])
    return ()


def _unchecked(step: Judged) -> set[str]:
    return {finding.rule for finding in step.findings if finding.authority is Authority.NONE}


def _gaps(step: Judged) -> set[str]:
    return _unchecked(step).union(step.unheld)
