"""The catalogue, the verbs and the ruleset. In a real game this is `adjudicator/titles/duel`."""

from dataclasses import dataclass

from adjudicator.engine.catalogue import Catalogue, Kind, Option, Rule, by_id, by_name
from adjudicator.engine.choices import Choice, Dice, odds_of_any, spell_faces
from adjudicator.engine.common_rules import COMMON_RULES, FORGOTTEN, LOG, UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.ruleset import Ruleset, Statement
from adjudicator.engine.unknown import Unknown
from adjudicator.engine.verbs import Verb
from domain.core.facts import ResultReached, TurnBegun
from domain.core.judgement import Roll
from domain.core.verdict import Authority
from tests.duel.position import MODEL, SQUARES, Acted, Placed, place

SIDES = ("left", "right")


def _rule(rule, says, authority=Authority.PRINTED):
    return Rule(rule, authority, "Fencing", says, "Made up for this example")


ONCE = _rule("turn.once", "A fencer acts once a turn.")
STEP = _rule("step.one", "A step goes to the next square.")
REACH = _rule("lunge.reach", "A lunge reaches two squares.", Authority.ASSUMED)
TOUCH = _rule("lunge.touch", "A lunge touches on a high roll, and the first touch wins.")
NEEDS = Option("lunge.needs", Kind.ASSUMED, "What must a lunge roll?", "6", (TOUCH.id,), low=2, high=6)

CATALOGUE = Catalogue(
    game="duel",
    title="Duel",
    short_title="Duel",
    version=1,
    rules=by_id((ONCE, STEP, REACH, TOUCH, *COMMON_RULES)),
    options=by_name((NEEDS, LOG)),
    results={side: f"The {side} fencer wins" for side in SIDES},
    phases={"": "The bout"},
    sides=SIDES,
)


def further(position, fencer, square, most):
    """True, false or, after a `gap`, unknown."""
    if position.is_open(place(fencer)):
        return Unknown(f"{fencer} was far from {square}", f"{fencer} was near {square}")
    return position.apart(fencer, square) > most


@dataclass
class Turn(Verb):
    word = "turn"

    number: int

    @classmethod
    def read(cls, step, actor, words):
        return cls(words.number("the turn's number", 1))

    @classmethod
    def candidates(cls, step, actor, target):
        return [] if target else [cls(step.position.turn + 1)]

    def offer(self, step):
        return Choice(f"turn {self.number}", f"Start turn {self.number}")

    def checks(self, step):
        """Any turn may begin."""

    def effects(self, step):
        step.keep(TurnBegun(self.number))


@dataclass
class Action(Verb):
    fencer: str

    def checks(self, step):
        again = step.position.acted.get(self.fencer) == step.position.turn
        step.flag(ONCE, f"{self.fencer} has acted in this turn.", given=again)

    def effects(self, step):
        step.keep(Acted(self.fencer))


@dataclass
class Advance(Action):
    word = "step"

    square: str

    @classmethod
    def read(cls, step, actor, words):
        return cls(actor, words.name(SQUARES, "a square"))

    @classmethod
    def targets(cls, step, actor):
        return SQUARES

    @classmethod
    def candidates(cls, step, actor, target):
        return [cls(actor, target)] if target in SQUARES else []

    def offer(self, step):
        return Choice(
            f"{spell(self.fencer)} step {self.square}", f"Step to {self.square}", self.fencer, self.square
        )

    def checks(self, step):
        super().checks(step)
        far = further(step.position, self.fencer, self.square, 1)
        step.flag(STEP, f"{self.square} is too far.", given=far, then="he could not step there")

    def effects(self, step):
        super().effects(step)
        step.enact(Placed(self.fencer, self.square), STEP, f"{self.fencer} steps to {self.square}.")


@dataclass
class Lunge(Action):
    word = "lunge"

    other: str
    faces: tuple = (None,)

    @classmethod
    def read(cls, step, actor, words):
        other = words.name(step.position.squares, "a fencer")
        return cls(actor, other, words.faces(6)) if words.accept("roll") else cls(actor, other)

    @classmethod
    def targets(cls, step, actor):
        return step.position.squares

    @classmethod
    def candidates(cls, step, actor, target):
        return [cls(actor, target)] if target in step.position.squares and target != actor else []

    def offer(self, step):
        line, needed = f"{spell(self.fencer)} lunge {spell(self.other)}", step.options.number(NEEDS.name)

        def dialogue():
            return f"{line} roll {spell_faces((yield Dice('The lunge', 6, 1, needed)))}"

        odds = odds_of_any(6, 1, needed)
        return Choice(line, f"Lunge at {self.other}", self.fencer, self.other, odds=odds, dialogue=dialogue)

    def checks(self, step):
        super().checks(step)
        far = further(step.position, self.other, step.position.squares[self.fencer], 2)
        step.flag(REACH, f"{self.other} is out of reach.", given=far, then="he was out of reach")

    def effects(self, step):
        super().effects(step)
        side = SIDES[list(step.position.squares).index(self.fencer) % 2]
        roll = step.roll(Roll("lunge", 6, self.faces, step.options.number(NEEDS.name), self.fencer, side))
        if roll.forgotten:
            step.unchecked(FORGOTTEN, "Nobody remembers the die.")
        elif roll.hits:
            text, causes = f"{self.fencer} touches {self.other}.", (place(self.fencer), place(self.other))
            step.derive(ResultReached(side), TOUCH, text, causes, number=NEEDS.name)


@dataclass
class At(Statement):
    fencer: str
    square: str

    def holds(self, position):
        return position.squares[self.fencer] == self.square

    def subjects(self, position):
        return (place(self.fencer),)

    def impose(self, step, true, by):
        if true:
            step.keep(Placed(self.fencer, self.square))

    def absence(self, position):
        return STEP, f"{self.fencer} has not stepped to {self.square}."


class Duel(Ruleset):
    model = MODEL
    catalogue = CATALOGUE
    table_verbs = (Turn,)

    def set_up(self, step, words):
        words.keyword(("fencer",), "a set-up word")
        name = words.new_name("the fencer", step.position.squares)
        step.keep(Placed(name, _read_square(words)))

    def describe(self, position):
        return [f"fencer {spell(name)} at {square}" for name, square in position.squares.items()]

    def statement(self, position, words):
        return At(words.name(position.squares, "a fencer"), _read_square(words))

    def pieces(self, position):
        return list(position.squares)

    def places(self, position):
        return SQUARES

    def actor(self, position, name):
        return name, (Advance, Lunge)

    def lose_track(self, step):
        step.blur(map(place, step.position.squares), UNKNOWN_STEP, "Either fencer may be anywhere.")

    def opening(self, chance):
        return ["fencer Red at A", "fencer Blue at F"]


def _read_square(words):
    words.keyword(("at",), "“at” and a square")
    return words.name(SQUARES, "a square")


RULESET = Duel()
