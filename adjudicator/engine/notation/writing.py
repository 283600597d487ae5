"""Writing a canonical record."""

from collections.abc import Iterable, Iterator, Mapping

from adjudicator.engine.notation.record import header_line, is_header
from domain.game.heading import Heading
from domain.game.timeline import Timeline


def heading_lines(heading: Heading, given: Mapping[str, str]) -> Iterator[str]:
    yield from (note for note in heading.notes if not is_header(note))
    for name in ("game", "title", "date", "players", "scenario"):
        if value := getattr(heading, name):
            yield header_line(name.title(), value)
    yield from (f"Option: {name} = {value}" for name, value in given.items())
    yield from filter(is_header, heading.notes)


def record_lines(
    heading: Heading, given: Mapping[str, str], timeline: Timeline, *, expectations: bool = True
) -> Iterator[str]:
    """Without `expectations`, `expect` lines become comments: they spoke of another course of the game."""

    def kept(lines: Iterable[str]) -> Iterator[str]:
        return (line if expectations or not line.startswith("expect ") else f"# {line}" for line in lines)

    yield from heading_lines(heading, given)
    steps = iter(timeline)
    if setup := next(steps).judgement.text:
        yield ""
        yield from kept(setup.split("\n"))
    above: tuple[str, ...] = ()
    for step in steps:
        quotes = step.quotes if step.margin else ()
        if step.judgement.text.startswith("turn ") or (above and not quotes):
            yield ""
        if quotes != above:
            yield from (f"#{line}" for line in quotes)
            above = quotes
        yield step.judgement.text
        if step.margin:
            yield from kept(line for line in step.margin if line not in quotes)
