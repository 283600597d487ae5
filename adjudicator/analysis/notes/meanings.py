"""Words whose meaning their neighbours settle: "sets off to", "got the guard"."""

from collections.abc import Callable
from dataclasses import replace

from adjudicator.analysis.notes.dice_words import is_forgotten_die
from adjudicator.analysis.notes.english import HARM_LETTERS
from adjudicator.analysis.notes.spot import EDGE, NAMED, Spot, is_noun
from adjudicator.analysis.notes.strange_verbs import act_of, goes_to_a_place
from adjudicator.engine.phrasing import COMPASS, MENTIONS, NEWCOMER, Kind, Token

_ROLLING = ("throw", "make", "take out", "get", "come up")
_GOING = ("back", "move", "sneak")
_PLACED = [Kind.PIECE, Kind.PREPOSITION, Kind.PLACE]
_AIMED = [Kind.PREPOSITION, Kind.PIECE]
_RANKS = ("private", "pte", "pvt", "corporal", "cpl", "sergeant", "sgt", "soldat")
_POINTERS = ("card", "direction", "dir", "arrow", "pointing")


# The first that fits gives a token its other meaning.
_MEANINGS: tuple[tuple[Callable[[Spot], object], Kind, str], ...] = (
    # "so that was it"
    (lambda s: s.token.word == "so that" and s.after.kind in (Kind.BE, Kind.RESULT), Kind.BREAK, "so"),
    # "… , for de1 had moved"
    (
        lambda s: s.token.word == "for" and s.before.value == "," and s.after.kind in MENTIONS,
        Kind.BREAK,
        "so",
    ),
    # "S: Road | B: Ditch", "S mv Road | B mv Ditch"
    (lambda s: s.token.word == "|" and s.after.kind is Kind.PIECE and _is_label(s.ahead), Kind.BREAK, ";"),
    # "- wait, no,"
    (lambda s: s.token.word == "wait" and [t.word for t in s.ahead[:2]] == [",", "no"], Kind.HEDGE, "undo"),
    # "Turn 5 saw Scout run"
    (lambda s: s.token.lemma == "see" and s.between((Kind.TURN,), MENTIONS), Kind.FILL, ""),
    # "Hall -> knife", "pin -> grenade"
    (lambda s: s.token.value == "arrow" and _leads_to_a_deed(s), Kind.BREAK, "then"),
    # "G3 -> rolls 2 -> lands G4", "8 => de1 out"
    (lambda s: s.token.value == "arrow" and _leads_to_an_outcome(s), Kind.BREAK, ","),
    # "rolled another one"
    (lambda s: s.token.word == "another one" and s.before.value == "roll", Kind.NUMBER, "1"),
    # "Office > plans taken"
    (
        lambda s: s.token.value == "arrow" and _is_place(s.before) and _is_participle(s.rest),
        Kind.BREAK,
        "then",
    ),
    # "fr11 placed on A4", "gets the flare ready"
    (
        lambda s: s.token.word in ("placed", "put") and NEWCOMER in (s.before.form, s.after.form),
        Kind.ACT,
        "enter",
    ),
    # "a Frenchman we called Recruit"
    (lambda s: s.token.word == "we" and [t.form for t in s.ahead[:2]] == ["past", NEWCOMER], Kind.FILL, ""),
    (lambda s: s.token.word in ("called", "named") and s.after.form == NEWCOMER, Kind.FILL, ""),
    # "we drew two MP40s for the Field"
    (
        lambda s: s.token.word in ("drew", "draw") and s.before.word in ("we", "i") and _are_drawn(s.rest),
        Kind.ACT,
        "reinforce",
    ),
    (
        lambda s: s.token.word in ("placed", "added") and s.after.kind is Kind.PREPOSITION and _is_brought(s),
        Kind.ACT,
        "enter",
    ),
    # "1 > fr11"
    (
        lambda s: s.token.value == "arrow" and s.after.form == NEWCOMER and s.before.kind is Kind.NUMBER,
        Kind.BREAK,
        ":",
    ),
    # "finishes him with the rifle"
    (lambda s: s.token.word in ("finishes", "finished") and s.after.value == "him", Kind.ACT, "attack"),
    # "Blue's Medic", where Blue stands for him too.
    (lambda s: s.token.possessive and s.after.means(Kind.PIECE, s.token.value), Kind.FILL, ""),
    (lambda s: s.token.lemma == "get" and [t.word for t in s.rest[1:]] == ["ready"], Kind.FILL, ""),
    # "takes the safe option", "follows his example": only as a heading do they start a thought.
    (lambda s: s.token.lemma in ("option", "example") and not _is_heading(s), Kind.FILL, ""),
    # "pulls out his knife"
    (lambda s: s.token.lemma in ("pull", "draw") and _is_only(s.rest, "knife"), Kind.HEDGE, "would"),
    # "had nothing to do"
    (lambda s: s.token.word == "to do" and s.before.word == "nothing", Kind.FILL, ""),
    # "and after in the Yard"
    (lambda s: s.token.word == "after" and s.after.kind is Kind.PREPOSITION, Kind.BREAK, "then"),
    # "n saves", "2 n 3"
    (lambda s: s.token.word == "n" and _is_and(s), Kind.BREAK, "and"),
    # "Scout m Hall", "back 2 Hall"
    (
        lambda s: s.token.word == "m" and s.token.kind is not Kind.PIECE and _is_place(s.after),
        Kind.ACT,
        "move",
    ),
    (
        lambda s: s.token.word == "2" and s.before.value in _GOING and _is_place(s.after),
        Kind.PREPOSITION,
        "to",
    ),
    # "sets off to", "goes up through", "goes down the hatch"
    (lambda s: s.token.lemma in ("set off", "go up") and _leads_somewhere(s.after), Kind.ACT, "move"),
    (lambda s: s.token.lemma in ("go down", "fall", "gone") and _is_way_down(s.after), Kind.ACT, "move"),
    (
        lambda s: s.token.lemma == "take down" and _leads_somewhere(next(iter(s.ahead[1:]), EDGE)),
        Kind.ACT,
        "move",
    ),
    (
        lambda s: (
            s.token.lemma in ("skip", "steal", "dodge", "evade", "run out") and goes_to_a_place(s.ahead)
        ),
        Kind.ACT,
        "move",
    ),
    (lambda s: s.token.lemma == "down" and _is_way_down(s.after), Kind.FILL, ""),
    # "was then shot", "the event says east", "Scout and Medic both", "likewise left"
    (
        lambda s: (
            s.token.word == "then"
            and s.before.kind is Kind.BE
            and (s.after.form == "past" or s.after.word == "hit")
        ),
        Kind.FILL,
        "",
    ),
    (lambda s: s.token.word == "then" and _is_after_subject(s), Kind.FILL, ""),
    (lambda s: s.token.lemma == "say" and s.before.means(Kind.ACT, "event"), Kind.FILL, ""),
    (lambda s: s.token.word == "both" and Kind.PIECE in (s.before.kind, s.after.kind), Kind.FILL, ""),
    (lambda s: s.token.word == "likewise" and s.after.kind is Kind.ACT, Kind.FILL, ""),
    (lambda s: s.token.word == "having" and s.before.kind is Kind.HEDGE, Kind.FILL, ""),
    # "There were tears"
    (
        lambda s: s.token.word == "there" and s.before.kind is Kind.BREAK and s.after.kind is Kind.BE,
        Kind.FILL,
        "",
    ),
    # "put a sten burst into the Hall", "burst into fr1"
    (
        lambda s: (
            s.token.lemma == "burst into"
            and (s.token.article or s.before.kind is Kind.THING or _is_whom(s.after))
        ),
        Kind.ACT,
        "shoot",
    ),
    # "knocked him out of the fight"
    (lambda s: s.token.article == "the" and s.token.word == "fight" and s.before.word == "of", Kind.FILL, ""),
    # "kills nothing"
    (lambda s: s.token.means(Kind.RESULT, "dead") and s.after.word == "nothing", Kind.RESULT, "miss"),
    # "missing likewise", "Nothing falls"
    (lambda s: s.token.word == "likewise" and Kind.RESULT in (s.before.kind, s.after.kind), Kind.FILL, ""),
    (lambda s: s.token.kind is Kind.RESULT and s.before.word == "nothing", Kind.RESULT, "miss"),
    # "leaves fr1 dead"
    (lambda s: s.token.lemma == "leave" and _tells_a_state(s), Kind.FILL, ""),
    (lambda s: s.token.word == "no" and s.after.kind is Kind.ROLE, Kind.MARK, "nobody"),
    # "second try was a 6"
    (lambda s: s.token.value == "try" and s.before.word in ("second", "third", "next"), Kind.TIMES, "again"),
    # "wins 7 to 3", "threw a two"
    (lambda s: s.token.lemma == "win" and s.after.kind is Kind.NUMBER, Kind.MARK, "roll"),
    (lambda s: s.token.lemma in _ROLLING and _is_a_roll(s), Kind.MARK, "roll"),
    (
        lambda s: s.token.word == "die" and s.between((Kind.NUMBER, Kind.BREAK), (Kind.NUMBER,)),
        Kind.MARK,
        "roll",
    ),
    # "makes a burst", "made his check"
    (lambda s: s.token.word in ("makes", "made") and s.after.kind is Kind.ACT, Kind.FILL, ""),
    # "one more go at", "two goes at"
    (
        lambda s: (
            s.token.lemma == "go" and s.after.word == "at" and s.before.kind in (Kind.NUMBER, Kind.FILL)
        ),
        Kind.ACT,
        "shoot",
    ),
    (lambda s: s.token.means(Kind.MARK, "forgotten"), Kind.NUMBER, "?"),
    (
        lambda s: s.token.means(Kind.BREAK, "?") and is_forgotten_die(s.before, s.token, s.after),
        Kind.NUMBER,
        "?",
    ),
    # "blew up and took Scout with it"
    (
        lambda s: s.token.lemma == "take" and [t.word for t in s.rest[1:]] == ["with", "it"],
        Kind.RESULT,
        "dead",
    ),
    # "got the guard", "drops him"
    (lambda s: s.token.word in ("got", "gets", "getting") and s.after.kind in NAMED, Kind.RESULT, "hit"),
    (lambda s: s.token.lemma == "drop" and _names_somebody(s.rest), Kind.RESULT, "dead"),
    # "mauser removed", "switches to de2"
    (lambda s: s.token.word == "removed" and s.before.kind in NAMED and not s.rest, Kind.RESULT, "dead"),
    (lambda s: s.token.word == "switches" and [t.kind for t in s.rest] == _AIMED, Kind.ACT, "shoot"),
    # "a 2, choked"
    (lambda s: s.token.lemma == "choke" and not any(map(is_noun, s.rest)), Kind.UNKNOWN, "choke"),
    # "That knocks out the goliath"
    (lambda s: s.token.value == "knife" and s.before.word in ("that", "which"), Kind.RESULT, "dead"),
    (lambda s: s.token.lemma == "pass" and not any(map(is_noun, s.rest)), Kind.RESULT, "passed"),
    (
        lambda s: s.token.word == "did" and s.after.kind is Kind.ROLE and _is_armed(s.rest),
        Kind.RESULT,
        "dead",
    ),
    (lambda s: s.token.word == "saved" and s.token.article == "the", Kind.MARK, "saved"),
    # "Adler comes down the trench", "and charges onto the Apron"
    (lambda s: s.token.lemma == "come down" and s.before.kind is Kind.PIECE, Kind.ACT, "move"),
    (
        lambda s: s.token.lemma == "charge" and not s.token.article and goes_to_a_place(s.ahead),
        Kind.ACT,
        "move",
    ),
    # "made A6", "Tears were shed"
    (lambda s: s.token.word in ("made", "makes") and s.after.kind is Kind.PLACE, Kind.ACT, "move"),
    (
        lambda s: s.token.value == "move" and s.token.form == "s" and s.after.value == "be",
        Kind.UNKNOWN,
        "noun",
    ),
    # "a 2 did nothing", "[2] x, again"
    (lambda s: s.token.lemma == "do nothing" and s.before.kind is Kind.NUMBER, Kind.RESULT, "miss"),
    (lambda s: s.token.word in ("x", "no") and s.before.value == ")" and not s.rest, Kind.RESULT, "miss"),
    (lambda s: s.token.word == "no" and s.before.kind is Kind.NUMBER and not s.rest, Kind.RESULT, "miss"),
    # "cut the guard's throat", "dead on the spot"
    (
        lambda s: s.token.lemma == "cut" and any(each.word == "throat" for each in s.rest[:3]),
        Kind.ACT,
        "knife",
    ),
    (lambda s: s.token.word == "dead on" and s.after.article, Kind.RESULT, "dead"),
    # "(5) x mauser"
    (
        lambda s: s.token.word == "x" and s.before.value == ")" and s.after.kind is Kind.ROLE,
        Kind.RESULT,
        "dead",
    ),
    # "5 2 k mp40", "k 2 mauser"
    (
        lambda s: (
            s.token.word == "k" and s.before.kind is Kind.NUMBER and Kind.ROLE in (t.kind for t in s.rest[:2])
        ),
        Kind.RESULT,
        "dead",
    ),
    # "de1/fr2 4"
    (
        lambda s: s.token.word == "/" and s.before.kind is Kind.PIECE and _is_rolled_at(s.ahead),
        Kind.PREPOSITION,
        "vs",
    ),
    # "When you enter the Hall you roll"
    (lambda s: s.token.word in ("when", "whenever", "once") and s.after.word == "you", Kind.HEDGE, "if"),
    # "de1 x fr2"
    (lambda s: s.token.word == "x" and s.between(NAMED, NAMED), Kind.PREPOSITION, "at"),
    # "silenced the guard", "ripped off a burst", "gave the Yard a burst", "throws himself into"
    (lambda s: s.token.word == "silenced" and s.after.kind is Kind.ROLE, Kind.ACT, "attack"),
    (lambda s: s.token.lemma == "rip" and s.token.form, Kind.ACT, "shoot"),
    (
        lambda s: s.token.means(Kind.RESULT, "gas") and (s.token.article, s.token.word) == ("a", "burst"),
        Kind.ACT,
        "shoot",
    ),
    (lambda s: s.token.value == "throw" and s.after.value == "self", Kind.ACT, "move"),
    # "without a scratch"
    (
        lambda s: s.token.means(Kind.HEDGE, "undo") and s.token.article == "a" and s.token.word == "scratch",
        Kind.FILL,
        "",
    ),
    # "Once Scout has the plans", "Come on Scout, shoot!", "to the Office eventually"
    (
        lambda s: (
            s.token.word in ("once", "as soon as", "come on", "go")
            and s.before.kind is Kind.BREAK
            and _is_urged(s)
        ),
        Kind.HEDGE,
        "if",
    ),
    (
        lambda s: s.token.word == "eventually" and s.before.kind is Kind.PLACE and not s.rest,
        Kind.HEDGE,
        "would",
    ),
    # "points at", "has one action left", "knife ready"
    (lambda s: s.token.lemma == "point" and s.before.kind is Kind.PIECE, Kind.ACT, "look"),
    (lambda s: s.token.word == "left" and s.before.means(Kind.MARK, "unit") and not s.rest, Kind.FILL, ""),
    (lambda s: s.token.word == "ready" and s.before.means(Kind.ACT, "knife"), Kind.HEDGE, "would"),
    (
        lambda s: (
            s.token.word == "shell"
            and s.token.article == "a"
            and s.token.kind is Kind.ACT
            and s.before.value != "take"
        ),
        Kind.THING,
        "mortar",
    ),
    # "mortar, target Field", "killed by the blast", "in the same column"
    (
        lambda s: s.token.word == "target" and s.before.word == "," and s.after.kind is Kind.PLACE,
        Kind.PREPOSITION,
        "at",
    ),
    (lambda s: s.token.word == "blast" and s.token.article == "the", Kind.FILL, ""),
    (
        lambda s: (
            s.token.word == "same"
            and s.token.article
            and (s.after.kind is Kind.UNKNOWN or s.after.word == "shot")
        ),
        Kind.FILL,
        "",
    ),
    # "until Gunner fired", "I place Scout on the Road"
    (
        lambda s: s.token.word == "until" and [t.kind for t in s.ahead[:2]] == [Kind.PIECE, Kind.ACT],
        Kind.BREAK,
        "so",
    ),
    (
        lambda s: s.token.lemma in ("place", "put", "pull") and [t.kind for t in s.ahead[:3]] == _PLACED,
        Kind.ACT,
        "move",
    ),
    # "Bunker: nobody", "0 men in", "not a soldier in"
    (lambda s: s.token.word == ":" and s.before.kind is Kind.PLACE and _is_nobody(s.ahead), Kind.BE, "have"),
    (
        lambda s: s.token.word in ("0", "zero") and (s.after.kind is Kind.ROLE or s.after.word == "men"),
        Kind.MARK,
        "nobody",
    ),
    (
        lambda s: s.token.word == "not" and s.after.kind is Kind.ROLE and s.after.article == "a",
        Kind.MARK,
        "nobody",
    ),
    # "nobody left in", "is left in"
    (
        lambda s: s.token.word == "left" and s.before.value in ("be", "nobody") and s.after.value == "at",
        Kind.FILL,
        "",
    ),
    # "mp40 KO"
    (lambda s: s.token.word == "ko" and s.before.kind is Kind.ROLE and not s.rest, Kind.RESULT, "dead"),
    # "a 5 and something"
    (lambda s: s.token.word == "something" and s.before.word == "and" and not s.rest, Kind.NUMBER, "?"),
    # "ammo DR=4", "no reinforcements (rolled 0)"
    (lambda s: s.token.means(Kind.MARK, "roll") and s.before.value in ("ammo", "damage"), Kind.FILL, ""),
    (
        lambda s: s.token.word == "no" and s.after.value == "reinforce" and _has_die(s.ahead[:4]),
        Kind.FILL,
        "",
    ),
    # 'we drew "Fog"'
    (
        lambda s: s.token.word in ("drew", "draws", "draw", "flipped", "flip") and _is_title(s.after),
        Kind.ACT,
        "event",
    ),
    # "Hall > pistol Yard", "Hall > TNT planted"
    (lambda s: s.token.value == "arrow" and _leads_to_a_thing(s), Kind.BREAK, "then"),
    # "shot down the trench"
    (lambda s: s.token.lemma == "shoot down" and _is_way_down(s.after), Kind.ACT, "shoot"),
    # "blew de1 away"
    (lambda s: s.token.lemma == "blow" and [t.word for t in s.rest[1:]] == ["away"], Kind.RESULT, "dead"),
    # "TNT down", "a grenade dropped there"
    (lambda s: s.token.word == "down" and s.before.value == "tnt" and not s.rest, Kind.ACT, "plant"),
    (
        lambda s: s.token.word == "dropped" and s.before.kind is Kind.THING and _is_unowned(s),
        Kind.UNKNOWN,
        "dropped",
    ),
    # "without so much as scratching him"
    (lambda s: s.token.word in ("scratching", "scratched") and s.after.kind in MENTIONS, Kind.RESULT, "hit"),
    (lambda s: s.token.word == "kit" and s.token.article and s.before.value == "use", Kind.THING, "firstaid"),
    # "came up the same way"
    (
        lambda s: s.token.word == "same" and (s.before.value, s.after.word) == ("enter", "way"),
        Kind.UNKNOWN,
        "same",
    ),
    (
        lambda s: s.token.word == "another" and s.after.kind is Kind.ROLE and s.before.kind is Kind.BREAK,
        Kind.FILL,
        "",
    ),
    # "FR fr1 > C3": the side whose line it is.
    (lambda s: s.before is EDGE and s.token.kind is Kind.UNKNOWN and _is_a_side(s), Kind.FILL, ""),
    # "the guard drops"
    (lambda s: s.token.word == "drops" and s.before.kind is Kind.ROLE and not s.rest, Kind.RESULT, "dead"),
    # "fr1 led off", "Private Recruit"
    (lambda s: s.token.lemma == "lead" and [t.word for t in s.rest] == ["off"], Kind.ACT, "wait"),
    (lambda s: s.token.word in _RANKS and s.after.form == NEWCOMER, Kind.FILL, ""),
    # "mauser x"
    (lambda s: s.token.word == "x" and s.before.kind is Kind.ROLE and not s.rest, Kind.RESULT, "dead"),
    # "picked that up"
    (lambda s: s.token.word == "that" and s.before.value == "take" and not s.rest[1:], Kind.PRONOUN, "it"),
    # "event ->"
    (lambda s: s.token.value == "arrow" and s.before.value == "event" and not s.rest, Kind.WAY, "east"),
)


