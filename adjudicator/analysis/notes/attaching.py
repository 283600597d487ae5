"""Whether a segment with no verb belongs to the clause before it."""

from collections.abc import Collection
from typing import Any

from adjudicator.analysis.notes.moods import IMPERSONAL
from adjudicator.analysis.notes.segments import Segment
from adjudicator.engine.phrasing import MENTIONS, TOWARDS, Clause, Dialect, Kind, Token

_FALLING = ("end up", "wind up", "finish up", "fall", "roll to", "roll into", "roll off", "drift")
_DETAILS = (Kind.NUMBER, Kind.RESULT, Kind.TIMES)


def wants_object(dialect: Dialect[Any], clause: Clause) -> bool:
    done = clause.act in (*dialect.moving, "exit", *IMPERSONAL) or clause.objects() or clause.places("from")
    return not done and bool(clause.act or clause.says(Kind.THING))


def completes(dialect: Dialect[Any], clause: Clause, segment: Segment, *, dice_follow: bool) -> bool:
    """An attack that has no dice yet is still being told: "fires, alone again, 3", "again, 6 => barrel"."""
    if not _is_rolled(dialect, clause) or any(map(clause.says, (Kind.NUMBER, Kind.RESULT))):
        return False
    if segment.joined_by("and", "then", ";") or segment.of(Kind.ACT, Kind.PLACE, Kind.PIECE, Kind.THING):
        return False
    if segment.leads_with_dice:
        return [token.kind for token in segment.telling[1:]] == [Kind.PREPOSITION, Kind.ROLE]
    return dice_follow and segment.says(Kind.TIMES, "again") and segment.says(Kind.MARK)


def echoes(clause: Clause, segment: Segment) -> bool:
    """It only says what the dice did: ", ditto", "gas E7 3 (north) > E6"."""
    if not clause.says(Kind.NUMBER):
        return False
    if any(token.means(Kind.THING, "gas") for token in clause.head[:1]):
        return not segment.of(Kind.NUMBER, *MENTIONS) and not segment.says(Kind.ACT, *IMPERSONAL)
    return segment.joined_by(",") and [token.word for token in segment.tokens] in (["ditto"], ["likewise"])


def card_played(segment: Segment) -> str:
    """'card "Sprint"', 'plays "Sprint"'."""
    plays = any(token.word in ("card", "plays", "played", "playing", "using") for token in segment.tokens)
    only = not segment.mood and not segment.of(Kind.PLACE, Kind.WAY) and not segment.says(Kind.ACT, "event")
    return next((token.value for token in segment.of(Kind.QUOTE) if plays and only), "")


def tells_landing(clause: Clause, segment: Segment) -> bool:
    """ "throws at G3, 2, ends up in H4": that is the grenade, and not the man."""
    verb = segment.verb
    falls = verb and verb.lemma in _FALLING
    # "it sails into H4", "a 3 sent it to H4"
    falls = falls or (verb and verb.value == "move" and segment.says(Kind.PRONOUN, "it"))
    thrown = (clause.act in ("throw", "launch") or _sends_a_thing(clause)) and segment.says(Kind.PLACE)
    thrown = thrown and not segment.says(Kind.THING, "gas")
    return bool(thrown and falls and all(token.value == "it" for token in segment.of(*MENTIONS)))


def takes_along(segment: Segment, led: Collection[str]) -> bool:
    """ "to the Hall, taking the Pilot along"."""
    is_taken = any(token.word in ("taking", "bringing") for token in segment.telling[:1])
    return is_taken and [token.value in led for token in segment.telling[1:]] == [True]


def lists_victims(clause: Clause, segment: Segment) -> bool:
    """ "5 and 6, kills the mauser and also the goliath"."""
    told = [token.kind for token in segment.tokens if token.value != "too"]
    follows = [token.kind for token in clause.tail[-2:]] == [Kind.RESULT, Kind.ROLE]
    return follows and segment.joined_by("and") and told == [Kind.ROLE] and segment.ends_telling


def lists_an_arrival(previous: Clause, segment: Segment) -> bool:
    """ "Reinforcements: a mauser on the Field, an mp40 on the Dock"."""
    brings = previous.act in ("reinforce", "enter") and not previous.says(Kind.MARK, "nobody")
    is_listed = brings or (previous.has_word("new") and not previous.act)
    is_enemy = all(token.kind is Kind.ROLE for token in previous.subjects) or previous.act == "reinforce"
    placed = [t.kind for t in segment.tokens if t.kind is not Kind.MARK and t.value != "at"]
    return is_listed and is_enemy and placed == [Kind.ROLE, Kind.PLACE] and not segment.joined_by(";")


