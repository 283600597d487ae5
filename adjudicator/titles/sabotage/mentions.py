"""The piece that a line means: by its name, or by its kind and tile where the token bears none."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import knowledge, whereabouts
from adjudicator.titles.sabotage.knowledge import SOLDIER, Wanted
from adjudicator.titles.sabotage.names import (
    NAMELESS,
    all_alike,
    find_piece,
    is_nameless,
    names_of,
    read_tile,
)
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage.position import BARREL, UNKNOWN, Piece, SabotagePosition

_KINDS = (*NAMELESS, SOLDIER)
# The words with which a line starts to describe a token.
KIND_WORDS = frozenset({*_KINDS, "masked", "unmasked"})

Mention = Piece | Wanted


def at_mention(position: SabotagePosition, words: Words) -> bool:
    return words.peek() in KIND_WORDS or find_piece(position, words) is not None


def read_mention(position: SabotagePosition, words: Words, what: str = "a piece") -> Mention:
    """A piece's name, or `[masked] KIND [masked] [at TILE]`."""
    if words.peek() not in KIND_WORDS or words.peek() == SOLDIER:
        if piece := find_piece(position, words):
            words.take(spell(piece.name))
            return piece
        if words.peek() != SOLDIER:
            words.refuse(what, (*map(spell, position.pieces), *(kind for kind in _KINDS if kind != UNKNOWN)))
    mask = words.accept("masked", "unmasked")
    kind = words.keyword(_KINDS, "a kind of enemy")
    mask = mask or (None if kind == BARREL else words.accept("masked", "unmasked"))
    tile = read_tile(position, words).name if words.accept("at") else ""
    return Wanted(kind, None if mask is None else mask == "masked", tile)


def read_piece(step: Step, words: Words, what: str, near: str = "") -> Piece:
    """One piece. A nameless one is looked for on the tile `near` first."""
    return pick(step, read_mention(step.position, words, what), (near,))


def read_victims(step: Step, words: Words, tile: str, what: str = "a piece that was hit") -> list[Piece]:
    mentions: list[Mention] = []
    while not mentions or not words.done:
        mentions.append(read_mention(step.position, words, what))
    if step.position.unknown:
        # "A soldier" is whoever is left when the others are picked.
        mentions.sort(key=lambda each: isinstance(each, Wanted) and each.kind == SOLDIER)
    victims: list[Piece] = []
    for at, mention in enumerate(mentions, 1):
        there = _like_on(step.position, mention, tile, victims) if step.position.unknown else []
        likely = partial(_is_surely, step.position, mention)
        victims.append(pick(step, mention, (tile,), likely, victims, mentions[at:], is_victim=True))
        # It is taken to be one whom the record had not placed, but may as well be one of these.
        for other in there if victims[-1] not in there else ():
            whereabouts.imperil(step, other, UNKNOWN_STEP, f"It may have been {other.name}.")
    return victims


def _is_surely(position: SabotagePosition, mention: Mention, piece: Piece) -> bool:
    """A token that bears a name is the one meant only where no other of its kind can be."""
    if isinstance(mention, Piece) or is_nameless(piece):
        return True
    return not knowledge.unseen_on(position, piece.tile, mention._replace(tile=""))


def _like_on(
    position: SabotagePosition, mention: Mention, tile: str, taken: Collection[Piece]
) -> list[Piece]:
    if isinstance(mention, Piece) or not (tile := mention.tile or tile):
        return []
    return [p for p in position.on(position.tiles[tile]) if mention.could_be(position, p) and p not in taken]


def pick(
    step: Step,
    mention: Mention,
    near: Collection[str] = (),
    likely: Callable[[Piece], bool] = lambda piece: True,
    taken: Collection[Piece] = (),
    coming: Sequence[Mention] = (),
    *,
    is_victim: bool = False,
) -> Piece:
    """Of the tokens that fit, one that is on a tile `near` and `likely` meant, if there is any.

    Failing that, one that the record has lost track of, or never had, is taken to be meant.
    `taken` and `coming` are the others that the line lists before it and after it.
    """
    if isinstance(mention, Piece):
        if step.position.unknown:
            whereabouts.tell_apart(step, mention)
        return mention
    position = step.position
    near = (mention.tile,) if mention.tile else tuple(filter(None, near))
    placed = [piece for piece in position.pieces.values() if piece.tile and mention.fits(piece)]
    placed = [piece for piece in placed if piece not in taken]
    meant = [piece for piece in placed if (not near or piece.tile in near) and likely(piece)]
    if coming:
        meant = [piece for piece in meant if piece not in coming] or meant
    wanted = 1 + coming.count(mention)
    if meant and (len(meant) <= wanted or all_alike(meant)):
        whereabouts.mix_names(step, meant, wanted)
        return meant[0]
    if meant and step.options.from_memory:
        whereabouts.mix_up(step, meant)
    elif meant and not position.unknown:
        return the_one(mention, meant)
    known = (piece for piece in position.pieces.values() if piece.kind != UNKNOWN or mention.fits(piece))
    if mention.kind != BARREL and not any(mention.could_be(position, piece) for piece in known):
        whereabouts.let_arrive_anywhere(step)
    tiles = near or position.tiles
    if unseen := position.unknown and whereabouts.bring_in(step, mention, tiles, taken, is_victim=is_victim):
        return unseen
    if placed:
        return the_one(mention, meant or placed)
    if step.options.from_memory and mention.kind != BARREL:
        # No such enemy can be there, which is for the rules to say.
        return whereabouts.make_up(step, mention, taken)
    raise Unreadable(f"There is no {'other ' if taken else ''}{mention}. Check its kind and its tile.")


def the_one(mention: Wanted, fitting: Sequence[Piece]) -> Piece:
    if not all_alike(fitting):
        raise Ambiguous(
            f"“{mention}” could be {listing(names_of(fitting), 'or')}. "
            "Name one, or add masked, unmasked or its tile."
        )
    return fitting[0]


def pick_enemies(
    step: Step, mentions: Sequence[Mention], verb: str, near: Collection[str], likely: Callable[[Piece], bool]
) -> list[Piece]:
    """Those whose line it is."""
    enemies: list[Piece] = []
    for at, mention in enumerate(mentions, 1):
        enemy = pick(step, mention, near, likely, enemies, mentions[at:])
        if not enemy.is_enemy:
            raise Unreadable(f"{enemy.name} is not a soldier or a Goliath, and cannot {verb} by itself.")
        if enemy in enemies:
            raise Unreadable(f"{enemy.name} is named twice. Name each shooter once.")
        enemies.append(enemy)
    step.actor = enemies[0].name
    return enemies
