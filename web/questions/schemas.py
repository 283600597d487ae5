"""What the pages of questions and rules are sent."""

from marshmallow import EXCLUDE, Schema, fields


class RulesPageSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    q = fields.String(load_default="")
    game = fields.String(load_default="")
    authority = fields.String(load_default="")
