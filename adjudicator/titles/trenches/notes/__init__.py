"""Reading loose notes on The Trench Cleaners."""

import re
from collections.abc import Collection, Iterable, Mapping

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import Clause, Dialect, Kind, Reading, Table, Token
from adjudicator.titles.trenches.damage import awaited
from adjudicator.titles.trenches.notes import men, turn
from adjudicator.titles.trenches.notes.words import LEXICON
from domain.core.facts import RESULT
from domain.titles.trenches.grid import coordinates
from domain.titles.trenches.position import NATIONS, TrenchesPosition

_AREA = re.compile(r"[a-z][1-9]\d?")


class TrenchesNotes(Dialect[TrenchesPosition]):
    lexicon = LEXICON
    rolled = (
        "shoot",
        "burst",
        "attack",
        "throw",
        "launch",
        "throwback",
        "fight",
        "use",
        "event",
        "reinforce",
        "drift",
        "look",
    )
    moving = ("move", "sneak", "enter", "follow", "flee")
    enabling = ("move", "take", "prime", "reload", "flare")
    mutual = ("fight",)
    openers = ("reinforcements", "arrive", "gas", "event")
    markers = (turn.ARRIVALS,)
    crib = {
        "fr1 move B2 C2": "Each area entered. `fr1 move ? E5` if nobody recalls the route.",
        "de1 fire fr1 roll 5": "Or `burst`, with `roll` and `ammo`, for the MP18.",
        "set fr1 wounded": "What a hit did: `wounded`, `out` or `dead`.",
        "fr1 prime": "He pulls the pin. Then `fr1 throw G3 roll 7`, or `launch`.",
        "fr1 fight de1 roll 7 vs 3": "Hand to hand.",
        "fr1 cut F2": "Wire. Also `reload`, `take`, `photo`, `flare` and `exit`.",
        "fr11 arrive A6 as french with rifle": "A reinforcement.",
        "seen de1 at G4": "The table looked so.",
    }

    def names(self, position: TrenchesPosition) -> Mapping[Kind, Collection[str]]:
        return {Kind.PIECE: self.actors(position)}

    def actors(self, position: TrenchesPosition) -> Collection[str]:
        return [*position.men, *position.gone]

    def holders(self, position: TrenchesPosition, thing: str) -> Collection[str]:
        return [man.name for man in position.men.values() if thing in man.items]

    def bearers(self, position: TrenchesPosition, role: Token) -> Collection[str]:
        men_ = position.men.values()
        return [
            man.name
            for man in men_
            if role.value in (man.name, man.area, man.nation, man.rank, "loader" * man.loader)
        ]

    def place(self, position: TrenchesPosition, word: str) -> str:
        if not _AREA.fullmatch(word):
            return ""
        column, row = coordinates(word.upper())
        return word.upper() if column <= position.columns and row <= position.rows else ""

    def takes_newcomers(self, position: TrenchesPosition, place: str) -> bool:
        return place in (position.areas("blue") or (place,))

    def untold_harm(self, position: TrenchesPosition) -> Iterable[Reading]:
        return [(f"set {spell(man.name)} wounded",) for man in awaited(position) if not man.wounded]

    def readings(self, table: Table[TrenchesPosition], clause: Clause) -> Iterable[Reading]:
        subject, acts = clause.subject, (clause.act, *clause.values(Kind.ACT))
        man = subject.value if subject and subject.kind is Kind.PIECE else ""
        if clause.act in ("finish", "win", "lose"):
            # A man wins a fight, not the game.
            if man and clause.act != "finish":
                return ()
            return _finish(table, clause)
        if turn.newcomer(clause) and clause.places() and not man:
            is_blue = clause.places()[0] in table.position.areas("blue")
            described = clause.says(Kind.THING) and not clause.says(Kind.NUMBER)
            listed = clause.act in ("", "follow", "launch") and (is_blue or described)
            # "came up to C6" is a move of one whose arrival we have missed.
            goes = clause.place_after("to") and not self.takes_newcomers(table.position, clause.places()[0])
            if (clause.act in ("enter", "reinforce") and not goes) or (
                listed and subject and subject.kind is Kind.ROLE
            ):
                return turn.arrive(table, clause)
        if "event" in acts:
            return turn.event(table, clause)
        if "reinforce" in acts:
            return turn.reinforce(table, clause)
        # "gas C3 2", "we rolled 0 for the gas"
        by_us = not subject or subject.value in ("all", "i")
        leading = clause.head if by_us and clause.says(Kind.NUMBER) else clause.head[:1]
        gas = any(t.means(Kind.THING, "gas") and t.preposition in ("", "to") for t in leading)
        if gas and clause.act in ("", "drift", "move", "wait"):
            return turn.gas(table, clause)
        if man:
            return men.readings(table, table.position.man(man), clause)
        return ()


def _finish(table: Table[TrenchesPosition], clause: Clause) -> Iterable[Reading]:
    """Where the lines leave the result open, the winner is as remembered."""
    if table.position.result:
        return ()
    lines: Reading = ("finish",) * (not table.position.finished)
    side = clause.subject.value if clause.subject and clause.act == "win" else ""
    if side in NATIONS and table.after(lines).position.is_open(RESULT):
        lines += (f"seen result {'defender' if side == 'german' else 'attacker'}",)
    return [lines] if lines else ()


DIALECT = TrenchesNotes()
