"""The shapes of games in the JSON API, and of the home page's forms."""

from types import SimpleNamespace
from typing import Any

from flask import url_for
from marshmallow import EXCLUDE, Schema, fields, pre_dump

from adjudicator.services.games import TITLE_CHARACTERS, listed, options_of
from domain.game.aggregate import Game
from web.http.schemas import TextOrNull, described


class _Query(Schema):
    class Meta:
        unknown = EXCLUDE


class GameQuerySchema(_Query):
    search = fields.String(
        data_key="q", metadata=described("Words of the title, players, scenario, date or game's name.")
    )
    game = fields.String()
    result = fields.String(metadata=described("`none` finds games with no result."))
    flagged = fields.Boolean(metadata=described("Only games with a mistake."))
    put_away = fields.Boolean(metadata=described("The games that are put away, in place of the others."))
    before = fields.String(metadata=described("A page's `older`."))
    after = fields.String(metadata=described("A page's `newer`, or `0` for the last page."))


class HomeQuerySchema(GameQuerySchema):
    examples = fields.Boolean()


class RevisionQuerySchema(_Query):
    revision = fields.Integer(metadata=described("By default the latest."))


class EncodingQuerySchema(_Query):
    encoding = fields.String(metadata=described("Such as `windows-1250`, where the bytes leave it unclear."))


class ListingSchema(Schema):
    title = fields.String(metadata=described(f"1 to {TITLE_CHARACTERS} characters."))
    put_away = fields.Boolean(metadata=described("Leaves it out of the list. Nothing is deleted."))


class GameSummarySchema(Schema):
    """Dumps a row of the list."""

    id = fields.String()
    url = fields.Function(
        lambda game: url_for("replay.game", game_id=game.id),
        metadata=described("The replay page.") | {"type": "string"},
    )
    game = fields.String()
    title = fields.String()
    players = fields.String()
    date = fields.String(metadata=described("As typed in the record."))
    started = fields.String(metadata=described("When it was first stored."))
    steps = fields.Integer()
    turns = fields.Integer()
    mistakes = fields.Integer(metadata=described("Root causes, each counted once."))
    illegal = fields.Integer(metadata=described("Steps, those that follow from a mistake included."))
    doubtful = fields.Integer()
    result = TextOrNull()
    put_away = fields.Boolean()


class GamePageSchema(Schema):
    games = fields.List(fields.Nested(GameSummarySchema))
    newer = TextOrNull()
    older = TextOrNull()
    catching_up = fields.Boolean(
        attribute="behind", metadata=described("Many games have just arrived, and some are not listed yet.")
    )


class GameSchema(GameSummarySchema):
    """Dumps a `Game`."""

    scenario = fields.String(attribute="heading.scenario")
    notes = fields.List(fields.String(), attribute="heading.notes")
    options = fields.Dict(fields.String(), fields.String(), metadata=described("Defaults included."))
    flagged = fields.List(fields.Integer(), metadata=described("The illegal and doubtful steps."))
    revision = fields.Integer()
    last_step = fields.String(metadata=described("The id of the last step, which a write names."))
    seal = fields.String()

    @pre_dump
    def _with_its_row(self, game: Game, **_: Any) -> SimpleNamespace:
        return SimpleNamespace(
            **listed(game)._asdict(),
            **{name: getattr(game, name) for name in ("heading", "revision", "last_step", "seal")},
            options=options_of(game).values,
            flagged=game.timeline.flagged(),
        )


class ImportedGameSchema(GameSchema):
    """Dumps what `import_record` gives."""

    notice = TextOrNull(metadata=described("What to know of how an export was taken."))

    @pre_dump
    def _with_its_row(self, game: Any, **_: Any) -> SimpleNamespace:
        return SimpleNamespace(**vars(super()._with_its_row(game.game)), notice=game.notice)
