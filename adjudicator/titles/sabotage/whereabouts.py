"""Losing track of a piece, and finding it again."""

from collections.abc import Collection, Iterable, Sequence

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import PIECE_GONE, UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import knowledge, nest
from adjudicator.titles.sabotage.base_rules import LOOT_DRAW
from adjudicator.titles.sabotage.knowledge import SOLDIER, Wanted
from adjudicator.titles.sabotage.names import given_name, is_nameless, names_of
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import PieceMoved, PiecePlaced, PieceReturned, PiecesLost
from domain.titles.sabotage.position import ELIMINATED, EXITED, UNKNOWN, Piece

_DEPARTURES = {ELIMINATED: "has been eliminated", EXITED: "has exited"}
NO_ENTRANCE = "The set-up gives no entrance, so enemies may have arrived anywhere."


def lose(step: Step, pieces: Iterable[Piece], tiles: tuple[str, ...], rule: Rule, text: str = "") -> None:
    """Each may now be on any of these tiles."""
    if names := tuple(piece.name for piece in pieces if piece.maybe_at != tiles):
        step.keep(PiecesLost(names, tiles))
        step.blur(map(subjects.place, names), rule, text)


def mix_names(step: Step, alike: Sequence[Piece], wanted: int) -> None:
    """From memory, a line acts on so many of these and does not say which. The first stand for any."""
    if step.options.from_memory and 0 < wanted < len(alike) and not all(map(is_nameless, alike)):
        text = f"The record does not tell {listing(names_of(alike))} apart, so their names may be swapped."
        step.blur((subjects.identity(piece.name) for piece in alike), UNKNOWN_STEP, text)


def tell_apart(step: Step, named: Piece) -> None:
    """A line names one whose name may be swapped. He may then be where any of them is, or gone as one is."""
    position = step.position
    if not knowledge.may_be_another(position, named):
        return
    everyone = (*position.pieces.values(), *position.gone.values())
    likes = [p for p in everyone if p.kind == named.kind and position.is_open(subjects.identity(p.name))]
    tiles = tuple(dict.fromkeys(tile for p in likes for tile in (*p.maybe_at, p.tile) if tile))
    if tiles[1:] or any(piece.fate for piece in likes):
        lose(step, (piece for piece in likes if not piece.fate), tiles, UNKNOWN_STEP)
    if any(knowledge.gone(position, piece) for piece in likes):
        step.blur((subjects.life(piece.name) for piece in likes), UNKNOWN_STEP)
    step.settle(tuple(subjects.identity(piece.name) for piece in likes if not is_nameless(piece)))


def mix_up(step: Step, pieces: Sequence[Piece]) -> None:
    """A line acts on one of these, which differ, and the record does not tell which."""
    step.enact(Unchanged(), UNKNOWN_STEP, f"The line may mean {listing(names_of(pieces), 'or')}.")
    # A Goliath may then be driven on in its stead.
    tiles = step.position.tiles if pieces[0].is_goliath else dict.fromkeys(piece.tile for piece in pieces)
    lose(step, pieces, tuple(tiles), UNKNOWN_STEP)


def imperil(step: Step, piece: Piece, rule: Rule, text: str, causes: tuple[str, ...] = ()) -> None:
    """It may have been eliminated. Only a commando stays on his tile, since his next line will tell."""
    step.blur((subjects.life(piece.name),), rule, text, causes)
    if piece.tile and not piece.is_commando:
        lose(step, (piece,), (piece.tile,), rule)
    if piece.is_soldier:
        step.blur((subjects.LOOT,), LOOT_DRAW)


def find(step: Step, piece: Piece, tile: str) -> None:
    """A line that acts on a piece that may be on the tile takes it to be there."""
    position = step.position
    if not position.unknown or not tile or not isinstance(knowledge.stands(position, piece, tile), Unknown):
        return
    text = f"{piece.name} is taken to be on {tile}."
    if knowledge.gone(position, piece):
        step.keep(PieceReturned(piece.name))
    step.enact(PieceMoved(piece.name, tile, tile), UNKNOWN_STEP, text)
    if piece.is_goliath:
        nest.connect(step, piece)


def clear(step: Step, tile: str, wanted: Wanted) -> list[Piece]:
    """No such token is on the tile unseen. Gives the pieces that this leaves with no place to be."""
    position = step.position
    if position.is_open(subjects.strangers(tile)):
        step.rule_out(subjects.strangers(tile), wanted.tokens())
    there = [piece for piece in knowledge.lost_on(position, tile) if wanted.fits(piece)]
    sure = [
        piece
        for piece in there
        if wanted.masked is None or knowledge.masked(position, piece) is wanted.masked
    ]
    return [piece for piece in sure if not rule_out(step, piece, tile)]


def rule_out(step: Step, piece: Piece, tile: str) -> bool:
    """It is not on this tile. False if it can be on no other."""
    if others := tuple(name for name in piece.maybe_at if name != tile):
        lose(step, (piece,), others, UNKNOWN_STEP)
    return bool(others)