def meant(spot: Spot) -> Token:
    token = spot.token
    if (
        token.kind is Kind.ACT
        and spot.before.word in ("with", "w", "w/")
        and not (token.form or token.article)
    ):
        return replace(token, article="a")
    if (
        token.word in HARM_LETTERS
        and not spot.rest
        and (spot.before.kind is Kind.PIECE or spot.before.value == ")")
    ):
        return replace(token, kind=Kind.RESULT, value=HARM_LETTERS[token.word])
    if token.word in COMPASS and spot.before.word in _POINTERS and not spot.rest:
        return replace(token, kind=Kind.WAY, value=COMPASS[token.word], others=(), form="")
    for fits, kind, value in _MEANINGS:
        if fits(spot):
            return replace(token, kind=kind, value=value)
    if act := act_of(spot):
        return replace(token, kind=Kind.ACT, value=act, form="s" if token.word.endswith("s") else "past")
    return token


def _is_place(token: Token) -> bool:
    return token.kind is Kind.PLACE and token.form != "guessed"


def _is_whom(token: Token) -> bool:
    return token.kind is Kind.PIECE and not token.possessive


def _is_brought(spot: Spot) -> bool:
    """ "was placed", "an MP40 placed", "1 MP40 placed"; but "Goliath placed" may be the one in play."""
    is_some = spot.before.article in ("a", "an") or not (spot.opens_clause or spot.before.article)
    return spot.before.kind is Kind.BE or (spot.before.kind is Kind.ROLE and is_some)


