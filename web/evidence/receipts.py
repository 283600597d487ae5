"""Holding a stored history to the receipt that a visitor brings."""

from flask import url_for

from adjudicator.services.evidence import Receipt, Verification, check_receipt, read_stream
from adjudicator.services.tournaments import tournament_of
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from web.http.addresses import site_url
from web.http.context import store
from web.http.guard import Need, visitor


def receipt_url(receipt: Receipt) -> str:
    return site_url() + url_for("evidence.receipt", receipt=receipt.text)


def check_for_visitor(receipt: Receipt) -> Verification:
    """What is private answers as if it were missing."""
    if receipt.revision:
        kind: type = Game
        allowed = visitor().may(Need.READ, game_id=receipt.id)
    else:
        kind, allowed = Tournament, visitor().may(Need.READ, tournament_id=receipt.id)
    stream = read_stream(store(), receipt.id)
    missing = (
        f"This server has no {receipt.noun} {receipt.id}: it was deleted, or was kept on another machine."
    )
    if not visitor().may(Need.OWNER):
        missing += " Or else it is private: open your link to it first, and try again."
    events = stream.events if allowed and stream.kind is kind else ()
    played_in = tournament_of(store(), receipt.id)
    if played_in and not visitor().may(Need.READ, tournament_id=played_in.id):
        played_in = None
    return check_receipt(receipt, events, missing=missing, tournament=played_in)
