"""The whole replay as one HTML file, with the frames, styles and player of the replay page."""

import gzip
import re
from base64 import b64encode
from collections import defaultdict
from hashlib import sha256
from typing import Any

import msgspec
from flask import render_template
from markupsafe import Markup

from adjudicator.disputes.locating import anchor_of
from adjudicator.disputes.remedies import describe
from adjudicator.errors import Refused
from adjudicator.store.codec import now
from domain.dispute import Dispute
from domain.game import Game
from web.analysis.bundling import bundled, joined
from web.frames import Replay

# Every step is drawn while the visitor waits.
STEPS = 2_000

_STYLESHEETS = ("css/base.css", "css/parts.css", "css/replay.css", "css/replay-steps.css", "css/analysis.css")
_BEFORE_TAG = re.compile(r"(?=<[^/])")


def offline_replay(game: Game) -> str:
    if game.timeline.last > STEPS:
        raise Refused(
            f"An offline replay holds at most {STEPS:,} steps, and this game has {game.timeline.last:,}. "
            "Download its record instead, or keep its first part as a branch and download that."
        )
    return _OfflineReplay(game).page()


class _OfflineReplay:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._cited: set[str] = set()
        self._replay = Replay(game, lambda number: f"#step-{number}", self._rule_url)
        # Frames share most of their markup, so each piece of it is kept once, and they list its places.
        self._pieces: dict[str, int] = {}
        self._disputes: defaultdict[int, list[Dispute]] = defaultdict(list)
        for dispute in game.disputes.values():
            self._disputes[anchor_of(game, dispute.step)].append(dispute)

    def page(self) -> str:
        replay = self._replay
        frames = self._packed_frames()
        player = render_template("replay/_player.html", replay=replay, number=0, offline=True)
        scripts = [joined(["js/theme.js"]), bundled("js/analysis-offline.js")]
        styles = joined((*_STYLESHEETS, *replay.view.stylesheets))
        hashes = " ".join(map(_hash, scripts))
        return render_template(
            "analysis/offline.html",
            game=self._game,
            player=Markup(player),
            frames=frames,
            scripts=[Markup(script) for script in scripts],
            styles=Markup(styles),
            policy=f"default-src 'none'; img-src data:; style-src {_hash(styles)}; script-src {hashes}",
            rules=[rule for rule in replay.catalogue.rules.values() if rule.id in self._cited],
            made=now(),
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
        if number in self._disputes:
            slots["account"] += render_template(
                "analysis/_offline_disputes.html",
                game=self._game,
                disputes=self._disputes[number],
                describe=lambda remedy: describe(remedy, self._replay.catalogue),
                rule_url=self._rule_url,
            )
        return frame | {"slots": {name: self._places(markup) for name, markup in slots.items()}}

    def _places(self, markup: str) -> list[int]:
        pieces = self._pieces
        return [pieces.setdefault(piece, len(pieces)) for piece in _BEFORE_TAG.split(markup)]


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
