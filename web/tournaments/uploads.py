"""A sheet or roster that comes with a form. A browser forgets the file if the form is refused; we do not."""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import NamedTuple

from flask import g, request

from adjudicator.services.tournaments import MOST_BYTES, Roster, read_roster, typed_roster
from domain.tournament.terms import Terms
from web.tournaments.forms import NamesForm, UploadForm
from web.tournaments.submitting import filled

_KEPT_BYTES = 500_000


class Upload(NamedTuple):
    name: str
    data: bytes
    encoding: str = ""

    @property
    def packed(self) -> str:
        return b64encode(self.data).decode()


def uploaded(field: str, limit: int = MOST_BYTES) -> Upload | None:
    """The chosen file, or else the one that the form kept. A refused form finds it in `g.kept`."""
    form = filled(UploadForm)
    upload = None
    if file := request.files.get(field):
        # One byte past the limit is enough for the reader to refuse it.
        upload = Upload(file.filename or "", file.read(limit + 1), "" if form["kept"] else form["encoding"])
    elif form["kept"]:
        with suppress(ValueError):
            upload = Upload(form["kept_name"], b64decode(form["kept"]), form["encoding"])
    g.kept = upload if upload and len(upload.data) <= _KEPT_BYTES else None
    return upload


def roster(terms: Terms) -> Roster:
    """The names that were typed, then those in the file.

    Where any was read from a sheet, `g.roster` is set, and the form shows them before they are entered.
    """
    text, upload = filled(NamesForm)["names"], uploaded("roster")
    typed = typed_roster(text, teams=terms.cooperative)
    read = (
        read_roster(upload.data, teams=terms.cooperative, encoding=upload.encoding)
        if upload
        else Roster([], [])
    )
    whole = Roster([*typed.names, *read.names], [*typed.notices, *read.notices])
    if upload or "\t" in text.strip():
        g.roster, g.kept = whole, None
    return whole