def restates(dialect: Dialect[Any], clause: Clause, segment: Segment) -> bool:
    """One deed told with two verbs: "opens fire, blasting the guard", "goes to the Hall (sneaking)"."""
    verb = segment.verb
    # "lets rip, four shots"
    leads = [token for token in segment.telling if token.value != "count"][:1] == [verb]
    if not verb or not (leads or segment.leads_with(Kind.ACT)) or segment.joined_by("then", ";", "after"):
        return False
    if segment.bracketed and verb.value == clause.act and all(t.value == "it" for t in segment.telling[1:]):
        return True
    # "took out the guard (knife)"
    if segment.bracketed and segment.tokens == [verb] and not clause.act and clause.says(Kind.RESULT, "dead"):
        return verb.value in dialect.rolled and bool(clause.objects())
    if verb.value in ("fight", "burst") and clause.objects() and not segment.of(*MENTIONS):
        # "charges de1, melee 6 vs 4", "shoots de1: burst"
        fitting = ("move", "attack") if verb.value == "fight" else ("shoot", "")
        return clause.act in fitting and not any(map(clause.says, (Kind.PLACE, *_DETAILS)))
    if clause.act in (*dialect.moving, ""):
        route = all(each.value == "via" or each.preposition == "via" for each in segment.telling[1:])
        return verb.value in dialect.moving and verb.form == "ing" and route
    if verb.value not in ("shoot", "attack") or clause.act not in (
        "shoot",
        "attack",
        "throw",
        "launch",
        "burst",
    ):
        return False
    again = (
        segment.says(Kind.TIMES)
        or clause.says(Kind.RESULT)
        or any(t.word in ("second", "third", "another") for t in segment.tokens)
    )
    told = {token.value for token in clause.tokens}
    twice = [
        k
        for k in (Kind.PLACE, Kind.PIECE, Kind.THING)
        if clause.says(k) and any(t.value not in told for t in segment.of(k))
    ]
    return (
        not again
        and not twice
        and not (clause.says(Kind.NUMBER) and not segment.of(*MENTIONS))
        and not (clause.says(Kind.NUMBER) and segment.says(Kind.NUMBER))
    )


def continues(dialect: Dialect[Any], clause: Clause, segment: Segment, *, dice_follow: bool) -> bool:
    """It gives the next place on a route, or a target or a thing that the clause lacks."""
    first = next((t for t in segment.telling if t.kind not in (Kind.PREPOSITION, Kind.MARK)), None)
    if first is None:
        # "exits (that's four)"
        remarks = segment.says(Kind.MARK, "nobody", "out") or (segment.bracketed and segment.says(Kind.BE))
        return not clause.tail and segment.says(Kind.MARK) and not remarks
    if clause.act in IMPERSONAL and first.kind is not Kind.ROLE:
        # "two MP40s, both at the Field"
        is_placed = first.value == "they" and clause.objects() and segment.says(Kind.PREPOSITION, "at")
        return first.kind in (Kind.WAY, Kind.QUOTE, Kind.PLACE) or bool(is_placed and not clause.places())
    # "Reinforcements Field: mauser, mp40", "The Field gets a Mauser and an MP40"
    if first.kind is Kind.ROLE and len(segment.telling) == 1 and segment.joined_by(":", ",", "and"):
        brings = clause.act == "reinforce" or (clause.act == "enter" and clause.objects())
        if brings and clause.places() and first.value != "all":
            return True
    if first.kind is Kind.PLACE:
        if segment.says(Kind.MARK, "nobody"):
            return False
        if clause.act in (*dialect.moving, "drive") or not (clause.act or _is_rolled(dialect, clause)):
            carried = all(thing.preposition == "with" for thing in segment.of(Kind.THING))
            aside = segment.bracketed and clause.places() and first.preposition != "via"
            # "to Shed, Dock with mortar (1 1 3)"
            fires = dice_follow and segment.says(Kind.THING)
            return carried and not (segment.says(Kind.NUMBER) or aside or fires)
        if first.preposition == "from" and len(segment.telling) == 2:
            return True
        if (
            clause.places("from")
            or segment.joined_by("then", "and")
            or clause.act in ("save", "wait", "check")
        ):
            return False
        needs_aim = any(thing in dialect.aimed for thing in clause.values(Kind.THING))
        aimed = (
            dice_follow
            or (clause.act == "shoot" and not clause.objects() and not clause.tail and not first.preposition)
            or (needs_aim and not (clause.act or first.preposition))
            or (clause.act in ("throw", "throwback") and first.preposition == "to")
            or segment.says(Kind.NUMBER)
            or segment.joined_by(":", "(")
            or first.preposition == "at"
        )
        return aimed or (
            not clause.head and clause.act in set(dialect.rolled) - {"plant"} and not first.preposition
        )
    if segment.says(Kind.RESULT) or (segment.says(Kind.PLACE) and (clause.act, clause.head) != ("loot", [])):
        return False
    if clause.act == "enter" and first.kind in (Kind.THING, Kind.ROLE):
        # The rank and kit of one whose name is a plain word.
        listed = all(
            t.kind in (Kind.THING, Kind.ROLE, Kind.MARK) or t.value == "with" for t in segment.telling
        )
        return listed and first.form != "past" and (first.kind is Kind.THING or segment.bracketed)
    if first.kind is Kind.THING and first.form not in ("past", "ing"):
        bare = not segment.of(*MENTIONS) and not segment.joined_by("then", ";")
        wanted = clause.act in ("take", "loot", "drop") or not clause.says(Kind.THING)
        wanted = wanted and not (clause.act == "use" and clause.objects())
        return (
            bare
            and wanted
            and (
                bool(first.preposition)
                or clause.act not in ("", *dialect.moving)
                or _is_rolled(dialect, clause)
            )
        )
    if first.kind in MENTIONS and [t.kind is Kind.RESULT for t in clause.head[-2:]] == [True, False]:
        # "hits the barrel and the mp40"
        return segment.joined_by("and") and len(segment.telling) == 1 and not clause.tail
    if first.kind in MENTIONS and clause.objects():
        listed = segment.joined_by("and") and len(segment.telling) <= 2
        return listed and not clause.says(Kind.NUMBER) and not clause.tail
    if first.kind is Kind.ROLE and len(segment.telling) == 1:
        # "Hall, barrel, 6", "Hall [6] barrel"
        if clause.says(Kind.NUMBER) and segment.joined_by(")"):
            return not segment.joined_by(",", ".", ";")
        if dice_follow and clause.act == "shoot":
            return not clause.says(Kind.NUMBER)
    if first.kind in MENTIONS and segment.bracketed and len(segment.telling) == 1:
        return clause.act in dialect.rolled and not first.possessive
    if first.kind in MENTIONS and not any(each.preposition == "at" for each in segment.of(Kind.PIECE)[1:]):
        # "takes the photo - fr2 pistols de1"
        is_next = segment.joined_by("then") or first.possessive or any(t.form for t in segment.of(Kind.THING))
        return wants_object(dialect, clause) and not is_next and segment.joined_by(":", "-", "(", ",")
    return first.kind is Kind.WAY and not clause.places()