def put_back(step: Step, piece: Piece) -> None:
    """A piece that acts after leaving play returns, as it did at the table."""
    if not (piece.fate or step.position.unknown) or not (left := knowledge.gone(step.position, piece)):
        return
    name = piece.name
    # One who has bled out is put back as he was, and so bleeds out again.
    bled = piece.critical and subjects.life(name) in step.position.doubts
    causes = (subjects.life(name), *[subjects.critical(name)] * bled)
    message = f"{name} {_DEPARTURES.get(piece.fate, 'has left play')} and cannot act."
    step.flag(PIECE_GONE, message, given=left, then=f"{name} could not act", causes=causes)
    if left is True:
        step.enact(PieceReturned(name), PIECE_GONE, f"{name} is put back in play.", causes)
    else:
        step.enact(PieceReturned(name), UNKNOWN_STEP, f"{name} acts, so is still in play.")
    if piece.is_goliath:
        nest.connect(step, piece)


def lacks_entrances(step: Step) -> bool:
    """A set-up from memory may lack them, as it does the arrivals."""
    return step.options.from_memory and not any(tile.entrance for tile in step.position.tiles.values())


def let_arrive_anywhere(step: Step) -> None:
    """But not where a `seen` has just ruled somebody out."""
    position = step.position
    denied = any(claim.startswith("not ") for claim in position.sightings)
    if lacks_entrances(step) and not denied:
        about = [each for each in map(subjects.strangers, position.tiles) if not position.is_open(each)]
        step.blur(about, UNKNOWN_STEP, NO_ENTRANCE)
        if about:
            step.unchecked(
                UNKNOWN_STEP, "If the set-up lacks no entrance and no enemy, there was no such enemy."
            )


def bring_in(
    step: Step, wanted: Wanted, near: Collection[str], taken: Collection[Piece], *, is_victim: bool = False
) -> Piece | None:
    """Some such token that may be on one of these tiles: one whose place is unknown, or else a new one.

    An old one serves wherever no later line can tell, so that tokens do not pile up.
    """
    position = step.position
    anywhere = wanted._replace(tile="")
    lost = [
        piece
        for piece in position.pieces.values()
        if piece not in taken
        and anywhere.could_be(position, piece)
        and any(t in near for t in piece.maybe_at)
    ]
    strange = any(knowledge.stranger_on(position, tile, anywhere) for tile in near)
    if not strange and not lost:
        return None
    # A token that bears a name is that very one only if it can be no other.
    shown = (piece for tile in near for piece in position.on(position.tiles[tile]) if piece not in taken)
    alone = not strange and len(lost) == 1 and not any(anywhere.could_be(position, each) for each in shown)
    likes = (p for p in lost if is_nameless(p) and anywhere.fits(p))
    # Nor is "a soldier" a Mauser where he may as well be an MP40, or masked where he may be unmasked.
    if wanted.kind == SOLDIER and ((strange and not is_victim) or len({piece.kind for piece in lost}) > 1):
        likes = (p for p in likes if p.kind == UNKNOWN)
    if wanted.masked is None and not strange and len({piece.masked for piece in lost}) > 1:
        likes = (p for p in likes if position.is_open(subjects.mask(p.name)))
    piece = lost[0] if alone else next(likes, None)
    if piece is None:
        piece = make_up(step, wanted, taken, near, () if strange else lost)
    elif not alone and wanted.masked is None and piece.is_soldier:
        step.blur((subjects.mask(piece.name),), UNKNOWN_STEP)
    if not alone:
        step.blur((subjects.identity(piece.name),), UNKNOWN_STEP)
    find(step, piece, wanted.tile)
    return piece


def make_up(
    step: Step,
    wanted: Wanted,
    taken: Collection[Piece],
    tiles: Collection[str] = (),
    among: Sequence[Piece] = (),
) -> Piece:
    """A token that the record never brought in. With no `tiles` it is nowhere, as none can be.

    If it stands for one `among` some that the record knows, it has the dice and the post that they all have.
    """
    position = step.position
    kind = UNKNOWN if wanted.kind == SOLDIER else wanted.kind
    name = given_name(position, kind, names_of(taken))
    text = f"{name} is some {wanted._replace(tile='')} that the record has not placed."
    dice = among[0].dice if len({each.dice for each in among}) == 1 else None
    sentry = {each.sentry for each in among} == {True}
    step.enact(
        PiecePlaced(name, kind, masked=bool(wanted.masked), sentry=sentry, dice=dice), UNKNOWN_STEP, text
    )
    step.settle((subjects.life(name), subjects.mask(name), subjects.identity(name)))
    piece = position.pieces[name]
    if wanted.masked is None and piece.is_soldier:
        step.blur((subjects.mask(name),), UNKNOWN_STEP)
    if tiles:
        lose(step, (piece,), tuple(tiles), UNKNOWN_STEP)
    if piece.is_goliath:
        nest.connect(step, piece)
    return piece
