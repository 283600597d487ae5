"""The whole replay as one HTML file, with the frames, styles and player of the replay page."""

import zlib
from base64 import b64encode
from collections import defaultdict
from hashlib import sha256
from itertools import count
from typing import Any

import msgspec
from flask import render_template
from markupsafe import Markup

from adjudicator.engine.errors import Refused
from adjudicator.services.games import anchor_of
from adjudicator.store.codec import now
from domain.game.aggregate import Game
from web.drawing.view import Scene
from web.http.features import slot_assets
from web.replay.bundling import bundled, joined
from web.replay.frames import Replay

# Every step is drawn while the visitor waits.
STEPS = 2_000

_FIRST_SCRIPTS = ("http/static/theme.js", "http/static/old-browsers.js")
_STYLESHEETS = (
    "http/static/base.css",
    "http/static/parts.css",
    "replay/static/replay.css",
    "replay/static/steps.css",
)
# Where each slot's markup is cut into pieces.
_JOINTS = {"board": "<g ", "panel": "<p", "account": "<p", "glance": "<svg", "hooks": "<p"}
_PACKING = 4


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
        self._replay = Replay(game, lambda number: f"#step-{number}", self._rule_url, offline=True)
        # Frames share most of their markup, so each piece of it is kept once, and they list its places.
        self._pieces: defaultdict[str, int] = defaultdict(count().__next__)

    def page(self, latest: int) -> str:
        replay = self._replay
        frames = self._packed_frames()
        player = render_template("replay/_player.html", replay=replay, number=0, offline=True)
        scripts = [joined(_FIRST_SCRIPTS), bundled("replay/static/offline.js")]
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
        replay, game = self._replay, self._game
        # Only where a feature has left a mark has it anything to tell. A withdrawn dispute leaves none.
        noted = {number for number, step in enumerate(game.timeline.outline) if step.id in replay.marks}
        noted |= {anchor_of(game, dispute.step) for dispute in game.disputes.values()}
        whole = {
            "frames": [self._frame(scene, noted=scene.number in noted) for scene in replay.scenes()],
            "chunks": [str(replay.rows(chunk)) for chunk in replay.chunks],
            "pieces": list(self._pieces),
            "joints": _JOINTS,
        }
        packer = zlib.compressobj(_PACKING, wbits=-zlib.MAX_WBITS)
        return b64encode(packer.compress(msgspec.json.encode(whole)) + packer.flush()).decode()

    def _frame(self, scene: Scene, *, noted: bool) -> dict[str, Any]:
        replay, place = self._replay, self._pieces.__getitem__
        slots = {name: replay.draw(name, scene) if noted or name != "hooks" else "" for name in _JOINTS}
        places = {name: list(map(place, str.split(slots[name], joint))) for name, joint in _JOINTS.items()}
        return replay.outline_of(scene.number) | {"slots": places}


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