def tells_outcome(dialect: Dialect[Any], clause: Clause, segment: Segment) -> bool:
    """It gives the clause's dice, or what came of it."""
    # "[4] ammo [5]", "[9] v [5]"
    between_dice = bool(clause.tokens) and all(t.kind is Kind.MARK or t.value == "vs" for t in segment.tokens)
    if (
        not (segment.of(*_DETAILS) or between_dice or segment.says(Kind.MARK, "need"))
        or not _is_rolled(dialect, clause)
        or (between_dice and segment.says(Kind.MARK, "out"))
    ):
        return False
    # "(I counted 3 times)", "/ done by 10"
    apart = segment.joined_by("/") or (segment.bracketed and segment.says(Kind.PRONOUN, "i"))
    if apart and segment.says(Kind.UNKNOWN):
        return False
    # "knifes the guard; luger Library 3, miss"
    if (clause.objects() or clause.says(Kind.NUMBER) or clause.verb == "done") and all(
        map(segment.says, (Kind.THING, Kind.PLACE, Kind.NUMBER))
    ):
        return False
    mentions, results = segment.of(*MENTIONS), segment.of(Kind.RESULT)
    concerned = {token.value for token in (*clause.subjects, *clause.tokens)}
    strangers = [token for token in segment.of(Kind.PIECE) if token.value not in concerned]
    # "fr2 breaks out to G5", "I got fr2 with the machine gun"
    goes = any(place.preposition in TOWARDS for place in segment.of(Kind.PLACE))
    is_armed = segment.joined_by(".") and any(thing.preposition == "with" for thing in segment.of(Kind.THING))
    if strangers and (goes or is_armed):
        return False
    if not results:
        again = segment.says(Kind.TIMES, "again") or segment.says(Kind.PRONOUN, "another")
        # "fires twice, a 1 and then another 1"
        again = again and not 0 < len(clause.values(Kind.NUMBER)) < clause.times
        aimed = clause.objects() and any(token.preposition for token in segment.of(Kind.PIECE))
        anew = aimed and segment.joined_by(";", "then")
        nouns = [token for token in segment.of(Kind.PLACE, Kind.ROLE, Kind.THING) if not token.possessive]
        if (
            segment.leads_with_dice
            and clause.says(Kind.NUMBER)
            and not (clause.act or clause.says(Kind.THING))
        ):
            # "with a 6 and a 2 from the sten"
            nouns = [token for token in nouns if (token.kind, token.preposition) != (Kind.THING, "from")]
        return not (strangers or again or anew or nouns)
    if clause.act == "check" and results[0].value == "dead":
        return False
    if any(token.preposition == "by" for token in strangers):
        return False
    first = segment.telling[0]
    # "missed de1, then missed de2"
    if first.value == "miss" and strangers and clause.objects() and not clause.says(Kind.THING, "grenade"):
        return False
    if first in strangers and any(not thing.preposition for thing in segment.of(Kind.THING)):
        # "Ox TNT down"
        return False
    # "de1 at fr1, miss", "de1 fr1 2 miss"
    pair = [token.kind for token in segment.telling[:3] if token.value != "at"][:2] == [Kind.PIECE] * 2
    if pair and any(map(clause.says, _DETAILS)) and clause.objects() and first.form != "listed":
        return False
    # "fr1 misses de1. de1 got fr1"
    if first.kind is Kind.PIECE and mentions[1:] and mentions[1].value in (t.value for t in clause.subjects):
        return (
            clause.act in dialect.mutual
            or mentions[1].preposition in ("by", "from")
            or first.value == mentions[1].value
        )
    acts = len(mentions) > 1 and (results[0].start < mentions[-1].start or segment.says(Kind.NUMBER))
    if first.kind is Kind.PIECE and (acts or (segment.says(Kind.THING) and segment.says(Kind.PLACE))):
        # "de5 kills fr2" and "de5 on fr2 6 wounded" are deeds of their own.
        return not strangers or (first not in strangers and not clause.objects())
    return not (strangers and clause.objects() and segment.says(Kind.NUMBER))


