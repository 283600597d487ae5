"""Searching earlier rulings."""

from flask import Blueprint, render_template, request

from adjudicator.services.disputes import PAGE, find_precedents
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.guard import Need, allow, visitor

blueprint = Blueprint("precedents", __name__)

_MOST_SKIPPED = 1_000_000


@blueprint.get("/precedents")
@allow(Need.ANYONE, heavy=True)
def search() -> str:
    asked = {name: request.args.get(name, "") for name in ("q", "game", "rule", "card")}
    skip = min(max(request.args.get("skip", 0, type=int), 0), _MOST_SKIPPED)
    found = find_precedents(
        store(),
        search=asked["q"],
        game=asked["game"],
        rules=asked["rule"].split()[:PAGE],
        card=asked["card"],
        among=visitor().visible_games(),
        skip=skip,
        limit=PAGE + 1,
    )
    return render_template(
        "disputes/precedents.html",
        found=found[:PAGE],
        behind=found.behind,
        asked={name: value for name, value in asked.items() if value},
        newer=max(skip - PAGE, 0) if skip else None,
        older=skip + PAGE if found[PAGE:] else None,
        games=catalogues(),
    )
