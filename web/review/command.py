"""`afteraction picture`, which lies here because boards are drawn by `web`."""

from pathlib import Path
from typing import IO

import click

from adjudicator.cli._shared import RECORD, options_flag, read_file
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.titles.records import check


@click.command("picture")
@click.argument("file", type=RECORD)
@click.option("--step", type=int, metavar="N", help="The board after step N, not the last. 0 is the set-up.")
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file whose name ends in .png or .svg.",
)
@options_flag
def command(file: IO[bytes], step: int | None, output: Path, options: dict[str, str]) -> None:
    """Draw the board at one step as a PNG or an SVG."""
    # Listing the commands loads this module, and need not load the drawing.
    from web.drawing.picture import TYPES, picture
    from web.drawing.view import Scene
    from web.titles import view_of

    if (kind := output.suffix.lower().lstrip(".")) not in TYPES:
        raise click.BadParameter("its name must end in .png or .svg", param_hint="--output")
    checked = check(read_file(file), options)
    timeline = checked.timeline
    number = timeline.last if step is None else step
    if not 0 <= number <= timeline.last:
        raise Unreadable(f"There is no step {number}: this game goes from 0 (the set-up) to {timeline.last}.")
    scene = Scene(timeline, number, checked.require_readable())
    drawn = picture(view_of(timeline.game), scene, checked.heading.title or "Untitled game").encoded(kind)
    try:
        output.write_bytes(drawn)
    except OSError as error:
        raise Refused(f"{output} cannot be written: {error.strerror}.") from error
