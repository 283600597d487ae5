"""The rules of V-Sabotage: Secret Weapons, one module for each topic of the rulebook."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import Ruleset, Statement
from adjudicator.titles.sabotage import describing, lines, offers, setup, simulation, victory
from adjudicator.titles.sabotage.catalogue import CATALOGUE
from adjudicator.titles.sabotage.statement_lines import read_statement
from domain.titles.sabotage import MODEL
from domain.titles.sabotage.position import ELIMINATED, SabotagePosition


class Sabotage(Ruleset[SabotagePosition]):
    model = MODEL
    catalogue = CATALOGUE

    def set_up(self, step: Judging[SabotagePosition], words: Words) -> None:
        setup.set_up(step, words)

    def settle(self, step: Judging[SabotagePosition]) -> None:
        lines.settle(step)

    def play(self, step: Judging[SabotagePosition], words: Words) -> None:
        lines.play(step, words)

    def statement(self, position: SabotagePosition, words: Words) -> Statement[SabotagePosition]:
        return read_statement(position, words)

    def pieces(self, position: SabotagePosition) -> Sequence[str]:
        return [*position.pieces, *position.gone]

    def places(self, position: SabotagePosition) -> Sequence[str]:
        return [tile.name for tile in position.standing_tiles()]

    def owed(self, position: SabotagePosition, options: Options) -> Iterable[Duty]:
        return list(offers.owed(position, options))

    def choices(
        self, position: SabotagePosition, options: Options, actor: str | None = None, card: str = ""
    ) -> Iterable[Choice]:
        return [each for each in offers.choices(position, options) if actor in (None, each.actor)]

    def attempts(
        self, position: SabotagePosition, options: Options, actor: str, target: str, card: str = ""
    ) -> Iterable[Choice]:
        return offers.attempts(position, options, actor, target)

    def describe(self, position: SabotagePosition) -> Sequence[str]:
        return list(describing.describe(position))

    def figures(self, position: SabotagePosition) -> Mapping[str, int]:
        lost = sum(piece.is_commando and piece.fate == ELIMINATED for piece in position.gone.values())
        done = sum(map(victory.is_done, victory.objectives(position)))
        return {
            "objectives": done,
            "turns": position.turn,
            "commandos_lost": lost,
            "alarms": position.alarms_triggered,
        }

    def opening(self, chance: Random) -> Sequence[str]:
        return list(simulation.opening(chance))

    def improvise(self, position: SabotagePosition, options: Options, chance: Random) -> Iterable[str]:
        return simulation.improvise(position, options, chance)


RULESET = Sabotage()
