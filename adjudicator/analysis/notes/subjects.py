"""Which words of a segment name whoever acts."""

from collections.abc import Collection
from typing import Any

from adjudicator.analysis.notes.attaching import wants_object
from adjudicator.analysis.notes.moods import IMPERSONAL, RETOLD
from adjudicator.analysis.notes.phrase import Phrase
from adjudicator.analysis.notes.segments import Segment
from adjudicator.analysis.notes.strange_verbs import is_inflected
from adjudicator.engine.phrasing import MENTIONS, NEWCOMER, Clause, Dialect, Kind, Token

SOMEONE = Token(Kind.PRONOUN, "someone")
_OBJECTS_ONLY = ("him", "them", "another")


def is_label(segment: Segment, later: list[Segment]) -> bool:
    """A verb that heads a list: "Shots: de1 …"."""
    if len(segment.telling) != 1 or not segment.verb or segment.verb.value in IMPERSONAL or not later:
        return False
    # "… and exits - fr3 fires"
    if segment.joined_by("and", "then") or later[0].verb:
        return False
    return later[0].joined_by(":", "-") and len(later[0].telling) > 1 and later[0].leads_with(*MENTIONS)


def is_only_names(segment: Segment) -> bool:
    telling = segment.telling
    if not telling or segment.mood not in ("", RETOLD):
        return False
    if (telling[-1].possessive and len(segment.tokens) == 1) or segment.tokens[0].word in ("did", "does"):
        return False
    return all(t.kind in MENTIONS and not t.preposition and t.value not in _OBJECTS_ONLY for t in telling)


def names_the_subject(segment: Segment, later: list[Segment], actors: Collection[str]) -> bool:
    """ "The big lad (Gunner) starts"."""
    is_verb = bool(later) and (later[0].leads_with(Kind.ACT) or later[0].tokens[0].word.endswith("s"))
    acts = is_verb and [t.value for t in later[0].joints] == [")"]
    return acts and [token.value in actors for token in segment.tokens] == [True]


def names_start_anew(dialect: Dialect[Any], previous: Clause, segment: Segment, later: list[Segment]) -> bool:
    """Whether a name after a clause is the next subject, rather than one more object."""
    set_apart = segment.joined_by(";") and segment.leads_with(Kind.PIECE) and later
    if segment.leads_with(Kind.PRONOUN) or set_apart:
        return True
    if wants_object(dialect, previous) and segment.joined_by(":", "-"):
        return False
    if later and later[0].joined_by(":") and not later[0].leads_with(Kind.NUMBER):
        return True
    # "shoots, Hall, barrel, 5"
    is_target = segment.leads_with(Kind.ROLE) and previous.act == "shoot" and not previous.says(Kind.NUMBER)
    if is_target and later and later[0].leads_with_dice:
        return False
    # "…, 6, and fr2, with a pistol, fired"
    is_set_apart = all(map(segment.joined_by, (",", "and"))) and segment.leads_with(Kind.PIECE)
    is_described = [each.leads_with(Kind.PREPOSITION) for each in later[:1] if each.joined_by(",")] == [True]
    if previous.says(Kind.NUMBER) and is_set_apart and is_described:
        return True
    # "The machine gun, de2, fires"
    if not previous.act and later and later[0].leads_with(Kind.ACT) and segment.leads_with(Kind.PIECE):
        return True
    # "[6] barrel"
    if segment.leads_with(Kind.ROLE) and [joint.value for joint in segment.joints] == [")"]:
        return not previous.says(Kind.NUMBER)
    for each in later:
        if not each.joined_by("and", "/", ",") or not each.leads_with(*MENTIONS):
            break
        if each.verb or each.says(Kind.PLACE):
            return not (previous.objects() and segment.joined_by("and") and not each.joined_by("and", "/"))
    return not previous.objects() and not wants_object(dialect, previous)


def is_signature(segment: Segment, later: list[Segment], actors: Collection[str]) -> bool:
    """Whether the next segment names who did this: "Gate: Scout", "smoke on Hall (Scout)"."""
    verb = segment.verb
    told = segment.says(Kind.PLACE) or (verb and (verb.value == "exit" or segment.leads_with(Kind.THING)))
    if not later or not told or not later[0].joined_by(":", "(", "-"):
        return False
    ends = not later[1:] or later[1].joined_by(";", ".", ",", ")")
    return ends and [t.value in actors and not t.possessive for t in later[0].tokens] == [True]


def is_object(
    previous: Clause | None, segment: Segment, actors: Collection[str], waiting: list[Token]
) -> bool:
    """A name with nothing but dice, after a clause or after a subject that is `waiting`."""
    # "Scout: barrel in Hall, pistol"
    is_aimed = bool(waiting) and segment.joined_by(":") and not segment.ends_sentence
    details = (Kind.NUMBER, *(Kind.PREPOSITION, Kind.PLACE) * is_aimed)
    rest = [token for token in segment.telling if token.kind not in details]
    if len(rest) != 1 or rest[0].kind not in MENTIONS or rest[0].possessive:
        return False
    if waiting:
        return waiting[0].value in actors and rest[0].value not in actors
    return previous is not None and (bool(previous.objects()) or rest[0].value not in actors)


