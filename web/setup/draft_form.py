"""The set-up page's form, and what the page shows of a draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from flask import render_template
from markupsafe import Markup

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import NotFound
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.services.boxes import Box, Draft
from domain.box.aggregate import Profile
from web.box.options_form import Answers, read_answers
from web.box.saved import my_profile
from web.drawing.editor import Target
from web.drawing.view import Scene
from web.titles import editor_of

HEADER_CHARACTERS = 200
LAST_TURN = 999


@dataclass
class DraftForm:
    draft: Draft
    answers: Answers
    # Where the draft came from, under which the browser keeps it.
    origin: str
    setup_name: str = ""
    # What was typed, where the draft cannot hold it.
    turn: str = ""
    errors: dict[str, str] = field(default_factory=dict)
    # The box that it starts with.
    profile: Profile | None = None
    # The id of the game that its table is copied from.
    source: str = ""

    @classmethod
    def of(cls, draft: Draft, origin: str, setup_name: str = "") -> Self:
        return cls(draft, Answers(dict(draft.given)), origin, setup_name, str(draft.turn))

    def use(self, profile: Profile) -> None:
        """Its equipment and cards. Its options are in the form's fields, where they may be changed."""
        self.profile, self.draft = profile, replace(self.draft, box=Box.of(profile))

    @classmethod
    def read(cls, catalogue: Catalogue, sent: Mapping[str, str]) -> Self:
        answers = read_answers(catalogue, sent)
        text, scenario, title, players, turn, origin, setup_name = (
            sent.get(name, "")
            for name in ("text", "scenario", "title", "players", "turn", "origin", "setup-name")
        )
        draft = Draft(catalogue.game, text, scenario, answers.given, title, players)
        form = cls(draft, answers, origin, setup_name, turn.strip() or "1", source=sent.get("source", ""))
        if form.turn.isdecimal() and len(form.turn) < 10 and 1 <= int(form.turn) <= LAST_TURN:
            form.draft = replace(draft, turn=int(form.turn))
        else:
            form.errors["turn"] = f"The first turn is a number from 1 to {LAST_TURN}."
        for name, typed in (("title", title), ("players", players)):
            if len(typed) > HEADER_CHARACTERS:
                form.errors[name] = f"Keep this to {HEADER_CHARACTERS} characters."
        if profile_id := sent.get("profile"):
            try:
                form.use(my_profile(profile_id, catalogue.game))
            except NotFound:
                form.errors["profile"] = "That box has been discarded. Choose another, or none."
        return form

    @property
    def sound(self) -> bool:
        return not (self.errors or self.answers.errors or self.draft.report.errors)


def shown(draft: Draft, tool: str = "") -> dict[str, Any]:
    """The parts of the page that follow from the text. One that cannot be read has no board."""
    editor, report = editor_of(draft.game), draft.report
    if report.errors:
        lines = dict(enumerate(split_lines(draft.text), 1))
        errors = render_template("setup/_errors.html", errors=report.errors, lines=lines, box="set-up-lines")
        return {"errors": Markup(errors)}
    scene = Scene(report.timeline, 0, report.require_readable())
    checks = render_template(
        "setup/_checks.html",
        game=draft.game,
        advice=list(editor.advice(scene.position)),
        findings=draft.findings(),
        left_out=draft.cards_left_out(),
    )
    in_hand = editor.tools.get(tool) or next(iter(editor.tools.values()))
    return {"board": editor.board(scene, in_hand), "checks": Markup(checks), "errors": ""}


def drawn_sheet(draft: Draft, target: Target) -> dict[str, Any]:
    sheet = editor_of(draft.game).sheet(draft.position(), target)
    return {"target": target, "html": render_template("setup/_sheet.html", sheet=sheet)}
