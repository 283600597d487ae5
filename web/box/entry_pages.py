"""Entering one thing in a box: a table, a piece of equipment or a card."""

from collections.abc import Callable, Mapping

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from adjudicator.engine.cards import lines_of, sentence_of
from adjudicator.engine.errors import NotFound, Refused, Unreadable, UnreadableRecord
from adjudicator.engine.grids import Grid
from adjudicator.engine.notation.spelling import fold
from adjudicator.services.boxes import (
    CARD,
    Box,
    Entry,
    change_box,
    contents_of,
    entry_for,
    entry_of,
    numbered,
)
from domain.box.aggregate import Profile
from web.box.card_form import CardForm
from web.box.pages import to_box
from web.box.saved import my_profile
from web.http.context import store
from web.http.forms import acts_on
from web.http.guard import Need, allow, stamp

blueprint = Blueprint("box_entries", __name__, url_prefix="/profiles/<profile_id>")

_FAULTS = (Refused, Unreadable, UnreadableRecord)


def _held(profile: Profile, name: str = CARD) -> str:
    """What the box holds of the thing that this page is for."""
    return profile.given.get(name) or "\n".join(Box.of(profile).entries.get(_edited(name), ()))


def _edited(word: str) -> Entry:
    return Entry(word, fold(request.args.get("of", "")))


def _grid_page(fault: Exception | None, profile_id: str, name: str) -> str:
    profile = my_profile(profile_id)
    grid, held = _grid(profile, name), _held(profile, name)
    return render_template(
        "box/grid.html",
        profile=profile,
        box=Box.of(profile),
        grid=grid,
        questions=list(grid.questions()),
        answers=_tapped(grid) if request.form.get("do") == "tap" else grid.answers(held),
        held=held,
        typed=request.form.get("text", held),
        fault=_told(fault),
    )


@blueprint.route("/grids/<name>", methods=["GET", "POST"])
@acts_on(Profile, _held, "this part of the box", again=_grid_page)
@allow(Need.CREATE)
def grid(profile_id: str, name: str) -> ResponseReturnValue:
    """`name` is a table's option or a kind of equipment, and `of` in the query names a piece of that."""
    if request.method != "POST":
        return _grid_page(None, profile_id, name)
    grid, do = _grid(my_profile(profile_id), name), request.form.get("do")

    def change(box: Box) -> Box:
        if do == "remove":
            return box.with_options({name: None}).without(_edited(name))
        text = grid.text(_tapped(grid)) if do == "tap" else request.form.get("text", "")
        if grid in contents_of(box.game).tables:
            return box.with_options({name: text})
        return _replacing(box, _edited(name), [text])

    done = f"{'Taken out' if do == 'remove' else 'Saved'}: {grid.title.lower()}."
    return _submit(profile_id, change, done, lambda fault: _grid_page(fault, profile_id, name))


def _card_page(fault: Exception | None, profile_id: str) -> str:
    profile = my_profile(profile_id)
    box = Box.of(profile)
    held = next((each for each in box.cards if entry_for(each) == _edited(CARD)), None)
    if request.method == "POST" and request.form.get("do") != "remove":
        form = CardForm.read(request.form)
    elif held:
        form = CardForm.of(box.catalogue, held)
    else:
        form = CardForm(request.args.get("of", ""), waives=request.args.getlist("waives"))
    return render_template(
        "box/card.html", profile=profile, box=box, form=form, held=held, fault=_told(fault)
    )


@blueprint.route("/card", methods=["GET", "POST"])
@acts_on(Profile, _held, "this card", again=_card_page)
@allow(Need.CREATE)
def card(profile_id: str) -> ResponseReturnValue:
    """`of` in the query is the title of the card to change, or of one to start on."""
    if request.method != "POST":
        return _card_page(None, profile_id)
    box = Box.of(my_profile(profile_id))

    def again(fault: Exception) -> str:
        return _card_page(fault, profile_id)

    if request.form.get("do") == "remove":
        return _submit(profile_id, lambda now: now.without(_edited(CARD)), "The card is taken out.", again)
    try:
        made = CardForm.read(request.form).card(box.game)
    except Refused as fault:
        return again(fault), 422
    lines, done = list(lines_of(box.catalogue, made)), f"Saved. {sentence_of(box.catalogue, made)}"
    return _submit(profile_id, lambda now: _replacing(now, _edited(CARD), lines), done, again)


def _replacing(box: Box, edited: Entry, lines: list[str]) -> Box:
    """A new name must not overwrite another entry unseen."""
    entry = entry_of(lines[0])
    if entry.word != edited.word:
        raise Refused(f"Give one “{edited.word}” line.")
    if entry != edited and box.entries.get(entry, lines) != lines:
        raise Refused(f"The box already has this {entry.word}. Change that one, or give this another name.")
    return box.without(edited).with_lines(numbered(lines))


def _submit(
    profile_id: str, change: Callable[[Box], Box], done: str, again: Callable[[Exception], str]
) -> ResponseReturnValue:
    try:
        change_box(store(), profile_id, change, stamp())
    except _FAULTS as fault:
        return again(fault), 422
    return to_box(profile_id, done)


def _grid(profile: Profile, name: str) -> Grid:
    contents = contents_of(profile.game)
    found = next((each for each in (*contents.tables, *contents.equipment) if each.name == name), None)
    if found is None:
        raise NotFound(f"This game's box has nothing called “{name[:60]}”.")
    return found


def _tapped(grid: Grid) -> Mapping[str, str]:
    return {each.key: request.form.get(f"row:{each.key}", "").strip() for each in grid.questions()}


def _told(fault: Exception | None) -> str:
    return fault.errors[0].message if isinstance(fault, UnreadableRecord) else str(fault or "")
