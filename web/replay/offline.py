"""The whole replay as one HTML file, with the frames, styles and player of the replay page."""

import gzip
import re
from base64 import b64encode
from hashlib import sha256
from typing import Any

import msgspec
from flask import render_template
from markupsafe import Markup

from adjudicator.engine.errors import Refused
from adjudicator.store.codec import now
from domain.game.aggregate import Game
from web.http.features import slot_assets, slot_templates
from web.replay.bundling import bundled, joined
from web.replay.frames import Replay

# Every step is drawn while the visitor waits.
STEPS = 2_000

_STYLESHEETS = (
    "http/static/base.css",
    "http/static/parts.css",
    "replay/static/replay.css",
    "replay/static/steps.css",
)
_BEFORE_TAG = re.compile(r"(?=<[^/])")


def offline_replay(game: Game, latest: int = 0) -> str:
    """`latest` is the number of the newest revision, if `game` is an earlier one."""
    if game.timeline.last > STEPS:
        raise Refused(
            f"An offline replay holds at most {STEPS:,} steps, and this game has {game.timeline.last:,}. "
            "Download its record instead, or keep its first part as a branch and download that."
        )
    return _OfflineReplay(game).page(latest)


class _OfflineReplay:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._cited = {cited.rule for ruling in game.rulings.values() for cited in ruling.citations}
        self._replay = Replay(game, lambda number: f"#step-{number}", self._rule_url)
        # Frames share most of their markup, so each piece of it is kept once, and they list its places.
        self._pieces: dict[str, int] = {}

    def page(self, latest: int) -> str:
        replay = self._replay
        frames = self._packed_frames()
        player = render_template("replay/_player.html", replay=replay, number=0, offline=True)
        scripts = [joined(["http/static/theme.js"]), bundled("replay/static/offline.js")]
        styles = joined((*_STYLESHEETS, *replay.view.stylesheets, *slot_assets("css")))
        hashes = " ".join(map(_hash, scripts))
        return render_template(
            "replay/offline.html",
            game=self._game,
            player=Markup(player),
            frames=frames,
            scripts=[Markup(script) for script in scripts],
            styles=Markup(styles),
            policy=f"default-src 'none'; img-src data:; style-src {_hash(styles)}; script-src {hashes}",
            rules=[rule for rule in replay.catalogue.rules.values() if rule.id in self._cited],
            made=now(),
            latest=latest,
        )

    def _rule_url(self, rule: str) -> str:
        self._cited.add(rule)
        return f"#rule-{rule}"

    def _packed_frames(self) -> str:
        replay = self._replay
        whole = {
            "frames": [self._frame(number) for number in range(self._game.timeline.last + 1)],
            "chunks": [str(replay.rows(chunk)) for chunk in replay.chunks],
            "pieces": list(self._pieces),
        }
        return b64encode(gzip.compress(msgspec.json.encode(whole), 6, mtime=0)).decode()

    def _frame(self, number: int) -> dict[str, Any]:
        frame = self._replay.frame(number)
        slots = {name: str(markup) for name, markup in frame["slots"].items()}
        step = self._game.timeline.step(number)
        for notices in slot_templates("in_step", offline=True):
            slots["account"] += render_template(
                notices, game=self._game, number=number, step=step, offline=True
            )
        return frame | {"slots": {name: self._places(markup) for name, markup in slots.items()}}

    def _places(self, markup: str) -> list[int]:
        pieces = self._pieces
        return [pieces.setdefault(piece, len(pieces)) for piece in _BEFORE_TAG.split(markup)]


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