def is_done_to(segment: Segment, actors: Collection[str]) -> bool:
    """ "guard knifed", "plans taken": only an actor does that."""
    if [token.kind in (Kind.PIECE, Kind.ROLE) for token in segment.telling] != [True, False]:
        return False
    whom, verb = segment.telling
    return whom.value not in actors and verb.form == "past" and verb.means(Kind.ACT, "knife", "take", "use")


def split_subjects(
    dialect: Dialect[Any], segment: Segment, actors: Collection[str], *, opening: bool
) -> tuple[list[Token], list[Token]]:
    """Its subjects, and its other tokens. `opening` says that nothing before it has named one."""
    tokens = segment.tokens
    verb = segment.verb or next(iter(segment.of(Kind.RESULT)), None)
    # In "cut him down with a knife" the knife is no verb.
    is_means = bool(verb and (segment.article_of(verb) or segment.leads_with(Kind.RESULT)))
    verbs = [*segment.of(Kind.RESULT)[:1] * is_means, *segment.of(Kind.ACT), verb]
    limit = min(tokens.index(each) for each in verbs if each) if verb else len(tokens)
    # "takes fire from de1", but not "takes the crowbar from Medic" or "runs from de1"
    his_own = segment.verb and (
        segment.verb.value in dialect.moving or segment.verb.value == "exit" or segment.says(Kind.THING)
    )
    agents = ("by",) if his_own or segment.says(Kind.RESULT, "passed") else ("by", "from")
    leading = _leading(segment, limit)
    if agent := next(
        (t for t in segment.of(*MENTIONS) if t.preposition in agents and (verb or t.kind is Kind.PIECE)), None
    ):
        return [agent], [token for token in tokens if token is not agent]
    if (
        leading
        and segment.verb
        and _is_passive(dialect, segment.verb, tokens[:limit])
        and tokens[limit].form != "ing"
    ):
        return [SOMEONE], tokens
    if len(leading) > 1 and leading[-1].possessive:
        # "fr1 survives de1's shot"
        leading = leading[-1:]
    # "French veteran fr14 on A10"
    newcomers = [token for token in tokens[:limit] if token.form == NEWCOMER and not token.preposition]
    if len(newcomers) == 1 and all(token.kind is not Kind.PIECE for token in leading):
        return newcomers, [token for token in tokens if token is not newcomers[0]]
    subjects = [token for token in leading if token.kind is Kind.PIECE] or leading[-1:]
    if len(subjects) == 2 and len(subjects[0].word) == 1 and len(subjects[1].word) > 3:
        # "C. Zane throws": the letter is that of a list.
        subjects = subjects[1:]
    if (played := _played(dialect, segment, leading, limit, opening=opening)) and played.value in actors:
        by_a_player = all(t.value not in actors or t.value == played.value for t in leading)
        subjects = [played] if by_a_player else subjects
    places = [token for token in tokens[:limit] if token.kind is Kind.PLACE]
    if segment.verb and subjects and len(places) == 1 and places[0].preposition in ("", "at"):
        places[0].preposition = "from"
    return subjects, [token for token in tokens if token not in leading and token not in subjects]


def _played(
    dialect: Dialect[Any], segment: Segment, leading: list[Token], limit: int, *, opening: bool
) -> Token | None:
    """The piece that acts though it is named after the verb, as a player speaks of his pieces."""
    verb, pieces, rest = segment.verb, segment.of(Kind.PIECE), segment.tokens[limit + 1 :]
    if not verb and pieces[1:] and pieces[-1].preposition == "with" and segment.says(Kind.RESULT):
        # "He missed fr1 with de1"
        return pieces[-1] if not any(token.kind is Kind.PIECE for token in leading) else None
    if not verb:
        # ", with fr2 at C6"
        placed = segment.tokens[0].word == "with" and segment.says(Kind.PLACE)
        return pieces[0] if placed and pieces else None
    a_player = [token.kind for token in leading or segment.tokens[:limit]] in ([Kind.PRONOUN], [Kind.UNKNOWN])
    if (
        (a_player or not limit)
        and verb.value in ("shoot", "throw")
        and pieces[1:]
        and pieces[-1].preposition == "with"
    ):
        # "He shoots at fr1 with de1"
        return pieces[-1]
    # "He primed the flare with de3"
    if (
        a_player
        and verb.value in ("prime", "photo", "flare", "attack")
        and [t.preposition for t in pieces] == ["with"]
    ):
        return pieces[0]
    # "his officer fr1"
    rest = rest[[token.kind for token in rest[:2]] == [Kind.ROLE, Kind.PIECE] :]
    if not rest or not pieces or rest[0] is not pieces[0]:
        return None
    # "I fire fr1 at de1", "melee fr4 vs de4"
    aimed = [token.preposition for token in pieces[1:2] if token.value != pieces[0].value]
    opposed = (a_player and aimed == ["at"]) or (not leading and aimed and (opening or aimed == ["vs"]))
    # "I moved Scout to the Hall", but not "and jumped de1"
    moved = any(act.value in dialect.moving and act.value != "follow" for act in segment.of(Kind.ACT)[:1])
    onward = [token.value for token in rest[1:] if token.word != "forward"][:1]
    moved = moved or (verb.lemma == "take" and onward == ["to"])
    # "jumps de1 in close combat"
    moved = moved and (verb.value != "fight" or any(token.value == "to" for token in rest[1:2]))
    moved = moved and bool(rest[1:] or opening or leading)
    inverted = verb.lemma in ("so do", "as do") or segment.tokens[0].word == "here"
    return pieces[0] if opposed or moved or inverted else None


