import click

from adjudicator.analysis.asking import Entry, find_rules
from adjudicator.cli._shared import json_flag, print_json
from adjudicator.engine.catalogue import Kind, Rule
from adjudicator.titles import find_ruleset
from domain.core.verdict import Authority


@click.command("ask")
@click.argument("game")
@click.argument("question", nargs=-1, required=True)
@json_flag
def command(game: str, question: tuple[str, ...], as_json: bool) -> None:
    """Find the rules of GAME that answer a QUESTION in plain words, best first."""
    catalogue = find_ruleset(game).catalogue
    found = find_rules(" ".join(question), catalogue.game)
    if as_json:
        print_json({"rules": [entry.rule.id for entry in found]})
    elif not found:
        click.echo(f"We found no rule of {catalogue.short_title} that bears on that.")
    else:
        _tell(found[0])
        if found[1:]:
            click.echo("\n".join(["\nOr you may mean:", *(f"  {_cite(each.rule)}" for each in found[1:])]))


def _cite(rule: Rule) -> str:
    return (
        f"{rule.id} ({'no rule held' if rule.authority is Authority.NONE else rule.authority}): {rule.says}"
    )


def _tell(entry: Entry) -> None:
    click.echo(_cite(entry.rule))
    for clause in entry.rule.clauses:
        click.echo(f"  ({clause.authority}) {clause.says}")
    for option in entry.options:
        if option.kind is Kind.READING:
            click.echo(f"  Readings differ. {option.question}")
            for value, meaning in option.answers.items():
                click.echo(
                    f"    {meaning} ({option.name} = {value}{', the default' * (value == option.default)})"
                )
    if entry.look_up:
        click.echo(f"  Look up in your box: {entry.look_up}")
    click.echo(f"  Source: {entry.rule.source}")