def _is_a_side(spot: Spot) -> bool:
    return spot.token.value.isupper() and len(spot.token.word) < 4 and _is_whom(spot.after)


def _are_drawn(tokens: list[Token]) -> bool:
    first = next((token for token in tokens if token.kind is not Kind.NUMBER), EDGE)
    return first.kind is Kind.ROLE and first.article != "the" and not first.possessive


def _is_rolled_at(tokens: list[Token]) -> bool:
    is_die = all(token.kind is not Kind.ACT for token in tokens[2:3])
    return [token.kind for token in tokens[:2]] == [Kind.PIECE, Kind.NUMBER] and is_die


def _is_label(tokens: list[Token]) -> bool:
    return any(
        t.word in (":", "+") or t.kind in (Kind.ACT, Kind.THING) or t.value == "arrow" for t in tokens[1:2]
    )


def _is_and(spot: Spot) -> bool:
    is_initial = spot.token.kind is Kind.PIECE and (spot.before is EDGE or spot.token.form != "guessed")
    if spot.before.value in ("event", ":") or is_initial:
        return False
    return (
        spot.after.kind is Kind.ACT
        or spot.after.form == "s"
        or spot.between((Kind.PIECE,), (Kind.PIECE,))
        or spot.after.word in ("out", "off", "away")
        or spot.between((Kind.NUMBER,), (Kind.NUMBER,))
    )


