"""Links and visibility in the JSON API."""

from typing import Any

from flask_smorest import Blueprint
from msgspec.structs import asdict

from adjudicator.services.access import access_of, example_targets, revoke_link, set_visibility
from domain.access.aggregate import Link, Scope, Target, Visibility
from web.access.schemas import IssuedLinkSchema, NamedLinkSchema, SharingSchema, VisitorSchema
from web.access.sharing import hand_out, shared_target
from web.http.addresses import link_url
from web.http.context import store
from web.http.guard import Need, allow, stamp, visitor

blueprint = Blueprint("api_access", __name__, url_prefix="/api", description="Links, and who may read what.")


@blueprint.get("/me")
@blueprint.response(200, VisitorSchema)
@allow(Need.READ)
def me() -> object:
    """The links that this request carries."""
    return visitor()


def _add_link_routes(prefix: str, scope: Scope, need: Need) -> None:
    @blueprint.get(f"{prefix}/links", endpoint=f"{scope}_links")
    @blueprint.response(200, NamedLinkSchema(many=True))
    @allow(need)
    def links(**_ids: str) -> list[Link]:
        """Every link that was handed out, oldest first."""
        return visitor().access.links_to(shared_target())

    @blueprint.post(f"{prefix}/links", endpoint=f"issue_{scope}_link")
    @blueprint.arguments(NamedLinkSchema)
    @blueprint.response(201, IssuedLinkSchema)
    @allow(need)
    def issue(body: dict[str, Any], **_ids: str) -> tuple[dict[str, Any], dict[str, str]]:
        """Hand out a named link."""
        issued = hand_out(shared_target(), body["role"], body["name"])
        answer = asdict(issued.link) | {"token": issued.token, "url": link_url(issued.token)}
        return answer, {"Cache-Control": "no-store"}

    @blueprint.delete(f"{prefix}/links/<link_id>", endpoint=f"revoke_{scope}_link")
    @blueprint.response(200, NamedLinkSchema)
    @allow(need)
    def revoke(link_id: str, **_ids: str) -> Link:
        """Revoke a link, at once and for good. Unless it is the server's, it still opens what it made."""
        return revoke_link(store(), shared_target(), link_id, stamp())


def _add_sharing_routes(prefix: str, scope: Scope) -> None:
    @blueprint.get(f"{prefix}/access", endpoint=f"{scope}_sharing")
    @blueprint.response(200, SharingSchema)
    @allow(Need.ORGANISE)
    def sharing(**_ids: str) -> dict[str, Any]:
        """Who may read it."""
        return _sharing(shared_target())

    @blueprint.put(f"{prefix}/access", endpoint=f"set_{scope}_sharing")
    @blueprint.arguments(SharingSchema)
    @blueprint.response(200, SharingSchema)
    @allow(Need.ORGANISE)
    def set_sharing(body: dict[str, Any], **_ids: str) -> dict[str, Any]:
        """Make it private, unlisted or public."""
        target = shared_target()
        set_visibility(store(), target, body["visibility"], stamp())
        return _sharing(target)


def _sharing(target: Target) -> dict[str, Any]:
    if target in example_targets():
        return {"visibility": Visibility.PUBLIC, "in_effect": Visibility.PUBLIC, "tournament": ""}
    access = access_of(store())
    return asdict(access.sharing_of(target)) | {"in_effect": access.visibility_of(target)}


_add_link_routes("", Scope.SERVER, Need.OWNER)
for _scope in (Scope.GAME, Scope.TOURNAMENT):
    _add_link_routes(f"/{_scope}s/<{_scope}_id>", _scope, Need.ORGANISE)
    _add_sharing_routes(f"/{_scope}s/<{_scope}_id>", _scope)
