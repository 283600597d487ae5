"""Opening a link, signing out, and the pages that hand out links."""

from flask import Blueprint, flash, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug import Response

from adjudicator.engine.errors import Refused
from adjudicator.services.access import (
    JOIN_PATH,
    ROLES,
    Issued,
    access_of,
    example_targets,
    key_of,
    link_of,
    revoke_link,
    revoke_other_owners,
    set_visibility,
    still_open,
)
from domain.access.aggregate import SERVER, Access, Link, Role, Scope, Target, Visibility
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from web.access.schemas import ShareFormSchema
from web.access.sharing import hand_out, shared_target
from web.http.addresses import is_local, link_url, site_url
from web.http.context import store
from web.http.credentials import keep_keys, offered_token
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp, visitor
from web.http.qr import qr_svg
from web.http.schemas import loaded

blueprint = Blueprint("access", __name__)
for _helper in (link_url, qr_svg, site_url):
    blueprint.add_app_template_global(_helper)


@blueprint.route(JOIN_PATH, methods=["GET", "POST"])
@allow(Need.ANYONE)
def join() -> Response:
    """Exchange a token for a cookie. It stores nothing, so a chat program's preview uses nothing up."""
    token = offered_token() or ""
    link = link_of(store(), token)
    response: Response
    if link is None:
        error = (
            "That link is not known here, or has been revoked. Check that it is whole, or ask for another."
        )
        response = make_response(render_template("access/sign_in.html", error=error), 401)
        response.headers["WWW-Authenticate"] = "Bearer"
    else:
        keys = dict.fromkeys([key_of(token), *visitor().held])
        response = keep_keys(redirect(_home_of(link.target), 303), list(keys))
    response.headers.update({"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"})
    return response


@blueprint.get("/sign-in")
@allow(Need.ANYONE)
def sign_in() -> str:
    return render_template("access/sign_in.html")


@blueprint.post("/sign-out")
@allow(Need.ANYONE)
def sign_out() -> Response:
    """Forget one link, or all of them, in this browser only."""
    forgotten = request.form.get("link")
    kept = [key for key, link in visitor().held.items() if forgotten and link.id != forgotten]
    flash("This browser has forgotten that link." if kept else "You are signed out.")
    return keep_keys(redirect(url_for(".sign_in"), 303), kept)


@blueprint.route("/access", methods=["GET", "POST"])
@allow(Need.OWNER)
def share_server() -> ResponseReturnValue:
    return _share()


@blueprint.route("/games/<game_id>/access", methods=["GET", "POST"])
@allow(Need.ORGANISE)
@acts_on(Game, nothing)
def share_game(game_id: str) -> ResponseReturnValue:
    return _share()


@blueprint.route("/tournaments/<tournament_id>/access", methods=["GET", "POST"])
@allow(Need.ORGANISE)
@acts_on(Tournament, nothing)
def share_tournament(tournament_id: str) -> ResponseReturnValue:
    return _share()


def _share() -> ResponseReturnValue:
    target = shared_target()
    if request.method != "POST":
        return _confirmation(target) if "revoke" in request.args else _page(target)
    try:
        form = loaded(ShareFormSchema(), request.form)
        if form["do"] == "issue":
            return _page(target, hand_out(target, form["role"], form["name"]))
        flash(_change(target, form), "success")
    except Refused as refusal:
        return _page(target, error=str(refusal))
    # Whoever revokes their own link can no longer see this page.
    ours = [key for key, link in visitor().held.items() if link.id == form["link"]]
    return redirect(url_for("games.index") if ours else request.script_root + request.path, 303)


def _change(target: Target, form: dict[str, str]) -> str:
    if form["do"] == "revoke":
        link = revoke_link(store(), target, form["link"], stamp())
        if form["visibility"] and target != SERVER:
            set_visibility(store(), target, form["visibility"], stamp())
        visibility = access_of(store()).visibility_of(target)
        still = target != SERVER and visibility is not Visibility.PRIVATE
        hint = f" The {target.scope} is {visibility}, so they can still read it." if still else ""
        return f"The link of {link.name} is revoked.{hint}"
    if form["do"] == "visibility" and target != SERVER:
        set_visibility(store(), target, form["visibility"], stamp())
        return "Who may read it is saved."
    if form["do"] == "revoke-others" and target == SERVER and (own := visitor().link):
        revoke_other_owners(store(), own, stamp())
        return "Every other owner's link is revoked."
    raise Refused("This page cannot do that.")


def _confirmation(target: Target) -> ResponseReturnValue:
    access, here, asked = access_of(store()), request.script_root + request.path, request.args["revoke"]
    link = next((each for each in _live(access, target) if each.id == asked), None)
    if link is None and (asked, target) != ("others", SERVER):
        flash("That link is revoked already.")
        return redirect(here, 303)
    made = [
        each
        for each in access.made_with(asked)
        if Target.tournament(access.sharing_of(each).tournament) != target
    ]
    visibility = access.visibility_of(target)
    return render_template(
        "access/revoke.html", target=target, link=link, made=len(made), visibility=visibility, here=here
    )


def _live(access: Access, target: Target) -> list[Link]:
    """Newest first, and so the link that made it comes last."""
    links = [link for link in reversed(access.links_to(target)) if not link.revoked]
    sharing = access.sharing_of(target)
    if (
        sharing.maker
        and not sharing.maker_revoked
        and (maker := still_open(access, access.links[sharing.maker]))
    ):
        links.append(
            replace(access.links[maker.id], role=Role.ORGANISER, note=f"Made this {target.scope}", revoked="")
        )
    return links


def _page(target: Target, issued: Issued | None = None, error: str = "") -> Response:
    access = access_of(store())
    links = access.links_to(target)[::-1]
    tournament = _tournament(target)
    page = render_template(
        "access/share.html",
        target=target,
        address=site_url() + _home_of(target).removeprefix(request.script_root),
        local_only=is_local(site_url()),
        example=target in example_targets(),
        roles=ROLES[target.scope],
        live=_live(access, target),
        revoked=[link for link in links if link.revoked],
        owners=sum(link.role is Role.OWNER and not link.revoked for link in links),
        sharing=access.sharing_of(target),
        visibility=access.visibility_of(target),
        entrants=[entrant.name for entrant in tournament.entrants.values()] if tournament else [],
        issued=issued,
        error=error,
    )
    return make_response(page, 422 if error else 200, {"Cache-Control": "no-store"})


@blueprint.app_template_global("home_of")
def _home_of(target: Target) -> str:
    return request.script_root + ("/" if target == SERVER else f"/{target.scope}s/{target.id}")


@blueprint.app_template_global("title_of")
def _title_of(target: Target) -> str:
    if target == SERVER:
        return "This server"
    found = store().games.find(target.id) if target.scope is Scope.GAME else _tournament(target)
    return found.title if found else f"A {target.scope}"


def _tournament(target: Target) -> Tournament | None:
    return store().repository(Tournament).find(target.id) if target.scope is Scope.TOURNAMENT else None