def _is_after_subject(spot: Spot) -> bool:
    """ "Scout then moves", but not "shoots de1 then moves"."""
    return (
        (spot.before.kind in MENTIONS or (spot.before.kind is Kind.UNKNOWN and spot.before.value.istitle()))
        and spot.opens_clause
        and (spot.after.kind in (Kind.ACT, Kind.UNKNOWN) or spot.after.word in ("gave", "missed"))
    )


def _is_armed(tokens: list[Token]) -> bool:
    return any(token.value == "with" for token in tokens[1:2])


def _is_a_roll(spot: Spot) -> bool:
    die = next((each for each in spot.rest if each.kind is not Kind.FILL), EDGE)
    is_thrown = spot.token.lemma in ("throw", "come up") and not any(map(is_noun, spot.rest))
    return die.kind is Kind.NUMBER and bool(die.article or is_thrown)


def _is_urged(spot: Spot) -> bool:
    """Or, after "once", foretold."""
    if spot.token.word == "go":
        return [each.kind for each in spot.rest] == [Kind.PREPOSITION, Kind.PIECE] and spot.after.word == "on"
    if spot.after.kind not in (Kind.PIECE, Kind.PLACE):
        return False
    is_present = any(each.form == "s" or each.word in ("has", "is") for each in spot.rest)
    return (
        len(spot.rest) == 1 and spot.after.kind is Kind.PIECE if spot.token.word == "come on" else is_present
    )


