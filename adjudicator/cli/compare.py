from collections.abc import Iterator
from typing import IO

import click

from adjudicator.analysis.divergence import StepDifference
from adjudicator.analysis.readings import Alternative, Comparison, compare
from adjudicator.cli._shared import RECORD, json_flag, options_flag, print_json, progress_bar, read_file
from adjudicator.cli._terminal import style
from adjudicator.cli._unreadable import errors_as_json
from adjudicator.engine.catalogue import Catalogue
from adjudicator.titles.records import check


@click.command("compare")
@click.argument("file", type=RECORD)
@json_flag
@options_flag
def command(file: IO[bytes], as_json: bool, options: dict[str, str]) -> None:
    """List each other reading that would change this game, and the first step that it changes.

    Exits with 0 whether or not a reading matters, and 2 if the record is unreadable.
    """
    report = check(read_file(file), options)
    with errors_as_json(as_json):
        played = report.require_readable()
    with progress_bar("Comparing") as progress:
        comparison = compare(report.timeline, played, progress=progress)
    if as_json:
        print_json(comparison.as_json())
    else:
        click.echo("\n".join(_account(comparison, played.catalogue)))


def _account(comparison: Comparison, catalogue: Catalogue) -> Iterator[str]:
    changing = len(comparison.readings)
    tried = changing + len(comparison.harmless)
    if changing:
        yield style(f"Of {tried} other readings, {changing} would change this game.", bold=True)
    else:
        yield style(
            f"No reading matters: none of the {tried} others changes a verdict or the position.", bold=True
        )
    for alternative in comparison.readings:
        yield from _alternative(alternative, catalogue)
    if comparison.assumptions:
        yield ""
        yield style("The game leans on values that we only assume. These would change it:", bold=True)
    for alternative in comparison.assumptions:
        yield from _alternative(alternative, catalogue)


def _alternative(alternative: Alternative, catalogue: Catalogue) -> Iterator[str]:
    option, found = alternative.option, alternative.differences
    yield ""
    yield style(f"{option.name} = {alternative.value}", bold=True) + f" (played as {alternative.played})"
    yield f"  {option.question}"
    if option.answers:
        yield f"  {alternative.meaning}."
    if found.first:
        yield from _first_change(found.first)
    if found.changes_result:
        before, after = (
            catalogue.results.get(key, "No result") for key in (found.result_before, found.result_after)
        )
        yield style(f"  The result changes from “{before}” to “{after}”.", fg="yellow")


def _first_change(step: StepDifference) -> Iterator[str]:
    if not (step.before and step.after):
        yield f"  First takes away the cause of step {step.boards[0]}"
        return
    old, new = step.before.judgement, step.after.judgement
    where = f"step {step.before.number}: {old.text}" if step.before.number else "the set-up"
    yield f"  First changes {where}"
    if step.changes_verdict:
        yield f"    {new.verdict}, instead of {old.verdict}"
    for sign, colour, findings, effects in (
        ("-", "red", step.findings_lost, step.effects_lost),
        ("+", "green", step.findings_gained, step.effects_gained),
    ):
        yield from (style(f"    {sign} {each.message} [{each.rule}]", fg=colour) for each in findings)
        yield from (style(f"    {sign} {each.text} [{each.rule}]", fg=colour) for each in effects)
