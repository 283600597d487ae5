"""What one step did, sorted for drawing."""

from dataclasses import dataclass, field

from domain.core.verdict import Verdict
from domain.titles.sabotage import board_facts as board
from domain.titles.sabotage import piece_facts as pieces
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Spared
from domain.titles.sabotage.position import Piece, SabotagePosition
from web.drawing.tokens import flagged_pieces
from web.drawing.view import Scene

ASPECTS = {
    "life": subjects.life,
    "stealth": subjects.stealth,
    "wounds": subjects.wounds,
    "activity": subjects.active,
    "mask": subjects.mask,
}


@dataclass
class News:
    moves: list[pieces.PieceMoved] = field(default_factory=list)
    attacks: list[pieces.Attacked] = field(default_factory=list)
    blasts: set[str] = field(default_factory=set)
    # By tile, the pieces that have just left play there.
    ghosts: dict[str, list[str]] = field(default_factory=dict)
    # The pieces that acted or changed; those that were harmed, in order; and those that might have been.
    changed: set[str] = field(default_factory=set)
    harmed: list[str] = field(default_factory=list)
    spared: set[str] = field(default_factory=set)
    flagged: dict[str, Verdict] = field(default_factory=dict)
    tiles: set[str] = field(default_factory=set)
    doors: set[frozenset[str]] = field(default_factory=set)
    alarms: set[str] = field(default_factory=set)
    # For each piece, which of `ASPECTS` the record leaves open.
    unknown: dict[str, tuple[str, ...]] = field(default_factory=dict)


def news_of(scene: Scene) -> News:
    position: SabotagePosition = scene.position
    news = News(changed={scene.judgement.actor})
    news.flagged = flagged_pieces(scene.judgement, [*position.pieces, *position.gone])
    if position.unknown:
        news.unknown = {name: open_aspects(position, piece) for name, piece in position.pieces.items()}
    for fact in scene.changes:
        match fact:
            case pieces.PieceMoved():
                news.moves.append(fact)
                news.changed.add(fact.piece)
                news.tiles |= {fact.origin, fact.destination}
            case pieces.Attacked():
                news.attacks.append(fact)
                news.changed.add(fact.piece)
                news.tiles.add(fact.target)
            case pieces.Exploded():
                news.blasts.add(fact.tile)
                news.tiles.add(fact.tile)
            case pieces.PieceLeft() if fact.piece in position.gone:
                news.ghosts.setdefault(fact.tile, []).append(fact.piece)
                news.changed.add(fact.piece)
                news.harmed.append(fact.piece)
            case pieces.WoundsChanged():
                news.changed.add(fact.piece)
                news.harmed.append(fact.piece)
            case Spared():
                news.spared.add(fact.piece)
            case (
                pieces.PiecePlaced()
                | pieces.PieceReturned()
                | pieces.KindChanged()
                | pieces.StealthChanged()
                | pieces.UniformChanged()
                | pieces.ConditionChanged()
                | pieces.GoliathSwitched()
                | pieces.ObjectiveUsed()
            ):
                news.changed.add(fact.piece)
            case board.DoorSet():
                news.doors.add(frozenset((fact.tile, fact.other)))
            case board.AlarmTriggered() | board.AlarmStopped():
                news.alarms.add(fact.terrain)
            case (
                board.GasReleased()
                | board.GasExpired()
                | board.SmokeLaid()
                | board.SmokeCleared()
                | board.ChargesSet()
                | board.ItemLaid()
                | board.ItemRemoved()
                | board.TrapdoorSet()
                | board.EntranceSet()
                | board.NestManned()
                | board.NestEmptied()
            ):
                news.tiles.add(fact.tile)
    news.spared -= set(news.harmed)
    return news


def open_aspects(position: SabotagePosition, piece: Piece) -> tuple[str, ...]:
    return tuple(aspect for aspect, subject in ASPECTS.items() if position.is_open(subject(piece.name)))
