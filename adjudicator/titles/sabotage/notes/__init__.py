"""Reading loose notes on V-Sabotage."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from adjudicator.engine.phrasing import Clause, Dialect, Kind, Reading, Table, Token
from adjudicator.titles.sabotage.notes import commandos, enemies
from adjudicator.titles.sabotage.notes.pieces import kind_of, matching, piece_of
from adjudicator.titles.sabotage.notes.words import LEXICON
from adjudicator.titles.sabotage.terms import LOSS, WIN
from domain.titles.sabotage.position import ESCORT, GOLIATH, OBJECTIVE, USE, SabotagePosition

_RESULTS = {"win": WIN, "lose": LOSS}


class SabotageNotes(Dialect[SabotagePosition]):
    lexicon = LEXICON
    rolled = (
        "shoot",
        "shot at",
        "throw",
        "bombard",
        "attack",
        "knife",
        "check",
        "explode",
        "detonate",
        "use",
        "drop",
        "look",
        "plant",
    )
    moving = ("move", "sneak", "enter", "follow")
    enabling = ("move", "enter", "take", "plant", "give", "unlock", "heal")
    aimed = ("panzerfaust", "smoke")
    openers = ("event",)
    in_any_order = True
    results = _RESULTS
    markers = (enemies.ARRIVALS, enemies.MOVES)
    crib = {
        "event north": "The event card, and its direction.",
        "Scout move Hall": "Also `sneak`, `exit` and `save`. A far tile is reached by the shortest way.",
        "Scout knife mauser": "Or `soldier`, for any kind.",
        "Scout shoot Hall with pistol roll 5": "Add `hit barrel` to say what was hit.",
        "Scout throw smoke Hall": "Or a `grenade`, with its roll.",
        "Scout use plans": "An objective. Also `take`, `drop`, `give`, `heal` and `plant tnt`.",
        "Scout detonate Lab": 'The TNT that is planted there. A name with a space is quoted: `"Radio Room"`.',
        "arrive Gate as mp40": "A reinforcement. Or `reinforcements ?`, if nobody recalls who came.",
        "enemies shoot Scout roll 1 5": "Nobody recalls who fired. `enemies move ?` is the same for moves.",
        "seen goliath at Hall": "The table looked so. Or `seen not soldier at Hall`.",
    }

    def names(self, position: SabotagePosition) -> Mapping[Kind, Collection[str]]:
        pieces = [*position.pieces, *position.gone]
        return {Kind.PIECE: pieces, Kind.PLACE: list(position.tiles), Kind.THING: list(position.weapons)}

    def actors(self, position: SabotagePosition) -> Collection[str]:
        return [
            piece.name for piece in (*position.pieces.values(), *position.gone.values()) if piece.is_commando
        ]

    def props(self, position: SabotagePosition) -> Collection[str]:
        return [
            piece.name for piece in position.pieces.values() if piece.kind == OBJECTIVE and piece.goal == USE
        ]

    def things(self, position: SabotagePosition) -> Collection[str]:
        return [p.name for p in (*position.pieces.values(), *position.gone.values()) if not p.is_character]

    def led(self, position: SabotagePosition) -> Collection[str]:
        return [piece.name for piece in position.pieces.values() if piece.kind == ESCORT]

    def holders(self, position: SabotagePosition, thing: str) -> Collection[str]:
        return [commando.name for commando in position.commandos() if thing in commando.items]

    def bearers(self, position: SabotagePosition, role: Token) -> Collection[str]:
        return [commando.name for commando in position.commandos()] if role.value == "all" else ()

    def whereabouts(self, position: SabotagePosition) -> Mapping[str, str]:
        return {piece.name: piece.tile for piece in position.pieces.values() if piece.tile}

    def readings(self, table: Table[SabotagePosition], clause: Clause) -> Iterable[Reading]:
        acts = (clause.act, *clause.values(Kind.ACT))
        if "event" in acts or (not clause.act and not clause.subjects and _opens_turn(table, clause)):
            return enemies.event(table, clause)
        if clause.act in ("finish", "win", "lose"):
            return _finish(table, clause)
        if enemies.tells_who_comes(table, clause):
            return enemies.readings(table, replace(clause, act="reinforce", subjects=[]))
        clause = _with_user(table.position, clause)
        actor = piece_of(table.position, clause.subject)
        if _is_shot_at(table.position, clause):
            return enemies.readings(table, replace(clause, act="shot at"))
        absent = (
            clause.says(Kind.MARK, "nobody")
            and clause.act in ("", "be", "have", "wait")
            and not clause.says(Kind.NUMBER)
        )
        if actor and actor.is_commando and "reinforce" not in acts and not absent:
            return commandos.readings(table, actor, clause)
        return enemies.readings(table, replace(clause, act="reinforce") if "reinforce" in acts else clause)

    def missing_lines(self, position: SabotagePosition) -> Mapping[str, tuple[str, str]]:
        for terrain in position.terrains:
            tiles = [tile for tile in position.tiles.values() if tile.terrain == terrain]
            grid = {tile.at: tile for tile in tiles if tile.at}
            pairs = [
                (tile, grid.get((x + dx, y + dy)))
                for (x, y), tile in grid.items()
                for dx, dy in ((1, 0), (0, 1))
            ]
            for tile, other in pairs:
                if other and not (tile.links and other.links):
                    return {
                        "link neighbours": (
                            f"{tile.name} and {other.name} lie side by side, but nothing joins them.",
                            tile.name,
                        )
                    }
        return {}


def _with_user(position: SabotagePosition, clause: Clause) -> Clause:
    """ "Plans done", "the plans are taken": by the one commando who stands there."""
    named = [*clause.subjects, *clause.objects()]
    objectives = [
        p for t in named if kind_of(position, t) == OBJECTIVE for p in matching(position, t) if not p.used
    ]
    users = [
        each for each in position.commandos() if each.tile and any(each.tile == p.tile for p in objectives)
    ]
    actor = piece_of(position, clause.subject)
    if (
        clause.act not in ("use", "take")
        or len(users) != 1
        or not clause.subjects
        or (actor and actor.is_commando)
    ):
        return clause
    return replace(clause, subjects=[Token(Kind.PIECE, users[0].name)], head=named)


def _is_shot_at(position: SabotagePosition, clause: Clause) -> bool:
    """ "Fire on Scout", "Scout shot at": the enemy fires, whoever was the subject last."""
    if (
        clause.act != "shoot"
        or clause.says(Kind.THING)
        or (clause.subject and kind_of(position, clause.subject) == GOLIATH)
    ):
        return clause.act == "shot at"
    aimed = [piece_of(position, token) for token in clause.objects() if token.preposition in ("", "at")]
    bare = clause.verb in ("shoot", "fire") and [token.word for token in clause.head[:1]] in (["at"], ["on"])
    return bool(aimed[0] and aimed[0].is_friend) if aimed else bare and not clause.places()


def _opens_turn(table: Table[SabotagePosition], clause: Clause) -> bool:
    """ "Turn 2, west": a bare direction before anybody acts."""
    return len(table.lines) < 2 and clause.says(Kind.WAY) and not clause.places()


def _finish(table: Table[SabotagePosition], clause: Clause) -> Iterable[Reading]:
    """Only if it gives the result that the notes give: a missing line must not turn a win into a loss."""
    if table.position.result or clause.act == "finish":
        return ()
    referee = table.referee.fork()
    referee.judge("finish")
    return [("finish",)] * (referee.position.result == _RESULTS[clause.act])


DIALECT = SabotageNotes()
