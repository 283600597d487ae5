"""What an owner should enter next: whatever would check the most steps of their own games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from adjudicator.engine.cards import card_named
from adjudicator.engine.checking import judge_setup
from adjudicator.engine.common_rules import CARD as CARD_PLAYED
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.grids import Grid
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
    # As a grid has it, where the gain depends on what the table says.
    bound: str = ""


def wants_of(game: Game, box: Box) -> list[Want]:
    """Beyond what the box would check already.

    A table is tried out with made-up values. Each step is tried by itself, so that they alter no later one.
    """
    referee, options = _set_up(game, box), box.catalogue.options
    missing = [table for table in contents_of(box.game).tables if not referee.options[table.name]]
    tried: dict[Grid, list[tuple[Judged, Judged]]] = {table: [] for table in missing}
    steps = []
    for logged in islice(game.timeline, 1, None):
        before = referee.fork() if missing else referee
        steps.append(step := referee.judge_or_void(logged.line))
        for table in (each for each in missing if _gaps(step).intersection(options[each.name].rules)):
            given = before.options.changed({table.name: table.trial or options[table.name].example})
            trial = Referee(referee.ruleset, given, before.fork().position)
            tried[table].append((step, trial.judge_or_void(logged.line)))
    tables = (
        Want(table.name, table.title, _gain(pairs), bound=table.bound) for table, pairs in tried.items()
    )
    return [want for want in (*_cards(referee, steps), *tables) if any(want.gain)]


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
    return sorted(total.values(), key=lambda want: want.gain, reverse=True)


def gain_between(before: Game, after: Game) -> Gain:
    later = {step.id: step.judgement for step in after.timeline}
    return _gain((step.judgement, later[step.id]) for step in before.timeline if step.id in later)


def _set_up(game: Game, box: Box) -> Referee:
    """At the game's start, as it would be with the box. A box that does not fit gives only its options."""
    ruleset, setup = ruleset_of(box.game), game.timeline.step(0).line
    for text in (box.laid_over(setup, ruleset.pieces(game.position(0))), setup):
        referee = Referee(ruleset, options_of(game).changed(box.given))
        if not judge_setup(referee, text, game.heading.scenario)[1]:
            break
    return referee


def _gain(pairs: Iterable[tuple[Judged, Judged]]) -> Gain:
    """By what is lacking, and not by the new verdict, which depends on the values that are entered."""
    checked = fuller = 0
    for before, after in pairs:
        closed = (_gaps(before) - _gaps(after)) | (_unchecked(before) - _unchecked(after))
        if not closed or _unchecked(after) - _unchecked(before):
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
