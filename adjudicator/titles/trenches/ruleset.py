"""The Trench Cleaners behind the interface that every game has."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random

from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.common_rules import AFTER_RESULT
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import COMMON_WORDS, Ruleset, Statement, Verbs, by_word, read_verb
from adjudicator.engine.verbs import Trial, Verb
from adjudicator.titles.trenches import duties, gaps, routes, setup, simulation
from adjudicator.titles.trenches.catalogue import (
    CATALOGUE,
    GAS,
    REINFORCEMENTS,
)
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.reading import find_man, read_man, read_new_name
from adjudicator.titles.trenches.statements import read_statement
from adjudicator.titles.trenches.verbs import OF_A_MAN, OF_THE_TABLE
from adjudicator.titles.trenches.verbs.action import able, man_named
from adjudicator.titles.trenches.verbs.arrive import Arrive
from adjudicator.titles.trenches.verbs.move import Move
from domain.titles.trenches import MODEL
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import SCORE

_TABLE_WORDS = by_word(OF_THE_TABLE)
_FIRST_WORDS = (*(word for word in _TABLE_WORDS if word != Arrive.word), *COMMON_WORDS)


class TrenchesRuleset(Ruleset[TrenchesPosition]):
    model = MODEL
    catalogue = CATALOGUE
    table_verbs = OF_THE_TABLE

    def set_up(self, step: Step, words: Words) -> None:
        setup.read_line(step, words)

    def statement(self, position: TrenchesPosition, words: Words) -> Statement[TrenchesPosition]:
        return read_statement(position, words)

    def pieces(self, position: TrenchesPosition) -> Sequence[str]:
        return [*position.men, *position.gone]

    def places(self, position: TrenchesPosition) -> Sequence[str]:
        return list(position.all_areas())

    def actor(self, position: TrenchesPosition, name: str) -> tuple[Man, Verbs]:
        return position.man(name), OF_A_MAN

    def actors(self, step: Step) -> Iterable[str]:
        return [man.name for man in able(step)]

    def reach(self, position: TrenchesPosition, options: Options, actor: str) -> Mapping[str, int] | None:
        if routes.reach(position, options, position.man(actor)) is None:
            return None
        trial = Trial(position, options, actor)
        return {move.legs[-1][0]: move.route.cost for move in trial.lawful([Move], position.man(actor))}

    def read(self, step: Step, words: Words) -> Verb[TrenchesPosition]:
        """A man who arrives is named before the record knows him."""
        position, first, second = step.position, words.peek(), words.peek(1)
        if not position.turn and first != "turn":
            words.offered.append("turn")
            raise Unreadable("No turn has begun. Start with “turn 1”.", unknown="turn")
        if first in _TABLE_WORDS and not (first == Arrive.word and find_man(position, words)):
            return _TABLE_WORDS[words.take(first)].read(step, None, words)
        if second in ("arrive", "arrives"):
            known = find_man(position, words)
            step.actor = (
                read_man(position, words).name if known and known.fate else read_new_name(position, words)
            )
            return read_verb(words, (Arrive,)).read(step, step.actor, words)
        man = read_man(position, words, _FIRST_WORDS)
        step.actor = man.name
        return read_verb(words, OF_A_MAN).read(step, man, words)

    def play(self, step: Step, words: Words) -> None:
        undecided = step.position.finished and not step.position.result
        self.foresee(step, words).effects(step)
        if undecided:
            # The referee does this for a game that has a result.
            step.findings = {rule: f for rule, f in step.findings.items() if not f.verdict.flagged}
            step.unchecked(AFTER_RESULT, "The game was already finished.")

    def lose_track(self, step: Step) -> None:
        gaps.lose_track(step)

    def event_may_follow(self, position: TrenchesPosition) -> bool:
        return position.phase in ("", REINFORCEMENTS, GAS)

    def catch_up(self, step: Step) -> None:
        gaps.catch_up(step)

    def optional_play(self, step: Step, about: Collection[str]) -> Iterable[Callable[[Step], None]]:
        return gaps.optional_play(step, about)

    def duties(self, step: Trial[TrenchesPosition]) -> Iterable[Duty]:
        return duties.of_the_turn(step) if step.position.turn and not step.position.finished else ()

    def owed(self, position: TrenchesPosition, options: Options) -> Iterable[Duty]:
        """Wounds are written down even from memory."""
        harms = () if position.result or position.finished else duties.of_damage(position, options)
        return [*harms, *super().owed(position, options)]

    def choices(
        self, position: TrenchesPosition, options: Options, actor: str | None = None, card: str = ""
    ) -> Iterable[Choice]:
        if position.finished and not position.result:
            results = {} if actor else CATALOGUE.results
            return [Choice(f"set result {result}", label, verb="set") for result, label in results.items()]
        return super().choices(position, options, actor, card)

    def attempts(
        self, position: TrenchesPosition, options: Options, actor: str, target: str, card: str = ""
    ) -> Iterable[Choice]:
        """Also the `set` lines for what the rules that we lack may do."""
        found = list(super().attempts(position, options, actor, target, card))
        if position.turn and actor in position.men and target in ("", actor):
            found += duties.damage_choices(position, options, position.men[actor])
        elif position.turn and not actor and position.is_area(target):
            found.append(Choice(f"set gas at {target}", f"Put gas in {target}", target=target, verb="set"))
        return found

    def sightings(self, position: TrenchesPosition, actor: str, target: str) -> Iterable[Choice]:
        return gaps.sightings(position, man_named(position, actor), target)

    def describe(self, position: TrenchesPosition) -> Sequence[str]:
        return list(setup.describe(position))

    def is_scored(self, subject: str) -> bool:
        return subject == SCORE

    def figures(self, position: TrenchesPosition) -> Mapping[str, int]:
        fallen = [man.side for man in position.gone.values() if man.fallen]
        return {
            "turns": position.turn,
            "score": position.score,
            "exited": sum(man.fate == "exited" for man in position.gone.values()),
            "attacker_losses": fallen.count("attacker"),
            "defender_losses": fallen.count("defender"),
        }

    def opening(self, chance: Random) -> Sequence[str]:
        return simulation.opening(chance)

    def improvise(self, position: TrenchesPosition, options: Options, chance: Random) -> Iterable[str]:
        return [simulation.next_line(position, options, chance)]