def refers_back(clause: Clause, token: Token) -> bool:
    """ "the man there", "rolls 2 and 5, and the 5 wounds him"."""
    is_told = token.kind is Kind.NUMBER and token.article == "the" and clause.says(Kind.NUMBER, token.value)
    return is_told or token.means(Kind.PLACE, "there")


def adds_to_dice(clause: Clause, segment: Segment) -> bool:
    """Once the dice are told, a later "A 6 and he'd be dead", or a number in brackets, tells no more."""
    if not (clause.says(Kind.NUMBER) and segment.says(Kind.NUMBER)) or segment.joined_by("then", "and"):
        return True
    more = any(token.word in ("second", "third", "next", "other") for token in segment.tokens)
    more = more or clause.tokens[-1].kind in (Kind.MARK, Kind.PREPOSITION) or clause.says(Kind.TIMES)
    return more or segment.says(Kind.TIMES) or any(mark.value != "roll" for mark in segment.of(Kind.MARK))


def carry_over(dialect: Dialect[Any], previous: Clause, clause: Clause, segment: Segment) -> None:
    """ "shoots Hall 5, then Yard 3", "gas C4 1, E9 7": the verb is the one before."""
    if previous.says(Kind.THING, "gas") and segment.leads_with(Kind.PLACE) and segment.says(Kind.NUMBER):
        clause.head += [token for token in previous.head[:1] if token.kind is Kind.THING]
    aimed = segment.of(Kind.NUMBER, Kind.TIMES, *MENTIONS) or any(
        place.preposition == "at" for place in segment.of(Kind.PLACE)
    )
    owned = any(token.possessive for token in segment.tokens)
    if (
        previous.act in dialect.rolled
        and aimed
        and not (segment.bracketed and all(token.kind is Kind.NUMBER for token in segment.tokens))
        and not owned
        and not segment.of(Kind.THING, Kind.RESULT, Kind.UNKNOWN, Kind.BE)
    ):
        clause.act, clause.verb = previous.act, previous.verb
        clause.head += [token for token in previous.head if token.kind is Kind.THING]


def _sends_a_thing(clause: Clause) -> bool:
    return clause.verb in ("send", "drop", "") and clause.says(Kind.THING) and bool(clause.places())


def _is_rolled(dialect: Dialect[Any], clause: Clause) -> bool:
    if _sends_a_thing(clause):
        return True
    if clause.act:
        armed = any(token.preposition == "with" for token in clause.head if token.kind is Kind.THING)
        # "pops the barrel in the Hall" goes nowhere.
        goes = bool(clause.places("at")) or (bool(clause.places()) and clause.verb != "pop")
        return clause.act in dialect.rolled or (bool(clause.objects()) and (armed or not goes))
    return bool(clause.objects()) or any(token.kind in (Kind.THING, *_DETAILS) for token in clause.head)
