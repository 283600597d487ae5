"""What the paste page and the API send and get."""

from marshmallow import EXCLUDE, Schema, fields
from marshmallow.validate import Length, Range

from adjudicator.analysis.notes import NOTES_CHARACTERS
from web.http.schemas import described

# A draft holds its notes twice over, and the lines made from them.
MENDED_CHARACTERS = 8 * NOTES_CHARACTERS


class LeftSchema(Schema):
    line = fields.Integer(metadata=described("In the notes."))
    words = fields.String()
    readings = fields.List(
        fields.List(fields.String()), metadata=described("What the words may mean, each as a record's lines.")
    )
    gap = fields.Boolean(metadata=described("Whether they may have moved a piece."))


class DraftedSchema(Schema):
    record = fields.String(metadata=described("Ready for `POST /api/games`."))
    left = fields.List(fields.Nested(LeftSchema), metadata=described("The phrases that stayed notes."))


class PastedSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    record = fields.String(load_default="")
    choice = fields.String(load_default="", metadata=described("A text that was offered in its place."))
    setup = fields.String(load_default="", metadata=described("The saved set-up for notes that have none."))


class CursorSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    text = fields.String(required=True, validate=Length(max=MENDED_CHARACTERS))
    line = fields.Integer(load_default=0, validate=Range(min=0))
    typed = fields.String(load_default=None, metadata=described("The line's start, to be completed."))
