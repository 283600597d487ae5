"""What notes tell of reinforcements, gas and events."""

from collections.abc import Iterable

from adjudicator.engine.notation.spelling import is_one_word
from adjudicator.engine.phrasing import NEWCOMER, TOWARDS, Clause, Kind, Reading
from adjudicator.titles.trenches.notes.attacks import Game, harms
from domain.titles.trenches.position import ITEMS, NATIONS, RANKS

ARRIVALS = "reinforcements ?"
_PREFIXES = {
    "fr": "french",
    "f": "french",
    "us": "american",
    "am": "american",
    "a": "american",
    "de": "german",
}


def reinforce(table: Game, clause: Clause) -> Iterable[Reading]:
    numbers = clause.values(Kind.NUMBER)
    rolls = [(f"reinforcements roll {each}",) for each in numbers[:1]]
    if rolls and (clause.verb.endswith("roll") or clause.says(Kind.MARK, "roll")):
        return table.first_readable(*rolls, (ARRIVALS,))
    return table.first_lawful(*rolls, (ARRIVALS,))


def event(table: Game, clause: Clause) -> Iterable[Reading]:
    if any(line.startswith("event ") for line in table.lines):
        return ()
    things, areas = clause.values(Kind.THING), " ".join(clause.places())
    brought = [f" {things[0]} at {areas}"] if len(things) == 1 and areas else []
    rolls = clause.values(Kind.NUMBER)[:1]
    found = table.first_readable(*((f"event roll {each}{end}",) for each in rolls for end in (*brought, "")))
    return [harms(table, lines, clause, None) for lines in found]


def gas(table: Game, clause: Clause) -> Iterable[Reading]:
    counters = table.position.counters("gas")
    places = clause.places(*TOWARDS, "near")
    # An area that follows the die, or a verb, is where it went.
    kinds = [token.kind for token in clause.tokens if token.kind in (Kind.PLACE, Kind.NUMBER)]
    is_origin = not clause.act and kinds[:1] == [Kind.PLACE]
    named = [area for area in places if area in counters] or places * is_origin
    numbers = clause.values(Kind.NUMBER)[:1]
    ways = {"east": "1", "west": "2", "north": "3", "south": "4"}
    if len(areas := named[:1] or counters) != 1:
        return ()
    if not numbers and (goal := clause.place_after(*TOWARDS)):
        numbers = [face for way, face in ways.items() if table.position.beside(areas[0], way) == goal]
    faces = numbers or [ways[way] for way in clause.values(Kind.WAY)[:1]]
    rolls = [(f"gas {areas[0]} roll {face}",) for face in faces]
    return (
        table.first_readable(*rolls)
        if named and numbers and areas[0] in counters
        else table.first_lawful(*rolls)
    )


def newcomer(clause: Clause) -> str:
    """A word that may be the name of a man who arrives."""
    tokens = (*clause.subjects, *clause.head)
    known = [token.value for token in tokens if token.form == NEWCOMER]
    names = [token.value for token in tokens if token.kind is Kind.UNKNOWN]
    return next(filter(is_one_word, (*known, *(n for n in names if n[0].isupper() or n[-1].isdigit()))), "")


def arrive(table: Game, clause: Clause) -> Iterable[Reading]:
    name, areas = newcomer(clause), clause.places()
    if sum(token.form == NEWCOMER for token in clause.subjects) > 1:
        # We cannot tell which description is whose.
        return ()
    roles = [token.value for token in (*clause.subjects, *clause.tokens) if token.kind is Kind.ROLE]
    roles += ["american" for token in clause.tokens if token.word == "us"]
    stem = name.rstrip("0123456789")
    namesakes = [man.nation for man in table.position.everyone() if man.name.rstrip("0123456789") == stem]
    nations = [role for role in roles if role in NATIONS] or namesakes or [_PREFIXES.get(stem.lower(), "")]
    standing = "".join(f" {role}" for role in dict.fromkeys(roles) if role in (*RANKS, "loader"))
    items = [t.value for t in clause.tokens if t.means(Kind.THING, *ITEMS) for _ in range(t.count)]
    # In a list of kit these are two things, and no verb.
    both = "rifle grenade" in (clause.verb, *(token.lemma for token in clause.tokens))
    items = ["rifle", "grenade"] * both + items
    # "a rifleman with a rifle"
    kit = " ".join(item for at, item in enumerate(items) if item != "rifle" or item not in items[:at])
    return [
        (f"{name} arrive {area} as {nation}{standing}{f' with {kit}' * bool(kit)}",)
        for area in areas[:1]
        for nation in (nations[:1] if nations[0] else ("french", "american")[: 1 + (table.position.turn > 6)])
    ]
