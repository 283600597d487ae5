"""What the pages of questions and rules are sent, and the shapes that pages and the API share."""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields, post_load

from web.http.schemas import described


class _PageSchema(Schema):
    class Meta:
        unknown = EXCLUDE


class RulesPageSchema(_PageSchema):
    q = fields.String(load_default="")
    game = fields.String(load_default="")
    authority = fields.String(load_default="")


class LookingSchema(_PageSchema):
    """What is on show of a question: a step, a statement to explain, and a piece with its target."""

    step = fields.String(load_default="")
    why = fields.String(load_default="")
    piece = fields.String(load_default="")
    target = fields.String(load_default="")


class AlterationSchema(_PageSchema):
    record = fields.String(load_default="")
    die = fields.String()
    option = fields.String()
    line = fields.String()

    @post_load
    def tidy(self, sent: dict[str, str], **_: Any) -> dict[str, str]:
        return sent | {"record": sent["record"].replace("\r\n", "\n").rstrip()}


class BuiltSchema(_PageSchema):
    text = fields.String(load_default="")
    scenario = fields.String(load_default="")
    q = fields.String(load_default="")


class MarkSchema(Schema):
    target = fields.String(metadata=described("A place or a piece."))
    kind = fields.String(metadata=described("`move` or `hit`."))
    label = fields.String(metadata=described("A move's cost, where it is known, or the number needed."))
    words = fields.String()


class ShadingSchema(Schema):
    marks = fields.List(fields.Nested(MarkSchema))
    summary = fields.String()
