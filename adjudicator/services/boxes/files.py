"""A profile as a text file: the `Game`, `Title` and `Option` headers of a record, and nothing else."""

from collections.abc import Mapping
from typing import NamedTuple

from adjudicator.engine.errors import LineError
from adjudicator.engine.notation.record import read_record
from adjudicator.engine.notation.writing import heading_lines
from adjudicator.titles.records import check_record
from domain.box.aggregate import Profile
from domain.game.heading import Heading

# A whole record given by mistake would otherwise list every line.
_STRAYS_SHOWN = 5


class ProfileFile(NamedTuple):
    game: str
    name: str
    given: Mapping[str, str]


def write_profile(profile: Profile) -> str:
    return "".join(f"{line}\n" for line in heading_lines(Heading(profile.game, profile.name), profile.given))


def read_profile(source: str | bytes) -> ProfileFile:
    """Raises `UnreadableRecord` with every bad line."""
    record = read_record(source)
    strays = [line for line in (*record.setup, *record.body) if not line.text.startswith("#")]
    message = "A profile holds only “Game:”, “Title:” and “Option: NAME = VALUE” lines."
    record.errors += [LineError(line.number, message) for line in strays[:_STRAYS_SHOWN]]
    record.setup, record.body = [], []
    report = check_record(record)
    return ProfileFile(report.heading.game, report.heading.title, report.require_readable().given)
