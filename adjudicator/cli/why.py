from collections.abc import Iterator
from typing import IO

import click

from adjudicator.analysis.causes import why
from adjudicator.analysis.explanation import Explanation, Link, Role
from adjudicator.cli._account import roll_line
from adjudicator.cli._shared import RECORD, json_flag, options_flag, print_json, read_file
from adjudicator.cli._terminal import style
from adjudicator.cli._unreadable import errors_as_json
from adjudicator.engine.errors import NotFound, Unreadable
from adjudicator.titles.records import check
from domain.core.verdict import Authority, Verdict


@click.command("why")
@click.argument("file", type=RECORD)
@click.argument("statement", nargs=-1, required=True)
@click.option(
    "--step",
    type=int,
    metavar="N",
    help="Ask about the position after step N, not the last. 0 is the set-up.",
)
@json_flag
@options_flag
def command(
    file: IO[bytes], statement: tuple[str, ...], step: int | None, as_json: bool, options: dict[str, str]
) -> None:
    """Give the chain of causes behind a statement, or behind its absence.

    A statement is what may follow `expect` in a record, such as "not g1 active", or a question
    in your own words, such as "why did the masked soldier survive".
    Exits with 0 whether or not it holds, and 2 if the record, the statement or the step cannot be read.
    """
    report = check(read_file(file), options)
    with errors_as_json(as_json):
        try:
            answer = why(report.timeline, report.require_readable(), " ".join(statement), step)
        except NotFound as error:
            raise Unreadable(str(error)) from error
    if as_json:
        print_json(answer.as_json())
    else:
        click.echo("\n".join(_account(answer)))


def _account(answer: Explanation) -> Iterator[str]:
    when = f"after step {answer.step}" if answer.step else "at the set-up"
    truth = {True: "so", False: "not so", None: "unknown"}[answer.holds]
    yield style(f"“{answer.statement}” is {truth} {when}.", bold=True)
    yield from answer.remarks
    yield ""
    shown = set()
    for opening, text, link in answer.sentences():
        sentence = f"{style(opening, dim=True)} {text}" if opening else text
        yield from _link(sentence, link, with_line=link.step not in shown)
        shown.add(link.step)
    if answer.shortened:
        yield "Remoter causes are left out. Ask about an earlier step for them."
    yield ""
    yield from (style(doubt.text, fg="yellow") for doubt in answer.doubts)
    if answer.options:
        yield f"It depends on: {', '.join(answer.options)}."
    if answer.authority is Authority.NONE:
        yield "It rests on something that no rule we hold can confirm."
    elif answer.from_record_alone:
        yield "The record says so outright."
    else:
        yield f"The weakest rule that it rests on is {answer.authority}."


def _link(sentence: str, link: Link, *, with_line: bool) -> Iterator[str]:
    indent = "  " * link.depth
    where = "" if link.role is Role.ABSENCE else f"step {link.step}" if link.step else "set-up"
    cited = ", ".join(filter(None, (where, link.rule, link.authority)))
    yield f"{indent}{sentence} {style(f'[{cited}]', dim=True)}"
    if with_line and (step := link.judgement):
        verdict = "" if step.verdict is Verdict.LEGAL else f"  ({step.verdict})"
        yield style(f"{indent}  > {step.text}{verdict}", fg="cyan")
        yield from (style(f"{indent}  > {roll_line(roll)}", fg="cyan") for roll in step.rolls)
