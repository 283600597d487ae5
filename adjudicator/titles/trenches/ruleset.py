"""The Trench Cleaners behind the interface that every game has."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import Ruleset, Statement
from adjudicator.titles.trenches import choices, duties, lines, setup, simulation
from adjudicator.titles.trenches.attempts import attempts
from adjudicator.titles.trenches.catalogue import CATALOGUE
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.statements import read_statement
from domain.titles.trenches import MODEL
from domain.titles.trenches.position import TrenchesPosition


class TrenchesRuleset(Ruleset[TrenchesPosition]):
    model = MODEL
    catalogue = CATALOGUE

    def set_up(self, step: Step, words: Words) -> None:
        setup.read_line(step, words)

    def settle(self, step: Step) -> None:
        """Nothing follows from a set-up, and each statement derives what follows from its own `set`."""

    def play(self, step: Step, words: Words) -> None:
        lines.play(step, words)

    def statement(self, position: TrenchesPosition, words: Words) -> Statement[TrenchesPosition]:
        return read_statement(position, words)

    def pieces(self, position: TrenchesPosition) -> Sequence[str]:
        return [*position.men, *position.gone]

    def places(self, position: TrenchesPosition) -> Sequence[str]:
        return list(position.all_areas())

    def owed(self, position: TrenchesPosition, options: Options) -> Iterable[Duty]:
        return duties.owed(position, options)

    def choices(self, position: TrenchesPosition, options: Options) -> Iterable[Choice]:
        return choices.legal(position, options)

    def attempts(
        self, position: TrenchesPosition, options: Options, actor: str, target: str
    ) -> Iterable[Choice]:
        return attempts(position, options, actor, target)

    def describe(self, position: TrenchesPosition) -> Sequence[str]:
        return list(setup.describe(position))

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
