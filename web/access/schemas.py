"""The shapes of links and of sharing."""

from marshmallow import Schema, fields

from domain.access.aggregate import Role, Scope, Visibility


class TargetSchema(Schema):
    scope = fields.Enum(Scope, by_value=True)
    id = fields.String()


class NamedLinkSchema(Schema):
    name = fields.String(required=True, metadata={"description": "The author of what is written with it."})
    role = fields.Enum(Role, by_value=True, required=True)
    id = fields.String(dump_only=True)
    target = fields.Nested(TargetSchema, dump_only=True)
    note = fields.String(dump_only=True)
    issued = fields.String(dump_only=True)
    issued_by = fields.String(dump_only=True)
    revoked = fields.String(dump_only=True, metadata={"description": "The time, or empty while it is live."})
    revoked_by = fields.String(dump_only=True)


class IssuedLinkSchema(NamedLinkSchema):
    token = fields.String(dump_only=True, metadata={"description": "Given this once, and never again."})
    url = fields.String(dump_only=True)


class SharingSchema(Schema):
    visibility = fields.Enum(Visibility, by_value=True, required=True)
    in_effect = fields.Enum(
        Visibility, by_value=True, dump_only=True, metadata={"description": "With the tournament's counted."}
    )
    tournament = fields.String(dump_only=True)


class VisitorSchema(Schema):
    name = fields.String()
    links = fields.List(fields.Nested(NamedLinkSchema))


class ShareFormSchema(Schema):
    """The services check each value, and say what is wrong with it in a player's words."""

    do = fields.String(load_default="issue")
    name = fields.String(load_default="")
    role = fields.String(load_default="")
    link = fields.String(load_default="")
    visibility = fields.String(load_default="")
