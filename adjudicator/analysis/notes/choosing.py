"""Which of a clause's readings the position allows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, product
from typing import Any

from adjudicator.analysis.notes.moods import IMPERSONAL, MAYBE, RETOLD
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.engine.notation.spelling import quote
from adjudicator.engine.phrasing import NEWCOMER, Clause, Dialect, Kind, Reading, Table, Token

_MOST_TRIED = 60
_TOLD = ("", MAYBE, RETOLD)
_IDLE = ("look", "wait", *IMPERSONAL)


def offers(dialect: Dialect[Any], table: Table[Any], phrase: Phrase) -> list[Reading]:
    """Every way to write a phrase that may have happened."""
    if not phrase.clause or phrase.leads_in or phrase.mood not in ("", MAYBE):
        return []
    clauses = one_by_one(dialect, table.position, phrase.clause)
    return joined(table, [found for each in clauses if (found := readings_of(dialect, table, each, phrase))])


def guesses(dialect: Dialect[Any], table: Table[Any], phrase: Phrase, needy: str) -> Iterator[Reading]:
    """The lawful deeds that unread words may tell of, whatever their verb. `needy` may be their subject."""
    clause, actors = phrase.clause, dialect.actors(table.position)
    if not (clause and clause.act):
        yield from dialect.untold_harm(table.position)
    if not clause or phrase.mood not in _TOLD or clause.act in _IDLE:
        return
    doers = [] if phrase.unsaid else [*clause.subjects, *phrase.segment.of(Kind.PIECE)[:1]]
    named = list(dict.fromkeys(name for t in doers for name in (t.value, *t.others) if name in actors))
    anchored = clause.says(Kind.PLACE) or clause.says(Kind.THING) or clause.says(Kind.MARK, "here")
    vague = named and phrase.strange and not clause.act
    is_open = (anchored or vague) and (
        phrase.strange or not offers(dialect, table, phrase) or clause.act in dialect.enabling
    )
    acts = [act for act in dialect.enabling if is_open or act == clause.act]
    for name in named or [needy] * (needy in actors):
        own = replace(clause, subjects=[Token(Kind.PIECE, name)])
        for each in (own, *(replace(own, act=act, verb=act) for act in acts)):
            yield from (one for one in _fitting(dialect, table, each) if one and table.broken(one) == [])


def is_vague(dialect: Dialect[Any], position: Any, phrase: Phrase) -> bool:
    """ "Gunner did his thing with the mortar": it is worth a question, though it has no reading."""
    clause = phrase.clause
    if not clause or phrase.mood not in _TOLD or clause.act in ("be", "have", *_IDLE):
        return False
    has_doer = not phrase.unsaid and any(token.value in dialect.actors(position) for token in clause.subjects)
    has_doer = has_doer or bool(phrase.stranger and clause.act in dialect.rolled)
    has_noun = clause.says(Kind.THING) or clause.says(Kind.PLACE) or bool(clause.objects())
    return has_doer + has_noun + clause.says(Kind.NUMBER) > 1


def denies_the_result(dialect: Dialect[Any], position: Any, phrase: Phrase) -> bool:
    """ "We won!", where the lines so far make a loss."""
    told = (
        dialect.results.get(phrase.clause.act)
        if phrase.clause and not (phrase.mood or phrase.strange)
        else None
    )
    return bool(told and position.result and told != position.result)


def joined(table: Table[Any], parts: list[list[Reading]]) -> list[Reading]:
    """The readable ways to take one reading of each part."""
    ways = (tuple(chain(*each)) for each in islice(product(*parts), _MOST_TRIED))
    return [way for way in ways if way and table.broken(way) is not None]


def readings_of(dialect: Dialect[Any], table: Table[Any], clause: Clause, phrase: Phrase) -> list[Reading]:
    """Where the subject is left open, each likely actor has his readings, lawful or not."""
    subject = clause.subject
    if phrase.unsaid or phrase.by_stranger or (subject and subject.value in ("i", "he")):
        if impersonal := _fitting(dialect, table, replace(clause, subjects=[])):
            # "gets shot at" befalls whoever acted last.
            own = _fitting(dialect, table, clause) if impersonal[1:] and not phrase.by_stranger else []
            return [each for each in own if each in impersonal] or impersonal
        names = _likely_actors(dialect, table.position, clause, phrase)
    elif subject and subject.unsure:
        names = [subject.value, *subject.others]
    else:
        return _fitting(dialect, table, clause)
    each = (_fitting(dialect, table, replace(clause, subjects=[Token(Kind.PIECE, name)])) for name in names)
    return list(dict.fromkeys(chain(*each)))


def is_impersonal(dialect: Dialect[Any], table: Table[Any], clause: Clause) -> bool:
    return bool(_fitting(dialect, table, replace(clause, subjects=[])))


def _likely_actors(dialect: Dialect[Any], position: Any, clause: Clause, phrase: Phrase) -> list[str]:
    """Whoever acted last, and whoever carries the thing; or else anyone."""
    first = clause.head[0].kind if clause.head else None
    rolled, actors = clause.says(Kind.NUMBER), dialect.actors(position)
    if phrase.by_stranger:
        return list(actors) if clause.places() or rolled else []
    if (
        phrase.strange
        and not rolled
        and not (clause.act and (clause.subjects or len(actors) == 1) and first is not Kind.UNKNOWN)
    ):
        return []
    things = clause.values(Kind.THING) if clause.act != "take" else []
    holders = [name for thing in things for name in dialect.holders(position, thing)]
    last = [name for each in clause.subjects for name in (each.value, *each.others) if name in actors]
    if phrase.led_by_thing and clause.act in (*dialect.moving, "exit"):
        return holders
    if not set(last).isdisjoint(holders) or (last and not holders):
        return last
    if first is Kind.THING and not clause.head[0].preposition and phrase.led_by_thing:
        # In the same sentence he may well have used what was another's.
        return [*last, *holders] if phrase.before else holders
    # A bare verb or direction fits anybody, and that only one could do so shows nothing.
    shown = len(actors) == 1 or (clause.tokens and not clause.says(Kind.WAY))
    return [*last, *holders] or list(actors) * bool(shown)


def may_move(dialect: Dialect[Any], table: Table[Any], clause: Clause, phrase: Phrase) -> bool:
    """Whether a clause that was not drafted may have moved a piece whose moves the record must hold."""
    if phrase.bracketed and not clause.places():
        return False
    if clause.act not in (*dialect.moving, "", "exit", "be"):
        return False
    if clause.act == "be" and phrase.strange:
        return False
    position = table.position
    if readings_of(dialect, table, clause, phrase) == [()]:
        return False
    movers = {*dialect.actors(position), "i", "he", "all"}
    if phrase.unsaid or not any(t.value in movers or dialect.bearers(position, t) for t in clause.subjects):
        return (phrase.unsaid or phrase.by_stranger) and bool(offers(dialect, table, phrase))
    going = clause.places("near", "from") or clause.says(Kind.WAY) or clause.act == "exit"
    vague = clause.act in dialect.moving and clause.verb not in (
        "hide",
        "duck",
        "come",
        "start",
        "begin",
        "take cover",
    )
    talk = clause.subjects[0].value in ("i", "all") and phrase.strange and not clause.places()
    return bool(going or vague) and not talk


def _fitting(dialect: Dialect[Any], table: Table[Any], clause: Clause) -> list[Reading]:
    """Its readings: those that break no rule if there are any, and otherwise all that can be read."""
    offered = (
        reading for each in _settlings(dialect, table, clause) for reading in dialect.readings(table, each)
    )
    if clause.card:
        offered = ((*each[:-1], f"{each[-1]} card {quote(clause.card)}") for each in offered if each)
    tried = {reading: table.broken(reading) for reading in dict.fromkeys(islice(offered, _MOST_TRIED))}
    readable = [reading for reading, broken in tried.items() if broken is not None]
    return [reading for reading in readable if not tried[reading]] or readable


def _settlings(dialect: Dialect[Any], table: Table[Any], clause: Clause) -> Iterator[Clause]:
    """The clause with each meaning of each name that has several."""

    # "French" then gives his nation, and is none of the Frenchmen so far.
    is_new = any(t.form == NEWCOMER and not dialect.bearers(table.position, t) for t in clause.subjects)

    def meanings(token: Token) -> list[Token]:
        if (
            token.kind is Kind.ROLE
            and token.value != "all"
            # A side wins the game, and not one of its men.
            and not (is_new or (clause.act == "win" and token.form == "s" and not clause.head))
            and (names := dialect.bearers(table.position, token))
        ):
            # "the German machine gun"
            things = [t for t in clause.head[:1] if t.kind is Kind.THING and t.start == token.end + 1]
            holders = [n for t in things for n in dialect.holders(table.position, t.value) if n in names]
            return [replace(token, kind=Kind.PIECE, value=name) for name in holders or names]
        return (
            [replace(token, value=value) for value in (token.value, *token.others)]
            if token.others
            else [token]
        )

    split = len(clause.subjects)
    for chosen in islice(product(*map(meanings, [*clause.subjects, *clause.head])), _MOST_TRIED):
        yield replace(clause, subjects=list(chosen[:split]), head=list(chosen[split:]))


def one_by_one(dialect: Dialect[Any], position: Any, clause: Clause) -> list[Clause]:
    """A clause for each of several actors, with places, targets and dice dealt out in order."""
    subjects = clause.subjects
    if len(subjects) == 1 and (subjects[0].value == "all" or "both" in subjects[0].word):
        everyone = dialect.bearers(position, Token(Kind.ROLE, "all"))
        if (
            everyone
            and (subjects[0].value == "all" or len(everyone) == 2)
            and clause.act in (*dialect.moving, "exit", "")
            and not clause.objects()
            and not clause.says(Kind.UNKNOWN)
        ):
            subjects = [Token(Kind.PIECE, name) for name in everyone]
            if len(subjects) == 1:
                return [replace(clause, subjects=subjects)]
    actors = dialect.actors(position)
    if clause.act in (*dialect.moving, "exit", "") and subjects and subjects[0].value in actors:
        company = [
            token
            for token in clause.objects()
            if token.preposition == "with" and token.value in actors and token.value != subjects[0].value
        ]
        subjects, clause = (
            [*subjects, *company],
            replace(clause, head=[t for t in clause.head if t not in company]),
        )
    if len(subjects) < 2 or not all(each.value in actors or each.form == NEWCOMER for each in subjects):
        return [clause]
    own = {each.value for each in subjects}
    if clause.act in dialect.mutual and len(subjects) == 2 and own >= {t.value for t in clause.objects()}:
        return [replace(clause, subjects=subjects[:1], head=[subjects[1], *clause.head])]
    dropped: list[list[Token]] = [[] for _ in subjects]
    for kind in (Kind.PLACE, Kind.PIECE, Kind.NUMBER):
        tokens = [t for t in clause.tokens if t.kind is kind and (kind is not Kind.PIECE or t in clause.head)]
        listed = kind is Kind.NUMBER or all(
            t.preposition in ("", "at") and (t.part or tokens[0].preposition) for t in tokens[1:]
        )
        share = len(tokens) // len(subjects)
        if listed and share and share * len(subjects) == len(tokens) and (share == 1 or kind is Kind.NUMBER):
            for at, others in enumerate(dropped):
                others += tokens[: at * share] + tokens[(at + 1) * share :]
    for others in dropped[:-1]:
        others += [token for token in clause.tail if token.kind is Kind.RESULT and token.value != "miss"]
    return [
        replace(
            clause,
            subjects=[subject],
            head=[token for token in clause.head if all(token is not other for other in others)],
            tail=[token for token in clause.tail if all(token is not other for other in others)],
        )
        for subject, others in zip(subjects, dropped, strict=True)
    ]