def _leads_to_a_deed(spot: Spot) -> bool:
    if spot.before.means(Kind.ACT, "prime"):
        return spot.after.kind in (Kind.ACT, Kind.THING) and bool(spot.rest[1:])
    return spot.between((Kind.PLACE,), (Kind.ACT,))


def _leads_to_a_thing(spot: Spot) -> bool:
    then = next(iter(spot.rest[1:]), EDGE)
    is_used = then.kind in (Kind.PLACE, Kind.ACT, *NAMED) or then.value == "at"
    return spot.before.kind is Kind.PLACE and spot.after.kind is Kind.THING and is_used


def _is_unowned(spot: Spot) -> bool:
    return spot.before.value not in ("smoke", "mortar") and all(t.value == "there" for t in spot.rest)


def _leads_to_an_outcome(spot: Spot) -> bool:
    if spot.before.kind is Kind.NUMBER:
        return spot.after.value == "lands" or [t.kind for t in spot.rest[:2]] == [Kind.PIECE, Kind.RESULT]
    return spot.before.kind is Kind.PLACE and spot.after.means(Kind.MARK, "roll")


def _is_participle(tokens: list[Token]) -> bool:
    return [t.kind in NAMED for t in tokens[:2]] == [True, False] and tokens[1].form == "past"