def _leading(segment: Segment, limit: int) -> list[Token]:
    """The pieces named before the verb, or before all else where there is none."""
    tokens = segment.tokens
    # In "Scout's player" he is not the subject, but in "de1's parting shot" he is.
    shot = segment.verb and segment.verb.word in ("shot", "burst", "throw") and segment.says(Kind.BE)
    found = [
        token
        for token, after in zip(tokens[:limit], [*tokens[1:], None], strict=False)
        if token.kind in MENTIONS
        and not token.preposition
        and not (token.possessive and (after is None or after.kind is Kind.UNKNOWN) and not shot)
    ]
    if segment.verb:
        # "fr1 gave de1 a blast"
        return (
            found[:1]
            if segment.article_of(segment.verb) in ("a", "an") and segment.verb.value in ("shoot", "burst")
            else found
        )
    first = segment.of(Kind.PLACE, Kind.THING, *MENTIONS)[:1]
    # In "and zaps an MP40" he is the object of a verb that we do not know.
    if segment.joined_by("and", "then") and first == tokens[1:2] and is_inflected(tokens[0]):
        return []
    return [t for t in found if (t in first or t.form == "listed") and t.value not in _OBJECTS_ONLY]


def _is_passive(dialect: Dialect[Any], verb: Token, before: list[Token]) -> bool:
    transitive = verb.value not in (*dialect.moving, "exit", "finish")
    # "got his grenade primed"
    has_it_done = [token.kind for token in before[-2:]] == [Kind.BE, Kind.THING] or bool(verb.article)
    return (
        transitive
        and verb.form == "past"
        and any(token.value == "be" for token in before)
        and not has_it_done
    )


def is_aside(phrase: Phrase, clause: Clause, actors: Collection[str], *, follows: bool) -> bool:
    """Whether the notes may go on about the subject before. `follows`: another clause in its sentence."""
    segment = phrase.segment
    idle = phrase.mood not in ("", RETOLD) or clause.act in ("wait", "look", "be", "have")
    idle = idle or not (clause.act or clause.places() or clause.says(Kind.NUMBER))
    if any(token.value in actors for token in (*clause.subjects[:1], *segment.of(Kind.PIECE))):
        return idle and (follows or (phrase.mood, clause.act) == ("undo", "be"))
    is_bare = clause.act in ("", "be")
    # "Plans done", "after the guard in the Hall"
    if clause.act == "use" or (is_bare and phrase.mood):
        return True
    # "Bye bye, submarine." But "The guard, hearing something, went" goes on about him.
    is_whole = segment.ends_sentence or segment.says(Kind.RESULT) or segment.says(Kind.PRONOUN, "it")
    return idle and (follows or (is_bare and is_whole))


def may_be_a_name(segment: Segment, later: list[Segment], *, opening: bool) -> bool:
    """One word that we cannot place, where a subject would stand."""
    if len(segment.tokens) != 1 or not later:
        return False
    if segment.leads_with(Kind.UNKNOWN) and later[0].joined_by(":", "and"):
        return True
    return opening and bool(segment.telling) and not segment.mood and later[0].joined_by(".")


def is_of_a_thing(segment: Segment) -> bool:
    """ "The mortar fires", "From G5 the machine gun fires"."""
    kinds = [token.kind for token in segment.telling[:4]]
    return segment.leads_with(Kind.THING) or kinds == [Kind.PREPOSITION, Kind.PLACE, Kind.THING, Kind.ACT]


def is_of_a_number(segment: Segment) -> bool:
    """ "Two more came on"."""
    kinds = [token.kind for token in segment.telling[:2]]
    is_told = kinds == [Kind.MARK, Kind.ACT] and segment.telling[1].form == "past"
    return is_told and segment.telling[0].value == "count" and not segment.tokens[0].article


def is_of_a_place(segment: Segment) -> bool:
    """ "The Hall is starting to fill"."""
    kinds = [token.kind for token in segment.tokens[:3]]
    return kinds == [Kind.PLACE, Kind.BE, Kind.ACT] and segment.tokens[2].form == "ing"


def sets_scene(segment: Segment, later: list[Segment]) -> bool:
    """ "In the Hall, Scout…"."""
    placed = [token.preposition for token in segment.of(Kind.PLACE)] in (["at"], ["from"])
    return placed and len(segment.telling) == 2 and bool(later) and later[0].joined_by(",")
