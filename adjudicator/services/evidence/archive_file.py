"""An archive's zip file. Members are read as streams, within limits, and never extracted."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from adjudicator.engine import limits
from adjudicator.engine.errors import Damaged, Refused, Unreadable

HISTORY = "tournament.txt"
STANDINGS = "standings.txt"

_ZIP_MARK = b"PK\x03\x04"
_MEMBER_MARK = b"PK\x01\x02"
_BROKEN = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_TOO_LARGE = (
    f"An archive is at most {limits.ARCHIVE_BYTES >> 20} MB, and holds at most "
    f"{limits.ARCHIVE_MEMBERS:,} files of {limits.ARCHIVE_EXPANDED_BYTES >> 20} MB in all."
)


def game_member(game_id: str) -> str:
    return f"games/{game_id}.txt"


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_MARK)


def is_archive(data: bytes) -> bool:
    """Tells one from a workbook, which is a zip file too, even if it is damaged."""
    return is_zip(data) and HISTORY.encode() in data and b"[Content_Types].xml" not in data


def pack(members: Iterable[tuple[str, str]]) -> bytes:
    """The same members always give the same bytes."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, text in members:
            member = ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, ZIP_DEFLATED)
        if _exceeds_limits(file.tell(), archive.infolist()):
            raise Refused(f"{_TOO_LARGE} This tournament is larger: move it with `afteraction backup`.")
    return file.getvalue()


class ArchiveFile:
    def __init__(self, data: bytes) -> None:
        # Counted first, because listing the members takes many times the memory of the file.
        if len(data) > limits.ARCHIVE_BYTES or data.count(_MEMBER_MARK) > 2 * limits.ARCHIVE_MEMBERS:
            raise Unreadable(_TOO_LARGE)
        if not is_archive(data):
            raise Unreadable(f"This is not a tournament's archive, which is a zip file that holds {HISTORY}.")
        try:
            self._zip = ZipFile(BytesIO(data))
        except _BROKEN:
            raise Damaged("The zip file is cut short or damaged, and cannot be opened.") from None
        members = [each for each in self._zip.infolist() if not _is_clutter(each)]
        if _exceeds_limits(len(data), members):
            raise Unreadable(_TOO_LARGE)
        # Unpacking and packing again often puts everything in one folder.
        histories = (each.filename for each in members if each.filename.rpartition("/")[2] == HISTORY)
        folder = next(histories, "").removesuffix(HISTORY)
        self._members = {each.filename.removeprefix(folder): each for each in members}
        if len(self._members) < len(members):
            raise Damaged("The archive holds two files of the same name.")

    @property
    def names(self) -> set[str]:
        return set(self._members)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if (member := self._members.get(name)) is None:
            raise Damaged("It is missing from the archive.")
        # The other methods would expand without a bound.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Damaged("It is packed in a way that After Action does not read.")
        try:
            with self._zip.open(member) as file:
                yield file
        except _BROKEN:
            raise Damaged("It is damaged, and cannot be unpacked.") from None


def _is_clutter(member: ZipInfo) -> bool:
    name = member.filename
    return name.endswith(("/", ".DS_Store")) or name.startswith("__MACOSX/")


def _exceeds_limits(size: int, members: list[ZipInfo]) -> bool:
    return (
        size > limits.ARCHIVE_BYTES
        or len(members) > limits.ARCHIVE_MEMBERS
        or sum(member.file_size for member in members) > limits.ARCHIVE_EXPANDED_BYTES
    )