def _names_somebody(tokens: list[Token]) -> bool:
    return next((token for token in tokens if token.kind is not Kind.MARK), EDGE).kind in NAMED


def _is_heading(spot: Spot) -> bool:
    return (
        spot.before.word in ("for", "one", "another")
        or spot.before.kind is Kind.BREAK
        or spot.after.word in (":", "was", "is", "where")
    )


def _is_only(tokens: list[Token], value: str) -> bool:
    return [token.value for token in tokens if token.word != "out"] == [value]


def _is_title(token: Token) -> bool:
    return token.kind is Kind.QUOTE or (token.kind is Kind.UNKNOWN and token.value.istitle())


def _is_nobody(tokens: list[Token]) -> bool:
    first, second, *_ = [*tokens, EDGE, EDGE]
    return first.value == "nobody" or (first.word == "no" and second.kind is Kind.ROLE)


def _has_die(tokens: list[Token]) -> bool:
    return any(token.kind is Kind.NUMBER for token in tokens)


def _leads_somewhere(token: Token) -> bool:
    return token.means(Kind.PREPOSITION, "to", "via", "near")


def _is_way_down(token: Token) -> bool:
    return token.kind in (Kind.THING, Kind.PLACE) or token.value in ("to", "via") or token.word == "trench"


def _tells_a_state(spot: Spot) -> bool:
    return spot.after.kind in MENTIONS and any(each.kind is Kind.RESULT for each in spot.ahead[1:3])
